//! `solve` on standard streams.

use std::io::Read;

#[cfg(target_os = "linux")]
use super::threads::BYTES_FOR_A_HELPER;
use super::*;

#[test]
fn files_and_standard_input_are_solved() {
    let folder = Folder::new();
    for script in [
        "a.in",
        "< a.in",
        "- -f minesweeper -j 7 --kernel scalar < a.in",
        "a.in -o -",
        "a.in -o /dev/stdout",
    ] {
        let ran = folder.expect(0, &format!("nearcount solve {script}"));
        assert_eq!((ran.out.as_str(), ran.err.as_str()), (ANSWER, ""));
    }
}

#[test]
fn an_error_names_its_file_and_the_other_files_are_still_solved() {
    let ran = Folder::new().expect(2, "nearcount solve missing.in bad.in - a.in < bad.in");
    let errors: Vec<_> = ran.err.lines().collect();
    assert!(errors[0].starts_with("nearcount: missing.in: cannot open: "));
    assert_eq!(
        errors[1],
        "bad.in:5:2: field 2, row 2: expected 2 cells, found 1"
    );
    assert!(errors[2].starts_with("<stdin>:5:2: "));
    assert_eq!(ran.out, "Field #1:\n*\n".repeat(2) + ANSWER);
}

#[test]
fn a_failure_to_read_names_its_input() {
    let ran = Folder::new().expect(2, "nearcount solve < .");
    assert!(ran.err.starts_with("nearcount: <stdin>: cannot read: "));
    for command in ["selftest .", "race --input .", "bench ."] {
        let ran = Folder::new().expect(2, &format!("nearcount {command}"));
        assert_eq!(ran.err, "nearcount: .: cannot read: is a directory\n");
    }
}

#[test]
fn a_failure_to_keep_a_bare_grid_names_the_temporary_folder() {
    let folder = Folder::new();
    folder.write("tall.in", "*.\n".repeat(500_000));
    let ran = folder.expect(2, "TMPDIR=nowhere nearcount tidy tall.in");
    let opening = "nearcount: tall.in: cannot make a temporary copy in nowhere: ";
    assert!(ran.err.starts_with(opening), "{ran:?}");
}

#[test]
fn joined_files_are_refused_or_are_all_solved() {
    let folder = Folder::new();
    let ran = folder.expect(2, "cat a.in a.in | nearcount solve");
    assert!(
        ran.out == ANSWER
            && ran.err.starts_with("<stdin>:11:1: a field follows")
            && ran.err.contains("--concatenated")
    );
    assert_eq!(
        folder
            .expect(0, "cat a.in a.in | nearcount solve --concatenated")
            .out,
        ANSWER.repeat(2)
    );
}

#[test]
fn control_characters_in_arguments_are_escaped() {
    for arguments in [
        "'\x1b[2J.in'",
        "--kernel '\x07'",
        "'--\x07'",
        "-f minesweeper --cells '*\x07'",
        "'\u{202e}.in'",
        "'--\u{202e}'",
    ] {
        let ran = Folder::new().expect(2, &format!("nearcount solve {arguments}"));
        assert!(!ran.err.contains(['\x1b', '\x07', '\u{202e}']), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let ran = Folder::new()
        .run("nearcount gen -f minesweeper --seed 1 --size 1TB | (nearcount solve; echo $? >&2) | head -n 1");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("Field #1:\n", "0\n"));
}

#[test]
fn a_slow_pipe_gets_each_answer_when_its_field_is_complete() {
    let mut child = Folder::new().start("exec nearcount solve");
    for _ in 0..3 {
        let mut answer = [0; 3];
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(b"1 2\n#.\n")
            .unwrap();
        child
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut answer)
            .unwrap();
        assert_eq!(&answer, b"11\n");
    }
    assert_eq!(finish(child).status, 0);
}

#[test]
fn an_error_ends_the_run_while_the_input_stays_open() {
    let mut child = Folder::new().start("exec nearcount solve");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1 3\n#..\n1 3\n#.x\n").unwrap();
    assert_eq!(finish(child).status, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_error_ends_the_run_while_a_helper_waits_for_more_input() {
    /// A long stream is read in blocks of this size, and its pipe holds two of them.
    const BLOCK: usize = 512 << 10;

    let fields = |len: usize| "1 3\n#..\n".repeat(len / 8);
    let folder = Folder::new();
    folder.count_threads();
    // A stream gets helpers only if it is quicker to read than to solve.
    let mut child = folder.start("exec ./counted solve -j 4 --kernel scalar > /dev/null");
    let mut stdin = child.stdin.take().unwrap();
    stdin
        .write_all(fields(2 * BYTES_FOR_A_HELPER).as_bytes())
        .unwrap();
    wait_until(|| rustix::io::ioctl_fionread(&stdin) == Ok(0));

    // The fault ends a full read, so the next worker does not wait for the verdict on it.
    let last_block = fields(BLOCK - 8) + "1 3\n#.x\n";
    stdin.write_all(last_block.as_bytes()).unwrap();
    assert_eq!(finish(child).status, 2);
    folder.assert_had_helpers(3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_header_claims_no_memory() {
    let folder = Folder::new();
    folder
        .write("huge.in", "1099511627776 16777216\n*\n")
        .write("long.in", "9".repeat(5000) + " 1\n*\n");
    let ran = folder.expect(2, "ulimit -v 262144; nearcount solve huge.in long.in");
    assert!(
        ran.err.lines().count() == 2 && ran.err.len() < 200,
        "{ran:?}"
    );
}

#[test]
fn a_grid_that_opens_with_two_zeros_empties_no_file_and_passes_no_empty_output() {
    let folder = Folder::new();
    folder
        .write("grid", "0 0 0 1\n1 0 0 0\n")
        .write("out", "old")
        .write("empty", "");
    folder.expect(2, "nearcount solve grid -o out");
    folder.expect(2, "nearcount check grid empty");
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn standard_input_is_read_from_where_it_stands() {
    let script = "nearcount gen -f cheese-bread --seed 1 --size 3MB -o big.in && (echo skipped; cat big.in) > titled && \
        (read -r line; nearcount solve; cat) < titled > out && nearcount solve big.in | cmp - out";
    Folder::new().expect(0, script);
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_under_a_limit_on_address_space() {
    for sides in ["--rows 6 --columns 16777216", "--rows 6000 --columns 6000"] {
        let folder = Folder::new();
        folder.expect(
            0,
            &format!(
                "nearcount gen -f minesweeper --seed 1 --fields 1 --density 0.5 {sides} -o big.in"
            ),
        );
        folder
            .expect(0, "ulimit -v 1048576; for j in 16 256; do nearcount solve -j $j big.in > /dev/null || exit; done");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn selftest_takes_less_memory_than_its_file() {
    // Blanks make the file large and the test short.
    let script = "(cat a.in | head -n 5; head -c 90000000 /dev/zero | tr '\\0' ' ') > big.in; ulimit -v 80000; \
        nearcount selftest big.in";
    assert!(Folder::new().expect(0, script).out.contains("ok: "));
}
