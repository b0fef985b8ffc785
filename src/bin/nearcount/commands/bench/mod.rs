//! `nearcount bench`

use std::hint::black_box;
use std::io::{self, Cursor, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use nearcount::judge::{Generator, Tidy};
use nearcount::{Format, Kernel, Solver};
use serde_json::json;

use crate::io::input::Input;
use crate::options::FormatOptions;
use crate::report::{Outcome, Status, Trouble, escape, grouped, print, tell};

/// Larger than most caches, and quick even for the scalar kernel.
const SAMPLE_BYTES: u64 = 32 << 20;
const TOTAL_TIME: Duration = Duration::from_secs(3);
const LEAST_ROUNDS: usize = 5;
const VERSION: &str = env!("CARGO_PKG_VERSION");
const BAR_WIDTH: f64 = 40.0;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount bench cases.in --json")]
pub struct Arguments {
    /// Time the first 32 MiB of this input, repeated if it is shorter [default: random fields within the judge's limits]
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
    /// The bytes of the input that it was made of.
    input_len: usize,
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
        Some(
            Solver::new()
                .format(sample.format)
                .concatenated(true)
                .kernel(self.kernel?)
                .threads(self.threads),
        )
    }

    /// The slowest round, the median and the fastest.
    fn figures(&self) -> [f64; 3] {
        let mut rates = self.rates.clone();
        rates.sort_by(f64::total_cmp);
        [0, rates.len() / 2, rates.len() - 1].map(|at| rates[at])
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let format = arguments.format.optional()?;
    let sample = arguments
        .file
        .as_deref()
        .map_or_else(|| generated(format), |path| read(path, format))?;
    let mut thread_counts = vec![
        1,
        std::thread::available_parallelism().map_or(1, NonZero::get),
    ];
    thread_counts.dedup();
    let solvers = Kernel::available().into_iter().flat_map(|kernel| {
        thread_counts
            .iter()
            .map(move |&threads| (Some(kernel), threads))
    });
    let mut entries: Vec<_> = solvers
        .chain([(None, 1)])
        .map(|(kernel, threads)| Entry {
            kernel,
            threads,
            rates: Vec::new(),
        })
        .collect();
    if let Some(entry) = first_wrong(&entries, &sample) {
        tell(format_args!(
            "nearcount: {} disagrees with the reference; run 'nearcount selftest'",
            entry.name()
        ));
        return Ok(Status::WRONG);
    }
    measure(&mut entries, &sample);
    print(if arguments.json {
        json(&entries, &sample)
    } else {
        table(&entries, &sample)
    })?;
    Ok(Status::FINE)
}

fn generated(format: Option<Format>) -> Result<Sample, Trouble> {
    let (format, mut text) = (format.unwrap_or(Format::MINESWEEPER), Vec::new());
    let generator = Generator::new(format, 1).density(0.2);
    // A format of one field takes no size, and is made large by its sides.
    let many = generator.clone().size(SAMPLE_BYTES).write(&mut text);
    many.or_else(|_| {
        generator
            .rows(5000..=5000)
            .columns(5000..=5000)
            .write(&mut text)
    })?;
    Ok(Sample {
        name: format!("random {} fields", format.name()),
        format: Some(format),
        input_len: text.len(),
        text,
    })
}

fn read(path: &Path, format: Option<Format>) -> Result<Sample, Trouble> {
    let (input, mut text) = (Input::open(path)?, Vec::new());
    (&input).take(SAMPLE_BYTES).read_to_end(&mut text)?;
    // The whole input must be good. After that, a sample that ends inside a field is no concern.
    let whole = Solver::new()
        .format(format)
        .concatenated(true)
        .solve(text.chain(&input), io::sink());
    match whole.map_err(|error| Trouble::in_input(&input.name, &error))? {
        summary if summary.fields == 0 => Err(Trouble::Other(format!(
            "{}: there are no fields to time",
            input.name
        ))),
        summary => lengthened(Sample {
            name: input.name,
            format: summary.format,
            input_len: text.len(),
            text,
        }),
    }
}

/// Repeats a short input, since timing it would mostly time the start of threads.
fn lengthened(sample: Sample) -> Result<Sample, Trouble> {
    if sample.text.len() as u64 > SAMPLE_BYTES / 2 {
        return Ok(sample);
    }
    let solver = Solver::new().format(sample.format).concatenated(true);
    let repeat = |text: &[u8]| text.repeat((SAMPLE_BYTES as usize / text.len()).max(1));
    let can_join = |text: &[u8]| solver.solve_from(&text.repeat(2)[..], io::sink()).is_ok();
    let ended = [&sample.text[..], b"\n"].concat();
    let is_ended = sample.text.ends_with(b"\n") || sample.text.ends_with(b"\n\0");
    if let Some(text) =
        Some(if is_ended { &sample.text } else { &ended }).filter(|text| can_join(text))
    {
        return Ok(Sample {
            text: repeat(text),
            ..sample
        });
    }
    tell(format_args!(
        "nearcount: {} cannot be joined to itself as it is spelled, so it is timed in the clean layout",
        sample.name
    ));
    let mut clean = Vec::new();
    Tidy::from(solver).write(&sample.text[..], &mut clean, Cursor::new(Vec::new()))?;
    // A bare grid has been given a header.
    let format = sample.format.filter(|&format| {
        Solver::new()
            .format(format)
            .concatenated(true)
            .solve_from(&clean[..], io::sink())
            .is_ok()
    });
    Ok(Sample {
        text: repeat(&clean),
        format,
        ..sample
    })
}

/// The first entry is the scalar reference. A part of the sample is enough for this.
fn first_wrong<'a>(entries: &'a [Entry], sample: &Sample) -> Option<&'a Entry> {
    let mut answers = entries.iter().filter_map(|entry| {
        let mut answer = Vec::new();
        let ending = entry
            .solver(sample)?
            .solve_from(&sample.text[..sample.text.len() / 4], &mut answer)
            .map_err(|error| error.to_string());
        Some((entry, (answer, ending)))
    });
    let (_, reference) = answers.next()?;
    answers
        .find(|(_, answer)| *answer != reference)
        .map(|(entry, _)| entry)
}

/// The entries take turns, so that a noisy machine slows them all alike.
fn measure(entries: &mut [Entry], sample: &Sample) {
    let (started, mut copy) = (Instant::now(), sample.text.clone());
    while started.elapsed() < TOTAL_TIME || entries[0].rates.len() < LEAST_ROUNDS {
        for entry in &mut *entries {
            // The reference is slow enough to be timed on a part.
            let text = &sample.text[..sample.text.len()
                / if entry.kernel == Some(Kernel::SCALAR) {
                    8
                } else {
                    1
                }];
            let (solver, start) = (entry.solver(sample), Instant::now());
            match &solver {
                Some(solver) => _ = black_box(solver.solve_from(text, io::sink())),
                None => black_box(&mut copy).copy_from_slice(black_box(text)),
            }
            entry
                .rates
                .push(text.len() as f64 / start.elapsed().as_secs_f64());
        }
    }
}

fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or_else(
        || format!("{} CPU", std::env::consts::ARCH),
        |(_, name)| escape(name.trim()),
    )
}

fn table(entries: &[Entry], sample: &Sample) -> String {
    let fastest = entries
        .iter()
        .map(|entry| entry.figures()[1])
        .fold(0.0, f64::max);
    let (cpu, name, bytes) = (cpu_name(), &sample.name, grouped(sample.input_len as u64));
    let repeated = if sample.text.len() > sample.input_len {
        " and repeated"
    } else {
        ""
    };
    let heading = format!(
        "nearcount {VERSION} on {cpu}\n{name}, {bytes} bytes{repeated}, in memory\n\nkernel    threads     GB/s    least..most"
    );
    entries.iter().fold(heading, |table, entry| {
        let [least, median, most] = entry.figures().map(|rate| rate / 1e9);
        let bar = "█".repeat((median * 1e9 / fastest * BAR_WIDTH).ceil() as usize);
        format!(
            "{table}\n{:9} {:7} {median:8.3} {least:8.2}..{most:<6.2}  {bar}",
            entry.name(),
            entry.threads
        )
    })
}

fn json(entries: &[Entry], sample: &Sample) -> String {
    let result = |entry: &Entry| {
        let [least, median, most] = entry.figures().map(|rate| rate.round() as u64);
        let spread = json!({"least": least, "most": most});
        json!({"kernel": entry.name(), "threads": entry.threads, "bytes_per_second": median, "spread": spread})
    };
    let figures = json!({
        "version": VERSION,
        "cpu": cpu_name(),
        "input": sample.name,
        "bytes": sample.input_len,
        "timed_bytes": sample.text.len(),
        "results": entries.iter().map(result).collect::<Vec<_>>(),
    });
    format!("{figures:#}")
}
