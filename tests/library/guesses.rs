//! Blocks that are read before those ahead of them: the guesses are right on clean input, and harmless on any.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write, sink};

use nearcount::internals::{Endings, effort};
use nearcount::judge::Generator;

use super::spellings::utf16;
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
        let threads = [1, 1, 3][block_size % 3];
        let solver = with_block_size(solver.clone().threads(threads), block_size);
        let (output, ending) = support::outcome_from(&solver, input);
        assert_eq!(ending, expected.1, "blocks of {block_size}");
        assert!(output == expected.0, "blocks of {block_size}");
    }
}

pub fn file_with(text: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    file.rewind().unwrap();
    file
}

#[test]
fn clean_input_keeps_to_the_fast_path_and_is_guessed_right() {
    let solver = solver(Kernel::default(), 2, 30_011).concatenated(true);
    for &format in Format::ALL {
        for (rows, columns) in [
            (1..=8, 1..=8),
            (1..=100, 1..=100),
            (100..=100, 100..=100),
            (900..=1100, 6..=700),
        ] {
            let case = format!("{format}, {rows:?}");
            let generator = Generator::new(format, 1).rows(rows).columns(columns);
            let mut clean = Vec::new();
            generator.size(1 << 20).write(&mut clean).unwrap();
            let clean = String::from_utf8(clean).unwrap();
            let crlf = clean.replace('\n', "\r\n");
            let twice = clean.repeat(2);
            // A block that ends between CR and LF may leave a row to the careful reader.
            for (input, most_careful_bytes) in [(clean, 4), (crlf, 8000), (twice, 4)] {
                let effort = effort(&solver, input.as_bytes(), sink()).unwrap();
                let case = format!("{case}, {} bytes: {effort:?}", input.len());
                let guessed = effort.guessed_bytes as f64 / input.len() as f64;
                assert!(effort.careful_bytes <= most_careful_bytes, "{case}");
                assert!(effort.wrong_guesses == 0, "{case}");
                assert!(guessed > 0.88, "{case}");
            }
        }
    }
}

#[test]
fn a_rare_misfit_does_not_have_the_rows_after_it_tried_again_and_again() {
    let row = "..*....*..*.......*...........*.....*...\n";
    let rows = 24_000;
    let clean = format!("{rows} 40\n{}", row.repeat(rows));
    let expected = solve(clean).unwrap();
    for blank in ["\x0c", "\u{a0}"] {
        for rows_between in [1, 10, 40, 150, 2000] {
            let stretch = format!("{blank}{}", row.repeat(rows_between));
            let input = format!("{rows} 40\n{}", stretch.repeat(rows / rows_between));
            let solver = solver(Kernel::default(), 1, 512 << 10);
            let mut output = Vec::new();
            let effort = effort(&solver, input.as_bytes(), &mut output).unwrap();
            let tries = effort.tried_bytes as f64 / input.len() as f64;
            assert!(tries < 5.0, "{rows_between}: {effort:?}");
            assert!(output == expected.as_bytes(), "{rows_between}");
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
                let case = format!("{name}, {format}, sides up to {longest_side}: {effort:?}");
                // The careful reader may get the row that a block's end cuts.
                assert!(share(effort.careful_bytes) < 0.05, "{case}");
                assert!(share(effort.guessed_bytes) > 0.8, "{case}");
                assert!(output == answer, "{case}");
            }
        }
    }
}

#[test]
fn cheese_bread_full_of_ones_is_cut_anywhere() {
    let sides = [(1, 1), (1, 1), (1, 2), (9, 2), (60, 2), (2, 1), (11, 11)];
    let random = &mut Random::new(1);
    let mut fields = Vec::new();
    for _ in 0..80 {
        let (rows, columns) = random.pick(&sides);
        let is_marked = |_, _| random.within(0..=9) > 0;
        fields.push(Field::from_fn(rows, columns, is_marked));
    }
    let input = Spelling::CLEAN.input(Format::CHEESE_BREAD, &fields);
    assert_blocks_change_nothing(&Solver::new(), &input, 4..400);
    assert_blocks_change_nothing(&Solver::new(), "1 1\n1\n".repeat(500).as_bytes(), 4..100);
}

#[test]
fn a_tolerated_row_that_looks_like_a_header_is_a_wrong_guess_and_no_more() {
    let input = format!("201 4\n{}1 0 1 1\n", "10 11\n1 0 1 1\n".repeat(100));
    let solver = solver(Kernel::default(), 1, 100);
    let effort = effort(&solver, input.as_bytes(), sink()).unwrap();
    assert!(effort.wrong_guesses > 0);
    assert_blocks_change_nothing(&Solver::new(), input.as_bytes(), 4..200);
}

#[test]
fn nothing_after_the_final_zeros_gets_out() {
    let fields = random_fields(30, 12, &mut Random::new(2));
    let file = Spelling::CLEAN.input(Format::MINESWEEPER, &fields);
    let faulty_files = [&file[..], b"2 2\n*x\n"].concat().repeat(3);
    let loose_rows = b"*..\n".repeat(300);
    for after in [&file, &faulty_files, &loose_rows] {
        let input = [&file[..], after].concat();
        for solver in [
            Solver::new(),
            Solver::new().concatenated(true),
            Solver::new().ignore_rest(true),
        ] {
            assert_blocks_change_nothing(&solver, &input, 4..300);
        }
    }
}

#[test]
fn of_errors_in_several_blocks_the_first_is_reported() {
    let random = &mut Random::new(3);
    let mut fields = random_fields(40, 9, random);
    fields.push(random_field(90, 20, random));
    fields.extend(random_fields(9, 40, random));
    for &format in Format::ALL.iter().cycle().take(60) {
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
    let answer = reference_answer(Format::CHEESE_BREAD, &fields);
    let text = Spelling::CLEAN.input(Format::CHEESE_BREAD, &fields);
    let with_mark = [b"\xef\xbb\xbf", &text[..]].concat();
    let from_windows = utf16(str::from_utf8(&text).unwrap(), u16::to_le_bytes);
    for input in [text, with_mark, from_windows] {
        let mut file = file_with(&[b"skip this\n", &input[..]].concat());
        file.seek(SeekFrom::Start(10)).unwrap();
        let (output, ending) = support::outcome_from(&solver(Kernel::default(), 3, 1000), &file);
        ending.unwrap();
        assert!(output == answer);
        assert_eq!(file.stream_position().unwrap(), 10 + input.len() as u64);
    }
}

#[test]
fn a_file_that_shrinks_is_answered_as_far_as_it_was_read() {
    let fields = [random_field(4000, 50, &mut Random::new(5))];
    let answer = reference_answer(Format::MINESWEEPER, &fields);
    for threads in [1, 2, 7] {
        let file = file_with(&Spelling::CLEAN.input(Format::MINESWEEPER, &fields));
        let mut output = Vec::new();
        let writer = Io(|bytes: &[u8]| {
            file.set_len(8 + 2000 * 51)?;
            output.write(bytes)
        });
        let solver = solver(Kernel::default(), threads, 1000);
        let error = solver.solve_from(&file, writer).unwrap_err();
        assert_eq!(
            error.to_string(),
            "2001:1: field 1: expected 4000 rows, but the input ends after 2000"
        );
        assert!(output == answer[.."Field #1:\n".len() + 1999 * 51]);
    }
}
