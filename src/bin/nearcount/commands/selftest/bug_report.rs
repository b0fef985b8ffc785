//! Saves the input of a mismatch, and prints all that a bug report needs.
//!
//! A mismatch may have taken a night to find, so its input is not given up at the first refusal.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use nearcount::judge::Mismatch;

use super::replay;
use crate::io::cpu::cpu_name;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::report::{Trouble, failed, grouped, name_of, print};

/// `wanted` is where the user asked for the input to be saved.
pub fn hand_over(
    mismatch: &Mismatch,
    seed: u64,
    wanted: Option<&Path>,
    protected: &Protected,
) -> io::Result<()> {
    let saved = save(&mismatch.input, seed, wanted, protected);
    print_fault(mismatch)?;
    let path = saved?;
    print(format_args!(
        "\nThe input, of {} bytes, is saved in {}. This shows the fault again:",
        grouped(mismatch.input.len() as u64),
        name_of(&path)
    ))?;
    print(replay::command(mismatch, &path))
}

fn print_fault(mismatch: &Mismatch) -> io::Result<()> {
    let kernel = mismatch.kernel;
    let setup = match mismatch.edge {
        Some(edge) => format!("a Grid with Edge::{edge:?}"),
        None => format!(
            "--threads {}, {} bytes read at a time",
            mismatch.threads,
            grouped(mismatch.read_size as u64)
        ),
    };
    print(format_args!(
        "\nmismatch: {kernel} disagrees with the reference"
    ))?;
    print(format_args!("version: {}", env!("CARGO_PKG_VERSION")))?;
    print(format_args!("CPU: {}", cpu_name()))?;
    print(format_args!("setup: {setup}"))?;
    print(format_args!("\n{}", mismatch.summary))?;
    match &mismatch.picture {
        Some(picture) => print(picture),
        None => Ok(()),
    }
}

/// Tries the place that the user wanted, then this folder, and then the one for temporary files.
fn save(
    input: &[u8],
    seed: u64,
    wanted: Option<&Path>,
    protected: &Protected,
) -> io::Result<PathBuf> {
    if let Some(path) = wanted {
        let output = Output::create(path, protected);
        match output.and_then(|output| output.attach(input)) {
            Ok(()) => return Ok(path.to_owned()),
            Err(error) => {
                Trouble::from(error).report();
            }
        }
    }
    save_as_new_file(input, seed, Path::new("")).or_else(|error| {
        Trouble::from(error).report();
        save_as_new_file(input, seed, &std::env::temp_dir())
    })
}

/// Replaces no file: if `selftest-SEED.in` is there, it goes on to `selftest-SEED-2.in`.
fn save_as_new_file(input: &[u8], seed: u64, folder: &Path) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("selftest-{seed}.in"));
    for number in 2_u64.. {
        match File::create_new(&path).and_then(|mut file| file.write_all(input)) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("selftest-{seed}-{number}.in"));
            }
            Err(error) => return Err(failed("write", &name_of(&path))(error)),
        }
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_mismatch_of_one_seed_does_not_replace_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let first = save_as_new_file(b"first", 7, folder.path()).unwrap();
        let second = save_as_new_file(b"second", 7, folder.path()).unwrap();
        assert_eq!(first, folder.path().join("selftest-7.in"));
        assert_eq!(second, folder.path().join("selftest-7-2.in"));
        assert_eq!(std::fs::read(first).unwrap(), b"first");
        assert_eq!(std::fs::read(second).unwrap(), b"second");
    }
}
