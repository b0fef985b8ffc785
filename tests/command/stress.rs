//! `stress` on real programs and generated inputs. `stress_input` has those on the user's own.

use super::*;

const STRESS: &str = "nearcount stress -f minesweeper --seed 1";

/// Builds `./solution` with a fault.
pub fn build(folder: &Folder, fault: &str) {
    folder.write("solution.c", include_str!("../solutions/minesweeper.c"));
    folder.expect(0, &format!("cc -O1 -D{fault} solution.c -o solution"));
}

pub fn last_line(report: &str) -> &str {
    report.lines().last().unwrap_or_default()
}

/// `fewest` is the least number of cells that show the fault. Returns the report.
#[track_caller]
fn assert_found(fault: &str, verdict: &str, fewest: usize) -> String {
    assert_found_with("", fault, verdict, fewest)
}

#[track_caller]
fn assert_found_with(sides: &str, fault: &str, verdict: &str, fewest: usize) -> String {
    // Shrinking a hang waits out the time limit several times.
    let timeout = if fault == "HANG" { 0.75 } else { 10.0 };
    let folder = Folder::new();
    build(&folder, fault);
    let options = format!("{sides} --timeout {timeout} --save small.in");
    let ran = folder.expect(1, &format!("{STRESS} {options} -- ./solution"));
    assert!(last_line(&ran.out).starts_with(verdict), "{ran:?}");

    let small = folder.read("small.in");
    let cells = small.matches(['*', '.']).count();
    assert!((fewest..=2 * fewest).contains(&cells), "{ran:?}");
    let is_wider_than_a_screen = fewest > 120;
    assert!(
        ran.out.contains(&small) || is_wider_than_a_screen,
        "{ran:?}"
    );
    folder.expect(0, &format!("nearcount validate {sides} small.in"));
    ran.out
}

#[test]
fn a_right_program_passes() {
    let folder = Folder::new();
    build(&folder, "RIGHT");
    let ran = folder.expect(0, &format!("{STRESS} -- ./solution"));
    assert_eq!(ran.out, "accepted: 500 runs, seed 1\n");

    folder.write(
        "strict",
        "tee last.in | nearcount solve -f $1 && nearcount validate -f $1 last.in >&2",
    );
    for format in ["cheese-bread", "adjacent-count"] {
        let stress = format!("nearcount stress -f {format} --seed 1 --runs 150");
        folder.expect(0, &format!("{stress} -- sh strict {format}"));
    }
}

#[test]
fn a_program_may_map_its_input() {
    let folder = Folder::new();
    build(&folder, "MAPPED");
    folder.expect(0, &format!("{STRESS} --runs 20 -- ./solution"));
    // This shows that it does need a file.
    folder.expect(1, "cat a.in | ./solution");
}

#[test]
fn an_empty_line_after_the_last_field_is_found() {
    let verdict = "presentation error: line 3: an empty line too many";
    assert_found("EMPTY_LINE", verdict, 1);
}

#[test]
fn swapped_sides_are_found() {
    assert_found("SWAPPED_SIDES", "wrong answer", 2);
}

#[test]
fn a_read_past_the_edge_of_one_column_is_found_and_drawn() {
    let report = assert_found("ONE_COLUMN", "wrong answer: field 1, row 1, column 1", 2);
    assert!(report.contains("expected  found"), "{report}");
}

#[test]
fn leftover_marks_are_found_and_keep_two_fields() {
    assert_found("LEFTOVERS", "wrong answer: field 2", 3);
}

#[test]
fn ten_runs_are_enough_to_find_leftover_marks() {
    let folder = Folder::new();
    build(&folder, "LEFTOVERS");
    let ran = folder.expect(1, &format!("{STRESS} --runs 10 -- ./solution"));
    assert!(last_line(&ran.out).starts_with("wrong answer"), "{ran:?}");
}

#[test]
fn a_presentation_error_does_not_hide_a_wrong_answer() {
    let report = assert_found("LEFTOVERS -DEMPTY_LINE", "wrong answer: field 2", 3);
    let note = "also had a presentation error: line 3: an empty line too many";
    assert!(report.contains(note), "{report}");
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
fn a_long_complaint_keeps_its_start_its_summary_and_its_end() {
    let folder = Folder::new();
    folder.write(
        "crash.sh",
        "exec >&2; echo 'at x.c:7'; seq 2 40; echo 'SUMMARY: overflow'; seq 42 70; exit 1",
    );
    let report = folder.expect(1, &format!("{STRESS} -- sh crash.sh")).out;
    assert!(report.contains("\nat x.c:7\n2\n"), "{report}");
    let middle = "\n12\n[28 lines left out]\nSUMMARY: overflow\n[21 lines left out]\n63\n";
    assert!(report.contains(middle), "{report}");
    let end = "\n70\n\ncrash: exit status: 1\n";
    assert!(report.ends_with(end), "{report}");
}

#[test]
fn a_buffer_too_small_at_width_100_is_found() {
    assert_found("SMALL_BUFFER", "wrong answer", 100);
}

#[test]
fn faults_at_the_edges_of_registers_are_found() {
    for (name, column) in [("BLIND_AT", 257), ("BLIND_AT", 513), ("BAD_WIDTH", 192)] {
        let fault = format!("{name}={column}");
        let verdict = format!("wrong answer: field 1, row 1, column {column}:");
        assert_found_with("--columns 1..600", &fault, &verdict, column);
    }
}

#[test]
fn a_right_answer_with_no_exit_is_no_time_out() {
    let program = "sh -c 'nearcount solve; sleep 60'";
    let stress = format!("nearcount stress -f cheese-bread --timeout 1 -- {program}");
    let report = Folder::new().expect(1, &stress).out;
    let end = "Expected output:\n\n0\n\nThe program wrote:\n\n0\n\nno exit: ";
    assert!(report.contains(end), "{report}");
}

#[test]
fn a_hang_is_found() {
    assert_found("HANG", "time-out", 41);
}

#[test]
fn crashes_floods_and_programs_that_never_read_have_verdicts() {
    let folder = Folder::new();
    let report_on = |program: &str| folder.expect(1, &format!("{STRESS} -- {program}")).out;

    let crash = report_on("sh -c 'seq 9999 >&2; echo oh no >&2; exit 7'");
    assert!(crash.ends_with("oh no\n\ncrash: exit status: 7\n"));
    let flood = report_on("yes");
    assert!(last_line(&flood).starts_with("flood of output"), "{flood}");
    let silence = report_on("true");
    assert!(silence.ends_with("found the end of the output\n"));
}

#[test]
fn only_a_program_that_prints_nothing_is_told_of_freopen_among_other_causes() {
    let folder = Folder::new();
    let silent = folder.expect(1, &format!("{STRESS} -- sh -c 'nearcount solve > out.txt'"));
    assert!(silent.out.contains("standard input and output"));
    assert!(silent.out.contains("freopen"), "{silent:?}");
    assert!(silent.out.contains("may end too soon"), "{silent:?}");
    let wrong = folder.expect(1, &format!("{STRESS} -- echo 1"));
    assert!(!wrong.out.contains("freopen"), "{wrong:?}");
}

#[test]
fn a_source_file_gets_a_hint() {
    let folder = Folder::new();
    folder.write("x.c", "");
    let ran = folder.expect(2, &format!("{STRESS} -- x.c"));
    assert!(ran.err.contains("compile"), "{ran:?}");
}

#[test]
fn no_shell_sees_the_program_so_it_must_not_be_quoted() {
    let folder = Folder::new();
    for command in ["touch made", "python3 x.py"] {
        let ran = folder.expect(2, &format!("{STRESS} -- '{command}'"));
        assert!(ran.err.contains(&format!("{command}: cannot run")));
        let hint =
            format!("must not be quoted as one word: if this is one, end with '-- {command}'");
        assert!(ran.err.contains(&hint), "{ran:?}");
    }
    assert!(!folder.path("made").exists());
}

#[test]
fn a_path_that_cannot_be_saved_to_is_refused_before_the_first_run() {
    let folder = Folder::new();
    let ran = folder.expect(2, &format!("{STRESS} --save no/small.in -- touch ran"));
    assert!(ran.err.contains("no/small.in: cannot write"), "{ran:?}");
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_pass_saves_nothing() {
    let folder = Folder::new();
    let files = folder.file_count();
    let options = "--runs 1 --save a.ans";
    folder.expect(0, &format!("{STRESS} {options} -- nearcount solve"));
    assert_eq!(folder.read("a.ans"), ANSWER);
    assert_eq!(folder.file_count(), files);
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let ran = Folder::new().expect(2, &format!("TMPDIR=nowhere {STRESS} -- true"));
    assert!(ran.err.contains("temporary copy in nowhere"), "{ran:?}");
}

#[test]
fn statuses_are_seen_though_the_caller_ignores_its_children() {
    let folder = Folder::new();
    let stress = format!("trap '' CHLD; exec {STRESS} --runs 5");
    // Unlike some other shells, bash passes this setting on.
    folder.write("right", format!("{stress} -- nearcount solve"));
    folder.write("crash", format!("{stress} -- false"));
    folder.expect(0, "bash right");
    let ran = folder.expect(1, "bash crash");
    assert_eq!(last_line(&ran.out), "crash: exit status: 1");
}

#[test]
fn a_time_out_or_an_interrupt_ends_the_programs_children() {
    for (timeout, is_interrupted, status) in [(1, false, 1), (600, true, -1)] {
        let folder = Folder::new();
        // The grandchild holds the pipe open, so the reader of it ends only when that is gone.
        folder.expect(0, "mkfifo held");
        let reader = folder.start("cat held");
        let program = "sh -c '(touch started; exec sleep 600) > held & wait'";
        let stress = folder.start(&format!("exec {STRESS} --timeout {timeout} -- {program}"));
        wait_until(|| folder.path("started").exists());
        if is_interrupted {
            signal(&stress, "INT");
        }
        assert_eq!(finish(stress).status, status);
        assert_eq!(finish(reader).status, 0);
    }
}

#[test]
fn an_interrupt_keeps_a_presentation_error_that_the_search_has_passed() {
    let folder = Folder::new();
    folder.write(
        "misspaced",
        "test -e ran && touch stuck && sleep 600; touch ran; nearcount solve; echo",
    );
    let stress = folder.start(&format!("exec {STRESS} --timeout 600 -- sh misspaced"));
    wait_until(|| folder.path("stuck").exists());
    signal(&stress, "INT");
    let ran = finish(stress);
    assert_eq!(ran.status, 1, "{ran:?}");
    assert!(last_line(&ran.out).starts_with("presentation error"));
}

#[test]
fn time_spent_stopped_is_not_charged_to_the_program() {
    let folder = Folder::new();
    folder.write(
        "patient",
        "touch started; until test -e resumed; do sleep 0.05; done; nearcount solve",
    );
    let stress = folder.start(&format!("exec {STRESS} --runs 1 --timeout 3 -- sh patient"));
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

#[test]
fn a_second_program_is_refused_and_a_script_may_hold_the_dashes() {
    let folder = Folder::new();
    for stress in [STRESS, "nearcount stress --input a.in"] {
        let ran = folder.expect(2, &format!("{stress} -- nearcount solve -- -"));
        assert_eq!(ran.out, "");
        assert!(ran.err.contains("in a script"), "{ran:?}");
    }
    folder.write("script", "nearcount solve -- -");
    let ran = folder.expect(0, "nearcount stress --input a.in -- sh script");
    assert_eq!(ran.out, "accepted: a.in\n");
}
