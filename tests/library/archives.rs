//! Questions about a whole joined file: all its faults, what it holds, and some of its fields.

use std::io::Cursor;

use nearcount::judge::{Checker, Stats, Tidy, Validator, Verdict};
use nearcount::{Header, Position};

use super::*;

const SETUPS: [(usize, usize); 4] = [(1, 1 << 18), (2, 4096), (7, 300), (3, 37)];
const FIELDS: usize = 600;
const IN_A_FILE: usize = 150;

/// No field has two columns, where a row of `cheese-bread` can pass for a header.
fn fields(random: &mut Random) -> Vec<Field> {
    let side = |random: &mut Random| random.pick(&[1, 3, 4, 7, 9, 12, 30]);
    (0..FIELDS)
        .map(|_| random_field(side(random), side(random), random))
        .collect()
}

fn solvers() -> impl Iterator<Item = Solver> {
    SETUPS.into_iter().map(|(threads, block_size)| {
        solver(Kernel::default(), threads, block_size).concatenated(true)
    })
}

/// Gives `change` the lines of 25 fields. Returns the text, and those fields' numbers.
fn with_25_changed(
    texts: Vec<String>,
    mut change: impl FnMut(usize, &mut Vec<String>),
) -> (String, Vec<u64>) {
    let chosen: Vec<usize> = (0..23)
        .map(|index| index * 26)
        .chain([IN_A_FILE * 4 - 2, FIELDS - 1])
        .collect();
    let changed = texts.iter().enumerate().flat_map(|(at, text)| {
        let mut lines = text.split_inclusive('\n').map(str::to_owned).collect();
        chosen
            .iter()
            .position(|&field| field == at)
            .inspect(|&turn| change(turn, &mut lines));
        lines
    });
    (
        changed.collect(),
        chosen.iter().map(|&at| at as u64 + 1).collect(),
    )
}

fn joined(format: Format, fields: &[Field]) -> Vec<u8> {
    fields
        .chunks(IN_A_FILE)
        .flat_map(|file| Spelling::CLEAN.input(format, file))
        .collect()
}

fn number(position: Position) -> u64 {
    position.joined_field.or(position.field).unwrap()
}

#[test]
fn validate_lists_exactly_the_damaged_fields_on_any_thread_count() {
    for &format in Format::ALL {
        let fields = fields(&mut Random::new(1));
        let texts = fields.iter().enumerate().map(|(at, field)| {
            let text =
                String::from_utf8(Spelling::CLEAN.input(format, std::slice::from_ref(field)))
                    .unwrap();
            let keeps_end = format != Format::MINESWEEPER || (at + 1) % IN_A_FILE == 0;
            text[..text.len() - if keeps_end { 0 } else { 4 }].to_owned()
        });
        let (text, damaged) = with_25_changed(texts.collect(), |turn, lines| match turn % 8 {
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
            let mut listed = Vec::new();
            let count =
                Validator::from(solver.format(format)).validate_all(text.as_bytes(), |fault| {
                    listed.push(number(fault.position().unwrap()));
                    Ok(())
                });
            assert_eq!(
                (listed, count.unwrap()),
                (damaged.clone(), FIELDS as u64),
                "{}",
                format.name()
            );
        }
    }
}

#[test]
fn a_row_too_few_or_too_many_is_the_fault_of_that_field_alone() {
    for text in [
        "1 1\n*\n3 2\n*.\n..\n1 1\n.\n0 0\n",
        "1 1\n*\n1 2\n*.\n..\n1 1\n.\n0 0\n",
    ] {
        let mut listed = Vec::new();
        let count = Validator::from(Solver::new()).validate_all(text.as_bytes(), |fault| {
            listed.push(number(fault.position().unwrap()));
            Ok(())
        });
        assert_eq!((listed, count.unwrap()), (vec![2], 3));
    }
}

fn wrong_fields(solver: &Solver, input: &[u8], output: &str) -> (Vec<u64>, bool) {
    let mut listed = Vec::new();
    let report =
        Checker::from(solver.clone()).check_all(input, &mut output.as_bytes(), None, |verdict| {
            let (Verdict::WrongAnswer(difference) | Verdict::PresentationError(difference)) =
                verdict
            else {
                panic!()
            };
            listed.push(number(difference.position()));
            Ok(())
        });
    (listed, report.unwrap().lost.is_some())
}

#[test]
fn check_lists_exactly_the_wrong_fields_on_any_thread_count() {
    for &format in Format::ALL {
        let fields = fields(&mut Random::new(2));
        let answers = fields.iter().enumerate().map(|(at, field)| {
            let answer =
                String::from_utf8(reference_answer(format, std::slice::from_ref(field))).unwrap();
            let (title, gap) = (
                at % IN_A_FILE + 1,
                if at % IN_A_FILE > 0 { "\n" } else { "" },
            );
            answer.replace("Field #1", &format!("{gap}Field #{title}"))
        });
        let (output, wrong) = with_25_changed(answers.collect(), |turn, lines| {
            let last = lines.last_mut().unwrap();
            match turn % 3 {
                0 => *last = last.replace('\n', " \n"),
                _ => last.replace_range(..1, "x"),
            }
        });
        for solver in solvers() {
            assert_eq!(
                wrong_fields(&solver, &joined(format, &fields), &output),
                (wrong.clone(), false)
            );
        }
    }
}

#[test]
fn check_stops_listing_where_lines_were_lost() {
    let input = b"2 1\n#\n.\n1 2\n#.\n1 1\n#\n";
    let output = "1\n11\n1\n";
    assert_eq!(wrong_fields(&Solver::new(), input, output), (vec![1], true));
}

#[test]
fn stats_agree_with_a_count_of_the_fields_themselves() {
    for &format in Format::ALL {
        let random = &mut Random::new(3);
        let fields = [
            fields(random),
            vec![
                random_field(1500, 70, random),
                random_field(2, 1001, random),
            ],
        ]
        .concat();
        let marked = |field: &Field| field.cells.iter().filter(|&&cell| cell).count() as u64;
        for solver in solvers() {
            let stats = Stats::of(&solver, &joined(format, &fields)[..]).unwrap();
            assert_eq!(
                (stats.input.format, stats.input.fields),
                (Some(format), fields.len() as u64)
            );
            assert_eq!(
                stats.cells,
                fields.iter().map(|field| field.cells.len() as u64).sum()
            );
            assert_eq!(stats.marked, fields.iter().map(marked).sum());
            let figures: [&dyn Fn(&Field) -> u64; 3] = [
                &|field| field.rows as u64,
                &|field| field.columns as u64,
                &|field| marked(field) * 100 / field.cells.len() as u64,
            ];
            for (spread, figure) in [stats.rows, stats.columns, stats.density]
                .into_iter()
                .zip(figures)
            {
                let all = || fields.iter().map(figure);
                assert_eq!(
                    (Some(spread.least), Some(spread.most)),
                    (all().min(), all().max())
                );
                assert_eq!(
                    spread.bars.iter().map(|bar| bar.1).sum::<u64>(),
                    fields.len() as u64
                );
                for (range, count) in spread.bars {
                    assert_eq!(
                        all().filter(|figure| range.contains(figure)).count() as u64,
                        count
                    );
                }
            }
        }
    }
}

#[test]
fn stats_name_the_edge_cases_that_are_there_and_no_others() {
    let has = |fields: &[Field]| -> Vec<&str> {
        let stats = Stats::of(
            &Solver::new(),
            &Spelling::CLEAN.input(Format::MINESWEEPER, fields)[..],
        )
        .unwrap();
        stats
            .edge_cases
            .into_iter()
            .filter(|case| case.1)
            .map(|case| case.0)
            .collect()
    };
    let corner = |rows, columns| Field::from_fn(rows, columns, |row, column| row + column == 0);
    assert!(has(&[corner(2, 2), corner(99, 101)]).is_empty());
    assert_eq!(
        has(&[corner(1, 1)]),
        ["1x1", "one_row", "one_column", "full"]
    );
    assert_eq!(
        has(&[corner(1, 100), corner(100, 2)]),
        ["one_row", "rows_at_limit", "columns_at_limit"]
    );
    assert_eq!(
        has(&[Field::from_fn(3, 3, |row, column| (row, column) != (1, 1))]),
        ["highest_count"]
    );
    let empty = Field::from_fn(100, 100, |_, _| false);
    assert_eq!(
        has(&[empty]),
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
    tidy.write(input, &mut clean, Cursor::new(Vec::new()))
        .map(|_| clean)
        .map_err(|error| error.to_string())
}

#[test]
fn tidy_picks_fields_straight_through_a_joined_file() {
    let (format, fields) = (Format::MINESWEEPER, fields(&mut Random::new(4)));
    let input = joined(format, &fields);
    for tidy in solvers().map(Tidy::from) {
        for (first, last) in [(1, 1), (140, 460), (FIELDS, FIELDS)] {
            let picked = tidied(&tidy.clone().fields(first as u64..=last as u64), &input);
            assert!(picked == Ok(Spelling::CLEAN.input(format, &fields[first - 1..last])));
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
            let clean = tidied(
                &Tidy::from(solver.format(bare)),
                &spelling.input(bare, &fields),
            );
            assert!(clean == Ok(Spelling::CLEAN.input(format, &fields)));
        }
    }
}
