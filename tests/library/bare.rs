//! Grids with no header.

use std::io::sink;

use nearcount::internals::effort;
use nearcount::judge::validate;
use nearcount::{Grid, Header, Remedy};

use super::spellings::utf16;
use super::*;

pub fn bare() -> Format {
    Format::AUTO.with_header(Header::None)
}

#[track_caller]
pub fn answer(format: Format, input: impl AsRef<[u8]>) -> String {
    solve_with(&Solver::new().format(format), input).unwrap()
}

/// The message and its remedies, which are the same however the input is read.
#[track_caller]
pub fn refusal(format: Format, input: impl AsRef<[u8]>) -> (String, Vec<Remedy>) {
    let input = input.as_ref();
    let solver = Solver::new().format(format);
    let error = solver.solve(input, sink()).unwrap_err();
    let refusal = support::refusal_of(error);
    assert!(!refusal.0.contains("--"), "{refusal:?}");

    let careful = solver.kernel(Kernel::SCALAR);
    let (_, byte_by_byte) = support::outcome(&careful, support::in_pieces(input, &[1]));
    assert_eq!(byte_by_byte.as_ref(), Err(&refusal));
    for solver in every_setup() {
        let (_, ending) = support::outcome_from(&solver.format(format), input);
        assert_eq!(ending.as_ref(), Err(&refusal));
    }
    refusal
}

#[test]
fn rows_of_stars_hashes_or_dots_need_no_option() {
    assert_eq!(solve("*..\n..*\n").unwrap(), "*21\n12*\n");
    assert_eq!(solve("...\n..#\n").unwrap(), "011\n011\n");
    assert_eq!(solve("..\n..").unwrap(), "00\n00\n");
    assert_eq!(solve("*").unwrap(), "*\n");
    assert_eq!(answer(bare(), "0, 1\n0, 0\n"), "19\n01\n");
    assert_eq!(answer(bare(), "\n"), "");
}

#[test]
fn a_grid_as_people_save_it_gives_the_clean_answer() {
    let expected = Ok("*21\n12*\n");
    for input in [
        "*..\r\n..*\r\n",
        "*..\r..*",
        "\u{feff}*..\n..*",
        "*.. \n..*  \n",
        "\n \n*..\n..*\n\n \t\n\x1a",
        "*,.,.\n.,.,*\n",
        "\"*\",\".\",\".\"\r\n\".\",\".\",\"*\"\r\n",
        "  * . .\n  ..*\n\x0c",
    ] {
        assert_eq!(solve(input).as_deref(), expected, "{input:?}");
        let from_windows = utf16(input, u16::to_le_bytes);
        assert_eq!(solve(from_windows).as_deref(), expected, "{input:?}");
    }
}

#[test]
fn a_space_is_a_cell_only_when_it_is_named() {
    let garden = bare().with_cells('*', ' ').unwrap();
    let garden = garden.with_zero(' ').unwrap();
    let input = "    \r\n   *\r\n    \r\n";
    assert_eq!(answer(garden, input), "  11\n  1*\n  11\n");
}

#[test]
fn where_a_space_is_a_cell_no_other_blank_vanishes() {
    let garden = bare().with_cells('*', ' ').unwrap();
    for blank in ["\u{a0}", "\t", ",", "\"", "\x0c"] {
        let input = format!("{}*{blank} \n", "* \n".repeat(900));
        let (message, _) = refusal(garden, &input);
        assert!(message.starts_with("901:2: "), "{message}");
        assert!(message.contains("write spaces"), "{message}");
        assert!(Grid::from_text(&input, '*', ' ').is_err());
    }
    let (message, _) = refusal(garden, "\u{a0} *\n*\u{a0} \n");
    assert!(message.starts_with("1:1: "), "{message}");
}

#[test]
fn what_could_be_misread_is_refused() {
    for (input, place, cause) in [
        ("*.\n\n.*\n", "2:1: ", "several grids"),
        ("*.\r\n \r\n\r\n.*\r\n", "2:1: ", "several grids"),
        ("*.. ... ..*\n", "1:1: ", "a whole grid on one line"),
        ("* . .\n*. .\n", "2:1: ", "a whole grid on one line"),
        (" * * \n", "1:1: ", "could be its empty cells"),
        ("*,,\n,*,\n", "1:2: ", "could be its empty cells"),
        ("***\n* *\n***\n", "2:2: ", "could be its empty cells"),
        ("*.\n..\n2 2\n*.\n..\n", "3:1: ", "has lost its own"),
        ("*.\n..\n0 0\n", "3:1: ", "found '0'"),
        ("*.\n...\n", "2:3: ", "expected 2 cells, found 3"),
    ] {
        let (message, _) = refusal(Format::AUTO, input);
        assert!(message.starts_with(place), "{input:?}: {message}");
        assert!(message.contains(cause), "{input:?}: {message}");
    }
    let (_, remedies) = refusal(bare(), "   \n   \n");
    assert_eq!(remedies, [Remedy::BlankCell { marked: '*' }]);
}

#[test]
fn blanks_among_marks_need_an_empty_cell_in_the_first_mebibyte() {
    let late_dot = |rows| "* *\n".repeat(rows) + ". .\n";
    assert!(solve(late_dot(262_000)).is_ok());

    let (output, ending) = support::outcome(&Solver::new(), late_dot(263_000).as_bytes());
    assert!(ending.is_err());
    assert!(output.is_empty());
}

#[test]
fn a_grid_that_opens_with_a_mebibyte_of_dots_is_minesweeper() {
    let dots = format!("{}\n", ".".repeat(99)).repeat(12_000);
    assert!(solve(&dots) == Ok(dots.replace('.', "0")));

    let with_late = |mark: char| format!("{dots}{mark}{}\n", ".".repeat(98));
    let named = Format::MINESWEEPER.with_header(Header::None);
    assert!(solve(with_late('*')) == Ok(answer(named, with_late('*'))));

    let message = solve(with_late('#')).unwrap_err();
    assert!(message.starts_with("12001:1: "), "{message}");
    assert!(message.contains("the adjacent-count format"), "{message}");
}

#[test]
fn one_field_formats_agree_with_the_reference_on_every_kernel() {
    let sides = [
        (1, 1),
        (1, 70),
        (2, 2),
        (300, 1),
        (500, 2),
        (40, 33),
        (9, 1500),
    ];
    let setups = [(1, 1 << 18), (1, 37), (3, 700)];
    let random = &mut Random::new(1);
    for format in support::one_field_formats() {
        for (rows, columns) in sides {
            let fields = [random_field(rows, columns, random)];
            for spelling in Spelling::VARIED {
                let spelling = spelling.suited_to(format, &fields);
                assert_kernels_agree(format, spelling, &fields, &setups);
            }
        }
    }
}

#[test]
fn a_tall_grid_streams_on_the_fast_path() {
    let field = random_field(20_000, 50, &mut Random::new(2));
    let input = Spelling::CLEAN.input(bare(), &[field]);
    let solver = solver(Kernel::default(), 2, 30_011);
    let effort = effort(&solver, &input[..], sink()).unwrap();
    assert_eq!(effort.careful_bytes, 51);
    assert_eq!(effort.wrong_guesses, 0);
    assert!(effort.guessed_bytes > 900_000, "{effort:?}");
}

#[test]
fn validate_holds_a_grid_to_the_clean_layout_and_the_limits() {
    let verdict = |input: &str| validate(input.as_bytes(), bare());
    for input in ["*.\n..\n", "..\n", "0 1\n1 1\n"] {
        verdict(input).unwrap();
    }
    let tall = "*\n".repeat(101);
    let wide = "#".repeat(31) + "\n";
    for (input, expected) in [
        ("", "1:1: the judge's limit is 1 to 100 rows, found 0"),
        (&tall, "101:1: the grid has more than the limit of 100 rows"),
        (
            &wide,
            "1:1: field 1, row 1: the judge's limit is 1 to 30 columns, found 31",
        ),
    ] {
        assert_eq!(verdict(input).unwrap_err().to_string(), expected);
    }
    for input in [
        "*.\n..",
        "*.\n..\n\n",
        "\n*.\n",
        "* .\n",
        "*.\r\n",
        "*.\n.\n",
        "*.\n0 0\n",
        "0 1 \n",
        "01\n",
    ] {
        assert!(verdict(input).is_err(), "{input:?}");
    }
}
