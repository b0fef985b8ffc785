//! `nearcount bench`

use std::hint::black_box;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use nearcount::judge::Generator;
use nearcount::{Format, Kernel, Solver};
use serde_json::json;

use crate::input::Input;
use crate::options::FormatOptions;
use crate::report::{Outcome, Status, Trouble, escape, print, tell};

/// Larger than most caches, and quick even for the scalar kernel.
const SAMPLE_BYTES: u64 = 32 << 20;
const TOTAL_TIME: Duration = Duration::from_secs(3);
/// A run on a small input is repeated until the clock can be trusted.
const SHORTEST_TIMING: Duration = Duration::from_millis(10);
const BAR_WIDTH: f64 = 40.0;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount bench cases.in --json")]
pub struct Arguments {
    /// Time the first 32 MiB of this input [default: random fields within the judge's limits]
    file: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: FormatOptions,
}

struct Sample {
    name: String,
    format: Option<Format>,
    text: Vec<u8>,
}

/// One line of the table. With no kernel, it is `memcpy`.
struct Entry {
    kernel: Option<Kernel>,
    threads: usize,
    /// Bytes a second, in each round.
    rates: Vec<f64>,
}

impl Entry {
    fn name(&self) -> &'static str {
        self.kernel.map_or("memcpy", Kernel::name)
    }

    fn solver(&self, sample: &Sample) -> Option<Solver> {
        Some(Solver::new().format(sample.format).concatenated(true).kernel(self.kernel?).threads(self.threads))
    }

    fn median(&self) -> f64 {
        let mut rates = self.rates.clone();
        rates.sort_by(f64::total_cmp);
        rates[rates.len() / 2]
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.optional()?;
    let sample = arguments.file.as_deref().map_or_else(|| generated(format), |path| read(path, format))?;
    let mut thread_counts = vec![1, std::thread::available_parallelism().map_or(1, NonZero::get)];
    thread_counts.dedup();
    let solvers = Kernel::available()
        .into_iter()
        .flat_map(|kernel| thread_counts.iter().map(move |&threads| (Some(kernel), threads)));
    let mut entries: Vec<_> =
        solvers.chain([(None, 1)]).map(|(kernel, threads)| Entry { kernel, threads, rates: Vec::new() }).collect();
    if let Some(entry) = first_wrong(&entries, &sample) {
        tell(format_args!("nearcount: {} disagrees with the reference; run 'nearcount selftest'", entry.name()));
        return Ok(Status::WRONG);
    }
    measure(&mut entries, &sample);
    print(if arguments.json { json(&entries, &sample) } else { table(&entries, &sample) })?;
    Ok(Status::FINE)
}

fn generated(format: Option<Format>) -> Result<Sample, Trouble> {
    let (format, mut text) = (format.unwrap_or(Format::MINESWEEPER), Vec::new());
    Generator::new(format, 1).size(SAMPLE_BYTES).density(0.2).write(&mut text)?;
    Ok(Sample { name: format!("random {} fields", format.name()), format: Some(format), text })
}

fn read(path: &Path, format: Option<Format>) -> Result<Sample, Trouble> {
    let (input, mut text) = (Input::open(path)?, Vec::new());
    (&input).take(SAMPLE_BYTES).read_to_end(&mut text)?;
    // The whole input must be good. After that, a sample that ends inside a field is no concern.
    let whole = Solver::new().format(format).concatenated(true).solve(text.chain(&input), io::sink());
    match whole.map_err(|error| Trouble::in_input(&input.name, &error))? {
        summary if summary.fields == 0 => Err(Trouble::Other(format!("{}: there are no fields to time", input.name))),
        summary => Ok(Sample { name: input.name, format: summary.format, text }),
    }
}

/// The first entry is the scalar reference.
fn first_wrong<'a>(entries: &'a [Entry], sample: &Sample) -> Option<&'a Entry> {
    let mut answers = entries.iter().filter_map(|entry| {
        let mut answer = Vec::new();
        let ending = entry.solver(sample)?.solve_from(&sample.text[..], &mut answer).map_err(|error| error.to_string());
        Some((entry, (answer, ending)))
    });
    let (_, reference) = answers.next()?;
    answers.find(|(_, answer)| *answer != reference).map(|(entry, _)| entry)
}

/// The entries take turns, so that a noisy machine slows them all alike.
fn measure(entries: &mut [Entry], sample: &Sample) {
    let (started, mut copy) = (Instant::now(), sample.text.clone());
    while started.elapsed() < TOTAL_TIME {
        for entry in &mut *entries {
            let (solver, start, mut runs) = (entry.solver(sample), Instant::now(), 0);
            while start.elapsed() < SHORTEST_TIMING || runs == 0 {
                match &solver {
                    Some(solver) => _ = black_box(solver.solve_from(&sample.text[..], io::sink())),
                    None => black_box(&mut copy).copy_from_slice(black_box(&sample.text)),
                }
                runs += 1;
            }
            entry.rates.push(f64::from(runs) * sample.text.len() as f64 / start.elapsed().as_secs_f64());
        }
    }
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or_else(|| format!("{} CPU", std::env::consts::ARCH), |(_, name)| escape(name.trim()))
}

fn table(entries: &[Entry], sample: &Sample) -> String {
    let fastest = entries.iter().map(Entry::median).fold(0.0, f64::max);
    let heading = format!(
        "{}\n{}, {} bytes, in memory\n\nkernel    threads     GB/s",
        cpu_name(),
        sample.name,
        sample.text.len()
    );
    entries.iter().fold(heading, |table, entry| {
        let bar = "█".repeat((entry.median() / fastest * BAR_WIDTH).ceil() as usize);
        format!("{table}\n{:9} {:7} {:8.3}  {bar}", entry.name(), entry.threads, entry.median() / 1e9)
    })
}

fn json(entries: &[Entry], sample: &Sample) -> String {
    let result = |entry: &Entry| json!({"kernel": entry.name(), "threads": entry.threads, "bytes_per_second": entry.median().round() as u64});
    let results: Vec<_> = entries.iter().map(result).collect();
    format!("{:#}", json!({"cpu": cpu_name(), "input": sample.name, "bytes": sample.text.len(), "results": results}))
}
