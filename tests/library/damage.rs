//! However an archive is damaged, `split` writes no field that was not there, and loses few that were.

use std::ops::Range;

use nearcount::command::ignoring_space;
use nearcount::judge::Validator;

use super::support::{Parts, parts_of};
use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    WrongCharacter,
    ShortRow,
    LongRow,
    LostRow,
    DoubledRow,
    LostHeader,
    GarbledHeader,
    Nuls,
    CutInRow,
    Prose,
}

const ALL_DAMAGE: [Damage; 10] = [
    Damage::WrongCharacter,
    Damage::ShortRow,
    Damage::LongRow,
    Damage::LostRow,
    Damage::DoubledRow,
    Damage::LostHeader,
    Damage::GarbledHeader,
    Damage::Nuls,
    Damage::CutInRow,
    Damage::Prose,
];

const FIELDS: usize = 12;

const PROSE: [&str; 4] = [
    "Test file\n",
    "- by the judge\n\nRound 2, day 3\n",
    "Week 7, 24\n",
    "next:",
];

/// Files of a few fields each, as many editors save them. One field is damaged, or has prose before it.
struct Archive {
    format: Format,
    damage: Damage,
    damaged: usize,
    text: Vec<u8>,
    fields: Vec<Original>,
}

/// A field as it was before the damage.
struct Original {
    field: Field,
    first_line: u64,
    /// Whether its header is fused with the line before.
    is_fused: bool,
}

impl Archive {
    fn new(format: Format, damage: Damage, random: &mut Random) -> Self {
        let mut archive = Self {
            format,
            damage,
            damaged: random.within(0..=FIELDS as u64 - 1) as usize,
            text: Vec::new(),
            fields: Vec::new(),
        };
        let may_lack_line_end = random.pick(&[true, false]);
        let longest_side = random.pick(&[2, 3, 13, 30]);
        while archive.fields.len() < FIELDS {
            if damage == Damage::Prose && archive.fields.len() == archive.damaged {
                archive.text.extend(random.pick(&PROSE).bytes());
            }
            let size = archive.next_file_size(random);
            let ending = random.pick(&["\n", "\n", "\r\n"]);
            let is_cut =
                archive.add_file(random_fields(size, longest_side, random), ending, random);
            if !is_cut && (!may_lack_line_end || random.pick(&[true, false])) {
                archive.text.extend(ending.bytes());
            }
        }
        archive
    }

    /// Prose stands between two files, and a cut ends one.
    fn next_file_size(&self, random: &mut Random) -> usize {
        let most = if self.format.allows_many_fields() {
            5
        } else {
            1
        };
        let end = match self.damage {
            Damage::Prose => self.damaged,
            Damage::CutInRow => self.damaged + 1,
            _ => FIELDS,
        };
        let start = self.fields.len();
        let left = if start < end {
            end - start
        } else {
            FIELDS - start
        };
        left.min(random.within(1..=most) as usize)
    }

    /// Leaves out the last line end. Returns whether the file is cut short.
    fn add_file(&mut self, fields: Vec<Field>, ending: &str, random: &mut Random) -> bool {
        let lines_before = memchr::memchr_iter(b'\n', &self.text).count();
        let is_fused = self.text.last().is_some_and(|&byte| byte != b'\n');
        let mut lines = Vec::new();
        for field in fields {
            let clean = String::from_utf8(clean_text(self.format, &field)).unwrap();
            let mut own_lines = clean.lines().map(str::to_owned).collect();
            if self.fields.len() == self.damaged {
                do_damage(self.damage, &mut own_lines, random);
            }
            self.fields.push(Original {
                field,
                first_line: (lines_before + lines.len() + 1) as u64,
                is_fused: is_fused && lines.is_empty(),
            });
            lines.extend(own_lines);
        }
        let is_cut = self.damage == Damage::CutInRow && self.fields.len() == self.damaged + 1;
        if self.format == Format::MINESWEEPER && !is_cut {
            lines.push("0 0".to_owned());
        }
        self.text
            .extend(random.pick(&["", "", "", "\u{feff}"]).bytes());
        self.text.extend(lines.join(ending).bytes());
        is_cut
    }

    /// The fields that tests of one field each lack, if they hold the others and nothing else. Where
    /// fields are alike, it is those nearest to the damage.
    fn lost_fields(&self, parts: &Parts) -> Option<Range<usize>> {
        let as_test = |original: &Original| {
            Spelling::CLEAN.input(self.format, std::slice::from_ref(&original.field))
        };
        let tests: Vec<_> = self.fields.iter().map(as_test).collect();
        let lost = FIELDS.checked_sub(parts.tests.len())?;
        let starts = self.damaged.saturating_sub(lost)..=self.damaged.min(parts.tests.len());
        let mut ranges = starts.rev().map(|start| start..start + lost);
        ranges.find(|range| [&tests[..range.start], &tests[range.end..]].concat() == parts.tests)
    }

    /// What the manual allows.
    fn most_lost(&self, lost: Range<usize>) -> usize {
        let usual = match self.damage {
            Damage::Prose => 0,
            // These rows could be the last of the field before.
            Damage::LostHeader => 2,
            _ if self.format == Format::CHEESE_BREAD => 2,
            _ => 1,
        };
        if self.format != Format::CHEESE_BREAD {
            // A digit that ends the damaged field becomes part of a header that is fused with it.
            let next = self.fields.get(self.damaged + 1);
            let may_end_in_digit = matches!(self.damage, Damage::WrongCharacter | Damage::LostRow);
            return usual + usize::from(may_end_in_digit && next.is_some_and(|next| next.is_fused));
        }
        let may_be_misread = |original: &&Original| {
            original.is_fused || has_header_of_bits(original) || original.field.columns <= 2
        };
        usual + self.fields[lost].iter().filter(may_be_misread).count()
    }

    /// Whether digits let a header pass for cells, or the damage left a sound input.
    fn leaves_no_trace(&self, is_solved: bool) -> bool {
        let lacks_cells = matches!(self.damage, Damage::LostRow | Damage::CutInRow);
        let next = self.fields.get(self.damaged + 1);
        let takes_header = lacks_cells && next.is_some_and(has_header_of_bits);
        self.format == Format::CHEESE_BREAD && (is_solved || takes_header)
    }
}

fn clean_text(format: Format, field: &Field) -> Vec<u8> {
    Spelling::CLEAN.input(format.with_single_field(), std::slice::from_ref(field))
}

fn has_header_of_bits(original: &Original) -> bool {
    let header = format!("{}{}", original.field.rows, original.field.columns);
    header.bytes().all(|digit| b"01".contains(&digit))
}

/// The first line is the header.
fn do_damage(damage: Damage, lines: &mut Vec<String>, random: &mut Random) {
    let at = random.within(1..=lines.len() as u64 - 1) as usize;
    let row = lines[at].clone();
    let place = random.within(0..=row.len() as u64 - 1) as usize;
    let cell_len = if row.contains(['0', '1']) { 2 } else { 1 };
    match damage {
        Damage::WrongCharacter => {
            let wrong = random.pick(&["x", "7", "-", "é"]);
            lines[at].replace_range(place..=place, wrong);
        }
        Damage::ShortRow => lines[at].truncate(row.len().saturating_sub(cell_len)),
        Damage::LongRow => lines[at] = format!("{}{}{row}", &row[..1], " ".repeat(cell_len - 1)),
        Damage::LostRow => _ = lines.remove(at),
        Damage::DoubledRow => lines.insert(at, row),
        Damage::LostHeader => _ = lines.remove(0),
        Damage::GarbledHeader => {
            let place = random.within(0..=lines[0].len() as u64 - 1) as usize;
            let old = lines[0][place..=place].to_owned();
            let wrong = random.pick(&["x", "-", "", "9", "2"]);
            lines[0].replace_range(place..=place, if wrong == old { "x" } else { wrong });
        }
        Damage::Nuls => {
            let mut text = lines.join("\n");
            let start = random.within(0..=text.len() as u64 - 1) as usize;
            let end = text.len().min(start + random.within(1..=200) as usize);
            text.replace_range(start..end, &"\0".repeat(end - start));
            *lines = text.lines().map(str::to_owned).collect();
        }
        Damage::CutInRow => {
            lines.truncate(at + 1);
            lines[at].truncate(place);
        }
        Damage::Prose => {}
    }
}

fn first_faults_by_validate(solver: Solver, text: &[u8]) -> Vec<String> {
    let validator = Validator::from(solver.concatenated(true))
        .rows(1..=9999)
        .columns(1..=9999);
    let mut places = Vec::new();
    let list = |fault: nearcount::Error| {
        let position = fault.position().unwrap();
        places.push(format!("{}:{}:", position.line, position.column));
        Ok(())
    };
    ignoring_space(validator).validate_all(text, list).unwrap();
    places
}

#[test]
fn damage_costs_its_own_field_and_makes_none() {
    for &format in Format::ALL {
        for damage in ALL_DAMAGE {
            let tried = (0..300)
                .filter(|&seed| try_archive(format, damage, seed))
                .count();
            assert!(tried > 240, "{format}, {damage:?}: {tried}");
        }
    }
}

/// Returns whether the damage could be seen.
fn try_archive(format: Format, damage: Damage, seed: u64) -> bool {
    let random = &mut Random::new(seed);
    let archive = Archive::new(format, damage, random);
    let text = &archive.text;
    let solver = solver(random.pick(&kernels()), 1, random.pick(&[9, 100, 1 << 16]));
    let solver = solver.format(format).concatenated(true);
    let by_solve = solve_with(&solver, text);
    if archive.leaves_no_trace(by_solve.is_ok()) {
        return false;
    }
    let parts = parts_of(&solver, text, 1).unwrap();
    let case = format!("{format}, {damage:?}, seed {seed}: {}", text.escape_ascii());
    let careful = Solver::new().kernel(Kernel::SCALAR).format(format);
    assert!(parts_of(&careful, text, 1).unwrap() == parts, "{case}");

    let Some(lost) = archive.lost_fields(&parts) else {
        panic!("a field was made up: {case}");
    };
    assert!(
        lost.len() <= archive.most_lost(lost.clone()),
        "{lost:?} of {case}"
    );

    let [stretch] = &parts.stretches[..] else {
        panic!("{:?} in {case}", parts.stretches);
    };
    let (message, _) = &stretch.first_fault;
    assert!(
        message.starts_with(&first_faults_by_validate(solver, text)[0]),
        "{case}"
    );
    // To `solve`, a first line with such damage shows another kind of input.
    if archive.damaged > 0 {
        assert_eq!(by_solve.as_ref(), Err(message), "{case}");
    }
    if damage != Damage::Prose {
        let tests_before = stretch.tests_around[0].unwrap_or(0) as usize;
        assert_eq!(
            stretch.lines[0], archive.fields[tests_before].first_line,
            "{case}"
        );
    }
    true
}
