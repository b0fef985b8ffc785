//! `selftest`'s options, and stopping it early. What it finds is tested in the library.

use std::io::{BufRead, BufReader, Read};

use super::*;

#[test]
fn options_that_make_no_test_are_refused() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--rows 0", "from 1 to"),
        ("--columns 9..3", "is empty"),
        ("--rows 5000 --columns 5000", "at most 16777216 cells"),
        ("--rows 3 a.in", "cannot be used with"),
        ("--read-size 100", "<FILE>"),
        ("--save -", "needs a file"),
    ] {
        let script = format!("nearcount selftest {options}");
        let message = folder.expect(2, &script).err;
        assert!(message.contains(cause), "{options}: {message}");
    }
}

#[test]
fn nothing_is_saved_without_a_mismatch_or_over_the_input() {
    let folder = Folder::new();
    let files = folder.file_count();
    folder.expect(0, "nearcount selftest --read-size 5 --save small.in a.in");
    folder.expect(2, "nearcount selftest --save a.in a.in");
    assert_eq!(folder.file_count(), files);
    assert_eq!(folder.read("a.in"), INPUT);
}

#[test]
fn a_file_is_taken_as_solve_takes_it() {
    let folder = Folder::new();
    folder.write("blank.in", " \n");
    folder.write("two.in", "1 1\n*\n0 0\n1 1\n.\n0 0\n");
    folder.write("cut.in", "1 1\n*\n");
    folder.write("note.in", "1 1\n*\n0 0\nbye\n");
    for (status, arguments, has_message) in [
        (2, "blank.in", true),
        (2, "two.in", true),
        (0, "two.in --ignore-rest", false),
        (0, "two.in --concatenated", false),
        (0, "cut.in", true),
        (0, "note.in", true),
    ] {
        let tested = folder.expect(status, &format!("nearcount selftest {arguments}"));
        let solved = folder.expect(status, &format!("nearcount solve {arguments}"));
        assert_eq!(tested.err, solved.err);
        assert_eq!(!tested.err.is_empty(), has_message, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_search_goes_on_when_the_system_refuses_threads() {
    let folder = Folder::new();
    folder.write("no_threads.c", include_str!("no_threads.c"));
    folder.expect(0, "cc -shared -fPIC no_threads.c -o no_threads.so");
    let selftest = "nearcount selftest --seed 1 --seconds 0 --columns 70";
    let ran = folder.expect(0, &format!("LD_PRELOAD=./no_threads.so {selftest}"));
    assert!(ran.out.contains("\nok: every kernel"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_search_with_its_totals() {
    let folder = Folder::new();
    let mut child = folder.start("exec nearcount selftest --seed 1 --seconds 100000");
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut report = String::new();
    output.read_line(&mut report).unwrap();
    // The signal is heeded from before the search starts its threads.
    let threads = format!("/proc/{}/task", child.id());
    wait_until(|| fs::read_dir(&threads).unwrap().count() > 2);
    signal(&child, "TERM");
    let ran = finish(child);
    output.read_to_string(&mut report).unwrap();
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.err.contains("interrupted after "), "{ran:?}");
    assert!(report.contains("\ncells compared: "), "{report}");
}
