//! Parsers for the kinds of value that several options take. clap shows their errors.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use crate::io::folders::is_named_as_test;

/// `A..B` includes both ends, and `N` alone is `N..N`.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("expected a number, or a range such as 1..100"),
    }
}

/// It may be given with its dot, and is returned without.
pub fn extension(text: &str) -> Result<String, &'static str> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    if extension.is_empty() || extension.contains(std::path::is_separator) {
        return Err("expected an extension such as 'ans'");
    }
    // In `--extension *.in`, with the value forgotten, the first test's name takes its place.
    if is_named_as_test(&Path::new("x").with_extension(extension)) {
        return Err("a name that ends in .in is a test's; give an extension such as 'ans'");
    }
    Ok(extension.to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a number of seconds";

    let seconds = text.parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)
}

/// A time limit of 0 would fail every program.
pub fn timeout(text: &str) -> Result<Duration, &'static str> {
    let timeout = seconds(text)?;
    if timeout.is_zero() {
        return Err("expected more than 0 seconds");
    }
    Ok(timeout)
}

/// Reads a number of bytes, with or without a unit.
pub fn size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 4096, 500kB or 1GiB";

    let number = text.trim_end_matches(char::is_alphabetic);
    let unit: f64 = match text[number.len()..].to_ascii_lowercase().as_str() {
        "" | "b" => 1.0,
        "kb" => 1e3,
        "mb" => 1e6,
        "gb" => 1e9,
        "tb" => 1e12,
        "k" | "kib" => 1024.0,
        "m" | "mib" => 1024_f64.powi(2),
        "g" | "gib" => 1024_f64.powi(3),
        "t" | "tib" => 1024_f64.powi(4),
        _ => return Err(EXPECTED),
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number >= 0.0 => Ok((number * unit) as u64),
        _ => Err(EXPECTED),
    }
}
