//! `gen`, `selftest`, `bench`, and the command's own help.

use nearcount::Kernel;

use super::*;

#[test]
fn gen_picks_a_seed_that_repeats_its_file() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| folder.expect(0, "nearcount gen -f cheese-bread"));
    assert_ne!(first.out, second.out);
    let again = folder.expect(
        0,
        &format!(
            "nearcount gen -f cheese-bread --seed {}",
            first.err.strip_prefix("seed: ").unwrap()
        ),
    );
    assert_eq!((again.out, again.err.as_str()), (first.out, ""));
}

#[test]
fn gen_takes_ranges_and_sizes() {
    let folder = Folder::new();
    let ran = folder.expect(
        0,
        "nearcount gen -f adjacent-count --rows 1 --columns 3..3 --density 1 --size 1KiB",
    );
    assert_eq!(ran.out, "1 3\n###\n".repeat(128));
    for arguments in [
        "",
        "-f minesweeper --rows 3..",
        "-f minesweeper --size 3x",
        "-f minesweeper --size 1 --fields 1",
    ] {
        assert_eq!(
            folder.expect(2, &format!("nearcount gen {arguments}")).out,
            ""
        );
    }
}

#[test]
fn selftest_names_what_it_ran_and_what_it_could_not() {
    let folder = Folder::new();
    let names: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    let report = folder
        .expect(0, "nearcount selftest --seed 5 --seconds 1")
        .out;
    assert!(
        report.starts_with(&format!(
            "seed: 5\nran: {}\nthis CPU lacks: ",
            names.join(" ")
        )),
        "{report}"
    );
    assert!(
        folder
            .expect(0, "nearcount selftest a.in")
            .out
            .contains("cells compared: 31\n")
    );
    folder.expect(2, "nearcount selftest bad.in");
}

#[test]
fn bench_gives_a_figure_for_each_kernel_and_memcpy() {
    let folder = Folder::new();
    // Blanks keep the test short: on 32 MiB of cells, the scalar kernel alone would take many seconds.
    let input = format!("1 2\n*.\n{}\n0 0\n", " ".repeat(1000));
    let json: serde_json::Value = serde_json::from_str(
        &folder
            .write("a\"b", &input)
            .expect(0, "nearcount bench 'a\"b' --json")
            .out,
    )
    .unwrap();
    assert_eq!(
        (json["input"].as_str(), json["bytes"].as_u64()),
        (Some("a\"b"), Some(input.len() as u64))
    );
    for name in Kernel::available()
        .into_iter()
        .map(Kernel::name)
        .chain(["memcpy"])
    {
        let result = json["results"]
            .as_array()
            .unwrap()
            .iter()
            .find(|result| result["kernel"] == name)
            .unwrap();
        let figures = [
            &result["spread"]["least"],
            &result["bytes_per_second"],
            &result["spread"]["most"],
        ];
        assert!(
            figures.map(|figure| figure.as_u64().unwrap()).is_sorted() && result["threads"] == 1
        );
    }
    assert!(
        json["version"] == env!("CARGO_PKG_VERSION")
            && json["timed_bytes"].as_u64().unwrap() > 16 << 20
    );
    assert!(json["cpu"].is_string());
    folder.expect(2, "nearcount bench bad.in");
}

#[test]
fn the_first_releases_flags_are_all_kept() {
    for (name, flags) in [
        (
            "solve",
            "-o --output --extension --concatenated -j --threads --kernel",
        ),
        (
            "gen",
            "--seed --fields --size --rows --columns --density --edge-cases -o --output",
        ),
        ("validate", "--judge"),
        ("check", "--ignore-space --judge"),
        ("stress", "--seed --runs --timeout --ignore-space --save"),
        ("selftest", "--seed --seconds"),
        ("bench", "--json"),
    ] {
        let help = Folder::new()
            .expect(0, &format!("nearcount {name} --help"))
            .out;
        let options = help
            .split_once("Options:")
            .unwrap()
            .1
            .split_once("Example")
            .unwrap()
            .0;
        for flag in flags.split(' ').chain([
            "-f",
            "--format",
            "--cells",
            "--neighbours",
            "--marked",
            "--no-titles",
        ]) {
            assert!(
                options.split([' ', ',', '\n']).any(|word| word == flag),
                "{name} lacks {flag}"
            );
        }
    }
}

#[test]
fn each_subcommand_has_an_example_and_completions() {
    let folder = Folder::new();
    let completions = folder.expect(0, "nearcount completions bash").out;
    for name in [
        "solve",
        "gen",
        "validate",
        "check",
        "stress",
        "stats",
        "tidy",
        "selftest",
        "bench",
        "completions",
    ] {
        let help = folder.expect(0, &format!("nearcount {name} --help")).out;
        assert!(
            help.split_once("Example")
                .unwrap()
                .1
                .contains(&format!("nearcount {name}"))
                && completions.contains(name)
        );
    }
    assert!(
        folder
            .expect(0, "nearcount --version")
            .out
            .contains(Kernel::default().name())
    );
}

#[test]
fn gen_makes_a_folder_of_numbered_inputs() {
    let folder = Folder::new();
    let command = "nearcount gen -f minesweeper --seed 1 --fields 1 --rows 1 --columns 1..9";
    folder.expect(0, &format!("{command} --files 3 -o new/few"));
    assert_eq!(folder.expect(0, "ls new/few").out, "01.in\n02.in\n03.in\n");
    folder.expect(0, "nearcount validate -f minesweeper new/few/*");
    assert_eq!(folder.read("new/few/02.in").lines().count(), 3);

    folder.expect(0, &format!("{command} --files 100 -o many"));
    let names = folder.expect(0, "ls many").out;
    assert!(names.starts_with("001.in\n") && names.ends_with("099.in\n100.in\n"));
}

#[test]
fn gen_leaves_nothing_behind_when_it_refuses_to_make_a_folder() {
    let folder = Folder::new();
    let files_before = folder.file_count();
    for (arguments, cause) in [
        ("--files 2", "--output"),
        ("--files 0 -o cases", "at least one file"),
        ("--files 2 --density 7 -o cases", "density"),
        ("--files 2 -o a.in", "a.in: cannot make the folder"),
    ] {
        let ran = folder.expect(2, &format!("nearcount gen -f minesweeper {arguments}"));
        assert!(ran.err.contains(cause), "{ran:?}");
        assert_eq!(ran.out, "");
    }
    assert_eq!(folder.file_count(), files_before);
    assert_eq!(folder.read("a.in"), INPUT);
}

#[test]
fn short_help_fits_80_columns_and_leaves_the_familys_options_to_long_help() {
    let folder = Folder::new();
    let commands = "solve gen validate check stress stats tidy selftest bench race";
    for command in commands.split(' ').chain(["", "completions"]) {
        let short = folder.expect(0, &format!("nearcount {command} -h")).out;
        for line in short.lines() {
            assert!(line.chars().count() <= 80, "{command}: {line}");
        }
        assert!(!short.contains("--spaced"), "{short}");
    }
    let long = folder.expect(0, "nearcount solve --help").out;
    assert!(long.starts_with("Write the answer to every field\n"));
    assert!(long.contains("--spaced"), "{long}");
}
