//! The figures as one JSON object, for scripts.

use nearcount::Format;
use nearcount::judge::{Spread, Stats};
use serde_json::{Map, Value, json};

pub fn figures(stats: &Stats) -> Value {
    let mut edge_cases = Map::new();
    for &(name, is_there) in &stats.edge_cases {
        edge_cases.insert(name.to_owned(), json!(is_there));
    }
    json!({
        "format": stats.input.format.map(Format::name),
        "fields": stats.input.fields,
        "cells": stats.cells,
        "marked": stats.marked,
        "rows": limits(&stats.rows),
        "columns": limits(&stats.columns),
        "percent_marked": limits(&stats.density),
        "bars": {
            "rows": bars(&stats.rows),
            "columns": bars(&stats.columns),
            "percent_marked": bars(&stats.density),
        },
        "edge_cases": edge_cases,
    })
}

fn limits(spread: &Spread) -> Value {
    json!({"least": spread.least, "most": spread.most})
}

fn bars(spread: &Spread) -> Vec<Value> {
    let mut bars = Vec::new();
    for (range, fields) in &spread.bars {
        bars.push(json!({"least": range.start(), "most": range.end(), "fields": fields}));
    }
    bars
}
