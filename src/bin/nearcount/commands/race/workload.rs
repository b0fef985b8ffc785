//! The files that a race is run on: the user's own, or ones that are generated in a temporary folder.

use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use nearcount::judge::Generator;
use nearcount::{Format, Solver};
use tempfile::TempDir;

use crate::io::input::Input;
use crate::io::interrupt::{Cleanup, Guard};
use crate::options::SideOptions;
use crate::report::{Trouble, failed, name_of, warn_of_ignored_text};

/// About the share of mines on an expert's board. A solver's branches make its speed depend on this.
const DENSITY: f64 = 0.2;
const LONGEST_TINY_SIDE: u64 = 8;

pub struct Workload {
    pub name: String,
    /// The sides of generated fields, in words. The user's own input has none.
    pub sides: Option<String>,
    pub bytes: u64,
    /// Reads the file in the right format.
    pub solver: Solver,
    path: PathBuf,
}

impl Workload {
    /// Reads the input through, so that a fault in it is not blamed on an entrant.
    pub fn own(path: &Path, solver: Solver, scratch: &Scratch) -> Result<Self, Trouble> {
        let input = Input::open(path)?;
        let mut path = path.to_owned();
        // Each run opens the file anew, which cannot be done with a pipe or standard input.
        if input.is_standard || input.len.is_none() {
            path = scratch.path("input");
            let mut copy = create(&path)?;
            io::copy(&mut &input, &mut copy).map_err(failed("copy", &input.name))?;
        }

        let name = input.name;
        let file = File::open(&path).map_err(failed("open", &name))?;
        let summary = solver
            .solve_from(&file, io::sink())
            .map_err(|error| Trouble::in_input(&name, &error))?;
        warn_of_ignored_text(&name, summary);
        if summary.fields == 0 {
            let message = format!("{name}: there are no fields to time");
            return Err(Trouble::Other(message));
        }
        Ok(Self {
            name,
            sides: None,
            bytes: file.metadata()?.len(),
            solver,
            path,
        })
    }

    pub fn open(&self) -> io::Result<File> {
        File::open(&self.path).map_err(failed("open", &name_of(&self.path)))
    }

    /// Names the workload in a sentence on what went wrong there.
    pub fn place(&self) -> String {
        match self.sides {
            Some(_) => format!("on the {} workload", self.name),
            None => format!("on {}", self.name),
        }
    }
}

/// A workload that is yet to be generated, at any size.
pub struct Recipe {
    pub name: String,
    format: Format,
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

    /// Writes the workload in place of any earlier size of it. With no size, it is one field.
    pub fn write(&self, size: Option<u64>, scratch: &Scratch) -> Result<Workload, Trouble> {
        let generator = Generator::new(self.format, self.seed)
            .rows(self.rows.clone())
            .columns(self.columns.clone())
            .density(DENSITY);
        let generator = match size {
            Some(bytes) => generator.size(bytes),
            None => generator.fields(1),
        };
        let path = scratch.path(&self.name);
        let file = create(&path)?;
        generator
            .write(&file)
            .map_err(|error| Trouble::in_input(&name_of(&path), &error))?;

        let rows = in_words(&self.rows);
        let columns = in_words(&self.columns);
        Ok(Workload {
            name: self.name.clone(),
            sides: Some(format!("rows {rows}, columns {columns}")),
            bytes: file.metadata()?.len(),
            solver: Solver::new().format(self.format),
            path,
        })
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

/// A temporary folder, which is deleted when it is dropped or the command is interrupted.
pub struct Scratch {
    folder: TempDir,
    _on_interrupt: Guard,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let make = || TempDir::with_prefix("nearcount-race-");
        let cleanup = |folder: &TempDir| Cleanup::DeleteFolder(folder.path().to_owned());
        let (folder, _on_interrupt) =
            Guard::make(make, cleanup).map_err(failed("make a temporary folder", "race"))?;
        Ok(Self {
            folder,
            _on_interrupt,
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(format!("{name}.in"))
    }
}

/// Makes a file in the temporary folder. An interrupt cannot fall inside this, where the new file
/// would keep the folder from being deleted.
fn create(path: &Path) -> io::Result<File> {
    let made = Guard::make(|| File::create(path), |_| Cleanup::Delete(path.to_owned()));
    let (file, _) = made.map_err(failed("write", &name_of(path)))?;
    Ok(file)
}
