//! `nearcount gen` writes a random input, or a folder of them.

use std::path::{Path, PathBuf};

use nearcount::judge::Generator;

use crate::io::files::is_standard;
use crate::io::matching::holds;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::options::{FormatOptions, SideOptions, seed_or_random, size};
use crate::report::{Outcome, Status, Trouble, failed, name_of};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount gen -f minesweeper --seed 1 --edge-cases -o edges.in
  nearcount gen -f minesweeper --files 40 --fields 20 --edge-cases -o cases
  nearcount gen -f cheese-bread --size 1GiB --rows 50..100 --density 0.2")]
pub struct Arguments {
    /// The same seed and options give the same bytes [default: a new one, printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many fields [default: 10, or 1 where the judge allows no more]
    #[arg(long, value_name = "N")]
    fields: Option<u64>,
    /// Write fields until they fill this much, such as 500kB or 1GiB
    #[arg(long, conflicts_with = "fields", value_parser = size)]
    size: Option<u64>,
    #[command(flatten)]
    sides: SideOptions,
    /// The chance that a cell is marked, from 0 to 1 [default: another for each field]
    #[arg(long, value_name = "P")]
    density: Option<f64>,
    /// Write the fields that break solutions; one of them where the judge allows only one
    #[arg(long)]
    edge_cases: bool,
    /// Write this many inputs, 01.in and on, in the folder that --output names. --fields and --size
    /// are for each of them, and the edge cases are dealt out among them
    #[arg(long, value_name = "N")]
    files: Option<usize>,
    /// With --files, also replace files that hold other bytes
    #[arg(long, requires = "files")]
    force: bool,
    /// Write here. A regular file is replaced only by a complete input
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    if arguments.files.is_some() && is_standard(&arguments.output) {
        let message = "--files needs a folder to write in; name one with --output";
        return Err(Trouble::Other(message.to_owned()));
    }
    let generator = generator(arguments)?;
    match arguments.files {
        Some(count) => write_folder(&generator, count, arguments)?,
        None => write_file(&generator, &arguments.output)?,
    }
    Ok(Status::FINE)
}

fn generator(arguments: &Arguments) -> Result<Generator, Trouble> {
    let format = arguments.format.required()?;
    let seed = seed_or_random(arguments.seed);
    let mut generator = Generator::new(format, seed).edge_cases(arguments.edge_cases);
    if let Some(fields) = arguments.fields {
        generator = generator.fields(fields);
    }
    if let Some(bytes) = arguments.size {
        generator = generator.size(bytes);
    }
    if let Some(chance) = arguments.density {
        generator = generator.density(chance);
    }
    Ok(arguments
        .sides
        .apply(generator, Generator::rows, Generator::columns))
}

fn write_folder(generator: &Generator, count: usize, arguments: &Arguments) -> Result<(), Trouble> {
    let folder = &arguments.output;
    // With numbers of one length, the order of the names is that of the files.
    let digits = count.to_string().len().max(2);
    let path_of = |index: usize| folder.join(format!("{:0digits$}.in", index + 1));

    // All is checked first, so that a refusal leaves nothing behind.
    let files = generator.files(count)?;
    if folder.is_dir() && !arguments.force {
        for (index, file) in generator.files(count)?.enumerate() {
            refuse_other_bytes(&file, &path_of(index))?;
        }
    }
    std::fs::create_dir_all(folder).map_err(failed("make the folder", &name_of(folder)))?;
    for (index, file) in files.enumerate() {
        write_file(&file, &path_of(index))?;
    }
    Ok(())
}

/// A file that holds other bytes may be a test that was written by hand.
fn refuse_other_bytes(generator: &Generator, path: &Path) -> Result<(), Trouble> {
    let name = name_of(path);
    if !path.exists() {
        return Ok(());
    }
    let is_same = holds(path, |old| generator.write(old));
    if is_same.map_err(failed("read", &name))? {
        return Ok(());
    }
    Err(Trouble::Other(format!(
        "{name}: it exists with other bytes, so no file was written; use --force to replace it"
    )))
}

fn write_file(generator: &Generator, path: &Path) -> Result<(), Trouble> {
    let mut output = Output::create(path, &Protected::default())?;
    generator.write(&mut output)?;
    Ok(output.commit()?)
}
