//! Generated test files.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use nearcount::ErrorKind;
use nearcount::judge::{Generator, validate};

use super::*;

fn text(generator: Generator) -> String {
    let mut text = Vec::new();
    generator.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The rows of a square field in which every cell is this one.
fn square_of(cell: &str, side: usize) -> String {
    let row = cell.repeat(side) + "\n";
    row.repeat(side)
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let generator = Generator::new(Format::MINESWEEPER, 2552).fields(2);
    let small = generator.rows(1..=3).columns(2..=9);
    let expected = "2 9\n.***.*.*.\n...**..**\n2 6\n.*****\n******\n0 0\n";
    assert_eq!(text(small), expected);
}

/// Between them, these draw random numbers in every way that a generator does.
fn varied_generators(format: Format, seed: u64) -> Vec<Generator> {
    let plain = || Generator::new(format, seed);
    let mut generators = Vec::new();
    for chance in [0.0, 1e-9, 0.2, 0.5, 0.75, 0.998_046_875, 1.0] {
        generators.push(plain().fields(9).density(chance));
    }
    generators.push(plain());
    generators.push(plain().edge_cases(true));
    generators.push(plain().rows(1..=8).columns(1..=8).size(100_000));
    let wide = plain().rows(2..=3).columns(60..=700);
    generators.push(wide.fields(120).edge_cases(true));
    generators
}

/// The fingerprints are those of the first release, and may never change.
#[test]
fn each_seed_keeps_its_bytes() {
    for (format, released) in [
        (Format::MINESWEEPER, 16_585_343_352_650_210_144),
        (Format::CHEESE_BREAD, 11_951_570_957_196_354_402),
        (Format::ADJACENT_COUNT, 9_972_334_231_655_862_175),
    ] {
        let mut all = String::new();
        for seed in [0, 1, 2552, u64::MAX] {
            all.extend(varied_generators(format, seed).into_iter().map(text));
        }
        let mut fingerprint = 0_u64;
        for byte in all.bytes() {
            fingerprint = fingerprint.wrapping_mul(31).wrapping_add(byte.into());
        }
        assert_eq!(fingerprint, released, "{}", format.name());
    }
}

#[test]
fn files_are_legal_by_default_with_or_without_edge_cases() {
    let formats = support::formats().into_iter().cycle();
    for (seed, (format, _)) in (0..120).zip(formats) {
        let file = text(Generator::new(format, seed).edge_cases(seed >= 60));
        validate(file.as_bytes(), format).unwrap();
    }
}

#[test]
fn edge_cases_hold_what_breaks_solutions() {
    let input = text(Generator::new(Format::MINESWEEPER, 1).edge_cases(true));
    let full_then_empty = format!("\n100 100\n{}1 1\n.\n", square_of("*", 100));
    for part in [
        "\n1 1\n*\n",
        "\n1 100\n",
        "\n100 1\n",
        "\n99 99\n",
        "\n2 3\n*.*\n.*.\n",
        "\n3 3\n***\n*.*\n***\n",
        &full_then_empty,
    ] {
        assert!(input.contains(part), "{part}");
    }
    assert!(solve(input).unwrap().contains("Field #100:"));
}

#[test]
fn size_and_density_are_as_asked() {
    const SIZE: usize = 1 << 20;
    let generator = Generator::new(Format::ADJACENT_COUNT, 1);
    let input = text(generator.size(SIZE as u64).density(0.01));
    assert!((SIZE..SIZE + 1000).contains(&input.len()));

    let marked = input.matches('#').count() as f64;
    let empty = input.matches('.').count() as f64;
    let density = marked / (marked + empty);
    assert!((density - 0.01).abs() < 0.001);
}

#[test]
fn options_out_of_range_are_refused() {
    let new = || Generator::new(Format::MINESWEEPER, 1);
    let backwards = RangeInclusive::new(5, 4);
    for generator in [
        new().rows(0..=1),
        new().rows(backwards),
        new().columns(1..=1 << 25),
        new().density(1.5),
        new().density(f64::NAN),
        new().fields(0),
    ] {
        let error = generator.write(Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Options);
    }
}

fn test_set(generator: Generator, count: usize) -> Vec<String> {
    generator.files(count).unwrap().map(text).collect()
}

fn distinct(files: &[String]) -> usize {
    files.iter().collect::<HashSet<_>>().len()
}

#[test]
fn the_files_of_a_set_are_valid_and_unlike_and_follow_the_seed() {
    for (format, _) in support::formats() {
        for edge_cases in [false, true] {
            let generator = |seed| Generator::new(format, seed).edge_cases(edge_cases);
            let files = test_set(generator(1), 40);
            assert_eq!(distinct(&files), 40);
            for file in &files {
                validate(file.as_bytes(), format).unwrap();
            }
            assert!(files == test_set(generator(1), 40));
            assert!(files != test_set(generator(2), 40));
        }
    }
}

#[test]
fn files_repeat_only_when_the_sides_allow_no_more() {
    for edge_cases in [false, true] {
        let generator = Generator::new(Format::ADJACENT_COUNT, 1).edge_cases(edge_cases);
        // There are 2 + 4 + 4 + 16 such fields.
        let files = test_set(generator.rows(1..=2).columns(1..=2), 30);
        assert_eq!(files.len(), 30);
        assert_eq!(distinct(&files[..26]), 26);
    }
}

#[test]
fn the_most_telling_edge_cases_are_dealt_first() {
    let generator = Generator::new(Format::ADJACENT_COUNT, 1).edge_cases(true);
    let files = test_set(generator, 5);
    assert_eq!(files[0], format!("30 30\n{}", square_of("#", 30)));
    assert_eq!(files[1], "1 1\n#\n");
    assert!(files[2].starts_with("1 30\n"));
    assert!(files[3].starts_with("30 1\n"));
    assert_eq!(files[4], "3 3\n###\n#.#\n###\n");
}

#[test]
fn edge_cases_are_all_dealt_out() {
    let generator = Generator::new(Format::MINESWEEPER, 1).edge_cases(true);
    let files = test_set(generator, 7);
    assert!(files[0].contains("*\n1 1\n.\n"));
    assert!(solve(&files[0]).unwrap().contains("Field #101:"));

    let all = files.concat();
    let rows = ["...", "..*", ".*.", ".**", "*..", "*.*", "**.", "***"];
    for top in rows {
        for bottom in rows {
            let field = format!("\n2 3\n{top}\n{bottom}\n");
            assert!(all.contains(&field), "{field}");
        }
    }
}
