//! Parsers for the kinds of value that several options take. clap shows their errors.

use std::ops::RangeInclusive;
use std::time::Duration;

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
    Ok(extension.to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a number of seconds";

    let seconds = text.parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)
}
