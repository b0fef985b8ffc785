//! Whole streams of six shapes: each kernel's speed in memory, and how much of a run goes by turns.

mod timing;

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Seek, Write};
use std::time::Instant;

use nearcount::internals::effort;
use nearcount::judge::Generator;
use nearcount::{Format, Kernel, Solver};

const SHAPES: [(&str, Format, u64, u64); 6] = [
    ("mines-100", Format::MINESWEEPER, 100, 100),
    ("mines-mixed", Format::MINESWEEPER, 1, 100),
    ("mines-tiny", Format::MINESWEEPER, 1, 8),
    ("mines-giant", Format::MINESWEEPER, 16_000, 16_000),
    ("cheese-mixed", Format::CHEESE_BREAD, 1, 100),
    ("adjacent-30", Format::ADJACENT_COUNT, 1, 30),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let kernels = &Kernel::available()[1..];
    let names: String = kernels
        .iter()
        .map(|kernel| format!(" {kernel} |"))
        .collect();
    println!(
        "One thread in memory, against memcpy; then the share of one thread's time on a file that is serial."
    );
    println!(
        "| Workload |{names} Serial |\n|---|{}",
        "--:|".repeat(kernels.len() + 1)
    );
    for (name, format, least, most) in SHAPES {
        let mut text = Vec::new();
        Generator::new(format, 1)
            .rows(least..=most)
            .columns(least..=most)
            .density(0.2)
            .size(240 << 20)
            .write(&mut text)?;
        let (text, mut copy, solver) = (
            &text[..],
            text.clone(),
            Solver::new().format(format).threads(1),
        );
        let mut runs: Vec<timing::Run<'_>> =
            vec![Box::new(|| black_box(&mut copy).copy_from_slice(text))];
        for solver in kernels.iter().map(|&kernel| solver.clone().kernel(kernel)) {
            runs.push(Box::new(move || {
                _ = black_box(effort(&solver, text, io::sink()))
            }));
        }
        let seconds = timing::medians(&mut runs, 5);
        let ratios: String = seconds[1..]
            .iter()
            .map(|taken| format!(" {:.2} |", seconds[0] / taken))
            .collect();
        println!(
            "| {name} |{ratios} {:.1}% |",
            100.0 * serial_share(&solver, text)?
        );
    }
    Ok(())
}

/// The time spent verifying blocks and writing them to the null device, over the whole run's.
fn serial_share(solver: &Solver, text: &[u8]) -> Result<f64, Box<dyn std::error::Error>> {
    let (mut file, mut shares) = (tempfile::tempfile()?, Vec::new());
    file.write_all(text)?;
    for _ in 0..19 {
        file.rewind()?;
        let (null, start) = (
            File::create(if cfg!(windows) { "NUL" } else { "/dev/null" })?,
            Instant::now(),
        );
        shares.push(
            effort(solver, &file, null)?
                .in_turns
                .div_duration_f64(start.elapsed()),
        );
    }
    Ok(timing::median(shares))
}
