//! The standings of a race as one JSON object. Its keys are promised to scripts.

use serde_json::{Value, json};

use crate::commands::race::standings::{Standing, Standings};
use crate::io::cpu::cpu_name;
use crate::statistics::Verdict;

pub fn json(all_standings: &[Standings]) -> String {
    let workloads: Vec<Value> = all_standings.iter().map(workload).collect();
    let race = json!({ "cpu": cpu_name(), "workloads": workloads });
    format!("{race:#}")
}

fn workload(standings: &Standings) -> Value {
    let results: Vec<Value> = standings.results.iter().map(result).collect();
    json!({ "name": standings.name, "bytes": standings.bytes, "results": results })
}

fn result(standing: &Standing) -> Value {
    let Some(timing) = &standing.timing else {
        return json!({ "name": standing.name, "verdict": "wrong" });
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
