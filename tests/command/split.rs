//! `split`, and `validate --ignore-space`, on archives as `cat` makes them.

use super::*;

/// Four files: with CRLF and no last line end, with a byte order mark, with a short row, and clean.
const ARCHIVE: &str = "1 2\r\n*.\r\n0 0\
                       \u{feff}1 1\n*\n0 0\n\
                       1 1\n.\n2 2\n*.\n*\n1 3\n.*.\n0 0\
                       1 1\n*\n0 0\n";

/// The names and the texts of all that is in `tests`.
fn tests(folder: &Folder) -> Vec<(String, String)> {
    let mut tests = Vec::new();
    for entry in fs::read_dir(folder.path("tests")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let text = folder.read(&format!("tests/{name}"));
        tests.push((name, text));
    }
    tests.sort();
    tests
}

fn numbered(texts: &[&str]) -> Vec<(String, String)> {
    let name = |number| format!("{number:06}.in");
    let pairs = (1..).zip(texts);
    pairs
        .map(|(number, &text)| (name(number), text.to_owned()))
        .collect()
}

#[test]
fn two_commands_answer_all_that_is_sound_in_an_archive() {
    for command in [
        "nearcount split x.in -o tests",
        "cat x.in | nearcount split -f minesweeper -j 3 -o tests",
    ] {
        let folder = Folder::new();
        folder.write("x.in", ARCHIVE);
        let ran = folder.expect(1, command);
        let (_, report) = ran.out.split_once(':').unwrap();
        assert_eq!(
            report,
            "10:2: field 2, row 2: expected 2 cells, found 1 [in file 3; field 4 of the joined file]; \
             left out lines 8 to 10, between 000003.in and 000004.in\n\
             5 tests written, 1 stretch left out\n"
        );
        assert_eq!(ran.err, "");
        let expected = [
            "1 2\n*.\n0 0\n",
            "1 1\n*\n0 0\n",
            "1 1\n.\n0 0\n",
            "1 3\n.*.\n0 0\n",
            "1 1\n*\n0 0\n",
        ];
        assert_eq!(tests(&folder), numbered(&expected));

        folder.expect(0, "nearcount solve -f minesweeper --extension ans tests");
        assert_eq!(folder.read("tests/000004.ans"), "Field #1:\n1*1\n");
    }
}

#[test]
fn validate_names_the_same_damage_and_no_spelling() {
    let folder = Folder::new();
    folder.write("x.in", ARCHIVE);
    let ran = folder.expect(
        1,
        "nearcount validate --concatenated --all --ignore-space x.in",
    );
    let (fault, count) = ran.out.split_once('\n').unwrap();
    assert_eq!(count, "1 of 6 fields are faulty\n");
    let split = folder.expect(1, "nearcount split x.in -o tests");
    assert!(split.out.starts_with(fault), "{split:?}");

    folder.write("x.in", ARCHIVE.replace("*\n1 3", "*.\n1 3"));
    folder.expect(0, "nearcount validate --concatenated --ignore-space x.in");
    folder.expect(1, "nearcount validate --concatenated x.in");
}

#[test]
fn a_sound_archive_gives_back_its_files() {
    let folder = Folder::new();
    folder.expect(
        0,
        "nearcount gen -f minesweeper --seed 1 --files 12 --size 90kB -o cases",
    );
    let ran = folder.expect(0, "cat cases/*.in | nearcount split -o new/tests");
    assert_eq!(ran.out, "12 tests written, 0 stretches left out\n");
    folder.expect(
        0,
        "for n in $(seq -w 12); do cmp cases/$n.in new/tests/0000$n.in || exit; done",
    );
}

#[test]
fn a_long_field_is_taken_back_from_the_disk() {
    let folder = Folder::new();
    let row = "*.".repeat(50) + "\n";
    folder.write(
        "x.in",
        format!("1 1\n*\n9000 100\n{}1 1\n.\n0 0\n", row.repeat(9001)),
    );
    folder.expect(1, "nearcount split --fields 5 x.in -o tests");
    assert_eq!(
        tests(&folder),
        numbered(&["1 1\n*\n0 0\n", "1 1\n.\n0 0\n"])
    );
}

#[test]
fn an_archive_that_lacks_its_last_zeros_gets_a_warning() {
    let folder = Folder::new();
    let ran = folder.expect(0, "printf '1 1\\n*' | nearcount split -o tests");
    assert!(ran.err.contains("may be cut short"), "{ran:?}");
    assert_eq!(tests(&folder), numbered(&["1 1\n*\n0 0\n"]));
}

#[test]
fn trouble_is_status_2_and_writes_nothing() {
    for (input, arguments, cause) in [
        (&b"\x1f\x8b\x08\0"[..], "", "gzip -dc"),
        (b"", "", "the input is empty"),
        (b"just words\n", "", "no sound field"),
        (b"2 2\n*.\n0 0\n", "", "no sound field"),
        (INPUT.as_bytes(), "--ignore-rest", "takes no --ignore-rest"),
        (INPUT.as_bytes(), "--fields 0", "--fields"),
    ] {
        let folder = Folder::new();
        folder.write("x.in", input);
        let ran = folder.expect(
            2,
            &format!("mkdir tests; nearcount split x.in {arguments} -o tests"),
        );
        assert!(ran.err.contains(cause), "{ran:?}");
        assert_eq!(tests(&folder), []);
    }
}

#[test]
fn the_folder_must_be_empty() {
    let folder = Folder::new();
    folder.expect(0, "mkdir tests && cp a.ans tests/000001.in");
    let ran = folder.expect(2, "nearcount split a.in -o tests");
    assert!(
        ran.err.contains("tests: the folder is not empty"),
        "{ran:?}"
    );
    assert_eq!(tests(&folder), numbered(&[ANSWER]));

    for arguments in [
        "a.in -o bad.in",
        "a.in -o -",
        "missing.in -o new",
        "tests -o new",
    ] {
        folder.expect(2, &format!("nearcount split {arguments}"));
    }
    assert_eq!(folder.file_count(), 4);
}

#[test]
fn a_full_disk_leaves_only_complete_tests() {
    let folder = Folder::new();
    let long = format!("2000 100\n{}0 0\n", ("*".repeat(100) + "\n").repeat(2000));
    folder.write("x.in", [INPUT, &long, INPUT].concat());
    let ran = folder.expect(2, "ulimit -f 100; nearcount split x.in -o tests");
    assert!(ran.err.contains("000002.in: cannot write"), "{ran:?}");
    assert_eq!(tests(&folder), numbered(&[INPUT]));
}

#[test]
fn an_interrupt_leaves_only_complete_tests() {
    let folder = Folder::new();
    let mut child = folder.start("mkdir tests; exec nearcount split -f minesweeper -o tests");
    let mut stdin = child.stdin.take().unwrap();
    write!(stdin, "{INPUT}1 1\n*\n2 1\n.\n").unwrap();
    let entries = || fs::read_dir(folder.path("tests")).map_or(0, Iterator::count);
    wait_until(|| entries() == 2);
    signal(&child, "INT");
    assert_eq!(finish(child).status, -1);
    assert_eq!(tests(&folder), numbered(&[INPUT]));
}
