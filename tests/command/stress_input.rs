//! `stress --input`: a program on the user's own files and folders.

use super::stress::{build, last_line};
use super::*;

/// Makes `tests/`, with 60 inputs at two depths. The first has one row, and each next one more.
fn sixty_tests(folder: &Folder) {
    folder.expect(0, "mkdir -p tests/sample tests/secret/large");
    for rows in 1..=60 {
        let group = if rows <= 9 { "sample" } else { "secret/large" };
        let input = format!("{rows} 3\n{}0 0\n", "*..\n".repeat(rows));
        folder.write(&format!("tests/{group}/{rows}.in"), input);
    }
}

#[test]
fn one_input_is_shrunk_whatever_its_sides() {
    let folder = Folder::new();
    build(&folder, "BLIND_AT=257");
    let sides = "--rows 20 --columns 300";
    let generate = format!("nearcount gen -f minesweeper --seed 1 {sides} -o own.in");
    folder.expect(0, &generate);

    let stress = "nearcount stress --input own.in --save small.in -- ./solution";
    let ran = folder.expect(1, stress);
    assert!(ran.out.starts_with("The program fails on own.in."));
    assert!(last_line(&ran.out).starts_with("wrong answer: field 1"));
    let smallest = format!("1 257\n{}*.\n0 0\n", ".".repeat(255));
    assert_eq!(folder.read("small.in"), smallest);

    let ran = folder.expect(0, "nearcount stress --input a.in -- ./solution");
    assert_eq!(ran.out, "accepted: a.in\n");
}

#[test]
fn a_spelling_is_blamed_only_if_the_clean_layout_passes() {
    let folder = Folder::new();
    let crlf = INPUT.replace('\n', "\r\n");
    folder.write("crlf.in", &crlf);
    let stress = "nearcount stress --input crlf.in --save small.in";

    folder.write(
        "strict",
        "tee seen | nearcount validate >&2 && nearcount solve seen",
    );
    let ran = folder.expect(1, &format!("{stress} -- sh strict"));
    assert!(ran.out.contains("only as it is spelled"), "{ran:?}");
    assert_eq!(folder.read("small.in"), crlf);

    let ran = folder.expect(1, &format!("{stress} -- false"));
    assert!(!ran.out.contains("only as it is spelled"), "{ran:?}");
    assert_eq!(folder.read("small.in"), "1 1\n.\n0 0\n");
}

#[test]
fn options_that_an_own_input_leaves_unused_are_warned_of() {
    let folder = Folder::new();
    let stress = |options: &str| {
        let script = format!("nearcount stress --input a.in {options} -- nearcount solve");
        folder.expect(0, &script).err
    };
    assert_eq!(stress(""), "");
    for option in ["--runs", "--rows", "--columns", "--seed"] {
        let warning = stress(&format!("{option} 500"));
        assert!(warning.contains(&format!("warning: {option} is ignored")));
        assert_eq!(warning.lines().count(), 1);
    }
}

#[test]
fn a_right_solution_is_accepted_on_a_nested_folder() {
    let folder = Folder::new();
    sixty_tests(&folder);
    build(&folder, "RIGHT");
    let ran = folder.expect(0, "nearcount stress --input tests -- ./solution");
    assert_eq!(ran.out, "accepted: 60 inputs\n");
    assert_eq!(ran.err, "");
}

#[test]
fn each_verdict_names_its_inputs_and_the_smallest_of_the_gravest_is_shrunk() {
    let folder = Folder::new();
    sixty_tests(&folder);
    folder.write(
        "mixed",
        "cat > seen; read rows columns < seen
        case $rows in 7 | 10 | 50) exit 3; esac
        nearcount solve seen; echo",
    );
    let stress = "nearcount stress --input tests/secret tests/sample --save small.in -- sh mixed";
    let report = folder.expect(1, stress).out;
    let lines: Vec<&str> = report.lines().collect();
    assert!(lines.len() < 60, "{report}");
    assert_eq!(
        lines[0],
        "crash on 3 inputs: tests/secret/large/10.in, tests/secret/large/50.in, tests/sample/7.in"
    );
    assert!(lines[1].starts_with("presentation error on 57 inputs: tests/secret/large/11.in, "));
    assert!(lines[1].ends_with(" and 52 more"), "{report}");
    assert!(lines[3].starts_with("The program fails on tests/sample/7.in."));
    assert_eq!(last_line(&report), "crash on 3 of 60 inputs");
    let smallest = format!("7 1\n{}0 0\n", ".\n".repeat(7));
    assert_eq!(folder.read("small.in"), smallest);
}

#[test]
fn verdicts_come_in_order_of_gravity_and_each_input_has_its_own_time() {
    let folder = Folder::new();
    sixty_tests(&folder);
    folder.write(
        "varied",
        "cat > seen; read rows columns < seen
        case $rows in
            2) nearcount solve seen; echo;;
            3) nearcount solve seen; sleep 600;;
            4) sleep 600;;
            5) echo 5;;
            6) yes;;
            7) exit 1;;
            *) nearcount solve seen;;
        esac",
    );
    let stress = "nearcount stress --input tests/sample/[1-7].in --timeout 2 -- sh varied";
    let report = folder.expect(1, stress).out;
    let opening: Vec<&str> = report.lines().take(7).collect();
    assert_eq!(
        opening,
        [
            "crash on 1 input: tests/sample/7.in",
            "flood of output on 1 input: tests/sample/6.in",
            "wrong answer on 1 input: tests/sample/5.in",
            "time-out on 1 input: tests/sample/4.in",
            "no exit on 1 input: tests/sample/3.in",
            "presentation error on 1 input: tests/sample/2.in",
            "accepted on 1 input: tests/sample/1.in",
        ]
    );
}

#[test]
fn a_bad_input_is_named_and_the_rest_are_still_run() {
    let folder = Folder::new();
    let stress = "nearcount stress --input bad.in missing.in a.in";
    let ran = folder.expect(2, &format!("{stress} -- nearcount solve"));
    assert!(ran.err.starts_with("bad.in:5:2: "), "{ran:?}");
    assert!(ran.err.contains("missing.in: cannot open"), "{ran:?}");
    assert_eq!(ran.out, "accepted: 1 input, and 2 could not be judged\n");

    let ran = folder.expect(2, &format!("{stress} -- false"));
    let verdict = "crash on 1 of 1 input, and 2 could not be judged";
    assert_eq!(last_line(&ran.out), verdict);

    let ran = folder.expect(2, "mkdir empty; nearcount stress --input empty -- true");
    assert_eq!(ran.out, "");
}

#[test]
fn a_program_cannot_spoil_an_input_and_none_is_saved_over() {
    let folder = Folder::new();
    folder.write("vandal", "nearcount solve; echo spoilt > /dev/stdin; true");
    folder.expect(0, "nearcount stress --input a.in a.in -- sh vandal");
    let ran = folder.expect(2, "nearcount stress --input . --save a.in -- false");
    assert!(ran.err.contains("it is also an input"), "{ran:?}");
    assert_eq!(folder.read("a.in"), INPUT);
}

#[test]
fn an_interrupt_while_shrinking_reports_and_saves_the_smallest_so_far() {
    let folder = Folder::new();
    // The grandchild holds the pipe open, so the reader of it ends only when that is gone.
    folder.expect(0, "mkfifo held; mkdir scratch");
    let reader = folder.start("cat held");
    folder.write(
        "crash",
        "echo >> runs; test $(wc -l < runs) -le 2 && cat > last && exit 1
        (touch stuck; exec sleep 600) > held & wait",
    );
    let stress = folder.start(
        "TMPDIR=scratch exec nearcount stress --input a.in --timeout 600 --save scratch/small.in \
         -- sh crash",
    );
    wait_until(|| folder.path("stuck").exists());
    signal(&stress, "INT");

    let ran = finish(stress);
    assert_eq!(ran.status, 1, "{ran:?}");
    assert!(ran.err.contains("interrupted"), "{ran:?}");
    assert_eq!(last_line(&ran.out), "crash: exit status: 1");
    let small = folder.read("scratch/small.in");
    assert_eq!(small, folder.read("last"));
    assert!(small.len() < INPUT.len());
    assert_eq!(finish(reader).status, 0);
    assert_eq!(fs::read_dir(folder.path("scratch")).unwrap().count(), 1);
}

#[test]
fn an_interrupt_in_a_folder_reports_the_failures_so_far_and_accepts_nothing() {
    let verdicts = [
        ("false", 1, "crash on 1 of 1 input, before an interrupt"),
        ("nearcount solve", -1, ""),
    ];
    for (first_run, status, verdict) in verdicts {
        let folder = Folder::new();
        folder.expect(0, "mkdir scratch");
        let script = format!("test -e ran && touch stuck && sleep 600; touch ran; {first_run}");
        folder.write("program", script);
        let stress = folder.start(
            "TMPDIR=scratch exec nearcount stress --input a.in a.in --timeout 600 -- sh program",
        );
        wait_until(|| folder.path("stuck").exists());
        signal(&stress, "INT");
        let ran = finish(stress);
        assert_eq!(ran.status, status, "{ran:?}");
        assert_eq!(last_line(&ran.out), verdict);
        assert_eq!(fs::read_dir(folder.path("scratch")).unwrap().count(), 0);
    }
}

#[test]
fn stress_race_and_bench_refuse_what_solve_refuses() {
    let folder = Folder::new();
    folder.write("two.in", "1 1\n*\n0 0\n1 1\n.\n0 0\n");
    folder.write("blank.in", " \n");
    for input in ["two.in", "blank.in"] {
        let refusal = folder.expect(2, &format!("nearcount solve {input}")).err;
        for command in [
            format!("nearcount stress --input {input} -- true"),
            format!("nearcount race --input {input}"),
            format!("nearcount bench {input}"),
        ] {
            assert_eq!(folder.expect(2, &command).err, refusal);
        }
    }
    folder.expect(2, "nearcount stress -f minesweeper --ignore-rest -- true");
}

#[test]
fn stress_and_race_take_what_solve_takes_with_its_warnings() {
    let folder = Folder::new();
    folder.write("two.in", "1 1\n*\n0 0\n1 1\n.\n0 0\n");
    folder.write("bye.in", "1 1\n*\n0 0\nbye\n");
    folder.write("cut.in", "1 1\n*\n");
    for (input, option) in [
        ("two.in", "--ignore-rest"),
        ("two.in", "--concatenated"),
        ("bye.in", ""),
        ("cut.in", ""),
    ] {
        let solve = format!("nearcount solve {option}");
        let warning = folder.expect(0, &format!("{solve} {input}")).err;
        for command in ["stress", "race --seconds 0"] {
            let script = format!("nearcount {command} --input {input} {option} -- {solve}");
            assert_eq!(folder.expect(0, &script).err, warning);
        }
    }
}

#[test]
fn bench_times_the_fields_before_the_text_that_it_ignores() {
    let folder = Folder::new();
    // Long rows keep the test short, since even the scalar kernel is quicker on them.
    let field = format!("1 9999\n*{}\n0 0\n", ".".repeat(9998));
    folder.write("bye.in", format!("{field}bye\n"));
    let ran = folder.expect(0, "nearcount bench bye.in --json");
    assert!(ran.err.starts_with("bye.in:4: warning: "), "{ran:?}");
    let json: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    let timed_bytes = json["timed_bytes"].as_u64().unwrap();
    assert_eq!(timed_bytes % field.len() as u64, 0);
}

#[test]
fn the_manuals_loop_grades_a_class() {
    let manual = include_str!("../../docs/solutions.md");
    let folder = Folder::new();
    sixty_tests(&folder);
    build(&folder, "RIGHT");
    folder.expect(0, "mkdir class; mv solution class/ada; touch class/notes");
    build(&folder, "EMPTY_LINE");
    folder.expect(0, "mv solution class/bob");

    let table = folder.expect(0, example(manual, "mkdir -p reports")).out;
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(lines[0], "class/ada: accepted: 60 inputs");
    assert_eq!(lines[1], "class/bob: presentation error on 60 of 60 inputs");
    assert!(lines[2].starts_with("class/notes: "), "{table}");
    assert!(lines[2].contains("cannot run"), "{table}");
    assert!(folder.read("reports/bob.txt").contains("The input, shrunk"));
}

#[test]
fn bench_times_utf16_that_lacks_its_last_line_end_in_the_clean_layout() {
    let folder = Folder::new();
    let text = format!("\u{feff}1 9999\n#{}", ".".repeat(9998));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("wide.in", bytes);
    let ran = folder.expect(0, "nearcount bench wide.in --json");
    assert!(ran.err.contains("in the clean layout"), "{ran:?}");
}

#[test]
fn a_failure_that_comes_and_goes_is_counted_and_not_blamed_on_its_input() {
    // A spelled input is not shrunk: it gets two runs, and then the five more.
    for (input, failing_runs, count) in [
        (INPUT.to_owned(), "1", "0 of 5"),
        (INPUT.replace('\n', "\r\n"), "1 | 4 | 7", "2 of 5"),
    ] {
        let folder = Folder::new();
        let script = format!(
            "echo >> runs; case $(($(wc -l < runs))) in {failing_runs}) exit 1; esac; nearcount solve"
        );
        folder.write("x.in", input).write("fickle", script);
        let stress = "nearcount stress --input x.in -- sh fickle";
        let report = folder.expect(1, stress).out;
        assert!(report.starts_with("The program fails on x.in. The input:\n"));
        assert!(report.contains(&format!("{count} more runs")), "{report}");
        assert!(report.contains("memory that the program never set"));
        assert_eq!(last_line(&report), "crash: exit status: 1");
    }
}

#[test]
fn a_failure_that_always_repeats_gets_no_word_about_chance() {
    let folder = Folder::new();
    build(&folder, "LEFTOVERS");
    folder.write("x.in", "3 3\n***\n***\n***\n2 2\n..\n..\n0 0\n");
    let stress = "nearcount stress --input x.in -- ./solution";
    let report = folder.expect(1, stress).out;
    assert!(report.starts_with("The program fails on x.in. The input, shrunk:\n"));
    for words in ["comes and goes", "memory", "out of time"] {
        assert!(!report.contains(words), "{report}");
    }
}

#[test]
fn all_gives_each_failed_input_a_line_and_shrinks_only_to_save() {
    let folder = Folder::new();
    sixty_tests(&folder);
    folder.write(
        "mixed",
        "cat > seen; read rows columns < seen
        case $rows in [2-8]) exit 3;; 9) nearcount solve seen; echo;; *) nearcount solve seen; esac",
    );
    let stress = "nearcount stress --input tests/sample --all";
    let mut list = String::new();
    for rows in 2..=8 {
        list += &format!("tests/sample/{rows}.in: crash: exit status: 3\n");
    }
    list += "tests/sample/9.in: presentation error: \
             line 11: an empty line too many, after the last field\n";
    let report = folder.expect(1, &format!("{stress} -- sh mixed")).out;
    assert_eq!(report, format!("{list}crash on 7 of 9 inputs\n"));

    let ran = folder.expect(1, &format!("{stress} --save small.in -- sh mixed"));
    assert!(ran.out.starts_with(&list), "{ran:?}");
    assert_eq!(folder.read("small.in"), "2 1\n.\n.\n0 0\n");

    let ran = folder.expect(0, &format!("{stress} -- nearcount solve"));
    assert_eq!(ran.out, "accepted: 9 inputs\n");
    folder.expect(2, "nearcount stress -f minesweeper --all -- true");
}

#[test]
fn the_manuals_test_set_lacks_no_edge_case_and_catches_leftovers_and_a_small_counter() {
    let manual = include_str!("../../docs/commands.md");
    let recipe = example(manual, "nearcount gen -f minesweeper --seed 1 --files");
    let folder = Folder::new();
    let report = folder.expect(0, &format!("set -e; {recipe}")).out;
    assert!(report.contains("smaller after larger, many fields\nlacks   none"));
    assert!(report.contains("may still accept a wrong program"));

    for (fault, status) in [("RIGHT", 0), ("LEFTOVERS", 1), ("SMALL_COUNTER", 1)] {
        build(&folder, fault);
        folder.expect(status, "nearcount stress --input cases --all -- ./solution");
    }
}
