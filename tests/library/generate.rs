//! Generated test files.

use nearcount::judge::{Generator, validate};

use super::*;

fn text(generator: Generator) -> String {
    let mut text = Vec::new();
    generator.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let small = Generator::new(Format::MINESWEEPER, 2552)
        .fields(2)
        .rows(1..=3)
        .columns(2..=9);
    assert_eq!(
        text(small),
        "2 9\n.***.*.*.\n...**..**\n2 6\n.*****\n******\n0 0\n"
    );
}

#[test]
fn files_are_legal_by_default_with_or_without_edge_cases() {
    for ((format, _), seed) in support::formats().into_iter().cycle().zip(0..120) {
        validate(
            text(Generator::new(format, seed).edge_cases(seed >= 60)).as_bytes(),
            format,
        )
        .unwrap();
    }
}

#[test]
fn edge_cases_hold_what_breaks_solutions() {
    let input = text(Generator::new(Format::MINESWEEPER, 1).edge_cases(true));
    let full = format!(
        "\n100 100\n{}",
        format!("{}\n", "*".repeat(100)).repeat(100)
    );
    for part in [
        "\n1 1\n*\n",
        "\n1 100\n",
        "\n100 1\n",
        "\n99 99\n",
        "\n2 3\n*.*\n.*.\n",
        "\n3 3\n***\n*.*\n***\n",
        &(full + "1 1\n.\n"),
    ] {
        assert!(input.contains(part), "{part}");
    }
    assert!(solve(input).unwrap().contains("Field #100:"));
}

#[test]
fn size_and_density_are_as_asked() {
    let input = text(
        Generator::new(Format::ADJACENT_COUNT, 1)
            .size(1 << 20)
            .density(0.01),
    );
    assert!((1 << 20..(1 << 20) + 1000).contains(&input.len()));
    let [marked, empty] = ['#', '.'].map(|cell| input.matches(cell).count() as f64);
    assert!((marked / (marked + empty) - 0.01).abs() < 0.001);
}

#[test]
fn options_out_of_range_are_refused() {
    let new = || Generator::new(Format::MINESWEEPER, 1);
    let backwards = std::ops::RangeInclusive::new(5, 4);
    for generator in [
        new().rows(0..=1),
        new().rows(backwards),
        new().columns(1..=1 << 25),
        new().density(1.5),
        new().density(f64::NAN),
        new().fields(0),
    ] {
        assert_eq!(
            generator.write(Vec::new()).unwrap_err().kind(),
            nearcount::ErrorKind::Options
        );
    }
}

fn test_set(generator: Generator, count: usize) -> Vec<String> {
    generator.files(count).unwrap().map(text).collect()
}

fn distinct(files: &[String]) -> usize {
    files.iter().collect::<std::collections::HashSet<_>>().len()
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
        // There are 2 + 4 + 4 + 16 such fields.
        let tiny = Generator::new(Format::ADJACENT_COUNT, 1)
            .rows(1..=2)
            .columns(1..=2);
        let files = test_set(tiny.edge_cases(edge_cases), 30);
        assert_eq!(files.len(), 30);
        assert_eq!(distinct(&files[..26]), 26);
    }
}

#[test]
fn edge_cases_are_all_dealt_out_and_the_most_telling_come_first() {
    let files = test_set(
        Generator::new(Format::ADJACENT_COUNT, 1).edge_cases(true),
        5,
    );
    assert_eq!(
        files[0],
        format!("30 30\n{}", format!("{}\n", "#".repeat(30)).repeat(30))
    );
    assert_eq!(files[1], "1 1\n#\n");
    assert!(files[2].starts_with("1 30\n") && files[3].starts_with("30 1\n"));
    assert_eq!(files[4], "3 3\n###\n#.#\n###\n");

    let files = test_set(Generator::new(Format::MINESWEEPER, 1).edge_cases(true), 7);
    assert!(files[0].contains("*\n1 1\n.\n"));
    assert!(solve(&files[0]).unwrap().contains("Field #101:"));
    let all = files.concat();
    let spell = |cells: usize| -> String { (0..3).map(|at| ['.', '*'][cells >> at & 1]).collect() };
    for cells in 0..64 {
        let field = format!("\n2 3\n{}\n{}\n", spell(cells), spell(cells >> 3));
        assert!(all.contains(&field), "{field}");
    }
}

#[test]
fn each_seed_keeps_its_bytes() {
    let fingerprints = [
        Format::MINESWEEPER,
        Format::CHEESE_BREAD,
        Format::ADJACENT_COUNT,
    ]
    .map(|format| {
        let mut text = Vec::new();
        for seed in [0, 1, 2552, u64::MAX] {
            let plain = || Generator::new(format, seed);
            let densities = [0.0, 1e-9, 0.2, 0.5, 0.75, 0.998_046_875, 1.0]
                .map(|chance| plain().fields(9).density(chance));
            let tiny = plain().rows(1..=8).columns(1..=8).size(100_000);
            let wide = plain()
                .rows(2..=3)
                .columns(60..=700)
                .fields(120)
                .edge_cases(true);
            for generator in
                densities
                    .into_iter()
                    .chain([plain(), plain().edge_cases(true), tiny, wide])
            {
                generator.write(&mut text).unwrap();
            }
        }
        text.into_iter().fold(0_u64, |sum, byte| {
            sum.wrapping_mul(31).wrapping_add(byte.into())
        })
    });
    assert_eq!(
        fingerprints,
        [
            16_585_343_352_650_210_144,
            11_951_570_957_196_354_402,
            9_972_334_231_655_862_175
        ]
    );
}
