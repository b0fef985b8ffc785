//! The standings of a race as one JSON object. Its keys are promised to scripts.

use nearcount::Kernel;
use serde_json::{Value, json};

use crate::commands::race::standings::{Standing, Standings};
use crate::io::cpu::cpu_name;
use crate::statistics::Verdict;

pub fn json(all_standings: &[Standings], seed: Option<u64>) -> String {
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

fn workload(standings: &Standings) -> Value {
    let results: Vec<Value> = standings.results.iter().map(result).collect();
    json!({
        "name": standings.name,
        "bytes": standings.bytes,
        "rounds": standings.rounds,
        "results": results,
    })
}

fn result(standing: &Standing) -> Value {
    let Some(timing) = &standing.timing else {
        let verdict = standing.is_wrong.then_some("wrong");
        return json!({ "name": standing.name, "verdict": verdict });
    };
    let verdict = standing
        .comparison
        .map(|comparison| match comparison.verdict {
            Verdict::Faster => "faster",
            Verdict::Slower => "slower",
            Verdict::WithinNoise => "within noise",
        });
    json!({
        "name": standing.name,
        "verdict": verdict,
        "seconds": timing.seconds,
        "bytes_per_second": timing.bytes_per_second.round() as u64,
        "spread": timing.spread,
    })
}
