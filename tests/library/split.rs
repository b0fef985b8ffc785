//! Joined files are dealt out to tests, and what is left out is told.

use nearcount::Header;
use nearcount::command::ignoring_space;
use nearcount::judge::Validator;

use super::fused::AS_SAVED;
use super::support::{Parts, parts_of};
use super::*;

const MINES: Format = Format::MINESWEEPER;
const CHEESE: Format = Format::CHEESE_BREAD;
const ADJACENT: Format = Format::ADJACENT_COUNT;

/// Every kernel, thread count and read size must give the same.
#[track_caller]
fn parts(format: Format, input: &str, fields_in_test: u64) -> Parts {
    let split = |solver: Solver| parts_of(&solver.format(format), input, fields_in_test).unwrap();
    let parts = split(Solver::new());
    for solver in every_setup() {
        assert_eq!(split(solver), parts, "{input:?}");
    }
    parts
}

/// Each stretch is given by its first and its last line.
#[track_caller]
fn assert_split(format: Format, input: &str, tests: &[&str], stretches: &[[u64; 2]]) {
    let parts = parts(format, input, 0);
    let found: Vec<_> = parts
        .tests
        .iter()
        .map(|test| String::from_utf8_lossy(test))
        .collect();
    assert_eq!(found, tests, "{input:?}");
    let lines: Vec<_> = parts
        .stretches
        .iter()
        .map(|stretch| stretch.lines)
        .collect();
    assert_eq!(lines, stretches, "{input:?}");
}

#[test]
fn five_hundred_joined_files_come_back_in_the_clean_layout() {
    let fields = random_fields(1500, 12, &mut Random::new(1));
    let clean = |format, files: Vec<&[Field]>| Parts {
        tests: files
            .iter()
            .map(|file| Spelling::CLEAN.input(format, file))
            .collect(),
        stretches: Vec::new(),
    };
    for (format, fields_in_test, expected) in [
        (MINES, 0, AS_SAVED.files(&fields)),
        (MINES, 7, fields.chunks(7).collect()),
        (CHEESE, 0, vec![&fields[..]]),
        (CHEESE, 3, fields.chunks(3).collect()),
        (ADJACENT, 0, fields.chunks(1).collect()),
        (MINES.with_single_field(), 0, fields.chunks(1).collect()),
    ] {
        let input = AS_SAVED.input(format, &fields);
        let expected = Ok(clean(format, expected));
        for solver in every_setup().into_iter().step_by(2) {
            let parts = parts_of(&solver.format(format), &input, fields_in_test);
            assert!(parts == expected, "{format}, {fields_in_test}");
        }
    }
}

#[test]
fn a_file_of_just_two_zeros_is_a_test() {
    let tests = ["0 0\n", "1 1\n*\n0 0\n", "0 0\n", "0 0\n"];
    assert_split(Format::AUTO, "0 01 1\n*\n0 00 0\r\n0 0", &tests, &[]);
    assert_eq!(
        parts(MINES, "0 01 1\n*\n0 00 0", 5).tests,
        [b"1 1\n*\n0 0\n"]
    );
    // The `0 0` of a file whose fields are all lost makes none.
    assert_split(MINES, "1 1\nx\n0 0\n0 0\n", &["0 0\n"], &[[1, 2]]);
    assert_split(MINES, "1 1*\n0 0\n0 0\n", &["0 0\n"], &[[1, 1]]);
}

#[test]
fn damage_ends_a_test_and_the_stretch_names_those_around_it() {
    let input = "1 1\nx\n1 1\n*\n2 2\n*.\n*\n1 1\n?\n1 2\n..\n0 0\n3 1\n*\n";
    for fields_in_test in [0, 1, 9] {
        let parts = parts(MINES, input, fields_in_test);
        assert_eq!(parts.tests, [&b"1 1\n*\n0 0\n"[..], b"1 2\n..\n0 0\n"]);
        let told = parts.stretches.iter();
        let told: Vec<_> = told
            .map(|stretch| (stretch.lines, stretch.tests_around))
            .collect();
        let expected = [
            ([1, 2], [None, Some(1)]),
            ([5, 9], [Some(1), Some(2)]),
            ([13, 14], [Some(2), None]),
        ];
        assert_eq!(told, expected);
        let (message, _) = &parts.stretches[1].first_fault;
        assert_eq!(
            message,
            "7:2: field 3, row 2: expected 2 cells, found 1 [in file 1]"
        );
    }
}

#[test]
fn a_field_with_a_row_too_many_is_left_out() {
    let tests = ["1 1\n.\n", "1 1\n#\n"];
    assert_split(
        ADJACENT,
        "1 1\n.\n2 2\n#.\n\n#.\n..\n1 1\n#\n",
        &tests,
        &[[3, 7]],
    );
    assert_split(
        ADJACENT,
        "1 1\n.\n2 2\n#.\n#.\n..1 1\n#\n",
        &tests,
        &[[3, 6]],
    );
    let tests = ["1 1\n0\n", "2 1\n1\n0\n"];
    assert_split(
        CHEESE,
        "1 1\n0\n1 3\n1 0 1\n1 0 12 1\n1\n0\n",
        &tests,
        &[[3, 5]],
    );
}

#[test]
fn rows_of_another_width_cost_the_field_before_them_nothing() {
    let tests = ["1 2\n#.\n", "1 1\n#\n"];
    assert_split(ADJACENT, "1 2\n#.\n#..\n...\n1 1\n#\n", &tests, &[[3, 4]]);
}

#[test]
fn text_between_two_files_costs_no_field() {
    for (text, lines) in [
        ("\nsome notes\n", [3, 3]),
        ("\nsome notes", [3, 3]),
        ("some notes\nand more\n", [2, 3]),
        ("\nRound 3, 20\n", [3, 3]),
        ("\n\0\0\0\0", [3, 3]),
    ] {
        let input = format!("1 2\n#.{text}2 1\n#\n.\n");
        assert_split(ADJACENT, &input, &["1 2\n#.\n", "2 1\n#\n.\n"], &[lines]);
        let input = format!("1 2\n1 0{text}2 1\n1\n0\n");
        assert_split(CHEESE, &input, &["1 2\n1 0\n", "2 1\n1\n0\n"], &[lines]);
        let input = format!("0 0\n0 0{text}1 1\n*\n0 0\n");
        assert_split(
            MINES,
            &input,
            &["0 0\n", "0 0\n", "1 1\n*\n0 0\n"],
            &[lines],
        );
    }
}

#[test]
fn a_file_that_was_cut_inside_a_row_leaves_the_next_its_first_field() {
    for cut in ["*", "*..", "*..\n..", "*..\n...\n.*"] {
        let input = format!("3 3\n{cut}12 1\n{}0 0\n", "*\n".repeat(12));
        let test = format!("12 1\n{}0 0\n", "*\n".repeat(12));
        let last_line = 1 + cut.lines().count() as u64;
        assert_split(MINES, &input, &[&test], &[[1, last_line]]);
    }
}

#[test]
fn digits_that_were_misread_give_no_field_that_was_not_there() {
    let twelve_rows = "0 0 1\n".repeat(12);
    for input in [
        // A row is cut short, and the next header gives it a cell.
        format!("1 3\n1 0 12 3\n{twelve_rows}2 1\n1\n0\n"),
        // A row too many passes for a header, and perhaps the next header for its row.
        "2 2\n0 1\n0 1\n1 1\n2 1\n1\n0\n".to_owned(),
        format!("2 2\n0 1\n0 1\n1 1\n12 3\n{twelve_rows}2 1\n1\n0\n"),
        // The first header is lost, and the first row passes for an input on one line.
        "1 1 1 1 1 1 1 1 1\n2 1\n1\n0\n".to_owned(),
    ] {
        for fields_in_test in [0, 1] {
            let parts = parts(CHEESE, &input, fields_in_test);
            assert_eq!(parts.tests, [b"2 1\n1\n0\n"], "{input:?}");
            assert_eq!(parts.stretches[0].lines[0], 1, "{input:?}");
        }
    }
}

#[test]
fn damage_at_the_start_hides_neither_the_format_nor_the_tests() {
    for start in ["*.\n..\n", "# notes\n", "2\0\0\0\n*.\n", "1 2 *.\n..\n"] {
        let input = format!("{start}1 1\n*\n0 0\n");
        let tests = parts(Format::AUTO, &input, 0).tests;
        assert_eq!(tests.last().unwrap(), b"1 1\n*\n0 0\n", "{start:?}");
    }
}

#[test]
fn a_damaged_first_field_does_not_tell_the_format() {
    for start in [
        "2 2\n",
        "1 2\n0 0\n",
        "5 2 6\n",
        "1 2\n1.\n",
        "1 2\n#.\n0 0\n",
    ] {
        let test = "1 2\n*.\n0 0\n";
        let parts = parts(Format::AUTO, &[start, test, test].concat(), 0);
        assert_eq!(parts.tests, [test.as_bytes(); 2], "{start:?}");
    }
}

#[test]
fn a_bare_grid_is_one_test_or_none() {
    let bare = MINES.with_header(Header::None);
    assert_split(bare, "*, .\r\n., .", &["*.\n..\n"], &[]);
    assert_split(bare, "*.\n..\n.\n..\n", &[], &[[1, 3]]);
}

/// The first fault, and the list of all.
fn faults_but_for_spelling(solver: Solver, input: &[u8]) -> (Option<String>, Vec<String>) {
    let validator = ignoring_space(Validator::from(solver));
    let mut all = Vec::new();
    let list = |fault: nearcount::Error| {
        all.push(fault.to_string());
        Ok(())
    };
    validator.validate_all(input, list).unwrap();
    (
        validator
            .validate(input)
            .err()
            .map(|fault| fault.to_string()),
        all,
    )
}

#[test]
fn validate_can_forgive_every_spelling() {
    let random = &mut Random::new(2);
    for format in [MINES, CHEESE, ADJACENT].repeat(200) {
        let fields = random_fields(random.pick(&[1, 20]), random.pick(&[2, 30]), random);
        let mut spelling = Spelling::wild(random)
            .joined(random)
            .suited_to(format, &fields);
        spelling.has_terminator = true;
        let input = spelling.input(format, &fields);
        // To a list, a line that opens so is a row that has lost its header.
        if format == CHEESE && !spelling.is_joined() && fields[0].cells.len() == 1 {
            continue;
        }
        let solver = solver(Kernel::default(), 1, random.pick(&[37, 4096]));
        let faults = faults_but_for_spelling(solver.format(format).concatenated(true), &input);
        assert_eq!(faults, (None, Vec::new()), "{}", input.escape_ascii());
    }
}

#[test]
fn the_limits_and_the_last_zeros_bind_in_any_spelling() {
    let wide = format!("1 1\r\n*\r\n1,101\r\n{}\r\n0 0", "*".repeat(101));
    let tall = "#\n".repeat(31);
    for (format, input, fault) in [
        (
            MINES,
            &wide[..],
            "3:3: field 2: the judge's limit is 1 to 100 columns",
        ),
        (
            MINES,
            "1 1\r\n*\r\n",
            "3:1: expected a header or the closing '0 0'",
        ),
        (
            MINES,
            "1 1\n*\n0 0 \n\n notes",
            "5:2: expected the end of the file",
        ),
        (
            ADJACENT,
            "1 1\r\n#\r\n1 1\r\n#",
            "3:1: field 2: a second field begins",
        ),
        (
            ADJACENT,
            "31 1 # #",
            "1:1: field 1: the judge's limit is 1 to 30 rows",
        ),
        (
            ADJACENT.with_header(Header::None),
            &tall,
            "31:1: the grid has more than",
        ),
    ] {
        for solver in every_setup() {
            let (first, all) = faults_but_for_spelling(solver.format(format), input.as_bytes());
            let first = first.unwrap();
            assert!(first.starts_with(fault), "{first}");
            assert_eq!(all.len(), 1, "{all:?}");
        }
    }
}

#[test]
fn text_between_two_files_is_no_faulty_field() {
    let input = b"1 1\n*\n0 0\nnotes\n1 1\nx\n0 0\n";
    let (_, faults) = faults_but_for_spelling(Solver::new().concatenated(true), input);
    assert!(
        faults[0].starts_with("4:1: expected a header"),
        "{faults:?}"
    );
    assert!(faults[1].starts_with("6:1: field 1, row 1: "), "{faults:?}");
}
