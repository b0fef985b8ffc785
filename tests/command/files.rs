//! Output files: nothing is lost when things go wrong.

use std::os::unix::fs::PermissionsExt;

use super::*;

#[test]
fn a_complete_answer_replaces_the_file_and_keeps_its_mode_and_links() {
    let folder = Folder::new();
    folder.write("out", "old").expect(0, "chmod 640 out && ln -s out link && nearcount solve a.in a.in -o link");
    assert_eq!(folder.read("out"), ANSWER.repeat(2));
    assert_eq!(folder.path("out").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    folder.expect(0, "mkdir sub && ln -s new sub/dangling && nearcount solve a.in -o sub/dangling");
    assert!(folder.path("link").is_symlink() && folder.read("sub/new") == ANSWER);
}

#[test]
fn bad_input_or_a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("out", "old").expect(2, "nearcount solve a.in bad.in -o out");
    let ran = folder.expect(
        2,
        "trap '' XFSZ; ulimit -f 100; nearcount gen -f minesweeper --seed 1 --size 9MB | nearcount solve -o out",
    );
    assert!(ran.err.starts_with("nearcount: out: cannot write: "), "{ran:?}");
    assert_eq!((folder.read("out").as_str(), folder.file_count()), ("old", 4));
}

/// From a regular file, the end of an answer is held back for a while.
#[test]
fn what_is_held_back_comes_before_a_message_and_may_fail_too() {
    let folder = Folder::new();
    let answer = folder.expect(0, "nearcount gen -f cheese-bread --size 2MB -o big.in && nearcount solve big.in").out;
    folder.expect(2, "echo x >> big.in && nearcount solve big.in a.in > out 2>&1");
    let both = folder.read("out");
    assert!(both.strip_prefix(&answer).is_some_and(|rest| rest.starts_with("big.in:") && rest.ends_with(ANSWER)));

    folder.write("out", "old").write("small.in", "1 1\n*\n".repeat(1000));
    let ran = folder.expect(2, "trap '' XFSZ; ulimit -f 1; nearcount solve small.in -o out");
    assert!(ran.err.starts_with("nearcount: out: cannot write: ") && ran.err.lines().count() == 1, "{ran:?}");
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn a_kill_leaves_the_old_file() {
    for (name, files_left) in [("TERM", 4), ("KILL", 5)] {
        let folder = Folder::new();
        let mut child = folder.write("out", "old").start("exec nearcount solve -o out");
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all("1 1\n*\n".repeat(500_000).as_bytes()).unwrap();
        signal(&child, name);
        assert_eq!((finish(child).status, folder.read("out").as_str(), folder.file_count()), (-1, "old", files_left));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_reported_with_its_path() {
    let folder = Folder::new();
    assert!(
        folder.expect(2, "nearcount solve a.in -o /dev/full").err.starts_with("nearcount: /dev/full: cannot write: ")
    );
    assert!(
        folder.expect(2, "nearcount solve a.in > /dev/full").err.starts_with("nearcount: <stdout>: cannot write: ")
    );
}

#[test]
fn devices_and_named_pipes_are_written_in_place() {
    let ran = Folder::new()
        .expect(0, "nearcount solve a.in -o /dev/null && mkfifo pipe && { nearcount solve a.in -o pipe & cat pipe; }");
    assert_eq!(ran.out, ANSWER);
}

#[test]
fn appending_keeps_what_was_there_and_adds_nothing_else() {
    let folder = Folder::new();
    let answer = folder.expect(0, "nearcount gen -f minesweeper --size 2MB -o big.in && nearcount solve big.in").out;
    folder
        .write("out", "old\n")
        .expect(0, "nearcount solve big.in >> out && nearcount solve a.in -o /dev/stdout >> out");
    assert!(folder.read("out") == format!("old\n{answer}{ANSWER}"));
}

#[test]
fn an_output_that_is_also_an_input_is_refused() {
    let folder = Folder::new();
    folder.expect(0, "ln a.in hard && ln -s a.in soft");
    for arguments in
        ["a.in -o ./a.in", "a.in -o hard", "a.in -o soft", "-o a.in < a.in", "a.in >> a.in", "a.in --extension in"]
    {
        assert!(folder.expect(2, &format!("nearcount solve {arguments}")).err.contains("also an input"));
        assert_eq!(folder.read("a.in"), INPUT);
    }
}

#[test]
fn extension_writes_beside_each_good_input() {
    let folder = Folder::new();
    let ran = folder
        .write("b.in", "1 1\n#\n")
        .write("b.txt", INPUT)
        .expect(2, "nearcount solve --extension out bad.in a.in b.in b.txt");
    assert_eq!(
        (folder.read("a.out").as_str(), folder.read("b.out").as_str(), folder.path("bad.out").exists()),
        (ANSWER, "1\n", false)
    );
    assert!(ran.err.contains("b.out: it is also the answer to an earlier input"));
    folder.expect(2, "nearcount solve --extension out < a.in");
    folder.expect(2, "nearcount solve --extension x/y a.in");
}
