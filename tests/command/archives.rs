//! The commands on a file of several joined ones.

use super::*;

fn archive() -> Folder {
    let folder = Folder::new();
    folder
        .write("two.in", INPUT.repeat(2))
        .write("two.ans", ANSWER.repeat(2));
    folder
}

#[test]
fn every_command_that_reads_a_joined_file_names_the_flag_and_takes_it() {
    let folder = archive();
    for (status, command) in [
        (2, "solve two.in"),
        (1, "validate two.in"),
        (2, "check two.in two.ans"),
        (2, "stats two.in"),
        (2, "tidy two.in"),
        (2, "selftest two.in"),
    ] {
        assert!(
            folder
                .expect(status, &format!("nearcount {command}"))
                .err
                .contains("--concatenated"),
            "{command}"
        );
        assert_eq!(
            folder
                .expect(0, &format!("nearcount {command} --concatenated"))
                .err,
            ""
        );
    }
    folder.expect(1, "nearcount check --concatenated two.in a.ans");
}

#[test]
fn all_gives_a_line_for_each_faulty_field_and_a_count() {
    let folder = archive();
    folder.write("x.in", INPUT.replace("**...", "**x..").repeat(2));
    let ran = folder.expect(1, "nearcount validate --all --concatenated x.in");
    let lines: Vec<_> = ran.out.lines().collect();
    assert!(
        lines[0].starts_with("x.in:7:3: field 2, row 1: ")
            && lines[1].starts_with("x.in:17:3: field 2, row 1: ")
    );
    assert!(lines[1].contains("[in file 2; field 4 of the joined file]"));
    assert_eq!(lines[2..], ["2 of 4 fields are faulty"]);

    folder.write("x.ans", [ANSWER, &ANSWER.replace("2210", "2211")].concat());
    assert_eq!(
        folder
            .expect(1, "nearcount check --all --concatenated two.in x.ans")
            .out,
        "wrong answer: field 1, row 2, column 4: expected '0', found '1' [in file 2; field 3 of the joined file]\n\
         1 of 4 fields are faulty\n"
    );
    assert_eq!(
        folder.expect(0, "nearcount check --all a.in a.ans").out,
        "0 of 2 fields are faulty\n"
    );
    folder.write("x.ans", &ANSWER[..15]);
    assert!(
        folder
            .expect(1, "nearcount check --all a.in x.ans")
            .out
            .contains("no longer match the fields")
    );
}

#[test]
fn the_last_line_of_all_never_contradicts_the_status() {
    for input in ["1 2\n*.\n0 0", "1 2\n*.\n", "1 2\n*.\n0 0\nmore\n", "0 0"] {
        let folder = Folder::new();
        folder.write("x.in", input);
        let ran = folder.expect(1, "nearcount validate --all -f minesweeper x.in");
        let last_line = ran.out.lines().last().unwrap();
        assert!(last_line.contains("faulty"), "{ran:?}");
        assert!(!last_line.starts_with("0 of"), "{ran:?}");
    }
}

#[test]
fn the_last_line_of_all_says_where_the_count_is_lost() {
    let folder = Folder::new();
    folder.write("x.in", "1 1\n0\nx y\n0 1\n1 1\n0\n");
    let ran = folder.expect(1, "nearcount validate --all -f cheese-bread x.in");
    let doubt = "fields are faulty; after line 3, fields may be miscounted\n";
    assert!(ran.out.ends_with(doubt), "{ran:?}");
}

#[test]
fn stats_has_a_report_and_json() {
    let folder = archive();
    let report = folder
        .expect(0, "nearcount stats --concatenated two.in")
        .out;
    assert!(
        report.contains("fields  4\ncells   62\nmarked  10 (16.1%)")
            && report.contains("lacks   1x1"),
        "{report}"
    );
    let json: serde_json::Value =
        serde_json::from_str(&folder.expect(0, "nearcount stats --json a.in").out).unwrap();
    let expected = serde_json::json!({
        "format": "minesweeper", "fields": 2, "cells": 31, "marked": 5,
        "rows": {"least": 3, "most": 4}, "columns": {"least": 4, "most": 5},
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&json[key], value));
    folder.expect(2, "nearcount stats bad.in");
}

#[test]
fn tidy_writes_a_field_as_a_test_of_its_own_and_loses_nothing() {
    let folder = archive();
    folder.expect(
        0,
        "nearcount tidy --concatenated --field 4 two.in -o one.in && nearcount validate one.in",
    );
    assert_eq!(folder.read("one.in"), "3 5\n**...\n.....\n.*...\n0 0\n");
    for arguments in ["--field 3 two.in -o a.in", "bad.in -o a.in", "a.in -o a.in"] {
        folder.expect(2, &format!("nearcount tidy {arguments}"));
        assert_eq!(folder.read("a.in"), INPUT);
    }
}
