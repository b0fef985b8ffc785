//! The workloads that a race generates for itself.

use std::ops::RangeInclusive;

use nearcount::judge::Generator;
use nearcount::{Format, Solver};

use crate::commands::race::workload::Workload;
use crate::io::scratch::Scratch;
use crate::options::SideOptions;
use crate::report::{Trouble, name_of};

/// About the share of mines on an expert's board. A solver's branches make its speed depend on this.
const DENSITY: f64 = 0.2;
const LONGEST_TINY_SIDE: u64 = 8;

/// A workload that is yet to be generated, at any size.
pub struct Recipe {
    pub name: String,
    pub format: Format,
    seed: u64,
    rows: RangeInclusive<u64>,
    columns: RangeInclusive<u64>,
}

impl Recipe {
    /// The three standard workloads, or one with the sides that the user has chosen.
    pub fn all(format: Format, seed: u64, chosen: &SideOptions) -> Vec<Self> {
        let longest = format.longest_side();
        let recipe = |name: &str, sides: RangeInclusive<u64>| Self {
            name: name.to_owned(),
            format,
            seed,
            rows: chosen.rows.clone().unwrap_or(sides.clone()),
            columns: chosen.columns.clone().unwrap_or(sides),
        };
        if chosen.rows.is_some() || chosen.columns.is_some() {
            return vec![recipe("chosen", 1..=longest)];
        }
        vec![
            recipe("tiny", 1..=LONGEST_TINY_SIDE),
            recipe("mixed", 1..=longest),
            recipe("largest", longest..=longest),
        ]
    }

    /// With no size, the workload is one field.
    pub fn write(&self, size: Option<u64>) -> Result<Workload, Trouble> {
        let generator = Generator::new(self.format, self.seed)
            .rows(self.rows.clone())
            .columns(self.columns.clone())
            .density(DENSITY);
        let generator = match size {
            Some(bytes) => generator.size(bytes),
            None => generator.fields(1),
        };
        let (scratch, file) = Scratch::private()?;
        let path = scratch.path.to_path_buf();
        let written = generator.write(file);
        written.map_err(|error| match error.io_error() {
            Some(_) => Trouble::Other(format!("{}: {error}", name_of(&path))),
            None => Trouble::from(error),
        })?;

        let solver = Solver::new().format(self.format);
        let mut workload = Workload::new(self.name.clone(), solver, path, Some(scratch))?;
        let rows = in_words(&self.rows);
        let columns = in_words(&self.columns);
        workload.sides = Some(format!("rows {rows}, columns {columns}"));
        Ok(workload)
    }
}

/// Spells a range as `--rows` takes it.
fn in_words(sides: &RangeInclusive<u64>) -> String {
    if sides.start() == sides.end() {
        sides.start().to_string()
    } else {
        format!("{}..{}", sides.start(), sides.end())
    }
}
