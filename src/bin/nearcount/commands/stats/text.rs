//! The figures as a report with bar charts, for people.

use nearcount::Format;
use nearcount::judge::{Spread, Stats};

use crate::report::columns::bar;
use crate::report::grouped;

/// The longest bar of a chart has this many characters.
const LONGEST_BAR: usize = 30;

const CAUTION: &str = "\
A set that lacks none of these may still accept a wrong program.
To test the set, run wrong programs on it with 'nearcount stress --input'.";

pub fn report(stats: &Stats) -> String {
    let format = stats.input.format.map_or("none", Format::name);
    let fields = grouped(stats.input.fields);
    let opening = format!("format  {format}\nfields  {fields}");
    if stats.input.fields == 0 {
        return opening;
    }

    let cells = grouped(stats.cells);
    let marked = grouped(stats.marked);
    let percent = 100.0 * (stats.marked as f64 / stats.cells as f64);
    let paragraphs = [
        format!("{opening}\ncells   {cells}\nmarked  {marked} ({percent:.1}%)"),
        chart("rows", &stats.rows),
        chart("columns", &stats.columns),
        chart("percent marked", &stats.density),
        edge_cases(stats),
        CAUTION.to_owned(),
    ];
    paragraphs.join("\n\n")
}

fn chart(title: &str, spread: &Spread) -> String {
    let mut label_width = 0;
    let mut most_fields = 1;
    for (range, fields) in &spread.bars {
        label_width = label_width.max(span(*range.start(), *range.end()).len());
        most_fields = most_fields.max(*fields);
    }
    let count_width = grouped(most_fields).len();

    let mut chart = format!("{title}: {}", span(spread.least, spread.most));
    for (range, fields) in &spread.bars {
        let label = span(*range.start(), *range.end());
        let count = grouped(*fields);
        let share = *fields as f64 / most_fields as f64;
        let bar = bar(share, LONGEST_BAR);
        let line = format!("\n  {label:>label_width$}  {count:>count_width$}  {bar}");
        chart += line.trim_end();
    }
    chart
}

fn span(least: u64, most: u64) -> String {
    if least == most {
        grouped(least)
    } else {
        format!("{}..{}", grouped(least), grouped(most))
    }
}

fn edge_cases(stats: &Stats) -> String {
    let mut present = Vec::new();
    let mut absent = Vec::new();
    for &(name, is_there) in &stats.edge_cases {
        let words = name.replace('_', " ");
        if is_there {
            present.push(words);
        } else {
            absent.push(words);
        }
    }
    format!("has     {}\nlacks   {}", list(&present), list(&absent))
}

fn list(edge_cases: &[String]) -> String {
    if edge_cases.is_empty() {
        "none of the edge cases that stats knows".to_owned()
    } else {
        edge_cases.join(", ")
    }
}
