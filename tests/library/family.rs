//! Formats made by changing one part of a judge's.

use std::io;

use nearcount::judge::{Generator, Stress, validate};
use nearcount::{ErrorKind, Header, Marked, Neighbours, Remedy};

use super::*;

#[track_caller]
fn answer(format: Format, input: &str) -> String {
    solve_with(&Solver::new().format(format), input).unwrap()
}

#[test]
fn each_option_changes_one_part() {
    let input = "2 2\n**\n*.\n1 1\n.\n0 0\n";
    let untitled = Format::MINESWEEPER.without_titles();
    assert_eq!(answer(untitled, input), "**\n*3\n0\n");

    let four = untitled.with_neighbours(Neighbours::Four);
    assert_eq!(answer(four, input), "**\n*2\n0\n");

    let counting = untitled.with_marked(Marked::Count).unwrap();
    assert_eq!(answer(counting, input), "22\n23\n0\n");

    let crosses = untitled.with_marked(Marked::Character('X')).unwrap();
    assert_eq!(answer(crosses, input), "XX\nX3\n0\n");

    let mines = Format::MINESWEEPER.with_cells('#', '?').unwrap();
    assert_eq!(answer(mines, "1 2\n#?\n"), "Field #1:\n#1\n");

    let cheese = Format::CHEESE_BREAD.with_cells('#', '?').unwrap();
    assert_eq!(answer(cheese, "1 2\n# ?\n"), "91\n");
}

#[test]
fn a_choice_that_cannot_work_is_refused_with_its_reason() {
    let format = Format::MINESWEEPER;
    for (refused, reason) in [
        (format.with_cells('*', '*'), "must differ"),
        (format.with_zero('\t'), "not visible"),
        (format.with_cells('\n', '.'), "not visible"),
        (format.with_cells('é', '.'), "outside ASCII"),
        (format.with_marked(Marked::Character('💣')), "outside ASCII"),
        (format.with_marked(Marked::Character(' ')), "not visible"),
    ] {
        let error = refused.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Options);
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn cells_and_a_header_may_be_named_in_either_order() {
    let cells_first = Format::AUTO.with_cells('*', ' ').unwrap();
    let cells_first = cells_first.with_header(Header::None);
    let header_first = Format::AUTO.with_header(Header::None);
    let header_first = header_first.with_cells('*', ' ').unwrap();
    assert_eq!(cells_first, header_first);
    assert_eq!(answer(cells_first, "* \n"), "*1\n");
}

#[test]
fn a_space_for_a_cell_under_a_header_is_refused_where_it_is_used() {
    let format = Format::MINESWEEPER.with_cells('*', ' ').unwrap();
    let input = &b"1 1\n*\n0 0\n"[..];
    let never_run = |_: &[u8]| panic!("the solution was run");
    for error in [
        Solver::new().format(format).solve(input, io::sink()).err(),
        validate(input, format).err(),
        Generator::new(format, 1).write(io::sink()).err(),
        Stress::new(format, 1).run(never_run).err(),
    ] {
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::Options);
        assert_eq!(error.remedies(), [Remedy::Header(Header::None)]);
    }
}

#[test]
fn a_format_shows_its_name() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
    }
    assert_eq!(Format::CHEESE_BREAD.to_string(), "cheese-bread");
    assert_eq!(format!("{:>6}", Format::AUTO), "  auto");
}

#[test]
fn a_blank_that_is_named_as_a_cell_is_no_blank() {
    let format = Format::MINESWEEPER.with_cells('"', ',').unwrap();
    assert_eq!(answer(format.without_titles(), "1 3\n\" , ,;\n"), "\"10\n");
}

#[test]
fn a_single_field_has_nothing_after_it() {
    let single = Format::AUTO.with_single_field();
    for (input, place) in [
        ("1 1\n*\n0 0\n", "3:1"),
        ("1 1\n#\n\n 1 1\n#\n", "4:2"),
        ("1 1 * 1 1 *", "1:7"),
    ] {
        let error = solve_with(&Solver::new().format(single), input).unwrap_err();
        let opening = format!("{place}: expected nothing after");
        assert!(error.starts_with(&opening), "{error}");
        assert!(validate(input.as_bytes(), single).is_err());
    }
    let joined = Solver::new().format(single).concatenated(true);
    assert_eq!(solve_with(&joined, "1 1\n*\n1 1\n.\n").unwrap(), "*\n0\n");
}
