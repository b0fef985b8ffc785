//! Which format and fields each round of a search gets.
//!
//! The first rounds have fixed shapes, and the rest random ones. Vector code breaks at the ends of
//! rows and of fields, and seldom in between. So most fields have few rows, which gives the most
//! corners for the cells that are spent.

use std::ops::RangeInclusive;

use crate::error::Error;
use crate::format::rules::Limits;
use crate::format::{Format, Marked};
use crate::framing::Header;
use crate::judge::cases::case::Case;
use crate::judge::cases::edge_cases::{every_field, squares};
use crate::judge::cases::field::Field;
use crate::judge::cases::random::{Density, Random};
use crate::kernel::Neighbours;

/// Past two of the widest registers.
const WIDE: u64 = 1100;

/// A random round has about this many cells, so that its texts and answers stay in the cache.
const ROUND_CELLS: u64 = 60_000;

/// A header and a title take about as long as this many cells.
const CELLS_FOR_A_HEADER: u64 = 20;

/// Each thread holds a field several times over.
const MOST_CELLS: u64 = 1 << 24;

/// Where an input is one field, a round has no more inputs than this.
const MOST_INPUTS: usize = 16;

/// One random round in so many also runs the slow setups.
const THOROUGH_EVERY: u64 = 256;

/// The sides that the user asked for.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    pub rows: Option<RangeInclusive<u64>>,
    pub columns: Option<RangeInclusive<u64>>,
}

impl Aim {
    fn check(&self) -> Result<(), Error> {
        let rows = self.rows.clone().unwrap_or(1..=1);
        let columns = self.columns.clone().unwrap_or(1..=1);
        Limits::new(&rows, &columns)?;
        if rows.end().saturating_mul(*columns.end()) > MOST_CELLS {
            return Err(Error::options(format!(
                "a generated field in a self-test may have at most {MOST_CELLS} cells"
            )));
        }
        Ok(())
    }

    fn allows(&self, case: &Case) -> bool {
        let allows_rows = |rows: &RangeInclusive<u64>| rows.contains(&case.rows);
        let allows_columns = |columns: &RangeInclusive<u64>| columns.contains(&case.columns);
        self.rows.as_ref().is_none_or(allows_rows)
            && self.columns.as_ref().is_none_or(allows_columns)
    }

    /// Replaces the sides that the user asked for. A side that is left free gives way, if the
    /// field would be too large.
    fn apply(&self, [mut rows, mut columns]: [u64; 2], random: &mut Random) -> [u64; 2] {
        if let Some(range) = &self.rows {
            rows = random.within(range.clone());
            columns = columns.min(MOST_CELLS / rows);
        }
        if let Some(range) = &self.columns {
            columns = random.within(range.clone());
            rows = rows.min(MOST_CELLS / columns);
        }
        [rows, columns]
    }
}

pub struct Plan {
    seed: u64,
    format: Option<Format>,
    aim: Aim,
    fixed: Vec<Recipe>,
}

/// A round whose cells are yet to be drawn.
#[derive(Clone)]
struct Recipe {
    format: Format,
    cases: Vec<Case>,
    is_thorough: bool,
}

pub struct Round {
    pub format: Format,
    /// The fields of each input.
    pub inputs: Vec<Vec<Field>>,
    /// Whether the slow setups run too.
    pub is_thorough: bool,
}

impl Plan {
    pub fn new(seed: u64, format: Format, aim: Aim) -> Result<Self, Error> {
        format.check()?;
        aim.check()?;
        // Nothing is read here, so nothing else can tell the parts of a format that were left open.
        let format = (format != Format::AUTO).then(|| format.told(Format::MINESWEEPER));
        let formats = match &format {
            Some(_) => format.as_slice(),
            None => Format::ALL,
        };
        let mut fixed = fixed_recipes(formats);
        for recipe in &mut fixed {
            recipe.cases.retain(|case| aim.allows(case));
        }
        fixed.retain(|recipe| !recipe.cases.is_empty());
        Ok(Self {
            seed,
            format,
            aim,
            fixed,
        })
    }

    /// The rounds that are played however short the time: the fixed ones, and one more in case the
    /// aim has left none of those.
    pub fn least_rounds(&self) -> u64 {
        self.fixed.len() as u64 + 1
    }

    /// Each round has numbers of its own, so it is the same whichever thread plays it.
    pub fn random_for(&self, number: u64) -> Random {
        // The reversal keeps nearby seeds from playing the same rounds in another order.
        Random::new(self.seed ^ number.reverse_bits())
    }

    pub fn round(&self, number: u64, random: &mut Random) -> Round {
        let mut recipe = match number.checked_sub(self.fixed.len() as u64) {
            None => self.fixed[number as usize].clone(),
            Some(random_rounds) => Recipe {
                format: self.format.unwrap_or_else(|| random_format(random)),
                cases: self.random_cases(random),
                is_thorough: random_rounds % THOROUGH_EVERY == 0,
            },
        };
        let is_one_field = recipe.format.is_one_field();
        if is_one_field {
            let step = recipe.cases.len().div_ceil(MOST_INPUTS);
            recipe.cases = recipe.cases.into_iter().step_by(step).collect();
        }
        let fields = recipe.cases.iter().map(|case| case.draw(random));
        let inputs = if is_one_field {
            fields.map(|field| vec![field]).collect()
        } else {
            vec![fields.collect()]
        };
        Round {
            format: recipe.format,
            inputs,
            is_thorough: recipe.is_thorough,
        }
    }

    fn random_cases(&self, random: &mut Random) -> Vec<Case> {
        // Fields of one size side by side take other paths than a mixture does.
        let is_mixture = random.within(1..=8) == 1;
        let mut size = Size::any(random);
        let mut cases = Vec::new();
        let mut cost = 0;
        while cost < ROUND_CELLS {
            if is_mixture {
                size = Size::any(random);
            }
            let [rows, columns] = self.aim.apply(size.sides(random), random);
            // At even odds every pattern is as likely as any other. Other odds give extreme counts.
            let has_even_odds = random.within(1..=4) > 1;
            let density = has_even_odds.then_some(Density::new(0.5));
            cases.push(Case::any(rows..=rows, columns..=columns, density, random));
            cost += rows * columns + CELLS_FOR_A_HEADER;
        }
        cases
    }
}

#[derive(Clone, Copy)]
enum Size {
    /// Sides of one digit.
    Tiny,
    /// Several rows in a word, or just too wide for that.
    Narrow,
    /// So cheap that every pair of widths soon meets in one register.
    NarrowAndShort,
    /// In `cheese-bread`, rows of two cells look like headers.
    Thin,
    /// What the judges allow.
    Judged,
    Wide,
    /// Tall enough for a block to begin and end inside it.
    WideAndTall,
    VeryWide,
}

impl Size {
    /// Each size, and how many times as often it is picked as the rarest.
    const SHARES: [(Self, usize); 8] = [
        (Self::Tiny, 1),
        (Self::Narrow, 8),
        (Self::NarrowAndShort, 2),
        (Self::Thin, 1),
        (Self::Judged, 1),
        (Self::Wide, 12),
        (Self::WideAndTall, 3),
        (Self::VeryWide, 1),
    ];

    fn any(random: &mut Random) -> Self {
        let mut lots = Vec::new();
        for (size, share) in Self::SHARES {
            lots.extend(std::iter::repeat_n(size, share));
        }
        random.pick(&lots)
    }

    fn sides(self, random: &mut Random) -> [u64; 2] {
        let [most_rows, most_columns] = match self {
            Self::Tiny => [9, 9],
            Self::Narrow => [random.pick(&[16, 16, 16, 40]), 33],
            Self::NarrowAndShort => [2, 33],
            Self::Thin => [300, 3],
            Self::Judged => [100, 100],
            Self::Wide => [3, WIDE],
            Self::WideAndTall => [24, WIDE],
            Self::VeryWide => [4, 5000],
        };
        let rows = match self {
            // A corner has all its neighbours in two rows, and any other cell in three.
            Self::Wide => random.pick(&[1, 2, 2, 2, 3, 3, 3, most_rows]),
            _ => random.within(1..=most_rows),
        };
        let mut columns = random.within(1..=most_columns);
        // Vector loops take 32 cells or a multiple, so such a width, or one off, is a case apart.
        if columns > 64 && random.within(1..=4) == 1 {
            columns = columns / 32 * 32 + random.within(0..=2) - 1;
        }
        [rows, columns]
    }
}

/// One of the judges' formats, half the time with some of its parts changed.
fn random_format(random: &mut Random) -> Format {
    let judges = random.pick(Format::ALL);
    if random.pick(&[true, false]) {
        return judges;
    }
    changed(judges, random).unwrap_or(judges)
}

fn changed(mut format: Format, random: &mut Random) -> Result<Format, Error> {
    let neighbours = [Neighbours::Four, Neighbours::Eight, Neighbours::Nine];
    format = format.with_neighbours(random.pick(&neighbours));
    format = format.with_marked(random.pick(&[Marked::Itself, Marked::Count]))?;
    format = format.with_zero(random.pick(&['0', '.', ' ']))?;
    if random.pick(&[true, false]) {
        format = format.with_spaced_answers();
    }
    match random.within(0..=7) {
        0 => Ok(format.with_header(Header::ColumnsRows)),
        1 | 2 => Ok(format.with_header(Header::None)),
        3 => Ok(format.with_single_field()),
        4 => Ok(format.without_titles()),
        5 => format.with_cells('X', 'o'),
        _ => Ok(format),
    }
}

fn fixed_recipes(formats: &[Format]) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for cases in [smallest(), near_register_widths(), giant(), like_headers()] {
        for &format in formats {
            recipes.push(Recipe {
                format,
                cases: cases.clone(),
                is_thorough: true,
            });
        }
    }
    let every_width: Vec<Case> = (1..=WIDE).map(|side| Case::random(2, side, 0.5)).collect();
    for (cases, &format) in every_width.chunks(50).zip(formats.iter().cycle()) {
        recipes.push(Recipe {
            format,
            cases: cases.to_vec(),
            is_thorough: false,
        });
    }
    recipes
}

fn smallest() -> Vec<Case> {
    every_field(6).chain(squares()).collect()
}

/// Sides at and around the width of each word and register.
fn near_register_widths() -> Vec<Case> {
    let mut sides: Vec<u64> = (1..=10).collect();
    for width in [16, 32, 64, 128, 256, 512] {
        sides.extend(width - 2..=width + 1);
    }
    let mut cases = Vec::new();
    for side in sides {
        cases.extend([
            Case::random(1, side, 0.5),
            Case::random(side, 1, 0.5),
            Case::random(3, side, 1.0),
            Case::random(2, side, 0.0),
            Case::random(9, side, 0.5),
            Case::random(side, 3, 0.5),
        ]);
    }
    cases
}

/// A field that spans many blocks, between two small ones.
fn giant() -> Vec<Case> {
    vec![
        Case::random(1, 1, 1.0),
        Case::random(300, 301, 0.5),
        Case::random(2, 2, 0.5),
    ]
}

/// In `cheese-bread`, most lines of these are `1 1`, whether they are rows or headers.
fn like_headers() -> Vec<Case> {
    let sides = [[1, 1], [1, 1], [300, 2], [1, 1], [11, 2], [1, 2]];
    let cases = sides.map(|[rows, columns]| Case::random(rows, columns, 0.9));
    cases.repeat(9)
}
