//! The commands go on when the system refuses them threads.
#![cfg(target_os = "linux")]

use super::*;

const REFUSING: &str = "env LD_PRELOAD=./no_threads.so";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("no_threads.c", include_str!("no_threads.c"));
    folder.expect(0, "cc -shared -fPIC no_threads.c -o no_threads.so");
    folder
}

#[test]
fn a_large_file_and_a_folder_are_solved_with_no_helper() {
    let folder = folder();
    let generate = "nearcount gen -f minesweeper --seed 1";
    folder.expect(0, &format!("{generate} --files 300 --fields 1 -o cases"));
    folder.expect(0, &format!("{generate} --size 30MB -o cases/large.in"));
    let solve = "nearcount solve -f minesweeper -j 4 --extension ans cases";
    folder.expect(0, &format!("{REFUSING} {solve}"));
    folder.expect(0, "nearcount check -f minesweeper --extension ans cases");
}

#[test]
fn a_run_with_no_thread_for_signals_can_still_be_interrupted() {
    let folder = folder();
    let files = folder.file_count();
    let mut child = folder.start(&format!("exec {REFUSING} nearcount solve -o a.ans"));
    let _open_input = child.stdin.take();
    wait_until(|| folder.file_count() > files);
    signal(&child, "INT");
    assert_eq!(finish(child).status, -1);
    assert_eq!(folder.read("a.ans"), ANSWER);
}
