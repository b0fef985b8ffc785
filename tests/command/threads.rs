//! The commands go on when the system refuses them threads. Other tests count their threads with
//! what is here.
#![cfg(target_os = "linux")]

use nearcount::command::BYTES_FOR_A_THREAD;

use super::*;

/// So much text, past what the calling thread takes first, gets one helper.
pub const BYTES_FOR_A_HELPER: usize = BYTES_FOR_A_THREAD as usize;

impl Folder {
    /// Makes `counted`, a command that runs `nearcount` and counts the threads that it starts.
    pub fn count_threads(&self) {
        let counted =
            "#!/bin/sh\n: > threads\nLD_PRELOAD=./count_threads.so exec nearcount \"$@\"\n";
        self.write("counted", counted);
        self.write("count_threads.c", include_str!("count_threads.c"));
        let build = "cc -shared -fPIC count_threads.c -o count_threads.so -ldl";
        self.expect(0, &format!("{build} && chmod +x counted"));
    }

    /// A test that is about threads says so, or else a change of thresholds would leave it on one.
    #[track_caller]
    pub fn assert_had_helpers(&self, helpers: usize) {
        // One more thread waits for the helpers.
        let started = self.read("threads").len();
        assert!(started > helpers, "only {started} threads were started");
    }
}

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
    let size = 2 * BYTES_FOR_A_HELPER;
    folder.expect(0, &format!("{generate} --size {size} -o cases/large.in"));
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
