//! `solve`, `validate` and `check` on folders of tests.

#[cfg(target_os = "linux")]
use super::threads::BYTES_FOR_A_HELPER;
use super::*;

const THREADS: [u32; 4] = [1, 2, 3, 64];

/// A good input that is told from its neighbours by its width.
fn input(number: usize) -> String {
    let columns = number % 90 + 3;
    format!("1 {columns}\n*{}\n0 0\n", ".".repeat(columns - 1))
}

fn answer(number: usize) -> String {
    format!("Field #1:\n*1{}\n", "0".repeat(number % 90 + 1))
}

/// The path of a test, without its extension.
fn stem(number: usize) -> String {
    let subfolder = ["a", "a/deep/er", "b"][number / 100];
    format!("cases/{subfolder}/{number:03}")
}

/// It holds 300 good inputs below `cases`, each with a right `.out`.
fn cases() -> Folder {
    let folder = Folder::new();
    folder.expect(0, "mkdir -p cases/a/deep/er cases/b");
    for number in 0..300 {
        folder.write(&format!("{}.in", stem(number)), input(number));
        folder.write(&format!("{}.out", stem(number)), answer(number));
    }
    folder
}

/// It has two bad inputs, one that cannot be opened, and three outputs that fail.
fn damaged_cases() -> Folder {
    let folder = cases();
    folder
        .write("cases/a/007.in", "1 2\n*x\n1 2\n*\n0 0\n")
        .write("cases/b/line\nend.in", "1 2\n*\n0 0\n")
        .write("cases/a/deep/er/150.out", answer(151))
        .write("cases/b/299.out", answer(299) + "\n")
        .expect(0, "rm cases/a/040.out && ln -s nowhere cases/b/250x.in");
    folder
}

/// Runs a subcommand on each number of threads, and returns what all of the runs must give.
#[track_caller]
fn on_any_threads(folder: &Folder, status: i32, arguments: &str) -> Ran {
    let first = folder.expect(status, &format!("nearcount {arguments}"));
    for threads in THREADS {
        let ran = folder.expect(status, &format!("nearcount {arguments} -j {threads}"));
        assert!(ran.out == first.out, "{arguments} -j {threads}");
        assert_eq!(ran.err, first.err);
    }
    first
}

#[track_caller]
fn assert_lines_open_with(text: &str, openings: &[&str]) {
    assert_eq!(text.lines().count(), openings.len(), "{text}");
    for (line, opening) in text.lines().zip(openings) {
        assert!(line.starts_with(opening), "{text}");
    }
}

const BAD_INPUTS: [&str; 3] = [
    "cases/a/007.in:2:2: ",
    "nearcount: cases/b/250x.in: cannot open: ",
    r"cases/b/line\nend.in:2:2: ",
];

#[test]
#[cfg(target_os = "linux")]
fn answers_come_in_the_order_of_the_paths_with_a_large_file_among_them() {
    let folder = cases();
    // No two neighbouring fields are alike, so blocks that changed places would show.
    let mut large = String::new();
    let mut large_answer = String::new();
    for columns in (500..1500).cycle() {
        large += &format!("1 {columns}\n#{}\n", ".".repeat(columns - 1));
        large_answer += &format!("11{}\n", "0".repeat(columns - 2));
        if large.len() > BYTES_FOR_A_HELPER + (1 << 20) {
            break;
        }
    }
    folder.write("cases/a/deep/large.in", large);
    folder.count_threads();
    folder.expect(0, "./counted solve -j 2 cases/a/deep/large.in > /dev/null");
    folder.assert_had_helpers(1);

    let mut expected: String = (0..200).map(answer).collect();
    expected += &large_answer;
    expected.extend((200..300).map(answer));
    assert!(on_any_threads(&folder, 0, "solve cases").out == expected);
    folder.expect(0, "nearcount solve cases -o all");
    assert!(folder.read("all") == expected);
}

#[test]
fn a_message_comes_between_the_answers_around_it() {
    let folder = cases();
    folder.write("cases/a/deep/er/150.in", "1 2\n*x\n");
    folder.expect(2, "nearcount solve -j 3 cases > both 2>&1");
    let both = folder.read("both");
    let before: String = (0..150).map(answer).collect();
    let (message, after) = both
        .strip_prefix(&before)
        .unwrap()
        .split_once('\n')
        .unwrap();
    assert!(message.starts_with("cases/a/deep/er/150.in:2:2: "));
    assert_eq!(after, (151..300).map(answer).collect::<String>());
}

#[test]
fn validate_lists_exactly_the_faulty_files() {
    assert_eq!(
        on_any_threads(&cases(), 0, "validate cases").out,
        "0 of 300 files are faulty\n"
    );
    let folder = damaged_cases();
    let count = "2 of 302 files are faulty, and 1 could not be judged";
    let ran = on_any_threads(&folder, 2, "validate cases");
    assert_lines_open_with(&ran.out, &[BAD_INPUTS[0], BAD_INPUTS[2], count]);
    assert_lines_open_with(&ran.err, &[BAD_INPUTS[1]]);

    let ran = on_any_threads(&folder, 1, "validate --all cases/a");
    let count = "1 of 200 files are faulty";
    assert_lines_open_with(&ran.out, &[BAD_INPUTS[0], "cases/a/007.in:4:2: ", count]);
}

#[test]
fn check_lists_exactly_the_outputs_that_fail() {
    let folder = damaged_cases();
    for all in ["", "--all"] {
        let ran = on_any_threads(&folder, 2, &format!("check {all} --extension out cases"));
        let listed = [
            "cases/a/040.out: missing",
            "cases/a/deep/er/150.out: wrong answer: ",
            "cases/b/299.out: presentation error: ",
            "3 of 302 outputs are rejected or missing, and 3 could not be judged",
        ];
        assert_lines_open_with(&ran.out, &listed);
        let note = ["No format was named"];
        assert_lines_open_with(&ran.err, &[&BAD_INPUTS[..], &note].concat());
    }
    folder.expect(1, "nearcount check --extension out cases/a/040.in");
    folder.expect(
        0,
        "nearcount check --extension out --ignore-space cases/b/299.in",
    );
    folder.expect(2, "nearcount check --extension out - < a.in");
}

#[test]
fn solve_answers_every_good_file_and_harms_none() {
    let folder = damaged_cases();
    folder.write("cases/a/007.ans", "old");
    let ran = on_any_threads(&folder, 2, "solve --extension ans cases");
    assert_lines_open_with(&ran.err, &BAD_INPUTS);
    assert_eq!(folder.read("cases/a/007.ans"), "old");
    for number in (0..300).filter(|&number| number != 7) {
        assert_eq!(folder.read(&format!("{}.in", stem(number))), input(number));
        assert_eq!(
            folder.read(&format!("{}.ans", stem(number))),
            answer(number)
        );
    }
    assert_eq!(folder.expect(0, "find . -name '*.partial'").out, "");
}

#[test]
fn the_guards_on_outputs_cover_what_a_folder_holds() {
    let folder = cases();
    folder.expect(0, "ln -s ../a/000.ans cases/b/299.ans");
    let ran = on_any_threads(&folder, 2, "solve --extension ans cases");
    assert!(
        ran.err
            .contains("299.ans: it is also the answer to an earlier input")
    );
    assert_eq!(folder.read("cases/a/000.ans"), answer(0));

    folder.expect(0, "ln -s 200.in cases/b/201.link");
    for arguments in ["-o cases/b/200.in", ">> cases/b/200.in", "--extension link"] {
        let ran = folder.expect(2, &format!("nearcount solve cases {arguments}"));
        assert!(ran.err.contains("also an input"));
        assert_eq!(folder.read("cases/b/200.in"), input(200));
    }
}

#[test]
fn links_to_files_are_followed_and_links_to_folders_are_not() {
    let folder = Folder::new();
    let links = "ln -s ../a.in cases/file.in && ln -s .. cases/up && ln -s .. cases/up.in";
    folder.expect(0, &format!("mkdir cases && {links} && ln -s cases named"));
    assert_eq!(folder.expect(0, "nearcount solve cases").out, ANSWER);
    assert_eq!(folder.expect(0, "nearcount solve named").out, ANSWER);
}

#[test]
fn a_folder_with_no_input_is_an_error_and_the_rest_is_still_done() {
    let folder = Folder::new();
    folder.write("out", "old").expect(0, "mkdir empty");
    for command in ["solve", "solve -o out", "validate", "check --extension ans"] {
        let ran = folder.expect(2, &format!("nearcount {command} empty"));
        let opening = "nearcount: empty: the folder holds no *.in file";
        assert_lines_open_with(&ran.err, &[opening]);
    }
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.expect(2, "nearcount solve empty a.in").out, ANSWER);
}

#[test]
fn a_folder_of_other_names_says_that_its_files_can_be_named() {
    let folder = Folder::new();
    folder.expect(0, "mkdir t && cp a.in t/1.INP && cp a.in t/2.txt");
    let ran = folder.expect(2, "nearcount solve t");
    assert!(ran.err.contains("files with other names"), "{ran:?}");
    let named = folder.expect(0, "nearcount solve t/1.INP t/2.txt");
    assert_eq!(named.out, ANSWER.repeat(2));
}

#[test]
fn limits_that_cannot_work_are_reported_once() {
    let ran = cases().expect(2, "nearcount validate --rows 0..4 cases");
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn more_files_than_may_be_open_are_no_trouble() {
    // Any machine allows so many. Each takes 32 files at a time, so any two would pass the limit
    // if they kept them open.
    const HELPERS: usize = 7;
    /// The command takes a small file for as much work as this many bytes.
    const BYTES_FOR_OPENING: usize = 128 << 10;

    let folder = Folder::new();
    folder.count_threads();
    folder.expect(0, "mkdir cases");
    for number in 0..(HELPERS + 1) * BYTES_FOR_A_HELPER / BYTES_FOR_OPENING {
        folder.write(&format!("cases/{number}.in"), input(number));
    }
    for command in ["solve --extension ans", "validate", "check --extension ans"] {
        let run = format!("ulimit -n 48; ./counted {command} -j 256 cases");
        folder.expect(0, &run);
        folder.assert_had_helpers(HELPERS);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failing_output_ends_the_run_with_one_message() {
    let folder = cases();
    for command in ["solve", "validate"] {
        let ran = folder.expect(2, &format!("nearcount {command} -j 3 cases > /dev/full"));
        assert_lines_open_with(&ran.err, &["nearcount: <stdout>: cannot write: "]);
    }
}

#[test]
fn an_interrupt_deletes_every_draft() {
    // Nobody reads this answer's pipe, so the drafts after it wait for their turn.
    let folder = cases();
    folder.expect(0, "mkfifo cases/a/000.ans");
    let child = folder.start("exec nearcount solve -j 3 --extension ans cases");
    let drafts = || folder.expect(0, "find . -name '*.partial'").out;
    wait_until(|| drafts().lines().count() > 40);
    signal(&child, "TERM");
    assert_eq!(finish(child).status, -1);
    assert_eq!(drafts(), "");
}

#[test]
fn stats_sums_a_folder_as_if_it_were_one_input() {
    let folder = cases();
    folder.write("joined", (0..300).map(input).collect::<String>());
    for json in ["", "--json"] {
        let joined = folder.expect(0, &format!("nearcount stats {json} --concatenated joined"));
        let summed = on_any_threads(&folder, 0, &format!("stats {json} cases"));
        assert_eq!(summed.out, joined.out);
    }
}

#[test]
fn stats_names_every_bad_input_and_prints_no_part_of_a_sum() {
    let folder = damaged_cases();
    folder.write("cases/b/other.in", "1 1\n#\n");
    let ran = on_any_threads(&folder, 2, "stats cases");
    let other = "nearcount: cases/b/other.in: its format is adjacent-count";
    assert_lines_open_with(&ran.err, &[&BAD_INPUTS[..], &[other]].concat());
    assert_eq!(ran.out, "");
}

#[test]
fn tidy_joins_a_folder_and_counts_its_fields_straight_through() {
    let field = |number| input(number).replace("0 0\n", "");
    let folder = cases();
    // `cat` would fuse this file with the next.
    folder.write("cases/a/001.in", input(1).trim_end());
    let whole: String = (0..300).map(field).collect();
    assert_eq!(
        on_any_threads(&folder, 0, "tidy cases").out,
        whole + "0 0\n"
    );
    let picked = folder.expect(0, "nearcount tidy --field 100..101 cases");
    assert_eq!(picked.out, field(99) + &input(100));
    let ran = folder.expect(2, "nearcount tidy --field 301 cases");
    assert!(ran.err.contains("no field 301"), "{ran:?}");
}

#[test]
fn tidy_names_an_input_that_it_cannot_join_and_replaces_nothing() {
    let folder = cases();
    folder.write("old", "old");
    for (text, opening) in [
        ("1 1\n#\n", "nearcount: cases/b/200.in: its format is "),
        ("1 2\n*\n", "cases/b/200.in:2:2: "),
    ] {
        folder.write("cases/b/200.in", text);
        let ran = folder.expect(2, "nearcount tidy cases -o old");
        assert_lines_open_with(&ran.err, &[opening]);
        assert_eq!(folder.read("old"), "old");
    }
    let ran = folder.expect(2, "nearcount tidy cases -o cases/a/000.in");
    assert!(ran.err.contains("also an input"), "{ran:?}");
}

#[test]
fn the_manuals_recipe_for_a_whole_test_set_runs() {
    let manual = include_str!("../../docs/commands.md");
    let (_, section) = manual.split_once("## A whole test set").unwrap();
    let (_, block) = section.split_once("```sh").unwrap();
    let (recipe, _) = block.split_once("```").unwrap();
    let folder = Folder::new();
    let ran = folder.expect(0, &format!("set -e; {recipe}"));
    assert!(ran.out.starts_with("0 of 40 files are faulty\n"));
    assert!(
        ran.out
            .ends_with("0 of 40 outputs are rejected or missing\n")
    );
    let stats = folder.expect(0, "nearcount stats one.in");
    assert!(stats.out.contains("fields  1\n"), "{stats:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_goes_on_with_fewer_threads_under_a_limit_on_address_space() {
    let folder = Folder::new();
    let generate = "nearcount gen -f minesweeper --seed 1 --files 40 --size 1800KiB -o cases";
    folder.expect(0, generate);
    folder.expect(
        0,
        "ulimit -v 327680; nearcount solve -j 24 --extension ans cases",
    );
    folder.expect(0, "nearcount check --extension ans cases");
    assert_eq!(folder.expect(0, "find . -name '*.partial'").out, "");
}

#[test]
#[cfg(target_os = "linux")]
fn more_results_than_may_wait_in_memory_still_come_in_order() {
    const HELPERS: usize = 2;

    let folder = Folder::new();
    folder.count_threads();
    folder.expect(0, "mkdir cases");
    // Each answer has 14 MB, and 8 MiB may wait.
    let fields = 1_000;
    let columns = 7_000;
    let files = 1 + (HELPERS * BYTES_FOR_A_HELPER).div_ceil(fields * columns);
    let mut expected = String::new();
    for number in 0..files {
        let (cell, count) = [("#", "1"), (".", "0")][number % 2];
        let field = format!("1 {columns}\n{}\n", cell.repeat(columns));
        folder.write(&format!("cases/{number:02}.in"), field.repeat(fields));
        let row = vec![count; columns].join(" ") + "\n";
        expected += &row.repeat(fields);
    }
    let solve = "./counted solve -j 3 -f adjacent-count --marked 1 --spaced cases";
    assert!(folder.expect(0, solve).out == expected);
    folder.assert_had_helpers(HELPERS);
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_of_wide_rows_keeps_to_the_promised_memory() {
    const THREADS: usize = 8;
    const COLUMNS: usize = 15_000_000;
    const NARROW_FIELDS: usize = 100_000;

    let folder = Folder::new();
    folder.write("peak.c", include_str!("peak_memory.c"));
    folder.expect(0, "cc peak.c -o peak && mkdir cases");
    // The file's opening does not give the wide field away.
    let narrow = "1 1\n#\n".repeat(NARROW_FIELDS);
    let row = "#".repeat(COLUMNS);
    folder.write("wide", format!("{narrow}1 {COLUMNS}\n{row}\n"));
    for number in 0..12 {
        folder.expect(0, &format!("ln wide cases/{number}.in"));
    }
    let solve = format!("./peak nearcount solve -j {THREADS} cases | wc -c");
    let ran = folder.expect(0, &solve);
    assert_eq!(
        ran.out.trim().parse(),
        Ok(12 * (2 * NARROW_FIELDS + COLUMNS + 1))
    );

    let promised = THREADS * (10 << 20) + 10 * COLUMNS;
    let peak: usize = ran.err.trim().parse().unwrap();
    assert!(peak < promised, "{peak} bytes");
}

#[test]
fn what_other_programs_leave_in_a_folder_is_no_test() {
    let folder = Folder::new();
    let subfolders = "cases/__MACOSX cases/.ipynb_checkpoints cases/.hidden";
    folder.expect(0, &format!("mkdir -p {subfolders}"));
    folder.write("cases/.hidden/0.in", input(0));
    folder.write("cases/1.in", input(1));
    folder.write("cases/2.In", input(2));
    folder.write("cases/__MACOSX/._1.in", b"\0\x05\x16\x07\0\x02\0\0");
    folder.write("cases/.ipynb_checkpoints/1-checkpoint.in", input(1));
    folder.expect(0, "ln -s user@host.1234 'cases/.#1.in'");
    let ran = folder.expect(0, "nearcount solve cases");
    assert_eq!(ran.out, (0..3).map(answer).collect::<String>());
    assert_eq!(ran.err, "");

    let named = folder.expect(0, "nearcount solve cases/.ipynb_checkpoints");
    assert_eq!(named.out, answer(1));
    folder.expect(2, "nearcount solve cases/__MACOSX/._1.in");
}

#[test]
fn an_output_that_is_its_own_input_gets_no_verdict() {
    let folder = Folder::new();
    folder
        .write("in_1.txt", INPUT)
        .expect(0, "ln -s a.in a.out");
    for arguments in [
        "--extension txt in_1.txt",
        "--extension out a.in",
        "a.in ./a.in",
    ] {
        let ran = folder.expect(2, &format!("nearcount check {arguments}"));
        assert!(ran.err.contains("the output is its own input"), "{ran:?}");
    }
}

#[test]
fn inputs_that_are_one_file_may_have_answers_that_are_one_file() {
    let folder = Folder::new();
    folder.expect(0, "mkdir cases && cp a.in cases");
    folder.expect(0, "ln -s a.in cases/b.in && ln -s a.ans cases/b.ans");
    on_any_threads(&folder, 0, "solve --extension ans cases");
    assert_eq!(folder.read("cases/a.ans"), ANSWER);
    assert!(folder.path("cases/b.ans").is_symlink());
    assert_eq!(folder.expect(0, "find . -name '*.partial'").out, "");
}
