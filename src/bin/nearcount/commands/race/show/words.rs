//! The numbers and phrases that the report and the chart share.

use crate::commands::race::standings::Standings;
use crate::io::cpu::cpu_name;
use crate::report::grouped;

/// Below this size, even a plain Python solution spends longer starting than solving.
const ALL_START_UP_BYTES: u64 = 16 << 10;

/// nearcount solves this much in less time than a process takes to start.
const OWN_START_UP_BYTES: u64 = 2 << 20;

pub const LONGEST_WORKLOAD_NAME: usize = 40;

pub const WRONG: &str = "wrong, and not timed";

pub fn machine() -> String {
    format!("nearcount {} on {}", env!("CARGO_PKG_VERSION"), cpu_name())
}

/// Such as `rows 1..8, columns 1..8, 262,150 bytes, 12 rounds`.
pub fn description(standings: &Standings<'_>) -> String {
    let bytes = grouped(standings.workload.bytes);
    let rounds = grouped(standings.rounds as u64);
    match &standings.workload.sides {
        Some(sides) => format!("{sides}, {bytes} bytes, {rounds} rounds"),
        None => format!("{bytes} bytes, {rounds} rounds"),
    }
}

/// A warning, if a workload is too small for its throughput to mean much.
pub fn start_up_note(standings: &Standings<'_>) -> Option<&'static str> {
    if standings.workload.bytes < ALL_START_UP_BYTES {
        Some("An input this small mostly times start-up.")
    } else if standings.workload.bytes < OWN_START_UP_BYTES {
        Some("At this size, nearcount and anything as fast mostly time start-up.")
    } else {
        None
    }
}

pub fn time(seconds: f64) -> String {
    let (number, unit) = scaled(seconds * 1e6, &["µs", "ms", "s"]);
    format!("{} {unit}", three_digits(number))
}

pub fn throughput(bytes_per_second: f64) -> String {
    let (number, unit) = in_throughput_unit(bytes_per_second);
    format!("{} {unit}", three_digits(number))
}

/// The same with no decimals, for a power of ten.
pub fn round_throughput(bytes_per_second: f64) -> String {
    let (number, unit) = in_throughput_unit(bytes_per_second);
    format!("{number:.0} {unit}")
}

pub fn ratio(ratio: f64) -> String {
    // A far slower program still gets two digits that are not 0.
    if ratio > 0.0 && ratio < 0.1 {
        let decimals = 1 + (-ratio.log10()).ceil() as usize;
        return format!("{ratio:.decimals$}×");
    }
    format!("{}×", three_digits(ratio))
}

fn in_throughput_unit(bytes_per_second: f64) -> (f64, &'static str) {
    scaled(bytes_per_second, &["B/s", "kB/s", "MB/s", "GB/s"])
}

/// Takes a number in the first of `units`, each a thousand of the one before, and picks its unit.
fn scaled(mut number: f64, units: &[&'static str]) -> (f64, &'static str) {
    let mut index = 0;
    // From 999.5 up, it would be rounded to four digits.
    while number >= 999.5 && index + 1 < units.len() {
        number /= 1000.0;
        index += 1;
    }
    (number, units[index])
}

fn three_digits(number: f64) -> String {
    if number < 9.995 {
        format!("{number:.2}")
    } else if number < 99.95 {
        format!("{number:.1}")
    } else {
        grouped(number.round() as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_three_digits_and_the_unit_that_suits_them() {
        assert_eq!(time(0.000_85), "850 µs");
        assert_eq!(time(0.000_999_7), "1.00 ms");
        assert_eq!(time(0.052_34), "52.3 ms");
        assert_eq!(time(1500.0), "1,500 s");
        assert_eq!(throughput(5.126e9), "5.13 GB/s");
        assert_eq!(round_throughput(1e7), "10 MB/s");
        assert_eq!(ratio(9.999), "10.0×");
    }
}
