//! Blocks that are read before those ahead of them: the guesses are right on clean input, and harmless on any.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write, sink};

use nearcount::internals::{Endings, effort};
use nearcount::judge::Generator;

use super::streams::Io;
use super::*;

/// Holds every way of cutting the input into blocks against the careful reader on one thread.
#[track_caller]
fn assert_blocks_change_nothing(
    solver: &Solver,
    input: &[u8],
    block_sizes: impl IntoIterator<Item = usize>,
) {
    let expected = support::outcome(&solver.clone().kernel(Kernel::SCALAR).threads(1), input);
    for block_size in block_sizes {
        let solver = with_block_size(
            solver.clone().threads([1, 1, 3][block_size % 3]),
            block_size,
        );
        assert!(
            support::outcome_from(&solver, input) == expected,
            "blocks of {block_size}: {:?}",
            expected.1
        );
    }
}

pub fn file_with(text: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).and_then(|()| file.rewind()).unwrap();
    file
}

#[test]
fn clean_input_keeps_to_the_fast_path_and_is_guessed_right() {
    for &format in Format::ALL {
        for (rows, columns) in [
            (1..=8, 1..=8),
            (1..=100, 1..=100),
            (100..=100, 100..=100),
            (900..=1100, 6..=700),
        ] {
            let mut clean = Vec::new();
            Generator::new(format, 1)
                .rows(rows.clone())
                .columns(columns)
                .size(1 << 20)
                .write(&mut clean)
                .unwrap();
            let crlf = String::from_utf8(clean.clone())
                .unwrap()
                .replace('\n', "\r\n")
                .into_bytes();
            // A block that ends between CR and LF leaves a row to the careful reader.
            for (input, careful_bytes) in [(&clean, 4), (&crlf, 8000), (&clean.repeat(2), 4)] {
                let effort = effort(
                    &solver(Kernel::default(), 2, 30_011).concatenated(true),
                    &input[..],
                    sink(),
                )
                .unwrap();
                let guessed = effort.guessed_bytes as f64 / input.len() as f64;
                let is_fast = effort.careful_bytes <= careful_bytes
                    && effort.wrong_guesses == 0
                    && guessed > 0.88;
                assert!(
                    is_fast,
                    "{}, {rows:?}, {} bytes: {effort:?}",
                    format.name(),
                    input.len()
                );
            }
        }
    }
}

/// The spellings that keep most of the speed, as one file of an archive may have them.
fn ordinary_spellings(format: Format, random: &mut Random) -> [(&'static str, Spelling); 6] {
    let own_ending = random.pick(&["\n", "\r\n", " \n", " \r\n"]);
    let clean = Spelling {
        seed: random.word(),
        ..Spelling::CLEAN
    };
    let stray = Spelling {
        stray_blanks: Some(50),
        ..clean
    };
    let by_line = Spelling {
        endings: Endings::ByLine(&["\n", "\r\n"]),
        ..clean
    };
    let commas = Spelling {
        separator: (format == Format::CHEESE_BREAD).then_some(", "),
        header_gap: ", ",
        ..clean
    };
    [
        (
            "each file its own line end",
            Spelling::new(None, own_ending),
        ),
        ("a stray blank", stray),
        ("LF or CRLF by line", by_line),
        ("lone CRs", Spelling::new(None, "\r")),
        ("double spaced", Spelling::new(None, "\n \n")),
        ("comma and space", commas),
    ]
}

#[test]
fn ordinary_spellings_keep_to_the_fast_path_on_every_core() {
    let random = &mut Random::new(6);
    for format in [Format::MINESWEEPER, Format::CHEESE_BREAD] {
        for longest_side in [8, 30, 100, 300] {
            let mut inputs = BTreeMap::<&str, Vec<u8>>::new();
            let mut answer = Vec::new();
            while answer.len() < 400_000 {
                let fields = random_fields(4, longest_side, random);
                for (name, spelling) in ordinary_spellings(format, random) {
                    let input = inputs.entry(name).or_default();
                    input.extend(spelling.input(format, &fields));
                }
                answer.extend(reference_answer(format, &fields));
            }
            for (name, input) in inputs {
                let solver = solver(Kernel::default(), 2, 30_011).concatenated(true);
                let mut output = Vec::new();
                let effort = effort(&solver, &input[..], &mut output).unwrap();
                let share = |bytes: u64| bytes as f64 / input.len() as f64;
                // The careful reader may get the row that a block's end cuts.
                let is_fast =
                    share(effort.careful_bytes) < 0.05 && share(effort.guessed_bytes) > 0.8;
                let case = format!("{name}, {}, sides up to {longest_side}", format.name());
                assert!(is_fast, "{case}, {} bytes: {effort:?}", input.len());
                assert!(output == answer, "{case}");
            }
        }
    }
}

#[test]
fn cheese_bread_full_of_ones_is_cut_anywhere() {
    let random = &mut Random::new(1);
    let mut field = |_| {
        let (rows, columns) =
            random.pick(&[(1, 1), (1, 1), (1, 2), (9, 2), (60, 2), (2, 1), (11, 11)]);
        Field::from_fn(rows, columns, |_, _| random.within(0..=9) > 0)
    };
    let input = Spelling::CLEAN.input(
        Format::CHEESE_BREAD,
        &(0..80).map(&mut field).collect::<Vec<_>>(),
    );
    assert_blocks_change_nothing(&Solver::new(), &input, 4..400);
    assert_blocks_change_nothing(&Solver::new(), "1 1\n1\n".repeat(500).as_bytes(), 4..100);
}

#[test]
fn a_tolerated_row_that_looks_like_a_header_is_a_wrong_guess_and_no_more() {
    let input = format!("201 4\n{}1 0 1 1\n", "10 11\n1 0 1 1\n".repeat(100));
    assert!(
        effort(&solver(Kernel::default(), 1, 100), input.as_bytes(), sink())
            .unwrap()
            .wrong_guesses
            > 0
    );
    assert_blocks_change_nothing(&Solver::new(), input.as_bytes(), 4..200);
}

#[test]
fn nothing_after_the_final_zeros_gets_out() {
    let file = Spelling::CLEAN.input(
        Format::MINESWEEPER,
        &random_fields(30, 12, &mut Random::new(2)),
    );
    for after in [
        file.clone(),
        [&file[..], b"2 2\n*x\n"].concat().repeat(3),
        b"*..\n".repeat(300),
    ] {
        for concatenated in [false, true] {
            assert_blocks_change_nothing(
                &Solver::new().concatenated(concatenated),
                &[&file[..], &after].concat(),
                4..300,
            );
        }
    }
}

#[test]
fn of_errors_in_several_blocks_the_first_is_reported() {
    let random = &mut Random::new(3);
    let fields = [
        random_fields(40, 9, random),
        vec![random_field(90, 20, random)],
        random_fields(9, 40, random),
    ]
    .concat();
    for (format, _) in support::formats().into_iter().take(3).cycle().take(60) {
        let mut input = Spelling::CLEAN.input(format, &fields);
        for _ in 0..6 {
            let at = random.within(500..=input.len() as u64 - 1) as usize;
            input[at] = random.pick(b"x\n 12");
        }
        assert_blocks_change_nothing(&Solver::new(), &input, (20..900).step_by(61));
    }
}

/// A guess inside a field cannot see the header, which may give fewer or more rows than there are.
#[test]
fn a_wrong_height_is_found_from_any_block() {
    for rows in [1, 2, 38, 39, 40, 41, 42] {
        let input = format!("{rows} 9\n{}1 1\n*\n0 0\n", "..*...*..\n".repeat(40));
        assert_blocks_change_nothing(&Solver::new(), input.as_bytes(), 4..250);
    }
}

#[test]
fn a_file_is_read_from_its_position_and_left_at_its_end() {
    let fields = random_fields(200, 30, &mut Random::new(4));
    let text = Spelling::CLEAN.input(Format::CHEESE_BREAD, &fields);
    let utf16 = "\u{feff}"
        .encode_utf16()
        .chain(text.iter().map(|&byte| byte.into()))
        .flat_map(u16::to_le_bytes)
        .collect();
    for input in [text.clone(), [b"\xef\xbb\xbf", &text[..]].concat(), utf16] {
        let mut file = file_with(&[b"skip this\n", &input[..]].concat());
        file.seek(SeekFrom::Start(10)).unwrap();
        let (output, ending) = support::outcome_from(&solver(Kernel::default(), 3, 1000), &file);
        assert!(
            ending.is_ok() && output == reference_answer(Format::CHEESE_BREAD, &fields),
            "{ending:?}"
        );
        assert_eq!(file.stream_position().unwrap(), 10 + input.len() as u64);
    }
}

#[test]
fn a_file_that_shrinks_is_answered_as_far_as_it_was_read() {
    let fields = [random_field(4000, 50, &mut Random::new(5))];
    let answer = reference_answer(Format::MINESWEEPER, &fields);
    for threads in [1, 2, 7] {
        let (file, mut output) = (
            file_with(&Spelling::CLEAN.input(Format::MINESWEEPER, &fields)),
            Vec::new(),
        );
        let writer = Io(|bytes: &[u8]| {
            file.set_len(8 + 2000 * 51)?;
            output.write(bytes)
        });
        let error = solver(Kernel::default(), threads, 1000)
            .solve_from(&file, writer)
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "2001:1: field 1: expected 4000 rows, but the input ends after 2000"
        );
        assert!(output == answer[.."Field #1:\n".len() + 1999 * 51]);
    }
}
