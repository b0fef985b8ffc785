//! Readers and writers that are slow, that fail, or that run on rayon.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

use nearcount::{ErrorKind, Input};
use rayon::prelude::*;

use super::*;

fn long_input() -> (Vec<u8>, Vec<u8>) {
    let fields = random_fields(300, 30, &mut Random::new(1));
    (
        Spelling::CLEAN.input(Format::MINESWEEPER, &fields),
        reference_answer(Format::MINESWEEPER, &fields),
    )
}

pub struct Io<F>(pub F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for Io<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}

impl<F: FnMut(&[u8]) -> io::Result<usize>> Write for Io<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Such a file is read by turns, which every way of ending must close.
#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_not_cached_gets_its_answer_or_its_error() {
    fn uncached(bytes: &[u8]) -> std::fs::File {
        let file = guesses::file_with(bytes);
        file.sync_all().unwrap();
        rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
        file
    }

    within_deadline(|| {
        let (input, answer) = long_input();
        let mut damaged = input.clone();
        damaged[50_000] = b'x';
        for threads in [1, 2, 7] {
            let solver = solver(Kernel::default(), threads, 500);

            let mut output = Vec::new();
            solver.solve_from(&uncached(&input), &mut output).unwrap();
            assert!(output == answer);

            let expected = solver.solve(&damaged[..], io::sink()).unwrap_err();
            let found = solver.solve_from(&uncached(&damaged), io::sink());
            assert_eq!(found.unwrap_err().to_string(), expected.to_string());

            let mut too_small = [0; 20_000];
            let found = solver.solve_from(&uncached(&input), &mut too_small[..]);
            assert_eq!(found.unwrap_err().kind(), ErrorKind::Write);
        }
    });
}

#[test]
fn a_failed_read_ends_the_run_after_the_answers_so_far() {
    within_deadline(|| {
        let (input, answer) = long_input();
        for threads in [1, 2, 7] {
            let mut output = Vec::new();
            let failing =
                input[..50_000].chain(Io(|_: &mut [u8]| Err(io::Error::other("bad sector"))));
            let error = solver(Kernel::default(), threads, 500)
                .solve(failing, &mut output)
                .unwrap_err();
            assert_eq!(
                (error.kind(), error.to_string().as_str()),
                (ErrorKind::Read, "cannot read the input: bad sector")
            );
            assert!(output.len() > 49_000 && answer.starts_with(&output));
        }
    });
}

#[test]
fn a_failed_write_ends_an_endless_run() {
    within_deadline(|| {
        for threads in [1, 2, 7] {
            let (mut endless, mut writes) = (b"1 1\n#\n".iter().cycle(), 0);
            let input = Io(|buffer: &mut [u8]| {
                Ok(buffer
                    .iter_mut()
                    .zip(&mut endless)
                    .map(|(to, from)| *to = *from)
                    .count())
            });
            let output = Io(|bytes: &[u8]| {
                writes += 1;
                if writes < 40 {
                    Ok(bytes.len())
                } else {
                    Err(io::ErrorKind::StorageFull.into())
                }
            });
            let error = solver(Kernel::default(), threads, 500)
                .solve(input, output)
                .unwrap_err();
            assert_eq!(
                (error.kind(), error.io_error().map(io::Error::kind), writes),
                (ErrorKind::Write, Some(io::ErrorKind::StorageFull), 40)
            );
        }
    });
}

#[test]
fn a_panicking_writer_hangs_no_worker() {
    within_deadline(|| {
        let mut writes = 0;
        let output = Io(|bytes: &[u8]| {
            writes += 1;
            assert!(writes < 40, "the writer's own panic");
            Ok(bytes.len())
        });
        assert!(
            catch_unwind(AssertUnwindSafe(
                || solver(Kernel::default(), 7, 500).solve(&long_input().0[..], output)
            ))
            .is_err()
        );
    });
}

#[test]
fn short_and_interrupted_reads_and_writes_change_nothing() {
    let ((input, answer), mut output, mut calls) = (long_input(), Vec::new(), 0);
    let writer = Io(|bytes: &[u8]| {
        calls += 1;
        if calls % 3 == 0 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            output.write(&bytes[..bytes.len().min(50)])
        }
    });
    solver(Kernel::default(), 2, 500)
        .solve(support::in_pieces(&input, &[0, 300, 2, 0, 9000]), writer)
        .unwrap();
    assert!(output == answer);
}

#[test]
fn half_a_utf16_character_at_the_end_is_an_error_however_reads_are_interrupted() {
    for sizes in [&[9][..], &[0], &[0, 0, 0], &[9, 0, 9, 0, 0]] {
        assert!(
            support::outcome(&Solver::new(), support::in_pieces(b"\xff\xfe\xc6", sizes))
                .1
                .is_err(),
            "{sizes:?}"
        );
    }
}

/// The test would hang if an answer waited for more input, or an error for the input's end.
#[test]
fn a_slow_input_gets_each_answer_and_its_error_at_once() {
    within_deadline(|| {
        let ((feed, fed), (answer, answers)) = (channel::<&[u8]>(), channel());
        let input = Io(move |buffer: &mut [u8]| fed.recv().unwrap().read(buffer));
        let output = Io(move |bytes: &[u8]| {
            answer
                .send(bytes.to_vec())
                .map(|()| bytes.len())
                .map_err(io::Error::other)
        });
        let run = thread::spawn(|| solver(Kernel::default(), 4, 64).solve(input, output));
        for field in [&b"1 2\n#.\n"[..], b"1 2\r\n#.\r\n", b"1 2\r#.\r"].repeat(20) {
            feed.send(field).unwrap();
            assert_eq!(answers.recv().unwrap(), b"11\n");
        }
        feed.send(b"1 2\n#x\n").unwrap();
        assert_eq!(
            run.join().unwrap().unwrap_err().position().unwrap().line,
            122
        );
    });
}

#[test]
fn solving_inside_a_rayon_task_does_not_deadlock() {
    within_deadline(|| {
        let (input, answer) = long_input();
        for (pool_size, threads) in [(1, 0), (1, 4), (3, 0)] {
            let solve = |_| {
                support::outcome(&solver(Kernel::default(), threads, 500), &input[..]).0 == answer
            };
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(pool_size)
                .build()
                .unwrap();
            assert!(pool.install(|| (0..6).into_par_iter().all(solve)));
        }
    });
}

#[test]
fn long_inputs_are_spread_over_the_threads() {
    let (giant, mut writers) = (
        random_field(3000, 200, &mut Random::new(2)),
        std::collections::HashSet::new(),
    );
    let input = Spelling::CLEAN.input(Format::MINESWEEPER, &[giant]);
    let output = Io(|bytes: &[u8]| {
        // Lingering while alone gives the helper time to start.
        if writers.insert(thread::current().id()) || writers.len() == 1 {
            thread::sleep(std::time::Duration::from_millis(20));
        }
        Ok(bytes.len())
    });
    solver(Kernel::default(), 2, 1000)
        .solve(&input[..], output)
        .unwrap();
    assert_eq!(writers.len(), 2);
}

#[test]
fn a_panicking_reader_hangs_no_worker() {
    within_deadline(|| {
        let input = long_input().0;
        let input = input[..50_000].chain(Io(|_: &mut [u8]| panic!("the reader's own panic")));
        assert!(
            catch_unwind(AssertUnwindSafe(
                || solver(Kernel::default(), 7, 500).solve(input, io::sink())
            ))
            .is_err()
        );
    });
}

/// A worker that ran its pool's other tasks while it waited would lock the mutex a second time.
#[test]
fn tasks_may_hold_a_shared_lock_around_the_call() {
    within_deadline(|| {
        let ((input, answer), lock) = (long_input(), Mutex::new(()));
        let solve = |_| {
            let _held = lock.lock().unwrap();
            support::outcome(&solver(Kernel::default(), 0, 500), &input[..]).0 == answer
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(3)
            .build()
            .unwrap();
        assert!(pool.install(|| (0..200).into_par_iter().all(solve)));
    });
}

#[test]
fn progress_only_grows_and_ends_at_the_length_of_the_text() {
    let (text, _) = long_input();
    for threads in [1, 3] {
        for input in [Input::from(&text[..]), Input::reader(&text[..])] {
            let reports = Mutex::new(Vec::new());
            let report = |bytes| reports.lock().unwrap().push(bytes);
            solver(Kernel::default(), threads, 500)
                .solve_from(input.on_progress(&report), io::sink())
                .unwrap();
            let reports = reports.into_inner().unwrap();
            assert!(reports.len() > text.len() / 500);
            assert!(reports.is_sorted());
            assert_eq!(reports.last(), Some(&(text.len() as u64)));
        }
    }
}

#[test]
fn a_file_of_any_size_and_encoding_is_read_from_its_position_to_its_end() {
    let (text, answer) = long_input();
    let with_mark = [b"\xef\xbb\xbf", &text[..]].concat();
    let mut utf16 = vec![0xff, 0xfe];
    utf16.extend(text.iter().flat_map(|&byte| [byte, 0]));
    for saved in [text, with_mark, utf16] {
        for skipped in [&b""[..], b"a line that was read before\n"] {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(skipped).unwrap();
            file.write_all(&saved).unwrap();
            let len = skipped.len() + saved.len();
            // A file that fits one block is read in another way than a longer one.
            for block_size in [500, len - 1, len, len + 1] {
                file.seek(SeekFrom::Start(skipped.len() as u64)).unwrap();
                let mut output = Vec::new();
                solver(Kernel::default(), 2, block_size)
                    .solve_from(&file, &mut output)
                    .unwrap();
                assert!(output == answer, "blocks of {block_size}");
                assert_eq!(file.stream_position().unwrap(), len as u64);
            }
        }
    }
}

#[test]
fn a_pipe_that_is_passed_as_a_file_loses_no_byte() {
    #[cfg(unix)]
    use std::os::fd::OwnedFd as Handle;
    #[cfg(windows)]
    use std::os::windows::io::OwnedHandle as Handle;

    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(b"1 2\n#.\n").unwrap();
    drop(writer);
    let file = std::fs::File::from(Handle::from(reader));
    let mut output = Vec::new();
    Solver::new().solve_from(&file, &mut output).unwrap();
    assert_eq!(output, b"11\n");
}

#[test]
fn text_is_taken_in_whatever_form_the_caller_holds_it() {
    let string = String::from("1 2\n#.\n");
    let vector = string.clone().into_bytes();
    let solver = Solver::new();
    let mut answers = Vec::new();
    solver.solve_from("1 2\n#.\n", &mut answers).unwrap();
    solver.solve_from(b"1 2\n#.\n", &mut answers).unwrap();
    solver.solve_from(&string, &mut answers).unwrap();
    solver.solve_from(&vector, &mut answers).unwrap();
    solver.solve_from(&vector[..], &mut answers).unwrap();
    assert_eq!(answers, b"11\n".repeat(5));
}

/// The threads that write the answers to an input.
fn writing_threads(solver: &Solver, input: Input<'_>) -> usize {
    let mut threads = std::collections::HashSet::new();
    let output = Io(|bytes: &[u8]| {
        threads.insert(thread::current().id());
        // This gives a helper time to start, however busy the machine is.
        if threads.len() == 1 {
            thread::sleep(std::time::Duration::from_millis(5));
        }
        Ok(bytes.len())
    });
    solver.solve_from(input, output).unwrap();
    threads.len()
}

#[test]
fn only_an_input_that_can_repay_a_helper_gets_one() {
    let solver = Solver::new().threads(2);
    let field = format!("1 999\n{}\n", "#".repeat(999));
    let small = field.repeat(2_000);
    let large = field.repeat(30_000);
    assert_eq!(writing_threads(&solver, Input::from(&small)), 1);
    assert_eq!(writing_threads(&solver, Input::from(&large)), 2);

    let eager = Input::reader(large.as_bytes());
    assert_eq!(writing_threads(&solver, eager), 2);
}

/// Without this, the tests, the fuzzers and the self-test would leave the threads unchecked.
#[test]
fn a_fixed_block_size_gives_even_a_small_input_a_helper() {
    let solver = solver(Kernel::default(), 2, 8);
    let input = "1 2\n#.\n".repeat(200);
    assert_eq!(writing_threads(&solver, Input::from(&input)), 2);
    let slow = Input::reader(support::in_pieces(input.as_bytes(), &[3]));
    assert_eq!(writing_threads(&solver, slow), 2);
}
