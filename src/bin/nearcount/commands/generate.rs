//! `nearcount gen` writes a random input, or a folder of them.

use std::path::{Path, PathBuf};

use nearcount::judge::Generator;

use crate::io::files::is_standard;
use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::options::{FormatOptions, SideOptions, seed_or_random, size};
use crate::report::{Outcome, Status, Trouble, failed, name_of};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount gen -f minesweeper --seed 1 --edge-cases -o edges.in
  nearcount gen -f minesweeper --files 40 --edge-cases -o cases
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
        Some(count) => write_folder(&generator, count, &arguments.output)?,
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

fn write_folder(generator: &Generator, count: usize, folder: &Path) -> Result<(), Trouble> {
    // The options are checked first, so that a refusal leaves no folder behind.
    let files = generator.files(count)?;
    std::fs::create_dir_all(folder).map_err(failed("make the folder", &name_of(folder)))?;
    // With numbers of one length, the order of the names is that of the files.
    let digits = count.to_string().len().max(2);
    for (index, file) in files.enumerate() {
        let name = format!("{:0digits$}.in", index + 1);
        write_file(&file, &folder.join(name))?;
    }
    Ok(())
}

fn write_file(generator: &Generator, path: &Path) -> Result<(), Trouble> {
    let mut output = Output::create(path, &Protected::default())?;
    generator.write(&mut output)?;
    Ok(output.commit()?)
}
