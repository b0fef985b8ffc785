//! The progress bar, and a terminal as input. util-linux's `script` supplies the terminal.
#![cfg(target_os = "linux")]

use super::*;

/// The end of a terminal's text once a bar has been cleared.
const CLEARED: &str = "\r\x1b[2K";

/// Starts a shell command on a terminal. What that shows is also kept in the file `screen`.
fn start_on_terminal(folder: &Folder, command: &str) -> Child {
    folder.write("command", command).write("screen", "");
    folder.start("TERM=xterm SHELL=sh exec script -qefc 'sh command' screen")
}

fn wait_for_text(folder: &Folder, text: &str) {
    let screen = || fs::read(folder.path("screen")).unwrap();
    wait_until(|| String::from_utf8_lossy(&screen()).contains(text));
}

/// A shell command that writes fields until the file `stop` appears.
const SLOW_FIELDS: &str = "until [ -e stop ]; do printf '1 1\\n#\\n'; sleep 0.05; done";

#[test]
fn a_long_run_shows_a_bar_and_clears_it() {
    let folder = Folder::new();
    let command = format!("{SLOW_FIELDS} | nearcount solve -o out");
    let child = start_on_terminal(&folder, &command);
    wait_for_text(&folder, "B/s");
    folder.write("stop", "");
    let screen = finish(child).out;
    assert!(screen.contains("<stdin> "), "{screen:?}");
    assert!(screen.ends_with(CLEARED), "{screen:?}");
}

#[test]
fn split_shows_a_bar_which_makes_way_for_its_report() {
    let folder = Folder::new();
    let fields = format!("({SLOW_FIELDS}; printf '1 1\\nx\\n')");
    let child = start_on_terminal(&folder, &format!("{fields} | nearcount split -o tests"));
    wait_for_text(&folder, "B/s");
    folder.write("stop", "");
    let screen = finish(child).out;
    assert!(screen.contains(&format!("{CLEARED}<stdin>:")), "{screen:?}");
    let last_line = "tests written, 1 stretch left out\r\n";
    assert!(screen.ends_with(last_line), "{screen:?}");
}

#[test]
fn many_files_share_one_bar_which_makes_way_for_messages() {
    let folder = Folder::new();
    let command = format!("{SLOW_FIELDS} | nearcount solve a.in - bad.in a.in > /dev/null");
    let child = start_on_terminal(&folder, &command);
    wait_for_text(&folder, "4 files ");
    folder.write("stop", "");
    let screen = finish(child).out;
    assert!(
        screen.contains(&format!("{CLEARED}bad.in:5:2: ")),
        "{screen:?}"
    );
    assert!(!screen.contains("<stdin>"), "{screen:?}");
}

#[test]
fn a_long_stress_test_shows_a_bar_and_clears_it() {
    for (inputs, activity) in [("-f minesweeper", "run "), ("--input many", "input ")] {
        let folder = Folder::new();
        folder.expect(
            0,
            "nearcount gen -f minesweeper --seed 1 --files 60 -o many",
        );
        folder.write("slow", "test -e stop || sleep 0.5; nearcount solve");
        let options = format!("{inputs} --seed 1 --runs 60 --timeout 60");
        let child = start_on_terminal(&folder, &format!("nearcount stress {options} -- sh slow"));
        wait_for_text(&folder, &format!("{CLEARED}{activity}"));
        folder.write("stop", "");
        let screen = finish(child).out;
        assert!(
            screen.contains(&format!("{CLEARED}accepted: 60 ")),
            "{screen:?}"
        );
    }
}

#[test]
fn no_bar_comes_between_answers_or_into_a_log() {
    let folder = Folder::new();
    let slow_fields = "(printf '1 1\\n#\\n'; sleep 2; printf '1 1\\n#\\n')";
    let command = format!(
        "{slow_fields} | nearcount solve -o out 2> log & {slow_fields} | nearcount solve; wait"
    );
    assert_eq!(
        finish(start_on_terminal(&folder, &command)).out,
        "1\r\n1\r\n"
    );
    assert_eq!(folder.read("log"), "");
}

#[test]
fn a_typed_field_is_answered_at_once_and_two_zeros_end_the_run() {
    let folder = Folder::new();
    let mut child = start_on_terminal(&folder, "nearcount solve");
    // The keyboard stays open to the end, so the command never sees an end of input.
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"1 3\n*..\n").unwrap();
    wait_for_text(&folder, "Field #1:\r\n*10\r\n");
    keyboard.write_all(b"0 0\n").unwrap();
    assert_eq!(finish(child).status, 0);
}

#[test]
fn two_zeros_end_a_typed_input_to_check() {
    let folder = Folder::new();
    folder.write("typed.out", "Field #1:\n*10\n");
    let mut child = start_on_terminal(&folder, "nearcount check - typed.out");
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(b"1 3\n*..\n0 0\n").unwrap();
    assert!(finish(child).out.contains("accepted"));
}
