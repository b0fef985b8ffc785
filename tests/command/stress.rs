//! `stress` on real programs.

use super::*;

fn build(folder: &Folder, fault: &str) {
    folder
        .write("solution.c", include_str!("../solutions/minesweeper.c"))
        .expect(0, &format!("cc -O1 -D{fault} solution.c -o solution"));
}

/// `fewest` is the least number of cells that show the fault.
#[track_caller]
fn assert_found(fault: &str, verdict: &str, fewest: usize) -> String {
    assert_found_with("", fault, verdict, fewest)
}

#[track_caller]
fn assert_found_with(sides: &str, fault: &str, verdict: &str, fewest: usize) -> String {
    // Shrinking a hang waits out the time limit several times.
    let limit = if fault == "HANG" {
        "--timeout 0.75"
    } else {
        ""
    };
    let folder = Folder::new();
    build(&folder, fault);
    let ran = folder.expect(
        1,
        &format!(
            "nearcount stress -f minesweeper --seed 1 {sides} {limit} --save small.in -- ./solution"
        ),
    );
    assert!(
        ran.out.lines().last().unwrap().starts_with(verdict),
        "{ran:?}"
    );
    let small = folder.read("small.in");
    assert!(
        (fewest..=2 * fewest).contains(&small.matches(['*', '.']).count()),
        "{ran:?}"
    );
    assert!(
        ran.out.contains(&small) || fewest > 120,
        "only what is wider than a screen is cut: {ran:?}"
    );
    folder.expect(0, &format!("nearcount validate {sides} small.in"));
    ran.out
}

#[test]
fn a_right_program_passes() {
    let folder = Folder::new();
    build(&folder, "RIGHT");
    assert_eq!(
        folder
            .expect(0, "nearcount stress -f minesweeper --seed 1 -- ./solution")
            .out,
        "accepted: 500 runs, seed 1\n"
    );
    for format in ["cheese-bread", "adjacent-count"] {
        let script = format!(
            "tee last.in | nearcount solve -f {format} && nearcount validate -f {format} last.in >&2"
        );
        folder.expect(
            0,
            &format!("nearcount stress -f {format} --seed 1 --runs 150 -- sh -c '{script}'"),
        );
    }
}

#[test]
fn an_empty_line_after_the_last_field_is_found() {
    assert_found(
        "EMPTY_LINE",
        "presentation error: line 3: an empty line too many",
        1,
    );
}

#[test]
fn swapped_sides_are_found() {
    assert_found("SWAPPED_SIDES", "wrong answer", 2);
}

#[test]
fn a_read_past_the_edge_of_one_column_is_found_and_drawn() {
    assert!(
        assert_found("ONE_COLUMN", "wrong answer: field 1, row 1, column 1", 2)
            .contains("expected  found")
    );
}

#[test]
fn leftover_marks_are_found_and_keep_two_fields() {
    assert_found("LEFTOVERS", "wrong answer: field 2", 3);
}

#[test]
fn a_presentation_error_does_not_hide_a_wrong_answer() {
    let report = assert_found("LEFTOVERS -DEMPTY_LINE", "wrong answer: field 2", 3);
    assert!(
        report.contains("also had a presentation error: line 3: an empty line too many"),
        "{report}"
    );
}

#[test]
fn a_failure_that_stays_large_is_shown_by_its_place_alone() {
    let report = assert_found_with("--columns 1..600", "BLIND_AT=257", "wrong answer", 257);
    let first_line = report.lines().next().unwrap();
    assert!(first_line.contains("row 1, column 257"), "{report}");
    assert!(report.contains("It opens with '1 257'."), "{report}");
    assert!(!report.contains(&".".repeat(30)), "{report}");
    assert!(report.lines().count() <= 20, "{report}");
}

#[test]
fn options_that_an_own_input_leaves_unused_are_warned_of() {
    let folder = Folder::new();
    let stress = |options: &str| {
        let script = format!("nearcount stress --input a.in {options} -- nearcount solve");
        folder.expect(0, &script).err
    };
    assert_eq!(stress(""), "");
    for option in ["--runs", "--rows", "--columns", "--seed"] {
        let warning = stress(&format!("{option} 500"));
        assert!(warning.contains(&format!("warning: {option} is ignored")));
        assert_eq!(warning.lines().count(), 1);
    }
}

#[test]
fn a_long_complaint_keeps_its_start_its_summary_and_its_end() {
    let folder = Folder::new();
    folder.write(
        "crash.sh",
        "exec >&2; echo 'at x.c:7'; seq 2 40; echo 'SUMMARY: overflow'; seq 42 70; exit 1",
    );
    let report = folder
        .expect(1, "nearcount stress -f minesweeper --seed 1 -- sh crash.sh")
        .out;
    assert!(report.contains("\nat x.c:7\n2\n"), "{report}");
    let middle = "\n12\n[28 lines left out]\nSUMMARY: overflow\n[21 lines left out]\n63\n";
    assert!(report.contains(middle), "{report}");
    assert!(
        report.ends_with("\n70\n\ncrash: exit status: 1\n"),
        "{report}"
    );
}

#[test]
fn the_manuals_loop_has_a_verdict_for_a_program_that_cannot_be_started() {
    let manual = include_str!("../../docs/solutions.md");
    let start = manual.find("for program in").unwrap();
    let end = start + manual[start..].find("done").unwrap() + "done".len();
    let folder = Folder::new();
    folder.expect(0, "mkdir solutions; touch solutions/notes");
    let table = folder.expect(0, &manual[start..end]).out;
    assert!(table.starts_with("solutions/notes: "), "{table}");
    assert!(table.contains("cannot run"), "{table}");
}

#[test]
fn a_buffer_too_small_at_width_100_is_found() {
    assert_found("SMALL_BUFFER", "wrong answer", 100);
}

#[test]
fn faults_at_the_edges_of_registers_are_found() {
    for (fault, column) in [("BLIND_AT", 257), ("BLIND_AT", 513), ("BAD_WIDTH", 192)] {
        let verdict = format!("wrong answer: field 1, row 1, column {column}:");
        assert_found_with(
            "--columns 1..600",
            &format!("{fault}={column}"),
            &verdict,
            column,
        );
    }
}

#[test]
fn the_users_own_input_is_shrunk_whatever_its_sides() {
    let folder = Folder::new();
    build(&folder, "BLIND_AT=257");
    folder.expect(
        0,
        "nearcount gen -f minesweeper --seed 1 --rows 20 --columns 300 -o own.in",
    );
    folder.expect(
        1,
        "nearcount stress --input own.in --save small.in -- ./solution",
    );
    assert_eq!(
        folder.read("small.in"),
        format!("1 257\n{}*.\n0 0\n", ".".repeat(255))
    );
    assert_eq!(
        folder
            .expect(0, "nearcount stress --input a.in -- ./solution")
            .out,
        "accepted: a.in\n"
    );
}

#[test]
fn a_right_answer_with_no_exit_is_no_time_out() {
    let ran = Folder::new().expect(
        1,
        "nearcount stress -f cheese-bread --timeout 1 -- sh -c 'nearcount solve; sleep 60'",
    );
    assert!(
        ran.out
            .contains("Expected output:\n\n0\n\nThe program wrote:\n\n0\n\nno exit: "),
        "{ran:?}"
    );
}

#[test]
fn a_source_file_gets_a_hint() {
    let folder = Folder::new();
    assert!(
        folder
            .write("x.c", "")
            .expect(2, "nearcount stress -f minesweeper -- x.c")
            .err
            .contains("compile")
    );
}

#[test]
fn a_hang_is_found() {
    assert_found("HANG", "time-out", 41);
}

#[test]
fn crashes_floods_and_programs_that_never_read_have_verdicts() {
    let verdict = |program: &str| {
        Folder::new()
            .expect(1, &format!("nearcount stress -f cheese-bread -- {program}"))
            .out
    };
    assert!(
        verdict("sh -c 'seq 9999 >&2; echo oh no >&2; exit 7'")
            .ends_with("oh no\n\ncrash: exit status: 7\n")
    );
    assert!(
        verdict("yes")
            .lines()
            .last()
            .unwrap()
            .starts_with("flood of output")
    );
    assert!(verdict("true").ends_with("found the end of the output\n"));
}

#[test]
fn no_shell_sees_the_program() {
    let folder = Folder::new();
    assert!(
        folder
            .expect(2, "nearcount stress -f minesweeper -- 'touch made'")
            .err
            .contains("touch made: cannot run")
    );
    assert!(!folder.path("made").exists());
}

#[test]
fn a_time_out_or_an_interrupt_ends_the_programs_children() {
    for (timeout, interrupt) in [(1, false), (600, true)] {
        let folder = Folder::new();
        // The grandchild holds the pipe open, so the reader of it ends only when that is gone.
        folder.expect(0, "mkfifo held");
        let reader = folder.start("cat held");
        let program = "sh -c '(touch started; exec sleep 600) > held & wait'";
        let stress = folder.start(&format!(
            "exec nearcount stress -f minesweeper --timeout {timeout} -- {program}"
        ));
        wait_until(|| folder.path("started").exists());
        if interrupt {
            signal(&stress, "INT");
        }
        assert_eq!(
            (finish(stress).status, finish(reader).status),
            (if interrupt { -1 } else { 1 }, 0)
        );
    }
}

#[test]
fn time_spent_stopped_is_not_charged_to_the_program() {
    let folder = Folder::new();
    let program = "sh -c 'touch started; until test -e resumed; do sleep 0.05; done; nearcount solve -f minesweeper'";
    let stress = folder.start(&format!(
        "exec nearcount stress -f minesweeper --runs 1 --timeout 3 -- {program}"
    ));
    wait_until(|| folder.path("started").exists());
    signal(&stress, "STOP");
    std::thread::sleep(Duration::from_millis(3200));
    signal(&stress, "CONT");
    folder.write("resumed", "");
    assert_eq!(finish(stress).status, 0);
}

#[test]
fn a_failure_keeps_its_status_when_nobody_reads_the_saved_input() {
    let folder = Folder::new();
    // The pipe's only reader has left before nearcount starts.
    let script = "mkfifo pipe; : < pipe & exec > pipe; wait
        nearcount stress -f minesweeper --save - -- false";
    folder.expect(1, script);
}
