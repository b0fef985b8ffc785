//! `nearcount gen`

use std::path::PathBuf;

use nearcount::judge::Generator;

use crate::io::output::Output;
use crate::io::protected::Protected;
use crate::options::{FormatOptions, SideOptions, seed_or_random};
use crate::report::{Outcome, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nearcount gen -f minesweeper --seed 1 --edge-cases -o edges.in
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
    /// Write here. A regular file is replaced only by a complete input
    #[arg(short, long, default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    format: FormatOptions,
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit: f64 = match text[number.len()..].to_ascii_lowercase().as_str() {
        "" | "b" => 1.0,
        "kb" => 1e3,
        "mb" => 1e6,
        "gb" => 1e9,
        "tb" => 1e12,
        "k" | "kib" => 1024.0,
        "m" | "mib" => 1024_f64.powi(2),
        "g" | "gib" => 1024_f64.powi(3),
        "t" | "tib" => 1024_f64.powi(4),
        _ => f64::NAN,
    };
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number * unit);
    bytes
        .filter(|&bytes| bytes >= 0.0)
        .map(|bytes| bytes as u64)
        .ok_or("expected a size such as 4096, 500kB or 1GiB")
}

pub fn run(arguments: &Arguments) -> Outcome {
    let mut generator =
        Generator::new(arguments.format.required()?, seed_or_random(arguments.seed))
            .edge_cases(arguments.edge_cases);
    generator = arguments
        .fields
        .into_iter()
        .fold(generator, Generator::fields);
    generator = arguments.size.into_iter().fold(generator, Generator::size);
    generator = arguments
        .sides
        .apply(generator, Generator::rows, Generator::columns);
    generator = arguments
        .density
        .into_iter()
        .fold(generator, Generator::density);
    let mut output = Output::create(&arguments.output, &Protected::default())?;
    output.in_chunks(false, |output| generator.write(output))??;
    output.commit()?;
    Ok(Status::FINE)
}
