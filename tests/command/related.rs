//! What `check` and `stress` say of an output that answers a related problem.

use super::stress::last_line;
use super::*;

struct Problem {
    input: &'static str,
    /// With these, `solve` is a right solution.
    options: &'static str,
    /// The least that makes the input readable.
    first_try: &'static str,
    taken: &'static str,
    /// The report must offer these words.
    hint: &'static str,
}

const ABC075_B: Problem = Problem {
    input: "2 3\n..#\n#..\n",
    options: "-f minesweeper --cells '#.' --single",
    first_try: "",
    taken: "adjacent-count",
    hint: "-f minesweeper --cells '#.' --single",
};
const LUOGU_P2670: Problem = Problem {
    input: "2 3\n*??\n??*\n",
    options: "-f minesweeper --cells '*?' --single",
    first_try: "--cells '*?'",
    taken: "minesweeper",
    hint: "--single",
};
/// Its first two rows are alike, so the first could pass for a misspelled title.
const BAEKJOON_4108: Problem = Problem {
    input: "2 2\n*.\n*.\n1 1\n.\n0 0\n",
    options: "-f minesweeper --no-titles",
    first_try: "",
    taken: "minesweeper",
    hint: "--no-titles",
};

impl Problem {
    /// It holds the input as `x.in`, a right `solution`, and its output `x.out`.
    fn folder(&self) -> Folder {
        let folder = Folder::new();
        folder.write("x.in", self.input);
        folder.write("solution", format!("nearcount solve {}", self.options));
        folder.expect(0, "sh solution < x.in > x.out");
        folder
    }
}

#[test]
fn a_right_solution_of_a_related_problem_is_led_to_accepted() {
    let with_kept_marks = Problem {
        hint: "--marked '#'",
        ..ABC075_B
    };
    for problem in [ABC075_B, with_kept_marks, LUOGU_P2670, BAEKJOON_4108] {
        let folder = problem.folder();
        for (status, command, arguments, is_in_report) in [
            (1, "check", "x.in x.out", true),
            (1, "stress", "--input x.in -- sh solution", true),
            (1, "stress", "--all --input x.in -- sh solution", false),
            (1, "check", "--all x.in x.out", false),
            (1, "check", "--extension out x.in x.in", false),
            (2, "check", "x.in x.out x.out", false),
        ] {
            let command = format!("nearcount {command} {}", problem.first_try);
            let ran = folder.expect(status, &format!("{command} {arguments}"));
            let notes = if is_in_report { &ran.out } else { &ran.err };
            let guess = format!("so {} was taken", problem.taken);
            assert_eq!(notes.matches(&guess).count(), 1, "{ran:?}");
            assert!(notes.contains(problem.hint), "{ran:?}");

            folder.expect(0, &format!("{command} {} {arguments}", problem.hint));
        }
    }
}

#[test]
fn generated_inputs_get_the_hint_and_the_verdict_stays_last() {
    let stress = "nearcount stress --seed 1 --runs 20";
    for (problem, named, mended) in [
        (ABC075_B, "-f adjacent-count", ABC075_B.options),
        (BAEKJOON_4108, "-f minesweeper", BAEKJOON_4108.options),
    ] {
        let folder = problem.folder();
        let ran = folder.expect(1, &format!("{stress} {named} -- sh solution"));
        assert!(ran.out.contains(problem.hint), "{ran:?}");
        assert!(!ran.out.contains("was taken"), "{ran:?}");
        assert!(last_line(&ran.out).starts_with("wrong answer: "), "{ran:?}");
        folder.expect(0, &format!("{stress} {mended} -- sh solution"));
    }
}

#[test]
fn a_plain_mistake_under_a_named_format_gets_no_hint() {
    let mines = "1 2\n*.\n1 2\n.*\n0 0\n";
    for (options, input, output) in [
        ("minesweeper", mines, "Field #1:\n*2\n\nField #2:\n1*\n"),
        ("minesweeper", mines, "Field #1:\n*1\n\n1*\n"),
        ("minesweeper", mines, "Case #1:\n*1\n\nCase #2:\n1*\n"),
        ("minesweeper", mines, "12\nField #1:\n*1\n\nField #2:\n1*\n"),
        ("minesweeper --marked count", mines, "Field #1:\n*1\n"),
        ("adjacent-count", "1 2\n#.\n", "01\n"),
        ("adjacent-count", "1 2\n#.\n", "1#\n"),
    ] {
        let folder = Folder::new();
        folder.write("x.in", input).write("x.out", output);
        let ran = folder.expect(1, &format!("nearcount check -f {options} x.in x.out"));
        assert!(!ran.out.contains("--"), "{ran:?}");
        assert!(!ran.out.contains("was taken"), "{ran:?}");
        assert_eq!(ran.err, "");
    }

    let program = "sh -c 'nearcount solve | sed /Field/!s/2/3/'";
    let stress = format!("nearcount stress -f minesweeper --input a.in -- {program}");
    let report = Folder::new().expect(1, &stress).out;
    assert!(!report.contains("--") && !report.contains("was taken"));
}

#[test]
fn an_answer_that_fits_the_format_rules_out_other_problems() {
    let folder = BAEKJOON_4108.folder();
    folder.expect(0, "nearcount solve x.in -o x.ans");
    let report = folder.expect(1, "nearcount check x.in x.out x.ans").out;
    assert!(report.ends_with("so minesweeper was taken.\n"), "{report}");
}
