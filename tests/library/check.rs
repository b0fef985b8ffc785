//! Verdicts on outputs.

use std::collections::BTreeSet;
use std::io::{self, Read};

use nearcount::judge::{Checker, Difference, Verdict};
use nearcount::{Input, Stream};

use super::*;

const INPUT: &[u8] = b"2 3\n*..\n..*\n1 1\n.\n0 0\n";
const ANSWER: &str = "Field #1:\n*21\n12*\n\nField #2:\n0\n";

fn verdict(checker: Checker, output: &str) -> String {
    let verdict = checker.check(INPUT, output.as_bytes()).unwrap().verdict;
    let listing = checker.check_all(INPUT, &mut output.as_bytes(), None, |_| Ok(()));
    assert_eq!(listing.unwrap().verdict, verdict);
    match verdict {
        Verdict::Accepted => "accepted".to_owned(),
        Verdict::PresentationError(difference) => format!("spacing: {difference}"),
        Verdict::WrongAnswer(difference) => difference.to_string(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn wrong_answer(checker: Checker, input: &[u8], output: &[u8]) -> Difference {
    match checker.check(input, output).unwrap().verdict {
        Verdict::WrongAnswer(difference) => difference,
        other => panic!("{other:?}"),
    }
}

#[test]
fn other_spacing_is_a_presentation_error_with_its_cause() {
    assert_eq!(verdict(Checker::new(), ANSWER), "accepted");
    for (output, cause) in [
        (
            format!("{ANSWER}\n"),
            "line 7: an empty line too many, after the last field",
        ),
        (format!("\n{ANSWER}"), "line 1: an empty line too many"),
        (
            ANSWER.replace("\n\n", "\n\n\n"),
            "line 5: an empty line too many",
        ),
        (
            ANSWER.replace("\n\n", "\n"),
            "line 4: the empty line between two fields is missing",
        ),
        (
            ANSWER.replace("\n\n", "\n \n"),
            "line 4: a space on a line that should be empty",
        ),
        (
            ANSWER.replace('\n', "\r\n"),
            "line 1: CRLF, where lines end in LF alone",
        ),
        (ANSWER.replace("21", "21 "), "line 2: a trailing space"),
        (ANSWER.replace("12", " 12"), "line 3: a leading space"),
        (
            ANSWER.replace("21\n", "21 "),
            "line 2: a line end is missing",
        ),
        (
            ANSWER.replace(" #2", "\t#2"),
            "line 5: a title has one space between its words",
        ),
        (
            ANSWER.trim_end().to_owned(),
            "line 6: the last line end is missing",
        ),
    ] {
        let strict = verdict(Checker::new(), &output);
        assert_eq!(strict, format!("spacing: {cause}"));
        let lenient = verdict(Checker::new().ignore_space(true), &output);
        assert_eq!(lenient, "accepted");
    }
}

#[test]
fn other_words_are_a_wrong_answer_wherever_they_come() {
    for (output, expected) in [
        (
            ANSWER.replace("12*", "13*"),
            "field 1, row 2, column 2: expected '2', found '3'",
        ),
        (
            ANSWER.replace('\n', "\r\n").replace('0', "1"),
            "field 2, row 1, column 1: expected '0', found '1'",
        ),
        (
            ANSWER.replace("12*", "12"),
            "field 1, row 2, column 3: expected '*', found the end of the line",
        ),
        (
            ANSWER.replace("12*", "12*0"),
            "field 1, row 2, column 4: expected the row to end after 3 cells, found '0'",
        ),
        (
            ANSWER.replace("12*", "1 2 *"),
            "field 1, row 2, column 2: expected '2', found ' '",
        ),
        (
            ANSWER.replace("0\n", ""),
            "field 2, row 1, column 1: expected '0', found the end of the output",
        ),
        (
            ANSWER.replace("#2", "#1"),
            "field 2, title: expected '#2:' after 'Field', found '#1:'",
        ),
        (
            ANSWER.to_lowercase(),
            "field 1, title: expected 'Field #1:', found 'field #1:'",
        ),
        (
            format!("\u{feff}{ANSWER}"),
            r"field 1, title: expected 'Field #1:', found '\u{feff}Field #1:'",
        ),
        (
            format!("{ANSWER}\0"),
            r"field 2, line 7: expected the end of the output, found '\0'",
        ),
    ] {
        let lenient = Checker::new().ignore_space(true);
        assert_eq!(verdict(lenient, &output), expected);
    }
    let any_case = Checker::new().ignore_case(true);
    assert_eq!(verdict(any_case, &ANSWER.to_uppercase()), "accepted");
}

#[test]
fn a_wrong_cell_is_drawn_beside_both_answers() {
    let input = b"3 3\n#..\n...\n..#\n";
    let difference = wrong_answer(Checker::new(), input, b"110\n1\x1b1\n010\n");
    let picture = [
        "  row  input     expected  found",
        "    1  #..       110       110",
        "    2  ...       121       1?1",
        "        ^         ^         ^",
        "    3  ..#       011       010",
    ];
    assert_eq!(difference.picture().unwrap(), picture.join("\n"));
}

#[test]
fn a_wrong_cell_is_placed_in_any_band_of_a_long_input() {
    let random = &mut Random::new(1);
    let mut fields = random_fields(500, 5, random);
    fields.push(random_field(700, 999, random));
    let input = Spelling::CLEAN.input(Format::MINESWEEPER, &fields);
    let answer = reference_answer(Format::MINESWEEPER, &fields);

    let slow_output = support::in_pieces(&answer, &[0, 999]);
    let report = Checker::new().check(&input[..], slow_output).unwrap();
    assert_eq!(report.verdict, Verdict::Accepted);

    let lines = answer.iter().filter(|&&byte| byte == b'\n').count() as u64;
    for row in (515..535).chain([1, 700]) {
        let mut output = answer.clone();
        let row_start = answer.len() - (701 - row) * 1000;
        output[row_start + 49] = b'x';
        let difference = wrong_answer(Checker::new(), &input, &output);

        let place = difference.position();
        assert_eq!(place.field, Some(501));
        assert_eq!(place.row, Some(row as u64));
        assert_eq!(place.column, 50);
        assert_eq!(place.line, lines - 700 + row as u64);
        let picture = difference.picture().unwrap();
        assert!(picture.ends_with("(columns 40 to 60 of 999)"));
    }
}

#[test]
fn a_wrong_answer_file_or_input_is_the_judges_fault() {
    let checker = Checker::new();
    let judge = |output: &str, answer: &str| {
        let answer = &mut answer.as_bytes();
        let report = checker.check_from(INPUT, &mut output.as_bytes(), Some(answer));
        report.unwrap().verdict
    };
    let wrong = ANSWER.replace('0', "1");
    assert!(matches!(judge(ANSWER, &wrong), Verdict::JudgeIsWrong(_)));
    assert!(matches!(judge("", &wrong), Verdict::JudgeIsWrong(_)));

    let from_windows = format!("\u{feff}{}\n", ANSWER.replace('\n', "\r\n"));
    assert_eq!(judge(ANSWER, &from_windows), Verdict::Accepted);

    let faulty_input = "1 1\n*\n1 1\nx\n".as_bytes();
    assert!(checker.check(faulty_input, "wrong".as_bytes()).is_err());
}

#[test]
fn an_error_says_which_stream_could_not_be_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let checker = Checker::new();
    let right = || ANSWER.as_bytes();
    let input = checker.check_from(Input::reader(Broken), &mut right(), Some(&mut right()));
    let output = checker.check_from(INPUT, &mut Broken, Some(&mut right()));
    let answer = checker.check_from(INPUT, &mut right(), Some(&mut Broken));
    for (checked, stream, message) in [
        (input, Stream::Input, "cannot read the input: broken"),
        (output, Stream::Output, "cannot read the output: broken"),
        (answer, Stream::Answer, "cannot read the answer: broken"),
    ] {
        let error = checked.unwrap_err();
        assert_eq!(error.stream(), Some(stream));
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn spaces_between_cells_or_for_zero_are_judged_in_their_places() {
    let untitled = Format::MINESWEEPER.without_titles();
    let spaced = untitled.with_spaced_answers();
    let blank_zero = untitled.with_zero(' ').unwrap();
    for (format, output, expected) in [
        (spaced, "* 2 1\n1 2 *\n0\n", "accepted"),
        (
            spaced,
            "* 2  1\n1 2 *\n0\n",
            "spacing: line 1: a row has one space between its cells",
        ),
        (
            spaced,
            "* 2 1 \n1 2 * \n0 \n",
            "spacing: line 1: a trailing space",
        ),
        (
            spaced,
            "* 2 1\n1 2 3\n0\n",
            "field 1, row 2, column 3: expected '*', found '3'",
        ),
        (
            spaced,
            "*21\n12*\n0\n",
            "field 1, row 1, column 1: expected ' ', found '2'",
        ),
        (blank_zero, "*21\n12*\n \n", "accepted"),
        (
            blank_zero,
            "*21\r\n12*\r\n \r\n",
            "spacing: line 1: CRLF, where lines end in LF alone",
        ),
        (
            blank_zero,
            "*21\n12*\n",
            "field 2, row 1, column 1: expected ' ', found the end of the output",
        ),
    ] {
        let checker = Checker::from(Solver::new().format(format));
        assert_eq!(verdict(checker, output), expected);
    }
}

#[test]
fn with_spaced_answers_the_caret_is_under_the_wrong_byte() {
    let format = Format::MINESWEEPER.without_titles().with_spaced_answers();
    for (output, carets) in [
        ("* 2 2\n", "           ^         ^         ^"),
        ("*21\n", "       ^          ^         ^"),
        ("* 2 1x\n", "                                ^"),
    ] {
        let checker = Checker::from(Solver::new().format(format));
        let difference = wrong_answer(checker, INPUT, output.as_bytes());
        let picture = difference.picture().unwrap();
        assert_eq!(picture.lines().nth(2), Some(carets));
    }
}

/// Returns the difference that is listed for each faulty field, and where the list stops early.
fn listed(solver: Solver, input: &[u8], output: &str) -> (Vec<Difference>, Option<Difference>) {
    let checker = Checker::from(solver);
    let mut listed = Vec::new();
    let list = |verdict| match verdict {
        Verdict::WrongAnswer(difference) | Verdict::PresentationError(difference) => {
            listed.push(difference);
            Ok(())
        }
        other => panic!("{other:?}"),
    };
    let all = checker.check_all(input, &mut output.as_bytes(), None, list);
    let all = all.unwrap();
    let first = checker.check_from(input, &mut output.as_bytes(), None);
    assert_eq!(all.verdict, first.unwrap().verdict);
    (listed, all.lost)
}

fn fields_of(differences: &[Difference]) -> Vec<u64> {
    let field_of = |difference: &Difference| difference.position().field.unwrap();
    differences.iter().map(field_of).collect()
}

#[test]
fn a_row_too_many_is_blamed_on_its_own_field() {
    let output = "Field #1:\n*\n*\n\nField #2:\n0\n";
    let (listed, lost) = listed(Solver::new(), b"1 1\n*\n1 1\n.\n0 0\n", output);
    assert_eq!(fields_of(&listed), [1]);
    assert_eq!(
        listed[0].to_string(),
        "field 1, line 3: expected no more rows before 'Field #2:', found '*'"
    );
    assert_eq!(lost, None);
}

#[test]
fn a_damaged_title_or_a_lost_answer_is_the_fault_of_that_field_alone() {
    let input = b"1 1\n*\n1 2\n*.\n1 3\n*..\n1 1\n.\n0 0\n";
    let second = "Field #2:\n*1\n\n";
    let right = format!("Field #1:\n*\n\n{second}Field #3:\n*10\n\nField #4:\n0\n");
    for damaged in [
        "",
        "*1\n\n",
        "Field #2:\n\n",
        "Field #1:\n*1\n\n",
        "Field #3:\n*1\n\n",
        "Field #99:\n*1\n\n",
        "Field 2:\n*1\n\n",
        "field #2:\n*1\n\n",
        "Case #2:\n*1\n\n",
        "Case #2:\n11\n\n",
        "Field #2:\n*1\n\nField #2:\n*1\n\n",
        "Field #2:\n*1\n\nthe field is done\n",
    ] {
        let output = right.replace(second, damaged);
        let (listed, lost) = listed(Solver::new(), input, &output);
        assert_eq!(fields_of(&listed), [2], "{damaged:?}");
        assert_eq!(lost, None, "{damaged:?}");
    }
}

#[test]
fn an_output_that_was_cut_short_harms_no_later_file_of_an_archive() {
    let input = b"1 1\n*\n1 2\n*.\n1 3\n*..\n0 0\n1 1\n.\n1 2\n..\n0 0\n";
    let second_file = "Field #1:\n0\n\nField #2:\n00\n";
    for first_file in ["Field #1:\n*\n", "Field #1:\n*\n\nField #2:\n*"] {
        let output = format!("{first_file}{second_file}");
        let (listed, lost) = listed(Solver::new().concatenated(true), input, &output);
        assert_eq!(fields_of(&listed), [2, 3], "{first_file:?}");
        assert_eq!(lost, None);
    }
}

/// Damages one row of an answer that opens with its title.
fn with_a_damaged_row(answer: &str, random: &mut Random) -> String {
    let mut lines: Vec<String> = answer.lines().map(str::to_owned).collect();
    let row = random.within(1..=lines.len() as u64 - 1) as usize;
    match random.within(0..=5) {
        0 => _ = lines[row].pop(),
        1 => lines[row].push('0'),
        2 => lines[row].clear(),
        3 => lines.insert(row, lines[row].clone()),
        4 => _ = lines.remove(row),
        _ => lines[row].replace_range(..1, "9"),
    }
    lines.join("\n")
}

#[test]
fn exactly_25_damaged_answers_of_6000_are_listed() {
    for (seed, longest_side) in [(1, 2), (2, 5), (3, 30)] {
        let random = &mut Random::new(seed);
        let fields = random_fields(6000, longest_side, random);
        let input = Spelling::CLEAN.input(Format::MINESWEEPER, &fields);
        let right = String::from_utf8(reference_answer(Format::MINESWEEPER, &fields)).unwrap();
        let answers = right.trim_end().split("\n\n");
        let mut answers: Vec<String> = answers.map(str::to_owned).collect();
        // Both ends and some neighbours are always among them.
        let mut damaged = BTreeSet::from([1, 2, 3, 5999, 6000]);
        while damaged.len() < 25 {
            damaged.insert(random.within(1..=6000));
        }
        for &field in &damaged {
            let answer = &mut answers[field as usize - 1];
            *answer = with_a_damaged_row(answer, random);
        }
        let output = answers.join("\n\n") + "\n";
        for (threads, block_size) in [(1, 1 << 19), (3, 4096), (2, 37)] {
            let solver = solver(Kernel::default(), threads, block_size);
            let (listed, lost) = listed(solver, &input, &output);
            assert_eq!(fields_of(&listed), Vec::from_iter(damaged.clone()));
            assert_eq!(lost, None);
        }
    }
}

#[test]
fn an_endless_output_with_no_title_gets_a_verdict() {
    let mut endless = io::repeat(b'0');
    let report = Checker::new().check_all(INPUT, &mut endless, None, |_| Ok(()));
    let report = report.unwrap();
    assert!(matches!(report.verdict, Verdict::WrongAnswer(_)));
    assert!(report.lost.is_some());
}

#[test]
fn no_field_is_blamed_when_the_input_has_none() {
    for output in ["x", "\n"] {
        let mut listed = Vec::new();
        let list = |verdict: Verdict| {
            if let Verdict::WrongAnswer(found) | Verdict::PresentationError(found) = verdict {
                listed.push(found.to_string());
            }
            Ok(())
        };
        let report = Checker::new().check_all("0 0\n", &mut output.as_bytes(), None, list);
        assert!(report.is_ok());
        assert_eq!(listed.len(), 1, "{listed:?}");
        assert!(listed[0].starts_with("line 1: "), "{listed:?}");
    }
}
