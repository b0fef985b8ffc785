//! `nearcount stats`

use std::path::PathBuf;

use nearcount::Format;
use nearcount::judge::{Spread, Stats};
use serde_json::{Map, Value, json};

use crate::io::input::InputFile;
use crate::io::progress::with_progress;
use crate::options::ReadOptions;
use crate::report::{Outcome, Status, Trouble, grouped, print, warn_of_ignored_text};

const BAR_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nearcount stats --concatenated archive.in")]
pub struct Arguments {
    /// The input; '-' is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let (solver, input) = (
        arguments.reading.solver()?,
        InputFile::open(&arguments.file)?,
    );
    let solver = solver.interactive(input.is_terminal());
    let stats = with_progress(&input, false, |source| Stats::of(&solver, source));
    let stats = stats.map_err(|error| Trouble::in_input(&input.name, &error))?;
    warn_of_ignored_text(&input.name, stats.input);
    print(if arguments.json {
        format!("{:#}", json(&stats))
    } else {
        report(&stats)
    })?;
    Ok(Status::FINE)
}

fn report(stats: &Stats) -> String {
    let format = stats.input.format.map_or("none", Format::name);
    let totals = format!("format  {format}\nfields  {}", grouped(stats.input.fields));
    if stats.input.fields == 0 {
        return totals;
    }
    let (cells, marked, share) = (
        grouped(stats.cells),
        grouped(stats.marked),
        stats.marked as f64 / stats.cells as f64,
    );
    let charts = [
        chart("rows", &stats.rows),
        chart("columns", &stats.columns),
        chart("percent marked", &stats.density),
    ];
    let [has, lacks] = [true, false].map(|wanted| {
        let cases = stats.edge_cases.iter().filter(|case| case.1 == wanted);
        let names = cases
            .map(|case| case.0.replace('_', " "))
            .collect::<Vec<_>>()
            .join(", ");
        if names.is_empty() {
            "none of the edge cases".to_owned()
        } else {
            names
        }
    });
    format!(
        "{totals}\ncells   {cells}\nmarked  {marked} ({:.1}%)\n\n{}\n\nhas     {has}\nlacks   {lacks}",
        100.0 * share,
        charts.join("\n\n")
    )
}

fn chart(title: &str, spread: &Spread) -> String {
    let span = |least: u64, most: u64| {
        if least == most {
            grouped(least)
        } else {
            format!("{}..{}", grouped(least), grouped(most))
        }
    };
    let tallest = spread.bars.iter().map(|bar| bar.1).max().unwrap_or(1);
    let labels: Vec<String> = spread
        .bars
        .iter()
        .map(|(range, _)| span(*range.start(), *range.end()))
        .collect();
    let (label_width, count_width) = (
        labels.iter().map(String::len).max().unwrap_or(0),
        grouped(tallest).len(),
    );
    let lines = labels
        .iter()
        .zip(&spread.bars)
        .map(|(label, &(_, fields))| {
            let bar = "█".repeat((fields as f64 / tallest as f64 * BAR_WIDTH).ceil() as usize);
            format!(
                "\n  {label:>label_width$}  {:>count_width$}  {bar}",
                grouped(fields)
            )
            .trim_end()
            .to_owned()
        });
    format!(
        "{title}: {}{}",
        span(spread.least, spread.most),
        lines.collect::<String>()
    )
}

fn json(stats: &Stats) -> Value {
    let limits = |spread: &Spread| json!({"least": spread.least, "most": spread.most});
    let bars = |spread: &Spread| -> Vec<Value> {
        spread
            .bars
            .iter()
            .map(|(range, fields)| json!({"least": range.start(), "most": range.end(), "fields": fields}))
            .collect()
    };
    let edge_cases: Map<_, _> = stats
        .edge_cases
        .iter()
        .map(|&(name, is_there)| (name.to_owned(), json!(is_there)))
        .collect();
    json!({
        "format": stats.input.format.map(Format::name),
        "fields": stats.input.fields,
        "cells": stats.cells,
        "marked": stats.marked,
        "rows": limits(&stats.rows),
        "columns": limits(&stats.columns),
        "percent_marked": limits(&stats.density),
        "bars": {"rows": bars(&stats.rows), "columns": bars(&stats.columns), "percent_marked": bars(&stats.density)},
        "edge_cases": edge_cases,
    })
}
