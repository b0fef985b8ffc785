//! The self-test, on solvers with planted faults.

use std::io::{self, Write};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use nearcount::internals::{StandIn, block_size, input_bytes, with_solve};
use nearcount::judge::{Mismatch, SelfTest};
use nearcount::{Error, ErrorKind, Input, Summary};

use super::*;

type Output<'a> = &'a mut (dyn Write + Send);

/// A search ends at its first mismatch, so this only keeps a test that fails from hanging.
const LONG_ENOUGH: Duration = Duration::from_secs(600);

fn search(test: &SelfTest, duration: Duration) -> Option<Mismatch> {
    test.run_while(duration, |_| true).unwrap().mismatch
}

/// Searches Minesweeper inputs, and checks that the mismatch can be shown again from its parts.
fn find(test: SelfTest, faulty: StandIn) -> Mismatch {
    let test = with_solve(test.format(Format::MINESWEEPER), faulty);
    let mismatch = search(&test, LONG_ENOUGH).unwrap();
    let replay = SelfTest::new(99)
        .format(mismatch.format)
        .concatenated(mismatch.concatenated)
        .ignore_rest(mismatch.ignore_rest)
        .read_size(mismatch.read_size);
    let again = with_solve(replay, faulty).run_on(&mismatch.input).unwrap();
    assert!(again.mismatch.is_some(), "{mismatch:?}");
    mismatch
}

/// Solves, and then prints 0 for 8 in the rows that `is_hit` picks.
fn miscount_eights(
    solver: &Solver,
    input: Input<'_>,
    output: Output<'_>,
    is_hit: impl Fn(&[u8]) -> bool,
) -> Result<Summary, Error> {
    let mut answer = Vec::new();
    let result = solver.solve_from(input, &mut answer);
    for line in answer.split_mut(|&byte| byte == b'\n') {
        if !line.starts_with(b"Field") && is_hit(line) {
            for eight in line.iter_mut().filter(|byte| **byte == b'8') {
                *eight = b'0';
            }
        }
    }
    output.write_all(&answer).unwrap();
    result
}

#[test]
fn a_wrong_answer_is_reported_with_its_cell_and_a_small_input() {
    let faulty: StandIn = |solver, input, output| miscount_eights(solver, input, output, |_| true);
    let file = b"1 1\n*\n4 4\n....\n.***\n.*.*\n.***\n";
    let in_file = with_solve(SelfTest::new(1), faulty).run_on(file).unwrap();
    for mismatch in [find(SelfTest::new(1), faulty), in_file.mismatch.unwrap()] {
        assert_eq!(mismatch.input, b"3 3\n***\n*.*\n***\n0 0\n");
        assert_eq!(
            mismatch.summary,
            "field 1, row 2, column 2: expected '8', found '0'"
        );
        assert!(mismatch.picture.unwrap().contains("*8*"));
    }
}

#[test]
fn a_fault_in_one_spelling_is_shrunk_in_that_spelling() {
    let mismatch = find(SelfTest::new(1), |solver, input, output| {
        let text = input_bytes(input);
        let has_crlf = text.ends_with(b"\r\n");
        miscount_eights(solver, text[..].into(), output, |_| has_crlf)
    });
    assert!(mismatch.input.ends_with(b"\r\n"), "{mismatch:?}");
    assert!(mismatch.input.len() < 50, "{mismatch:?}");
}

#[test]
fn a_wrong_title_after_two_zeros_is_found_and_shrunk_as_joined_files() {
    let mismatch = find(SelfTest::new(1), |solver, input, output| {
        let mut answer = Vec::new();
        let result = solver.solve_from(input, &mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let answer = answer.replace("\nField #1:", "\n\nField #1:");
        output.write_all(answer.as_bytes()).unwrap();
        result
    });
    assert!(mismatch.concatenated, "{mismatch:?}");
    assert!(mismatch.input.len() < 1000, "{mismatch:?}");
}

#[test]
fn a_fault_in_a_fused_line_is_found() {
    let mismatch = find(SelfTest::new(1), |solver, input, output| {
        let text = input_bytes(input);
        let is_fused = text.windows(6).any(|bytes| bytes == b"\n0 03 ");
        miscount_eights(solver, text[..].into(), output, |_| is_fused)
    });
    assert!(mismatch.concatenated, "{mismatch:?}");
}

#[test]
fn a_file_whose_fields_pass_in_the_clean_layout_is_kept_whole() {
    let test = with_solve(SelfTest::new(1), |solver, input, output| {
        let text = input_bytes(input);
        let has_tab = text.contains(&b'\t');
        miscount_eights(solver, text[..].into(), output, |_| has_tab)
    });
    let file = b"1 1\n*\n3 3\n***\n*.*\t\n***\n";
    let mismatch = test.run_on(file).unwrap().mismatch.unwrap();
    assert_eq!(mismatch.input, file);
}

#[test]
fn the_search_can_be_aimed_at_one_size() {
    let faulty: StandIn =
        |solver, input, output| miscount_eights(solver, input, output, |row| row.len() == 777);
    let mismatch_of = |test: SelfTest| {
        let test = with_solve(test.format(Format::MINESWEEPER), faulty);
        search(&test, Duration::ZERO)
    };
    assert!(mismatch_of(SelfTest::new(1)).is_none());

    let aimed = SelfTest::new(1).rows(3..=3).columns(777..=777);
    assert!(mismatch_of(aimed).unwrap().input.starts_with(b"3 777\n"));
}

#[test]
fn a_fault_at_one_read_size_is_shown_again() {
    let faulty: StandIn = |solver, input, output| {
        let is_hit = block_size(solver) % 16 == 5;
        miscount_eights(solver, input, output, |_| is_hit)
    };
    assert_eq!(find(SelfTest::new(1), faulty).read_size % 16, 5);
}

/// UTF-16 is decoded, and opens with the name of its byte order.
fn decoded(text: &[u8]) -> String {
    let (order, to_unit): (&str, fn([u8; 2]) -> u16) = match text {
        [0xff, 0xfe, ..] => ("little-endian", u16::from_le_bytes),
        [0xfe, 0xff, ..] => ("big-endian", u16::from_be_bytes),
        _ => return String::from_utf8_lossy(text).into_owned(),
    };
    let (pairs, _) = text[2..].as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    format!("{order} {}", String::from_utf16_lossy(&units))
}

/// The name of a spelling, and a test of a whole text for it.
type Sign = (&'static str, fn(&str) -> bool);

const SIGNS: [Sign; 19] = [
    ("mixed line ends", |text| {
        text.contains("*\r\n*") && text.contains("*\n*")
    }),
    ("stray blanks", |text| {
        text.contains("*  \n") && text.contains("*\n")
    }),
    ("comma and space", |text| {
        text.contains("*, .") && text.contains("1, 2")
    }),
    ("one line", |text| {
        text.contains("*. ") && !text.contains(['\r', '\n'])
    }),
    ("no terminator", |text| {
        text.contains("*\n1 ") && text.ends_with(".\n")
    }),
    ("lone CRs", |text| text.contains("*\r.")),
    ("empty lines", |text| text.contains("*\n\n1")),
    ("blank lines", |text| text.contains("*\n\t\n1")),
    ("quotes", |text| text.starts_with("\"*\",\"")),
    ("a margin", |text| text.starts_with(",*,")),
    ("leading zeros", |text| text.contains("\n0002 ")),
    ("a byte order mark", |text| text.starts_with("\u{feff}2 ")),
    ("UTF-16LE", |text| text.starts_with("little-endian")),
    ("UTF-16BE", |text| text.starts_with("big-endian")),
    ("no-break space", |text| text.contains("*\u{a0}.")),
    ("U+3000", |text| text.contains("*\u{3000}.")),
    ("U+FEFF", |text| text.contains("*\u{feff}.")),
    ("form feed", |text| text.contains("*\x0c.\x0c")),
    ("Ctrl-Z", |text| text.contains("*\x1a.\x1a")),
];

#[test]
fn the_search_writes_every_tolerated_spelling() {
    static UNSEEN: LazyLock<Mutex<Vec<Sign>>> = LazyLock::new(|| Mutex::new(SIGNS.to_vec()));
    let watch: StandIn = |solver, input, output| {
        let text = input_bytes(input);
        let result = solver.solve_from(&text[..], output);
        if result.is_ok() {
            let text = decoded(&text);
            let mut unseen = UNSEEN.lock().unwrap();
            unseen.retain(|(_, is_in)| !is_in(&text));
        }
        result
    };
    let unseen_names = || -> Vec<&str> {
        let unseen = UNSEEN.lock().unwrap();
        unseen.iter().map(|&(name, _)| name).collect()
    };
    // Small fields make many texts in little time.
    let test = with_solve(SelfTest::new(1).rows(1..=3).columns(2..=40), watch);
    let report = test.run_while(LONG_ENOUGH, |_| !unseen_names().is_empty());
    assert!(report.as_ref().unwrap().mismatch.is_none(), "{report:?}");
    assert!(unseen_names().is_empty(), "{:?}", unseen_names());
}

#[test]
fn a_refusal_of_good_input_is_a_mismatch() {
    let mismatch = find(SelfTest::new(1), |solver, _, _| {
        solver.solve(&b"x"[..], io::sink())
    });
    assert_eq!(mismatch.input, b"1 1\n.\n0 0\n");
    let opening = "expected no error, found the error";
    assert!(mismatch.summary.starts_with(opening), "{mismatch:?}");
}

#[test]
fn an_error_that_is_swallowed_is_a_mismatch() {
    let mismatch = find(SelfTest::new(1), |solver, input, output| {
        let result = solver.solve_from(input, output);
        result.or_else(|_| solver.solve(io::empty(), io::sink()))
    });
    assert!(mismatch.summary.ends_with("found no error"), "{mismatch:?}");
}

#[test]
fn a_panic_is_a_mismatch() {
    let mismatch = find(SelfTest::new(1), |_, _, _| panic!("planted"));
    assert_eq!(mismatch.summary, "expected no error, found a panic");
}

#[test]
fn each_cell_is_counted_once() {
    let report = SelfTest::new(1).run_on(b"2 3\n*..\n..*\n0 0\n").unwrap();
    assert_eq!(report.distinct_cells, 6);
}

#[test]
fn sides_are_checked_when_the_search_starts() {
    let too_large = SelfTest::new(1).rows(5000..=5000).columns(5000..=5000);
    let error = too_large.run_while(Duration::ZERO, |_| false).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Options);

    let narrowed = too_large.rows(1..=1);
    assert!(narrowed.run_while(Duration::ZERO, |_| false).is_ok());
}
