//! The figures of `bench`, as a table or as JSON.

use serde_json::{Value, json};

use crate::commands::bench::measure::Entry;
use crate::commands::bench::sample::Sample;
use crate::io::cpu::cpu_name;
use crate::report::columns::bar;
use crate::report::grouped;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LONGEST_BAR: usize = 35;
const GIGABYTE: f64 = 1e9;

pub fn table(entries: &[Entry], sample: &Sample) -> String {
    let bytes = grouped(sample.input_len as u64);
    let repeated = if sample.text.len() > sample.input_len {
        " and repeated"
    } else {
        ""
    };
    let mut lines = vec![
        format!("nearcount {VERSION} on {}", cpu_name()),
        format!("{}, {bytes} bytes{repeated}, in memory", sample.name),
        String::new(),
        "kernel    threads     GB/s    least..most".to_owned(),
    ];

    let medians = entries.iter().map(|entry| entry.rate(0.5));
    let fastest = medians.fold(0.0, f64::max);
    for entry in entries {
        lines.push(row(entry, fastest));
    }

    lines.push(String::new());
    lines.push("To time the reading of a file too, run 'nearcount race --input FILE'.".to_owned());
    lines.join("\n")
}

fn row(entry: &Entry, fastest: f64) -> String {
    format!(
        "{:9} {:7} {:8.3} {:8.2}..{:<6.2}  {}",
        entry.name(),
        entry.threads,
        entry.rate(0.5) / GIGABYTE,
        entry.rate(0.0) / GIGABYTE,
        entry.rate(1.0) / GIGABYTE,
        bar(entry.rate(0.5) / fastest, LONGEST_BAR),
    )
}

pub fn json(entries: &[Entry], sample: &Sample) -> String {
    let results: Vec<Value> = entries.iter().map(result).collect();
    let figures = json!({
        "version": VERSION,
        "cpu": cpu_name(),
        "input": sample.name,
        "bytes": sample.input_len,
        "timed_bytes": sample.text.len(),
        "results": results,
    });
    format!("{figures:#}")
}

fn result(entry: &Entry) -> Value {
    json!({
        "kernel": entry.name(),
        "threads": entry.threads,
        "bytes_per_second": entry.rate(0.5).round() as u64,
        "spread": {
            "least": entry.rate(0.0).round() as u64,
            "most": entry.rate(1.0).round() as u64,
        },
    })
}
