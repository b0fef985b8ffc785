//! `validate` and `check`, as people and judging systems call them.

use super::*;

/// Adds a presentation error `spaced`, a wrong answer `wrong`, and `lower` with `field` in its titles.
fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("spaced", format!("{ANSWER}\n"))
        .write("wrong", ANSWER.replace("332", "342"))
        .write("lower", ANSWER.to_lowercase());
    folder
}

#[test]
fn validate_gives_each_caller_its_statuses() {
    let folder = folder();
    assert_eq!(
        folder.expect(0, "nearcount validate a.in").out,
        "a.in: valid\n"
    );
    assert!(
        folder
            .expect(1, "nearcount validate bad.in a.in")
            .err
            .starts_with("bad.in:5:2: field 2, row 2: ")
    );
    folder.expect(2, "nearcount validate missing.in bad.in");
    folder.expect(
        0,
        "nearcount validate --judge testlib --testset tests --group 1 < a.in",
    );
    folder.expect(3, "nearcount validate --judge testlib < bad.in");
    folder.expect(42, "nearcount validate --judge kattis < a.in");
    folder.expect(43, "nearcount validate --judge kattis < bad.in");
}

#[test]
fn check_prints_its_verdict() {
    let folder = folder();
    assert_eq!(
        folder.expect(0, "nearcount check a.in - a.ans < a.ans").out,
        "accepted\n"
    );
    assert!(
        folder
            .expect(1, "nearcount check a.in spaced")
            .out
            .starts_with("presentation error: line 11: an empty line too many")
    );
    folder.expect(0, "nearcount check a.in spaced --ignore-space");
    assert!(
        folder
            .expect(2, "cat a.in a.in | nearcount check - a.ans")
            .err
            .starts_with("<stdin>:11:1: a field follows")
    );
    let ran = folder.expect(1, "nearcount check a.in wrong");
    assert!(
        ran.out
            .starts_with("wrong answer: field 2, row 2, column 2: expected '3', found '4'\n")
            && ran.out.contains("33200     34200")
    );
    assert!(
        folder
            .expect(2, "nearcount check a.in a.ans wrong")
            .err
            .contains("ANSWER is itself wrong")
    );
    for arguments in ["bad.in a.ans", "a.in missing", "a.in", "- - < a.in"] {
        folder.expect(2, &format!("nearcount check {arguments}"));
    }
}

#[test]
fn testlib_gets_its_statuses_and_report() {
    let folder = folder();
    for (status, files, opening) in [
        (0, "a.in a.ans a.ans", "ok "),
        (1, "a.in wrong a.ans", "wrong answer "),
        (2, "a.in spaced a.ans", "wrong output format "),
        (2, "a.in missing a.ans", "wrong output format "),
        (3, "a.in a.ans wrong", "FAIL "),
        (3, "bad.in a.ans a.ans", "FAIL "),
        (3, "missing missing a.ans", "FAIL "),
    ] {
        let ran = folder.expect(
            status,
            &format!("nearcount check --judge testlib --testset tests --group g {files} report"),
        );
        assert_eq!(ran.err, format!("{opening}{}", folder.read("report")));
    }
    folder.expect(
        3,
        "nearcount check --judge testlib --no-such-flag a.in a.ans a.ans",
    );
}

#[test]
fn kattis_forgives_spacing_and_case_unless_told_not_to() {
    let folder = folder();
    for (status, flags, output) in [
        (42, "", "a.ans"),
        (42, "", "spaced"),
        (42, "space_change_sensitive", "lower"),
        (43, "space_change_sensitive", "spaced"),
        (43, "case_sensitive", "lower"),
        (43, "", "wrong"),
    ] {
        folder.expect(
            status,
            &format!("nearcount check --judge kattis a.in a.ans . {flags} < {output}"),
        );
    }
    assert!(
        folder
            .read("judgemessage.txt")
            .contains("field 2, row 2, column 2")
    );
    folder.expect(2, "nearcount check --judge kattis a.in wrong ./ < a.ans");
}

#[test]
fn any_other_kattis_flag_gets_a_warning_and_changes_nothing() {
    let folder = folder();
    let check = "nearcount check --judge kattis a.in a.ans .";
    for flag in ["foo", "--foo", "--foo=1", "-x", "-1"] {
        let warning = format!("nearcount: warning: the flag '{flag}' means nothing here\n");
        for (status, rest) in [
            (42, "< lower"),
            (43, "case_sensitive < lower"),
            (42, "space_change_sensitive --ignore-space < spaced"),
        ] {
            let ran = folder.expect(status, &format!("{check} {flag} {rest}"));
            assert_eq!(ran.err, warning);
        }
    }
    folder.expect(42, &format!("{check} --foo -f minesweeper --bar < a.ans"));
    // Before the files, it is a slip in the judge's own script.
    folder.expect(
        2,
        "nearcount check --judge kattis --foo a.in a.ans . < a.ans",
    );
    folder.expect(2, "nearcount check a.in a.ans a.ans --foo");
}

#[test]
fn testlibs_other_arguments_are_taken() {
    let folder = folder();
    let logs = "--testOverviewLogFileName log --testMarkupFileName markup \
        --testCase 1 --testCaseFileName case";
    folder.expect(
        0,
        &format!("nearcount validate --judge testlib {logs} < a.in"),
    );
    folder.write("odd", ANSWER.replace("332", "3<2"));
    for (status, output, outcome) in [
        (0, "a.ans", "accepted"),
        (2, "spaced", "presentation-error"),
        (1, "odd", "wrong-answer"),
    ] {
        folder.expect(
            status,
            &format!("nearcount check --judge testlib a.in {output} a.ans report -appes"),
        );
        let report = folder.read("report");
        assert!(
            report.contains(&format!("<result outcome = \"{outcome}\">"))
                && report.ends_with("</result>\n")
        );
    }
    assert!(folder.read("report").contains("found '&lt;'"));
}

#[test]
fn only_testlib_skips_a_byte_order_mark_and_only_at_the_start() {
    let folder = folder();
    folder
        .write("once", format!("\u{feff}{ANSWER}"))
        .write("twice", format!("\u{feff}\u{feff}{ANSWER}"))
        .write("short", "F");
    folder.expect(0, "nearcount check --judge testlib a.in once a.ans");
    folder.expect(0, "cat once | nearcount check --judge testlib a.in - a.ans");
    folder.expect(1, "nearcount check --judge testlib a.in twice a.ans");
    folder.expect(1, "nearcount check --judge testlib a.in short a.ans");
    folder.expect(1, "nearcount check a.in once");
}

#[test]
fn a_kattis_flag_that_names_no_file_is_called_a_flag() {
    let ran = folder().expect(2, "nearcount validate --judge kattis max_n=5 < a.in");
    assert!(ran.err.contains("no flag 'max_n=5' is known"), "{ran:?}");
}

#[test]
fn endless_white_space_is_a_wrong_answer() {
    for output in [
        "yes ' '",
        "(cat a.ans; yes '')",
        "(head -n 2 a.ans; yes ' ')",
    ] {
        let ran = folder().expect(
            1,
            &format!("{output} | nearcount check --ignore-space a.in -"),
        );
        assert!(
            ran.out.contains("more than 16777216 bytes of white space"),
            "{ran:?}"
        );
    }
}

#[test]
#[cfg(all(target_os = "linux", not(target_feature = "crt-static")))]
fn a_package_takes_no_binary_that_needs_shared_libraries() {
    let make = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/package/make");
    let ran = folder().expect(2, &format!("'{make}' package \"$(command -v nearcount)\""));
    assert!(ran.err.contains("needs shared libraries"));
}

#[test]
fn the_packages_build_script_restores_the_executable_bit() {
    let make = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/package/make");
    let script = "cd package/input_validators/nearcount && chmod -x nearcount && ./build && ./run < ../../../a.in";
    let folder = folder();
    // A script needs no libraries, so it stands in for a static binary, which takes minutes to build.
    folder.write("static", "#!/bin/sh\nexec nearcount \"$@\"\n");
    folder.expect(0, &format!("chmod +x static && '{make}' package static"));
    folder.expect(42, script);
}
