//! Grids with no header.

use nearcount::internals::effort;
use nearcount::judge::validate;
use nearcount::{Header, Remedy};

use super::*;

pub fn bare() -> Format {
    Format::AUTO.with_header(Header::None)
}

/// The error and its remedy, which are the same however the input is read.
#[track_caller]
pub fn refusal(format: Format, input: impl AsRef<[u8]>) -> (String, Option<Remedy>) {
    let (solver, input) = (Solver::new().format(format), input.as_ref());
    let error = solver.solve(input, Vec::new()).unwrap_err();
    let slowly = support::outcome(
        &solver.kernel(Kernel::SCALAR),
        support::in_pieces(input, &[1]),
    );
    assert_eq!(slowly.1, Err(error.to_string()));
    for solver in every_setup() {
        let other = solver
            .format(format)
            .solve_from(input, Vec::new())
            .unwrap_err();
        assert_eq!(
            (other.to_string(), other.remedies().first().copied()),
            (error.to_string(), error.remedies().first().copied())
        );
    }
    assert!(!error.to_string().contains("--"), "{error}");
    (error.to_string(), error.remedies().first().copied())
}

#[test]
fn rows_of_stars_hashes_or_dots_need_no_option() {
    assert_eq!(solve("*..\n..*\n").unwrap(), "*21\n12*\n");
    assert_eq!(solve("...\n..#\n").unwrap(), "011\n011\n");
    assert_eq!(solve("..\n..").unwrap(), "00\n00\n");
    assert_eq!(solve("*").unwrap(), "*\n");
    assert_eq!(
        solve_with(&Solver::new().format(bare()), "0, 1\n0, 0\n").unwrap(),
        "19\n01\n"
    );
    assert_eq!(solve_with(&Solver::new().format(bare()), "\n").unwrap(), "");
}

#[test]
fn a_grid_as_people_save_it_gives_the_clean_answer() {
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
        assert_eq!(solve(input).as_deref(), Ok("*21\n12*\n"), "{input:?}");
        let utf16: Vec<u8> = "\u{feff}"
            .encode_utf16()
            .chain(input.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(solve(utf16).as_deref(), Ok("*21\n12*\n"), "{input:?}");
    }
}

#[test]
fn a_space_is_a_cell_only_when_it_is_named() {
    let garden = Solver::new().format(bare().with_cells('*', ' ').unwrap().with_zero(' ').unwrap());
    assert_eq!(
        solve_with(&garden, "    \r\n   *\r\n    \r\n").unwrap(),
        "  11\n  1*\n  11\n"
    );
}

#[test]
fn what_could_be_misread_is_refused() {
    for (input, place, cause) in [
        ("*.\n\n.*\n", "2:1", "several grids"),
        ("*.\r\n \r\n\r\n.*\r\n", "2:1", "several grids"),
        ("*.. ... ..*\n", "1:1", "a whole grid on one line"),
        ("* . .\n*. .\n", "2:1", "a whole grid on one line"),
        (" * * \n", "1:1", "could be its empty cells"),
        ("*,,\n,*,\n", "1:2", "could be its empty cells"),
        ("***\n* *\n***\n", "2:2", "could be its empty cells"),
        (
            "*.\n..\n2 2\n*.\n..\n",
            "3:1",
            "the first field has lost its own",
        ),
        ("*.\n..\n0 0\n", "3:1", "found '0'"),
        ("*.\n...\n", "2:3", "expected 2 cells, found 3"),
    ] {
        let (message, _) = refusal(Format::AUTO, input);
        assert!(
            message.starts_with(&format!("{place}: ")) && message.contains(cause),
            "{input:?}: {message}"
        );
    }
    assert_eq!(refusal(bare(), "   \n   \n").1, Some(Remedy::BlankCell));
    let late_dot = |rows| "* *\n".repeat(rows) + ". .\n";
    assert!(solve(late_dot(262_000)).is_ok());
    let (output, ending) = support::outcome(&Solver::new(), late_dot(263_000).as_bytes());
    assert!(output.is_empty() && ending.is_err());
}

#[test]
fn a_grid_of_only_dots_needs_no_format_however_long() {
    let dots = format!("{}\n", ".".repeat(99)).repeat(12_000);
    assert!(solve(&dots) == Ok(dots.replace('.', "0")));
    let late_mark = format!("{dots}*{}\n", ".".repeat(98));
    let error = Solver::new()
        .solve(late_mark.as_bytes(), Vec::new())
        .unwrap_err();
    assert_eq!(error.remedies().first().copied(), Some(Remedy::Format));
    assert_eq!(error.position().unwrap().line, 12_001);
}

#[test]
fn a_grid_that_is_not_taken_for_one_has_the_way_out() {
    let grids = [
        "0 1 0\n1 0 0\n",
        "1 1 0\n0 1 1\n",
        "1,0,1\n0,0,0\n",
        "0101\n1100\n",
        "1 1\n0 1\n",
        "0 0 1\n",
        "x o\no o\n",
    ];
    for input in grids
        .map(str::to_owned)
        .into_iter()
        .chain(["10".repeat(30)])
    {
        assert_eq!(
            refusal(Format::AUTO, &input).1,
            Some(Remedy::Header(Header::None)),
            "{input:?}"
        );
    }
    assert_eq!(
        refusal(Format::MINESWEEPER, "*.\n..\n").1,
        Some(Remedy::Header(Header::None))
    );
    assert_eq!(refusal(bare(), "x o\n").1, Some(Remedy::Cells));
    assert_eq!(
        validate(&b"*.\n..\n"[..], Format::AUTO)
            .unwrap_err()
            .remedies()
            .first()
            .copied(),
        Some(Remedy::Header(Header::None))
    );
    assert_eq!(refusal(Format::AUTO, "1 1\n*\nx\n").1, None);
}

#[test]
fn other_kinds_of_file_are_named() {
    for (input, cause) in [
        (&b"\x1f\x8b\x08\0\n"[..], "gzip -dc"),
        (b"\x28\xb5\x2f\xfd\x04", "zstd -dc"),
        (b"PK\x03\x04\x14", "unzip -p"),
        (b"1\0 \x001\0\n\0", "UTF-16 with no byte order mark"),
        (b"\0*\0.\0\n", "UTF-16BE"),
    ] {
        assert!(
            refusal(Format::AUTO, input).0.contains(cause)
                && refusal(bare(), input).0.contains(cause)
        );
    }
}

#[test]
fn one_field_formats_agree_with_the_reference_on_every_kernel() {
    let random = &mut Random::new(1);
    for format in support::one_field_formats() {
        for (rows, columns) in [
            (1, 1),
            (1, 70),
            (2, 2),
            (300, 1),
            (500, 2),
            (40, 33),
            (9, 1500),
        ] {
            let fields = [random_field(rows, columns, random)];
            for spelling in Spelling::VARIED {
                let spelling = spelling.suited_to(format, &fields);
                assert_kernels_agree(
                    format,
                    spelling,
                    &fields,
                    &[(1, 1 << 18), (1, 37), (3, 700)],
                );
            }
        }
    }
}

#[test]
fn a_tall_grid_streams_on_the_fast_path() {
    let input = Spelling::CLEAN.input(bare(), &[random_field(20_000, 50, &mut Random::new(2))]);
    let effort = effort(
        &solver(Kernel::default(), 2, 30_011),
        &input[..],
        std::io::sink(),
    )
    .unwrap();
    assert!(
        effort.careful_bytes == 51 && effort.wrong_guesses == 0 && effort.guessed_bytes > 900_000,
        "{effort:?}"
    );
}

#[test]
fn validate_holds_a_grid_to_the_clean_layout_and_the_limits() {
    let fault = |input: &str| validate(input.as_bytes(), bare()).unwrap_err().to_string();
    for input in ["*.\n..\n", "..\n", "0 1\n1 1\n"] {
        validate(input.as_bytes(), bare()).unwrap();
    }
    assert_eq!(
        fault(""),
        "1:1: the judge's limit is 1 to 100 rows, found 0"
    );
    assert_eq!(
        fault(&"*\n".repeat(101)),
        "101:1: the grid has more than the limit of 100 rows"
    );
    assert_eq!(
        fault(&("#".repeat(31) + "\n")),
        "1:1: field 1, row 1: the judge's limit is 1 to 30 columns, found 31"
    );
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
        fault(input);
    }
}
