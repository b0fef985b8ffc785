//! `race` on real programs. No test depends on how long a run takes: the arithmetic of the verdicts
//! is tested beside its code, on fixed samples.

use serde_json::Value;

use super::*;

/// The least race that there can be: ten rounds on the sample.
const ON_SAMPLE: &str = "nearcount race --input a.in --seconds 0";

fn workloads(ran: &Ran) -> Vec<Value> {
    let json: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(json["cpu"].is_string());
    json["workloads"].as_array().unwrap().clone()
}

/// One key's value in each result of a workload.
fn column(workload: &Value, key: &str) -> Vec<Value> {
    let results = workload["results"].as_array().unwrap();
    results.iter().map(|result| result[key].clone()).collect()
}

fn is_timed(workload: &Value) -> Vec<bool> {
    let seconds = column(workload, "seconds");
    seconds.iter().map(Value::is_f64).collect()
}

#[test]
fn every_entrant_is_timed_on_three_workloads_and_later_programs_get_a_verdict() {
    let ran = Folder::new().expect(
        0,
        "nearcount race -f minesweeper --seed 1 --size 20kB --seconds 0 --json \
         -- nearcount solve -- nearcount solve -j 1",
    );
    let json: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(json["seed"], 1);
    assert_eq!(json["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(json["kernel"], nearcount::Kernel::default().name());
    let workloads = workloads(&ran);
    let names: Vec<&Value> = workloads.iter().map(|workload| &workload["name"]).collect();
    assert_eq!(names, ["tiny", "mixed", "largest"]);

    for workload in &workloads {
        assert_eq!(workload["rounds"], 10);
        let bytes = workload["bytes"].as_f64().unwrap();
        assert!((20_000.0..31_000.0).contains(&bytes));
        assert_eq!(
            column(workload, "name"),
            [
                "nearcount",
                "nearcount -j 1",
                "read",
                "nearcount solve",
                "nearcount solve -j 1"
            ]
        );
        let verdicts = column(workload, "verdict");
        assert!(verdicts[..4].iter().all(Value::is_null));
        let ratios = column(workload, "ratio");
        assert!(ratios[..4].iter().all(Value::is_null));
        let ratio = ratios[4].as_f64().unwrap();
        match verdicts[4].as_str().unwrap() {
            "faster" => assert!(ratio > 1.0),
            "slower" => assert!(ratio < 1.0),
            verdict => assert_eq!(verdict, "within noise"),
        }
        for result in workload["results"].as_array().unwrap() {
            let figure = |key: &str| result[key].as_f64().unwrap();
            assert!((figure("bytes_per_second") - bytes / figure("seconds")).abs() <= 1.0);
            assert!(figure("spread") >= 0.0);
        }
    }
}

#[test]
fn each_way_to_go_wrong_gets_its_line_and_the_others_are_still_timed() {
    let folder = Folder::new();
    folder
        .write("wrong", "nearcount solve | tr 2 3")
        .write("misspaced", "nearcount solve; echo")
        .write("crashing", "echo oh no >&2; exit 7");
    let programs = "-- sh wrong -- sh misspaced -- sh crashing -- sleep 600 -- yes -- ./missing \
                    -- nearcount solve";
    let report = folder.expect(1, &format!("{ON_SAMPLE} --timeout 3 {programs}"));
    for line in [
        "sh wrong failed on a.in: wrong answer: field 1, row 2, column 1: expected '2', found '3'",
        "expected  found",
        "sh misspaced failed on a.in: presentation error: line 11: an empty line too many",
        "sh crashing failed on a.in: crash: exit status: 7\n\noh no\n",
        "sleep 600 failed on a.in: time-out: still running after 3 s",
        "yes failed on a.in: flood of output",
        "./missing could not be started: No such file",
        "There are no verdicts",
    ] {
        assert!(report.out.contains(line), "{line}: {}", report.out);
    }
    assert_eq!(report.out.matches("wrong, and not timed").count(), 6);
    assert_eq!(report.out.matches('±').count(), 4);

    folder.expect(0, &format!("{ON_SAMPLE} --ignore-space -- sh misspaced"));
}

#[test]
fn a_program_that_crashes_only_while_it_is_timed_is_wrong() {
    let folder = Folder::new();
    folder.write(
        "flaky",
        "echo >> runs; test $(wc -l < runs) != 5 && nearcount solve",
    );
    let ran = folder.expect(
        1,
        &format!("{ON_SAMPLE} --json -- nearcount solve -- sh flaky"),
    );
    let workload = &workloads(&ran)[0];
    assert_eq!(column(workload, "verdict")[4], "wrong");
    assert_eq!(is_timed(workload), [true, true, true, true, false]);
    assert!(
        ran.err.contains("sh flaky failed on a.in: crash"),
        "{ran:?}"
    );
}

#[test]
fn a_program_that_stops_answering_after_the_first_check_is_wrong() {
    let folder = Folder::new();
    folder.write(
        "lazy",
        "test -e checked && exit; touch checked; nearcount solve",
    );
    let race = format!("{ON_SAMPLE} --json -- nearcount solve -- sh lazy");
    let ran = folder.expect(1, &race);
    let workload = &workloads(&ran)[0];
    assert_eq!(is_timed(workload), [true, true, true, true, false]);
    assert!(ran.err.contains("sh lazy failed on a.in: wrong answer"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_changes_its_input_is_named_and_harms_only_a_copy() {
    // The first keeps the length, and strikes in a timed run. The second strikes in the check.
    for vandal in [
        "nearcount solve; test -e checked && tr '*' . 1<> /dev/stdin < copy; touch checked",
        "nearcount solve; echo 0 0 > /dev/stdin",
    ] {
        let folder = Folder::new();
        folder.write("copy", INPUT).write("vandal", vandal);
        let race = format!("{ON_SAMPLE} --json -- nearcount solve -- sh vandal");
        let ran = folder.expect(1, &race);
        assert_eq!(ran.err, "sh vandal changed its input on a.in\n");
        assert_eq!(folder.read("a.in"), INPUT);
        let workload = &workloads(&ran)[0];
        assert_eq!(is_timed(workload), [false; 5]);
        assert_eq!(column(workload, "verdict")[3], Value::Null);
        assert_eq!(column(workload, "verdict")[4], "wrong");
    }
}

#[test]
fn an_input_is_copied_only_for_a_program() {
    let folder = Folder::new();
    folder.expect(0, &format!("TMPDIR=nowhere {ON_SAMPLE}"));
    let ran = folder.expect(2, &format!("TMPDIR=nowhere {ON_SAMPLE} -- true"));
    assert!(ran.err.contains("in the folder nowhere"), "{ran:?}");
}

#[test]
fn with_no_right_program_the_race_ends_at_once() {
    let folder = Folder::new();
    let race = "nearcount race -f minesweeper --seconds 600 --svg chart.svg -- false -- true";
    let report = folder.expect(1, race).out;
    assert!(report.starts_with("false failed on the tiny workload: crash"));
    assert!(report.contains("true failed on the tiny workload: wrong answer"));
    assert!(report.ends_with("So the race is called off.\n"), "{report}");
    assert!(!folder.path("chart.svg").exists());
}

#[test]
fn programs_take_turns_in_a_changing_order_between_two_checks() {
    let folder = Folder::new();
    folder.write("log", "printf $1 >> order; exec nearcount solve");
    let programs = "-- sh log a -- sh log b -- sh log c -- sh log d";
    folder.expect(0, &format!("{ON_SAMPLE} {programs}"));

    let order = folder.read("order");
    let rounds: Vec<&[u8]> = order.as_bytes().chunks(4).collect();
    assert_eq!(rounds.len(), 1 + 10 + 1);
    let rounds = &rounds[1..=10];
    for round in rounds {
        assert!(b"abcd".iter().all(|name| round.contains(name)), "{order}");
    }
    assert!(rounds.iter().any(|round| *round != rounds[0]), "{order}");
}

#[test]
fn nearcount_runs_with_the_formats_options() {
    let folder = Folder::new();
    for options in [
        "--cells '-?' --neighbours 4 --marked count --zero ' ' --no-titles",
        "-f cheese-bread --header columns-rows --spaced",
        "-f minesweeper --header none",
    ] {
        let race = format!(
            "nearcount race {options} --seed 1 --rows 7 --columns 9 --size 1kB --seconds 0"
        );
        folder.expect(0, &format!("{race} -- nearcount solve {options}"));
    }
    folder.expect(
        0,
        "cat a.in a.in | nearcount race --input - --concatenated --seconds 0 \
         -- nearcount solve --concatenated",
    );
}

#[test]
fn a_format_of_one_field_gets_one_and_the_report_says_that_this_times_start_up() {
    let folder = Folder::new();
    folder.write(
        "strict",
        "cat > seen; nearcount validate -f adjacent-count seen >&2 && nearcount solve -f adjacent-count seen",
    );
    let ran = folder.expect(
        0,
        "nearcount race -f adjacent-count --seed 1 --seconds 0 -- sh strict",
    );
    assert_eq!(ran.out.matches("mostly times start-up").count(), 3);
    assert!(folder.read("seen").starts_with("30 30\n"));
}

#[test]
fn a_workload_for_a_slow_program_has_the_least_size() {
    let folder = Folder::new();
    folder.write("slow", "sleep 0.06; exec nearcount solve");
    let ran = folder.expect(
        0,
        "nearcount race -f minesweeper --seed 1 --rows 1 --seconds 0 --json -- sh slow",
    );
    let workloads = workloads(&ran);
    assert_eq!(workloads.len(), 1);
    assert_eq!(workloads[0]["bytes"].as_u64().unwrap() >> 10, 256);
}

#[test]
fn names_stay_text_in_the_chart_and_on_the_terminal() {
    let folder = Folder::new();
    folder.write("<a&b>\x1b", "exec nearcount solve");
    let ran = folder.expect(0, &format!("{ON_SAMPLE} --svg chart.svg -- sh '<a&b>\x1b'"));
    let chart = folder.read("chart.svg");
    assert!(
        chart.contains(">sh &lt;a&amp;b&gt;\\u{1b}</text>"),
        "{chart}"
    );
    assert_eq!(chart.matches("<circle").count(), 4);
    assert!(!chart.contains("<a&b>") && !chart.contains('\x1b'));
    assert!(!ran.out.contains('\x1b'));
}

#[test]
fn the_table_lines_up_and_fits_80_columns_whatever_the_names() {
    let folder = Folder::new();
    let wide = "解".repeat(40);
    folder.write(&wide, "exec nearcount solve");
    let programs = format!("-- sh {wide} -- env A={} nearcount solve", "a".repeat(90));
    let report = folder.expect(0, &format!("{ON_SAMPLE} {programs}")).out;
    let table = report.split("\n\n").nth(1).unwrap();
    let width = |text: &str| text.chars().count() + text.matches('解').count();
    assert!(table.lines().all(|line| width(line) <= 80), "{table}");

    let rows = table.lines().filter_map(|line| line.split_once('%'));
    let places: Vec<usize> = rows.map(|(start, _)| width(start)).collect();
    assert_eq!(places, [places[0]; 5], "{table}");
}

#[test]
fn bad_requests_are_refused_and_nothing_is_lost() {
    let folder = Folder::new();
    folder
        .write("empty.in", "0 0\n")
        .write("mine", "nearcount solve");
    for (arguments, cause) in [
        ("--input a.in --svg a.in", "it is also an input"),
        ("--input a.in --svg mine -- sh mine", "it is also a program"),
        ("--input a.in --svg no/chart.svg", "cannot write"),
        ("--input bad.in --svg a.ans", "bad.in:5:"),
        ("--input empty.in", "no fields"),
        ("--input a.in --size 1MiB", "cannot be used with"),
        ("--input a.in -- true --", "followed by a program"),
        ("-f minesweeper --rows 0", "rows"),
        ("-f minesweeper --timeout 0", "more than 0"),
        ("-- true", "--format"),
    ] {
        let ran = folder.expect(2, &format!("nearcount race {arguments}"));
        assert!(ran.err.contains(cause), "{arguments}: {ran:?}");
    }
    assert_eq!(folder.read("a.in"), INPUT);
    assert_eq!(folder.read("a.ans"), ANSWER);
    assert_eq!(folder.file_count(), 5);
}

#[test]
fn an_interrupt_leaves_no_child_and_no_file() {
    let folder = Folder::new();
    // The grandchild holds the pipe open, so the reader of it ends only when that is gone.
    folder.expect(0, "mkfifo held; mkdir scratch");
    let reader = folder.start("cat held");
    let race = folder.start(
        "TMPDIR=scratch exec nearcount race -f minesweeper --timeout 600 --svg scratch/chart.svg \
         -- sh -c '(touch started; exec sleep 600) > held & wait'",
    );
    wait_until(|| folder.path("started").exists());
    let scratch_files = || fs::read_dir(folder.path("scratch")).unwrap().count();
    assert_eq!(scratch_files(), 2);

    signal(&race, "INT");
    assert_eq!(finish(race).status, -1);
    assert_eq!(finish(reader).status, 0);
    assert_eq!(scratch_files(), 0);
}

#[test]
fn the_manuals_recipe_fails_a_build_for_a_slower_or_a_wrong_program() {
    let manual = include_str!("../../docs/race.md");
    let recipe = example(manual, "nearcount race -f minesweeper --seed 1 --size");
    let recipe = recipe.replace("16MiB", "1kB --seconds 0");
    let folder = Folder::new();
    folder.write("before", "#!/bin/sh\nexec nearcount solve");
    folder.expect(0, "cp before after; chmod +x before after");

    // The race is real, but its verdicts are replaced, so that no time decides this test.
    for (verdict, status) in [("faster", 0), ("within noise", 0), ("slower", 1)] {
        let replace = format!("sed -E 's/faster|within noise|slower/{verdict}/'");
        let rigged = format!("nearcount() {{ command nearcount \"$@\" | {replace}; }}");
        folder.expect(status, &format!("{rigged}\n{recipe}"));
        assert_eq!(folder.read("race.json").matches(verdict).count(), 3);
    }
    folder.write("after", "#!/bin/sh\necho 1");
    folder.expect(1, &recipe);
}

#[test]
fn a_seed_and_a_size_repeat_a_workload() {
    let folder = Folder::new();
    folder.write("keep", "tee $1 | nearcount solve");
    let race = "nearcount race -f minesweeper --rows 1..9 --seed 1 --size 1kB --seconds 0";
    folder.expect(0, &format!("{race} -- sh keep one; {race} -- sh keep two"));
    assert!(folder.read("one").len() >= 1000);
    assert_eq!(folder.read("one"), folder.read("two"));
}
