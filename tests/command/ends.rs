//! Inputs that end too late, too soon or at once are never taken in silence.

use super::*;

const JOINED: &str = "1 1\n*\n0 0\n1 1\n.\n0 0\n";
const FIRST_ANSWER: &str = "Field #1:\n*\n";
const SECOND_ANSWER: &str = "Field #1:\n0\n";

/// Each reads `x.in`, and succeeds on an input whose answer is `x.ans`.
const READERS: [&str; 5] = [
    "solve x.in",
    "stats x.in",
    "tidy x.in",
    "check x.in x.ans",
    "check --extension ans x.in",
];

fn folder_with(input: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    folder.write("x.in", input).write("x.ans", answer);
    folder
}

#[test]
fn a_field_after_two_zeros_is_a_fault_that_names_both_ways_out() {
    let folder = folder_with(JOINED, FIRST_ANSWER);
    for reader in READERS {
        let ran = folder.expect(2, &format!("nearcount {reader}"));
        assert!(ran.err.starts_with("x.in:4:1: "), "{ran:?}");
        assert!(ran.err.contains("--concatenated"), "{ran:?}");
        assert!(ran.err.contains("--ignore-rest"), "{ran:?}");

        let ran = folder.expect(0, &format!("nearcount {reader} --ignore-rest"));
        assert_eq!(ran.err, "");
    }
    folder.expect(2, "nearcount solve x.in -o a.ans");
    assert_eq!(folder.read("a.ans"), ANSWER);
}

#[test]
fn each_way_out_gives_its_answers() {
    let folder = folder_with(JOINED, FIRST_ANSWER);
    assert_eq!(folder.expect(2, "nearcount solve x.in").out, FIRST_ANSWER);
    let first = folder.expect(0, "nearcount solve --ignore-rest x.in");
    assert_eq!(first.out, FIRST_ANSWER);
    let both = folder.expect(0, "nearcount solve --concatenated x.in");
    assert_eq!(both.out, format!("{FIRST_ANSWER}{SECOND_ANSWER}"));
    folder.expect(2, "nearcount solve --concatenated --ignore-rest x.in");
}

#[test]
fn a_judges_checker_stops_at_two_zeros_and_its_validator_does_not() {
    let folder = folder_with(JOINED, FIRST_ANSWER);
    folder.expect(0, "nearcount check --judge testlib x.in x.ans x.ans");
    folder.expect(42, "nearcount check --judge kattis x.in x.ans . < x.ans");
    let ran = folder.expect(1, "nearcount validate x.in");
    assert!(!ran.err.contains("--ignore-rest"), "{ran:?}");
    folder.expect(2, "nearcount validate --ignore-rest x.in");
}

#[test]
fn an_input_of_nothing_but_blanks_is_refused_and_wipes_no_answer() {
    for blanks in ["", "\n \r\n", "\u{feff}"] {
        let folder = folder_with(blanks, "");
        for reader in READERS {
            for format in ["", "-f cheese-bread", "--header none"] {
                let ran = folder.expect(2, &format!("nearcount {reader} {format}"));
                assert!(ran.err.starts_with("x.in:1:1: "), "{ran:?}");
            }
        }
        folder.expect(2, "cat x.in | nearcount solve -o a.ans");
        assert_eq!(folder.read("a.ans"), ANSWER);
    }
}

#[test]
fn two_zeros_alone_are_a_good_input() {
    let folder = folder_with("0 0\n", "");
    for reader in READERS {
        assert_eq!(folder.expect(0, &format!("nearcount {reader}")).err, "");
    }
}

#[test]
fn an_input_that_lacks_its_two_zeros_is_answered_with_one_warning() {
    let folder = folder_with("1 1\n*\n", FIRST_ANSWER);
    let warning = "x.in: warning: the input does not end in '0 0', so it may be cut short\n";
    for reader in READERS {
        let ran = folder.expect(0, &format!("nearcount {reader}"));
        assert_eq!(ran.err, warning);
    }
    assert_eq!(folder.expect(0, "nearcount solve x.in").out, FIRST_ANSWER);
}

#[test]
fn an_input_that_has_no_such_end_gets_no_warning() {
    for (input, command) in [
        ("1 1\n*\n", "solve --single"),
        ("*.\n", "solve"),
        ("1 1\n#\n", "solve"),
        ("1 1\n*\n1 1\n*\n0 0\n", "tidy --field 1"),
    ] {
        let ran = folder_with(input, "").expect(0, &format!("nearcount {command} x.in"));
        assert_eq!(ran.err, "", "{command} on {input:?}");
    }
}

fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{text}");
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn whatever_could_be_a_test_after_two_zeros_is_a_fault() {
    let test = "1 1\n*\n0 0\n";
    let gzip = b"\x1f\x8b\x08\0\0\0\0\0\0\x033T0\xe4\xd2\xe22P0\xe0\x02\0";
    for input in [
        [test.as_bytes(), &utf16(test)].concat(),
        [&utf16(test), test.as_bytes()].concat(),
        [test.as_bytes(), gzip].concat(),
        [test, "a note, and then\0"].concat().into(),
        [test, "**\n*.\n"].concat().into(),
        [test, "# a note\n#, ."].concat().into(),
    ] {
        let folder = folder_with("", FIRST_ANSWER);
        folder.write("x.in", &input);
        for reader in READERS {
            let ran = folder.expect(2, &format!("nearcount {reader}"));
            assert!(ran.err.starts_with("x.in:"), "{ran:?}");
            assert!(ran.err.contains("follows the '0 0'"), "{ran:?}");
            assert!(ran.err.contains("--ignore-rest"), "{ran:?}");
            assert!(!ran.err.contains("--concatenated"), "{ran:?}");
            folder.expect(0, &format!("nearcount {reader} --ignore-rest"));
        }
        folder.expect(2, "cat x.in | nearcount solve -o a.ans");
        assert_eq!(folder.read("a.ans"), ANSWER);
    }
}

#[test]
fn a_comment_or_an_answer_after_two_zeros_gets_a_warning() {
    for rest in ["# a note.\n", "Field #1:\n**\n*2\n00\n", "and so on...\n"] {
        let folder = folder_with(&format!("1 1\n*\n0 0\n{rest}"), FIRST_ANSWER);
        let ran = folder.expect(0, "nearcount solve x.in");
        assert_eq!(ran.out, FIRST_ANSWER);
        assert!(ran.err.starts_with("x.in:4: warning: "), "{ran:?}");
    }
    let folder = Folder::new();
    folder.write("x.in", utf16("1 1\n*\n0 0\n \r\n\n"));
    assert_eq!(folder.expect(0, "nearcount solve x.in").err, "");
}
