//! The report of a race: a table for each workload, then who went wrong, and then the verdicts.

use unicode_width::UnicodeWidthStr;

use crate::commands::race::entrant::{Entrant, Role};
use crate::commands::race::show::words;
use crate::commands::race::standings::{Standings, Timing};
use crate::report::columns::{bar, padded, shortened};
use crate::statistics::{Comparison, Verdict};

/// The name and the bar share what the figures leave of 80 columns.
const NAME_AND_BAR: usize = 32;
const LONGEST_NAME: usize = 24;

pub fn report(all_standings: &[Standings<'_>], entrants: &[Entrant]) -> String {
    let mut paragraphs = vec![words::machine()];
    paragraphs.extend(all_standings.iter().map(table));
    paragraphs.extend(faults(entrants));

    let rivals: Vec<&Entrant> = entrants
        .iter()
        .filter(|one| one.role == Role::Rival)
        .collect();
    let sentences = verdicts(all_standings, &rivals);
    if !sentences.is_empty() {
        paragraphs.push(sentences.join("\n"));
    }
    paragraphs.join("\n\n")
}

/// A paragraph on each entrant that went wrong.
pub fn faults(entrants: &[Entrant]) -> Vec<String> {
    let faults = entrants.iter().map(|entrant| entrant.fault.clone());
    faults.flatten().collect()
}

fn table(standings: &Standings<'_>) -> String {
    let name_widths = standings
        .results
        .iter()
        .map(|result| result.entrant.name.width());
    let width = name_widths.max().unwrap_or(0).min(LONGEST_NAME);
    let workload = shortened(&standings.workload.name, words::LONGEST_WORKLOAD_NAME);
    let headings = columns("time", "spread", "to nearcount", "throughput");
    let mut lines = vec![
        format!("{workload}: {}", words::description(standings)),
        format!("  {:width$}  {headings}", ""),
    ];
    for result in &standings.results {
        let name = padded(&shortened(&result.entrant.name, width), width);
        let figures = match &result.timing {
            Some(timing) => figures(timing, standings, NAME_AND_BAR - width),
            None => words::WRONG.to_owned(),
        };
        lines.push(format!("  {name}  {figures}"));
    }
    if let Some(note) = words::start_up_note(standings) {
        lines.push(format!("  {note}"));
    }
    lines.join("\n")
}

fn figures(timing: &Timing, standings: &Standings<'_>, longest_bar: usize) -> String {
    let time = words::time(timing.seconds);
    let spread = format!("±{:.1}%", timing.spread * 100.0);
    let ratio = standings.against_nearcount(timing).map(words::ratio);
    let throughput = words::throughput(timing.bytes_per_second);
    let columns = columns(&time, &spread, &ratio.unwrap_or_default(), &throughput);

    let rates = standings.timings().map(|timing| timing.bytes_per_second);
    let fastest = rates.fold(0.0, f64::max);
    let bar = bar(timing.bytes_per_second / fastest, longest_bar);
    format!("{columns}  {bar}")
}

fn columns(time: &str, spread: &str, ratio: &str, throughput: &str) -> String {
    format!("{time:>7}  {spread:>7}  {ratio:>12}  {throughput:>10}")
}

fn verdicts(all_standings: &[Standings<'_>], rivals: &[&Entrant]) -> Vec<String> {
    let mut sentences = Vec::new();
    let Some((first, others)) = rivals.split_first() else {
        return sentences;
    };
    let first_name = &first.name;
    if first.fault.is_some() && others.iter().any(|other| other.fault.is_none()) {
        let reason = format!("they compare with the first program, {first_name}");
        sentences.push(format!("There are no verdicts, since {reason}."));
    }
    for standings in all_standings {
        let workload = &standings.workload.name;
        for result in &standings.results {
            if let Some(comparison) = result.comparison {
                let claim = claim(comparison, first_name);
                sentences.push(format!("{workload}: {} is {claim}.", result.entrant.name));
            }
        }
    }
    sentences
}

fn claim(comparison: Comparison, first: &str) -> String {
    let relation = match comparison.verdict {
        Verdict::Faster => "faster than",
        Verdict::Slower => "slower than",
        Verdict::WithinNoise => "within noise of",
    };
    let speed = words::ratio(comparison.speed());
    format!("{relation} {first}, at {speed} its speed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_verdict_gives_the_speed_over_the_first_programs() {
        for (verdict, ratio, words) in [
            (Verdict::Faster, 0.5, "faster than a, at 2.00× its speed"),
            (Verdict::Slower, 2.0, "slower than a, at 0.50× its speed"),
            (
                Verdict::Slower,
                400.0,
                "slower than a, at 0.0025× its speed",
            ),
            (
                Verdict::WithinNoise,
                1.01,
                "within noise of a, at 0.99× its speed",
            ),
        ] {
            assert_eq!(claim(Comparison { verdict, ratio }, "a"), words);
        }
    }
}
