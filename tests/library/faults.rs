//! The list of all faults numbers and counts fields truly, or says that it cannot.

use std::collections::BTreeSet;

use nearcount::judge::Validator;

use super::*;

#[derive(Debug, Default, PartialEq)]
struct List {
    /// The field of each fault, counted straight through. A fault between fields has none.
    faulty: Vec<Option<u64>>,
    fields: u64,
    has_lost_count: bool,
}

fn list_with(solver: Solver, input: &[u8]) -> List {
    let mut list = List::default();
    let fields = Validator::from(solver).validate_all(input, |fault| {
        let position = fault.position().unwrap();
        list.faulty.push(position.joined_field.or(position.field));
        list.has_lost_count |= fault.loses_count();
        Ok(())
    });
    list.fields = fields.unwrap();
    list
}

#[track_caller]
fn assert_list(format: Format, input: &str, faulty: &[u64], fields: u64) {
    let expected = List {
        faulty: faulty.iter().copied().map(Some).collect(),
        fields,
        has_lost_count: false,
    };
    for solver in every_setup() {
        let list = list_with(solver.format(format), input.as_bytes());
        assert_eq!(list, expected, "{input:?}");
    }
}

#[test]
fn a_short_row_of_digits_is_not_taken_for_a_header() {
    let format = Format::CHEESE_BREAD;
    assert_list(format, "2 3\n1 1\n0 0 0\n1 1\n0\n", &[1], 2);
    assert_list(format, "3 2\n0 0\n\n1 0\n1 1\n1 1\n0\n", &[1], 2);
    assert_list(format, "1 3 \n0 0 0\n1 1\n0\n2 1\nx\n0\n", &[1, 3], 3);
}

#[test]
fn a_fault_after_the_last_field_belongs_to_none() {
    let list = list_with(Solver::new(), b"1 2\n*.\n0 0");
    assert_eq!(list.faulty, [None]);
    assert_eq!(list.fields, 1);
}

#[test]
fn every_field_of_a_crlf_file_is_faulty() {
    let fields = random_fields(100, 9, &mut Random::new(1));
    let input = Spelling::new(None, "\r\n").input(Format::CHEESE_BREAD, &fields);
    let all: Vec<u64> = (1..=100).collect();
    assert_list(Format::AUTO, str::from_utf8(&input).unwrap(), &all, 100);
}

#[test]
fn rows_that_no_header_vouches_for_lose_the_count() {
    let list = list_with(Solver::new(), b"1 2\n*.\n..\n.*\n1 1\n*\n0 0\n");
    assert!(list.has_lost_count, "{list:?}");
}

/// A field is faulty if its text differs from the clean one, so the numbers can be checked too.
#[test]
fn whatever_solve_reads_is_numbered_and_counted_as_it_is_there() {
    let random = &mut Random::new(2);
    for (format, _) in support::formats().into_iter().cycle().take(700) {
        let fields = random_fields(random.pick(&[1, 5, 40]), random.pick(&[2, 9]), random);
        let spelling = Spelling::wild(random).suited_to(format, &fields);
        let input = spelling.input(format, &fields);
        let is_utf16 = input.starts_with(b"\xff\xfe") || input.starts_with(b"\xfe\xff");
        let text = input.trim_ascii_end();
        let is_one_line = !text.contains(&b'\n') && !text.contains(&b'\r');
        if is_utf16 || is_one_line {
            continue;
        }
        let solver = solver(Kernel::default(), 2, random.pick(&[37, 4096])).format(format);
        let list = list_with(solver, &input);
        let shown = input.escape_ascii();
        assert_eq!(list.fields, fields.len() as u64, "{shown}");
        let numbers: Vec<u64> = list.faulty.iter().flatten().copied().collect();
        assert!(!list.has_lost_count, "{shown}");
        assert!(numbers.is_sorted_by(|a, b| a < b), "{shown}");
        assert!(numbers.last() <= Some(&list.fields), "{shown}");
    }
}

#[test]
fn only_the_fields_that_are_spelled_otherwise_are_listed() {
    let random = &mut Random::new(3);
    for format in [Format::MINESWEEPER, Format::CHEESE_BREAD] {
        let fields = random_fields(400, 3, random);
        let (text, changed) = archive(format, &fields, 200, random, |lines, random| {
            let at = random.within(0..=lines.len() as u64 - 1) as usize;
            lines[at] = match random.within(0..=3) {
                0 => lines[at].replace('\n', "\r\n"),
                1 => lines[at].replace('\n', "\t\n"),
                2 => format!("\n{}", lines[at]),
                _ => format!("\u{a0}{}", lines[at]),
            };
        });
        assert_list(format, &text, &changed, 400);
    }
}

/// The fields as one file, with `change` given the lines of so many. Returns those fields' numbers too.
fn archive(
    format: Format,
    fields: &[Field],
    count: usize,
    random: &mut Random,
    change: impl Fn(&mut Vec<String>, &mut Random),
) -> (String, Vec<u64>) {
    let mut chosen = BTreeSet::new();
    while chosen.len() < count {
        chosen.insert(random.within(1..=fields.len() as u64));
    }
    let mut text = String::new();
    for (field, number) in fields.iter().zip(1..) {
        let clean = Spelling::CLEAN.input(format.with_single_field(), std::slice::from_ref(field));
        let clean = String::from_utf8(clean).unwrap();
        let mut lines = clean.split_inclusive('\n').map(str::to_owned).collect();
        if chosen.contains(&number) {
            change(&mut lines, random);
        }
        text.extend(lines);
    }
    if format == Format::MINESWEEPER {
        text += "0 0\n";
    }
    (text, chosen.into_iter().collect())
}

/// Damages one row in one of the first `kinds` ways.
fn damage(lines: &mut [String], kinds: u64, random: &mut Random) {
    let at = random.within(1..=lines.len() as u64 - 1) as usize;
    let row = lines[at].trim_end().to_owned();
    let place = random.within(0..=row.len() as u64 - 1) as usize;
    lines[at] = match random.within(1..=kinds) {
        1 => format!("{}x{}\n", &row[..place], &row[place + 1..]),
        // A cut leaves a cell, if there are two.
        2 if row.len() > 1 => format!("{}\n", &row[..place.max(1)]),
        2 => "x\n".to_owned(),
        3 => format!("{row}.\n"),
        4 => "\n".to_owned(),
        5 => format!("{row}\n{row}\n"),
        _ => String::new(),
    };
}

#[test]
fn of_6000_fields_exactly_the_25_damaged_ones_are_listed() {
    for (format, kinds) in [(Format::MINESWEEPER, 6), (Format::CHEESE_BREAD, 2)] {
        for seed in 0..40 {
            let random = &mut Random::new(seed);
            let fields = random_fields(6000, random.pick(&[2, 4, 12]), random);
            let change =
                |lines: &mut Vec<String>, random: &mut Random| damage(lines, kinds, random);
            let (text, damaged) = archive(format, &fields, 25, random, change);
            let solver = solver(Kernel::default(), 2, 4096).format(format);
            let list = list_with(solver, text.as_bytes());
            let faulty: Vec<_> = damaged.into_iter().map(Some).collect();
            assert_eq!(list.faulty, faulty, "{format}, seed {seed}");
            assert_eq!(list.fields, 6000, "{format}, seed {seed}");
        }
    }
}

#[test]
fn a_fault_in_a_joined_file_says_which_of_its_files() {
    let input = "1 1\n*\n0 0\n0 0\n1 1\n*\n1 2\n*\n0 0\n";
    for solver in every_setup() {
        let joined = solver.concatenated(true);
        let error = joined.solve(input.as_bytes(), Vec::new()).unwrap_err();
        assert_eq!(error.position().unwrap().file, Some(3));
        let ending = "[in file 3; field 3 of the joined file]";
        assert!(error.to_string().ends_with(ending), "{error}");
    }
}

#[test]
fn a_first_line_that_is_no_header_does_not_tell_the_format() {
    for first_line in ["3", "# note", "Test 1", "Case #1:"] {
        let input = format!("{first_line}\n1 2\n*.\n1 1\n*\n0 0\n");
        assert_list(Format::AUTO, &input, &[1], 2);
    }
}

#[test]
fn the_faults_of_an_input_do_not_depend_on_where_its_empty_lines_end() {
    for empty_lines in [65_536, 327_679, 327_680, 327_681] {
        let input = "\n".repeat(empty_lines) + "1 1\n.\n";
        let list = list_with(Solver::new(), input.as_bytes());
        assert!(!list.faulty.is_empty(), "{empty_lines}");
    }
}
