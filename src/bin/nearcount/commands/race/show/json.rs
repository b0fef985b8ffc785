//! The standings of a race as one JSON object. Its keys are promised to scripts.

use nearcount::Kernel;
use serde_json::{Value, json};

use crate::commands::race::standings::{Standing, Standings};
use crate::io::cpu::cpu_name;
use crate::statistics::Verdict;

pub fn json(all_standings: &[Standings<'_>], seed: Option<u64>) -> String {
    let workloads: Vec<Value> = all_standings.iter().map(workload).collect();
    let race = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "kernel": Kernel::default().name(),
        "cpu": cpu_name(),
        "seed": seed,
        "workloads": workloads,
    });
    format!("{race:#}")
}

fn workload(standings: &Standings<'_>) -> Value {
    let results: Vec<Value> = standings.results.iter().map(result).collect();
    json!({
        "name": standings.workload.name,
        "bytes": standings.workload.bytes,
        "rounds": standings.rounds,
        "results": results,
    })
}

fn result(standing: &Standing<'_>) -> Value {
    let Some(timing) = &standing.timing else {
        let verdict = standing.entrant.fault.is_some().then_some("wrong");
        return json!({ "name": standing.entrant.name, "verdict": verdict });
    };
    let verdict = standing
        .comparison
        .map(|comparison| match comparison.verdict {
            Verdict::Faster => "faster",
            Verdict::Slower => "slower",
            Verdict::WithinNoise => "within noise",
        });
    let mut result = json!({
        "name": standing.entrant.name,
        "verdict": verdict,
        "seconds": timing.seconds,
        "bytes_per_second": timing.bytes_per_second.round() as u64,
        "spread": timing.spread,
    });
    if let Some(comparison) = standing.comparison {
        result["ratio"] = json!(comparison.speed());
    }
    result
}
