//! Output files: nothing is lost when things go wrong.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use super::*;

#[test]
fn a_complete_answer_replaces_the_file_and_keeps_its_mode_and_links() {
    let folder = Folder::new();
    folder.write("out", "old").expect(
        0,
        "chmod 640 out && ln -s out link && nearcount solve a.in a.in -o link",
    );
    assert_eq!(folder.read("out"), ANSWER.repeat(2));
    assert_eq!(
        folder.path("out").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
    folder.expect(
        0,
        "mkdir sub && ln -s new sub/dangling && nearcount solve a.in -o sub/dangling",
    );
    assert!(folder.path("link").is_symlink() && folder.read("sub/new") == ANSWER);
}

#[test]
fn bad_input_or_a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    folder
        .write("out", "old")
        .expect(2, "nearcount solve a.in bad.in -o out");
    let ran = folder.expect(
        2,
        "ulimit -f 100; nearcount gen -f minesweeper --seed 1 --size 9MB | nearcount solve -o out",
    );
    assert!(
        ran.err.starts_with("nearcount: out: cannot write: "),
        "{ran:?}"
    );
    assert_eq!(
        (folder.read("out").as_str(), folder.file_count()),
        ("old", 4)
    );
}

#[test]
fn answers_come_before_a_later_message_and_their_last_bytes_may_fail_too() {
    let folder = Folder::new();
    let answer = folder
        .expect(
            0,
            "nearcount gen -f cheese-bread --seed 1 --size 2MB -o big.in && nearcount solve big.in",
        )
        .out;
    folder.expect(
        2,
        "echo x >> big.in && nearcount solve big.in a.in > out 2>&1",
    );
    let both = folder.read("out");
    assert!(
        both.strip_prefix(&answer)
            .is_some_and(|rest| rest.starts_with("big.in:") && rest.ends_with(ANSWER))
    );

    folder
        .write("out", "old")
        .write("small.in", "1 1\n#\n".repeat(1000));
    let ran = folder.expect(2, "ulimit -f 1; nearcount solve small.in -o out");
    assert!(
        ran.err.starts_with("nearcount: out: cannot write: ") && ran.err.lines().count() == 1,
        "{ran:?}"
    );
    assert_eq!(folder.read("out"), "old");
}

#[test]
#[cfg(target_os = "linux")]
fn no_reserved_space_is_left_past_the_end() {
    use std::os::unix::fs::MetadataExt;
    let folder = Folder::new();
    folder.expect(
        0,
        "nearcount gen -f adjacent-count --seed 1 --size 9MB -o big.in",
    );
    folder.expect(
        0,
        "nearcount solve big.in big.in -o twice && nearcount tidy big.in > tidied",
    );
    folder.expect(2, "(cat big.in; echo x) | nearcount solve > cut");
    folder.expect(0, "cat cut cut | cmp - twice && cmp big.in tidied");
    // One of these files gets a warning too, and the other another program's line.
    let with_warning = "nearcount gen -f minesweeper --seed 1 --size 9MB | sed '$d' > open.in";
    folder.expect(0, with_warning);
    folder.expect(0, "nearcount solve open.in > warned 2>&1");
    assert!(folder.read("warned").ends_with("may be cut short\n"));
    folder.expect(
        0,
        "(cat open.in; echo x >> shared) | nearcount solve >> shared",
    );
    for name in ["big.in", "twice", "tidied", "cut", "warned", "shared"] {
        let metadata = fs::metadata(folder.path(name)).unwrap();
        assert!(
            metadata.blocks() * 512 < metadata.len() + (128 << 10),
            "{name}: {metadata:?}"
        );
    }
}

#[test]
fn a_kill_leaves_the_old_file() {
    for (name, files_left) in [("TERM", 4), ("KILL", 5)] {
        let folder = Folder::new();
        let mut child = folder
            .write("out", "old")
            .start("exec nearcount solve -o out");
        let mut stdin = child.stdin.take().unwrap();
        stdin
            .write_all("1 1\n*\n".repeat(500_000).as_bytes())
            .unwrap();
        signal(&child, name);
        assert_eq!(
            (
                finish(child).status,
                folder.read("out").as_str(),
                folder.file_count()
            ),
            (-1, "old", files_left)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_reported_with_its_path() {
    let folder = Folder::new();
    assert!(
        folder
            .expect(2, "nearcount solve a.in -o /dev/full")
            .err
            .starts_with("nearcount: /dev/full: cannot write: ")
    );
    assert!(
        folder
            .expect(2, "nearcount solve a.in > /dev/full")
            .err
            .starts_with("nearcount: <stdout>: cannot write: ")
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
    let answer = folder
        .expect(
            0,
            "nearcount gen -f minesweeper --seed 1 --size 2MB -o big.in && nearcount solve big.in",
        )
        .out;
    folder.write("out", "old\n").expect(
        0,
        "nearcount solve big.in >> out && nearcount solve a.in -o /dev/stdout >> out",
    );
    assert!(folder.read("out") == format!("old\n{answer}{ANSWER}"));
}

#[test]
fn an_output_that_is_also_an_input_is_refused() {
    let folder = Folder::new();
    folder.expect(0, "ln a.in hard && ln a.in hard.txt && ln -s a.in soft");
    for arguments in [
        "a.in -o ./a.in",
        "a.in -o hard",
        "a.in -o soft",
        "-o a.in < a.in",
        "a.in >> a.in",
        "hard.txt --extension txt",
    ] {
        assert!(
            folder
                .expect(2, &format!("nearcount solve {arguments}"))
                .err
                .contains("also an input")
        );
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
        (
            folder.read("a.out").as_str(),
            folder.read("b.out").as_str(),
            folder.path("bad.out").exists()
        ),
        (ANSWER, "1\n", false)
    );
    assert!(
        ran.err
            .contains("b.out: it is also the answer to an earlier input")
    );
    folder.expect(2, "nearcount solve --extension out < a.in");
    folder.expect(2, "nearcount solve --extension x/y a.in");
}

#[test]
fn a_replaced_file_keeps_its_owner_and_loses_its_set_id_bits() {
    for command in ["solve a.in", "gen -f minesweeper"] {
        let folder = Folder::new();
        // Only root can give the file away. For anyone else, the owner that is kept is their own.
        folder
            .write("out", "old")
            .expect(0, "chown 123:456 out; chmod 6754 out");
        let old = folder.path("out").metadata().unwrap();
        folder.expect(0, &format!("nearcount {command} -o out"));
        let new = folder.path("out").metadata().unwrap();
        assert_eq!(
            (new.uid(), new.gid(), new.mode() & 0o7777),
            (old.uid(), old.gid(), 0o754)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_replacement_waits_for_the_disk_and_late_errors_are_reported() {
    let folder = Folder::new();
    folder
        .write("late.c", include_str!("late_failure.c"))
        .expect(0, "cc -shared -fPIC late.c -o late.so");
    for command in ["solve a.in", "gen -f minesweeper --seed 1"] {
        let failing =
            |call: &str| format!("FAILING={call} LD_PRELOAD=./late.so nearcount {command}");
        for call in ["fsync", "close"] {
            let ran = folder
                .write("out", "old")
                .expect(2, &format!("{} -o out", failing(call)));
            assert!(
                ran.err.starts_with("nearcount: out: cannot write: ")
                    && folder.read("out") == "old",
                "{ran:?}"
            );
        }
        folder.expect(2, &format!("{} -o new", failing("close")));
        folder.expect(2, &format!("{} > out", failing("close")));
        folder.expect(
            0,
            &format!("test ! -e new && {} -o new && rm new", failing("fsync")),
        );
    }
    assert_eq!(folder.file_count(), 6);
}

/// The preloaded library catches `sync_all`, and not the plain system call that takes its place.
#[test]
#[cfg(target_os = "linux")]
fn a_volume_that_refuses_a_full_sync_still_takes_a_replacement() {
    let folder = Folder::new();
    folder
        .write("out", "old")
        .write("late.c", include_str!("late_failure.c"))
        .expect(0, "cc -shared -fPIC late.c -o late.so");
    let refusing = "REFUSING=1 FAILING=fsync LD_PRELOAD=./late.so";
    folder.expect(0, &format!("{refusing} nearcount solve a.in -o out"));
    assert_eq!(folder.read("out"), ANSWER);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_the_shell_ignores_stays_ignored() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let folder = Folder::new();
        let mut child = folder.start(&format!("trap '' {name}; exec nearcount solve -o out"));
        wait_until(|| folder.file_count() == 4);
        signal(&child, name);
        // This is more than a pipe holds, so a handler would have had time to run.
        let fields = 500_000;
        let stdin = child.stdin.as_mut().unwrap();
        stdin
            .write_all("1 1\n#\n".repeat(fields).as_bytes())
            .unwrap();
        assert_eq!(finish(child).status, 0, "{name}");
        assert!(folder.read("out") == "1\n".repeat(fields));
    }
}

#[test]
fn a_link_to_standard_output_appends_as_standard_output_does() {
    let folder = Folder::new();
    folder.write("log", "old\n").expect(
        0,
        "ln -s /dev/stdout link && ln -s link far && ln -s /dev/fd folder",
    );
    folder.expect(
        0,
        "for name in link far folder/1; do nearcount solve a.in -o $name >> log; done",
    );
    assert_eq!(folder.read("log"), format!("old\n{}", ANSWER.repeat(3)));
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_nothing() {
    let folder = Folder::new();
    folder.expect(
        2,
        "ulimit -f 100; nearcount gen -f minesweeper --size 9MB -o out",
    );
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn no_command_writes_over_a_file_that_it_needs() {
    let folder = Folder::new();
    folder
        .write("prog", "#!/bin/sh\n")
        .write("out", ANSWER)
        .write("judgemessage.txt", ANSWER);
    folder.expect(0, "chmod +x prog");
    for (status, script) in [
        (2, "nearcount stress -f minesweeper --save ./prog -- ./prog"),
        (2, "nearcount stress -f minesweeper --save prog -- sh prog"),
        (
            2,
            "mkdir sub; cd sub; PATH=..:$PATH nearcount stress -f minesweeper --save ../prog -- prog",
        ),
        (3, "nearcount check --judge testlib a.in out a.ans a.in"),
        (3, "nearcount check --judge testlib a.in out a.ans out"),
        (3, "nearcount check --judge testlib a.in out a.ans ./a.ans"),
        (
            2,
            "nearcount check --judge kattis a.in a.ans . < judgemessage.txt",
        ),
    ] {
        assert!(
            folder.expect(status, script).err.contains("will not write"),
            "{script}"
        );
    }
    let files = ["prog", "a.in", "out", "a.ans", "judgemessage.txt"].map(|name| folder.read(name));
    assert_eq!(files, ["#!/bin/sh\n", INPUT, ANSWER, ANSWER, ANSWER]);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    let ran = folder.expect(2, "nearcount solve a.in -o missing/out");
    assert!(
        ran.err.contains("no file can be made in the folder") && ran.err.contains("missing: "),
        "{ran:?}"
    );
    folder.expect(2, "nearcount solve a.in -o missing/");
    folder.expect(2, "ln -s loop loop && nearcount solve a.in -o loop");
    assert_eq!(folder.file_count(), 4);
}
