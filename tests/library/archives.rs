//! Questions about a whole joined file: all its faults, what it holds, and some of its fields.

use std::io::Cursor;

use nearcount::judge::{Checker, Spread, Stats, Tidy, Validator, Verdict};
use nearcount::{Header, Position};

use super::*;

const SETUPS: [(usize, usize); 4] = [(1, 1 << 18), (2, 4096), (7, 300), (3, 37)];
const FIELDS: usize = 600;
const IN_A_FILE: usize = 150;

/// No field has two columns, where a row of `cheese-bread` can pass for a header.
fn fields(random: &mut Random) -> Vec<Field> {
    let sides = [1, 3, 4, 7, 9, 12, 30];
    let mut fields = Vec::new();
    for _ in 0..FIELDS {
        let rows = random.pick(&sides);
        let columns = random.pick(&sides);
        fields.push(random_field(rows, columns, random));
    }
    fields
}

fn solvers() -> impl Iterator<Item = Solver> {
    SETUPS.into_iter().map(|(threads, block_size)| {
        solver(Kernel::default(), threads, block_size).concatenated(true)
    })
}

/// Gives `change` the lines of 25 fields. Returns the text, and those fields' numbers.
fn with_25_changed(
    texts: &[String],
    change: impl Fn(usize, &mut Vec<String>),
) -> (String, Vec<u64>) {
    let mut changed = String::new();
    let mut numbers = Vec::new();
    for (at, text) in texts.iter().enumerate() {
        let mut lines = text.split_inclusive('\n').map(str::to_owned).collect();
        // Every 26th is changed, and so are the last two.
        if at % 26 == 0 || at >= FIELDS - 2 {
            change(numbers.len(), &mut lines);
            numbers.push(at as u64 + 1);
        }
        changed.extend(lines);
    }
    assert_eq!(numbers.len(), 25);
    (changed, numbers)
}

fn joined(format: Format, fields: &[Field]) -> Vec<u8> {
    let mut text = Vec::new();
    for file in fields.chunks(IN_A_FILE) {
        text.extend(Spelling::CLEAN.input(format, file));
    }
    text
}

fn number(position: Position) -> u64 {
    position.joined_field.or(position.field).unwrap()
}

/// Each field's part of the joined input.
fn input_parts(format: Format, fields: &[Field]) -> Vec<String> {
    let mut parts = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        let file = Spelling::CLEAN.input(format, std::slice::from_ref(field));
        let mut part = String::from_utf8(file).unwrap();
        let ends_file = (at + 1) % IN_A_FILE == 0;
        if format == Format::MINESWEEPER && !ends_file {
            part.truncate(part.len() - "0 0\n".len());
        }
        parts.push(part);
    }
    parts
}

/// Each field's part of the answer to it.
fn answer_parts(format: Format, fields: &[Field]) -> Vec<String> {
    let mut parts = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        let answer = reference_answer(format, std::slice::from_ref(field));
        let answer = String::from_utf8(answer).unwrap();
        let title = at % IN_A_FILE + 1;
        let gap = if title == 1 { "" } else { "\n" };
        parts.push(answer.replace("Field #1", &format!("{gap}Field #{title}")));
    }
    parts
}

/// Returns the numbers of the faulty fields, and how many fields there are.
fn faulty_fields(solver: Solver, text: &str) -> (Vec<u64>, u64) {
    let mut listed = Vec::new();
    let count = Validator::from(solver).validate_all(text, |fault| {
        listed.push(number(fault.position().unwrap()));
        Ok(())
    });
    (listed, count.unwrap())
}

#[test]
fn validate_lists_exactly_the_damaged_fields_on_any_thread_count() {
    for &format in Format::ALL {
        let fields = fields(&mut Random::new(1));
        let parts = input_parts(format, &fields);
        let (text, damaged) = with_25_changed(&parts, |turn, lines| match turn % 8 {
            0 => lines[1].replace_range(..1, "x"),
            1 => lines[1].insert(0, ' '),
            2 => lines[0].insert(0, '0'),
            3 => lines[1] = lines[1].replace('\n', "\r\n"),
            4 => lines.insert(1, "\n".to_owned()),
            5 => lines[0] = lines[0].replace('\n', "000\n"),
            6 => lines[1] = lines[1].replace('\n', &lines[1]),
            _ => lines[0] = "title\n".to_owned(),
        });
        for solver in solvers() {
            let (listed, count) = faulty_fields(solver.format(format), &text);
            assert_eq!(listed, damaged, "{format}");
            assert_eq!(count, FIELDS as u64, "{format}");
        }
    }
}

#[test]
fn a_row_too_few_or_too_many_is_the_fault_of_that_field_alone() {
    for text in [
        "1 1\n*\n3 2\n*.\n..\n1 1\n.\n0 0\n",
        "1 1\n*\n1 2\n*.\n..\n1 1\n.\n0 0\n",
    ] {
        let (listed, count) = faulty_fields(Solver::new(), text);
        assert_eq!(listed, [2]);
        assert_eq!(count, 3);
    }
}

/// Returns the numbers of the wrong fields, and whether the comparison had to stop.
fn wrong_fields(solver: Solver, input: &[u8], output: &str) -> (Vec<u64>, bool) {
    let mut listed = Vec::new();
    let list = |verdict| match verdict {
        Verdict::WrongAnswer(difference) | Verdict::PresentationError(difference) => {
            listed.push(number(difference.position()));
            Ok(())
        }
        other => panic!("{other:?}"),
    };
    let report = Checker::from(solver).check_all(input, &mut output.as_bytes(), None, list);
    (listed, report.unwrap().lost.is_some())
}

#[test]
fn check_lists_exactly_the_wrong_fields_on_any_thread_count() {
    for &format in Format::ALL {
        let fields = fields(&mut Random::new(2));
        let parts = answer_parts(format, &fields);
        let (output, wrong) = with_25_changed(&parts, |turn, lines| {
            let last = lines.last_mut().unwrap();
            match turn % 3 {
                0 => *last = last.replace('\n', " \n"),
                _ => last.replace_range(..1, "x"),
            }
        });
        let input = joined(format, &fields);
        for solver in solvers() {
            let (listed, has_stopped) = wrong_fields(solver, &input, &output);
            assert_eq!(listed, wrong);
            assert!(!has_stopped);
        }
    }
}

#[test]
fn check_stops_listing_where_lines_were_lost() {
    let input = b"2 1\n#\n.\n1 2\n#.\n1 1\n#\n";
    let output = "1\n11\n1\n";
    let (listed, has_stopped) = wrong_fields(Solver::new(), input, output);
    assert_eq!(listed, [1]);
    assert!(has_stopped);
}

fn marks(field: &Field) -> u64 {
    field.cells.iter().filter(|&&cell| cell).count() as u64
}

fn cells(field: &Field) -> u64 {
    field.cells.len() as u64
}

#[track_caller]
fn assert_spread(spread: Spread, fields: &[Field], figure_of: fn(&Field) -> u64) {
    let figures: Vec<u64> = fields.iter().map(figure_of).collect();
    assert_eq!(Some(&spread.least), figures.iter().min());
    assert_eq!(Some(&spread.most), figures.iter().max());
    let mut in_all_bars = 0;
    for (range, count) in spread.bars {
        let within = figures.iter().filter(|figure| range.contains(figure));
        assert_eq!(within.count() as u64, count);
        in_all_bars += count;
    }
    assert_eq!(in_all_bars, fields.len() as u64);
}

#[test]
fn stats_agree_with_a_count_of_the_fields_themselves() {
    for &format in Format::ALL {
        let random = &mut Random::new(3);
        let mut fields = fields(random);
        fields.push(random_field(1500, 70, random));
        fields.push(random_field(2, 1001, random));
        let input = joined(format, &fields);
        for solver in solvers() {
            let stats = Stats::of(&solver, &input).unwrap();
            assert_eq!(stats.input.format, Some(format));
            assert_eq!(stats.input.fields, fields.len() as u64);
            assert_eq!(stats.cells, fields.iter().map(cells).sum());
            assert_eq!(stats.marked, fields.iter().map(marks).sum());
            assert_spread(stats.rows, &fields, |field| field.rows as u64);
            assert_spread(stats.columns, &fields, |field| field.columns as u64);
            let density = |field: &Field| marks(field) * 100 / cells(field);
            assert_spread(stats.density, &fields, density);
        }
    }
}

fn edge_cases_among(fields: &[Field]) -> Vec<&'static str> {
    let input = Spelling::CLEAN.input(Format::MINESWEEPER, fields);
    let stats = Stats::of(&Solver::new(), &input).unwrap();
    let mut names = Vec::new();
    for (name, is_there) in stats.edge_cases {
        if is_there {
            names.push(name);
        }
    }
    names
}

#[test]
fn stats_name_the_edge_cases_that_are_there_and_no_others() {
    let corner = |rows, columns| Field::from_fn(rows, columns, |row, column| row + column == 0);
    assert!(edge_cases_among(&[corner(2, 2), corner(99, 101)]).is_empty());

    let found = edge_cases_among(&[corner(1, 1)]);
    assert_eq!(found, ["1x1", "one_row", "one_column", "full"]);

    let found = edge_cases_among(&[corner(1, 100), corner(100, 2)]);
    assert_eq!(found, ["one_row", "rows_at_limit", "columns_at_limit"]);

    let ring = Field::from_fn(3, 3, |row, column| (row, column) != (1, 1));
    assert_eq!(edge_cases_among(&[ring]), ["highest_count"]);

    let found = edge_cases_among(&[Field::from_fn(100, 100, |_, _| false)]);
    assert_eq!(
        found,
        [
            "empty",
            "rows_at_limit",
            "columns_at_limit",
            "both_sides_at_limit"
        ]
    );
}

pub fn tidied(tidy: &Tidy, input: &[u8]) -> Result<Vec<u8>, String> {
    let mut clean = Vec::new();
    let scratch = Cursor::new(Vec::new());
    match tidy.write(input, &mut clean, scratch) {
        Ok(_) => Ok(clean),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn tidy_picks_fields_straight_through_a_joined_file() {
    let format = Format::MINESWEEPER;
    let fields = fields(&mut Random::new(4));
    let input = joined(format, &fields);
    for tidy in solvers().map(Tidy::from) {
        for (first, last) in [(1, 1), (140, 460), (FIELDS, FIELDS)] {
            let picker = tidy.clone().fields(first as u64..=last as u64);
            let expected = Spelling::CLEAN.input(format, &fields[first - 1..last]);
            assert!(tidied(&picker, &input) == Ok(expected));
        }
        let missing = tidied(&tidy.fields(599..=700), &input).unwrap_err();
        assert_eq!(missing, "there is no field 601: the input has 600 fields");
    }
}

#[test]
fn tidy_gives_a_bare_grid_its_header() {
    let fields = [random_field(130, 70, &mut Random::new(5))];
    for &format in Format::ALL {
        let bare = format.with_header(Header::None);
        for (solver, spelling) in solvers().zip(Spelling::VARIED) {
            let tidy = Tidy::from(solver.format(bare));
            let input = spelling.input(bare, &fields);
            let expected = Spelling::CLEAN.input(format, &fields);
            assert!(tidied(&tidy, &input) == Ok(expected));
        }
    }
}

#[test]
fn tidy_refuses_to_pick_dots_whose_format_never_shows() {
    let picker = Tidy::from(Solver::new()).fields(1..=1);
    let message = tidied(&picker, b"1 2\n..\n..\n").unwrap_err();
    assert!(message.starts_with("3:1: "), "{message}");
}
