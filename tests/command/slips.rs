//! No slip on the command line replaces a test.

use super::*;

const OTHER_INPUT: &str = "1 2\n*.\n0 0\n";
const OTHER_ANSWER: &str = "Field #1:\n*1\n";

/// A command must end with this status, name the file and the way out, and leave all as it was.
#[track_caller]
fn expect_refusal(folder: &Folder, status: i32, arguments: &str, name: &str, way_out: &str) {
    let contents = || {
        let sums = "find . -type f -exec cksum {} + | sort";
        folder.expect(0, sums).out
    };
    let before = contents();
    let ran = folder.expect(status, &format!("nearcount {arguments}"));
    let opening = format!("will not write to {name}: ");
    assert!(ran.err.contains(&opening), "{arguments}: {ran:?}");
    assert!(ran.err.contains(way_out), "{arguments}: {ran:?}");
    assert_eq!(contents(), before, "{arguments}");
}

/// It holds three tests of this name, each alone in a folder below `t`.
fn with_tests_named(name: &str) -> Folder {
    let folder = Folder::new();
    folder.expect(0, "mkdir -p t/1 t/2 t/3");
    for number in 1..=3 {
        folder.write(&format!("t/{number}/{name}"), INPUT);
    }
    folder
}

#[test]
fn a_forgotten_output_name_replaces_no_test_of_any_name() {
    for name in ["x.in", "x.IN", "x.txt", "MINE.INP"] {
        let folder = with_tests_named(name);
        let first = format!("t/1/{name}");
        for (status, arguments, way_out) in [
            (2, "solve -o t/*/*", "name another output"),
            (2, "tidy -o t/*/*", "put -o last"),
            (2, "tidy a.in -o t/*/*", "put -o last"),
            (2, "tidy --output t/1/* -j 1 - < a.in", "put -o last"),
            (2, "race --input a.in --svg t/1/*", "name another output"),
            (
                3,
                "check --judge testlib a.in a.ans a.ans t/1/*",
                "name another output",
            ),
            (
                3,
                "check --judge testlib --cells xx a.in a.ans a.ans t/1/*",
                "name another output",
            ),
        ] {
            expect_refusal(&folder, status, arguments, &first, way_out);
        }
    }
}

#[test]
fn a_name_or_a_link_makes_a_test_of_a_faulty_file() {
    let folder = Folder::new();
    folder.expect(0, "ln -s bad.in link && ln -s bad.in judgemessage.txt");
    for (arguments, name) in [
        ("solve a.in -o bad.in", "bad.in"),
        ("solve a.in -o link", "link"),
        (
            "check --judge kattis a.in a.ans . < a.ans",
            "./judgemessage.txt",
        ),
    ] {
        expect_refusal(&folder, 2, arguments, name, "it is a test");
    }
}

#[test]
fn an_answer_beside_its_input_replaces_no_test() {
    let folder = Folder::new();
    folder.write("a.txt", OTHER_INPUT);
    let solve = "solve -f minesweeper --extension txt a.in";
    expect_refusal(&folder, 2, solve, "a.txt", "delete this file first");
    folder.expect(0, &format!("rm a.txt && nearcount {solve}"));
    assert_eq!(folder.read("a.txt"), ANSWER);
}

/// Whether `solve` with these options takes an old output with this text for a test.
fn is_test(options: &str, text: impl AsRef<[u8]>) -> bool {
    let folder = Folder::new();
    let input = if options.contains("--cells") {
        "1 1\no\n0 0\n"
    } else {
        INPUT
    };
    folder.write("old", &text).write("a.in", input);
    let ran = folder.run(&format!("nearcount solve {options} a.in -o old"));
    let is_kept = fs::read(folder.path("old")).unwrap() == text.as_ref();
    assert_eq!(ran.status, if is_kept { 2 } else { 0 }, "{ran:?}");
    assert_eq!(ran.err.contains("it is a test"), is_kept, "{ran:?}");
    is_kept
}

#[test]
fn a_test_has_cells_and_no_fault_to_the_runs_own_reader() {
    for test in ["1 2\n*.", "1 2\n1 0\n", "*.\n..\n", "2 2\n..\n..\n"] {
        assert!(is_test("", test), "{test}");
    }
    for other in [
        "",
        " \n",
        "0 0\n",
        OTHER_ANSWER,
        "110\n",
        "*1\n",
        "2 2\n*.\n",
    ] {
        assert!(!is_test("", other), "{other}");
    }
    let utf16 = "\u{feff}1 2\r\n*.\r\n".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    assert!(is_test("", utf16));

    assert!(is_test("--cells xo", "1 2\nxo\n"));
    assert!(!is_test("", "1 2\nxo\n"));
}

#[test]
fn the_opening_of_a_test_ends_at_its_first_zeros() {
    for options in ["", "--concatenated"] {
        assert!(is_test(options, format!("{INPUT}1 2\n*x\n")), "{options}");
        assert!(!is_test(options, "0 0\n1 2\n*x\n"), "{options}");
    }
}

#[test]
fn the_opening_of_a_test_may_end_anywhere_in_a_field() {
    const OPENING: usize = 64 << 10;

    for field in ["2 3\n*..\n..*\n", "2 3\n...\n...\n"] {
        let fields = field.repeat(OPENING / field.len() + 2);
        for shift in 0..field.len() {
            let blanks = " ".repeat(shift);
            assert!(is_test("", format!("{blanks}{fields}x")), "{shift} {field}");
        }
        let (within, _) = fields.split_at(OPENING - 2);
        assert!(!is_test("", format!("{within}x{fields}")), "{field}");
    }

    let columns = 3 * OPENING;
    let dots = ".".repeat(columns);
    assert!(is_test("", format!("1 {columns}\n{dots}\n")));
    assert!(is_test("", format!("1 {columns} {dots}")));
    assert!(is_test("", format!("{dots}*\n")));
    // These are wide answers.
    assert!(!is_test("", "0".repeat(columns)));
    assert!(!is_test("", format!("..111{dots}")));
}

#[test]
fn an_output_that_passes_for_a_test_may_be_written_again_with_the_same_bytes() {
    let folder = Folder::new();
    folder.write("marks.in", "**\n");
    for arguments in [
        "solve a.in -o new.in",
        "solve marks.in -o marks.txt",
        "solve --extension ans marks.in",
        "check --judge testlib a.in a.ans a.ans report.in",
    ] {
        folder.expect(
            0,
            &format!("nearcount {arguments} && nearcount {arguments}"),
        );
    }
    assert_eq!(folder.read("new.in"), ANSWER);
    assert_eq!(folder.read("marks.txt"), "**\n");

    // The old bytes must neither go on after the new ones, nor end before them.
    for old in ["**\n**\n", "**"] {
        folder.write("marks.txt", old);
        let solve = "solve marks.in -o marks.txt";
        expect_refusal(&folder, 2, solve, "marks.txt", "it is a test");
    }
}

#[test]
fn everyday_commands_replace_their_own_output_when_the_input_changes() {
    let folder = Folder::new();
    folder.expect(0, "mkdir cases");
    for (input, answer) in [(INPUT, ANSWER), (OTHER_INPUT, OTHER_ANSWER)] {
        folder.write("in.txt", input).write("cases/1.in", input);
        for (arguments, name, expected) in [
            ("solve -o out.txt in.txt", "out.txt", answer),
            (
                "solve -f minesweeper --extension ans cases",
                "cases/1.ans",
                answer,
            ),
            ("tidy cases -o archive.in", "archive.in", input),
            ("tidy -o piped.in < in.txt", "piped.in", input),
            ("tidy -o /dev/stdout cases > shown.in", "shown.in", input),
        ] {
            folder.expect(0, &format!("nearcount {arguments}"));
            assert_eq!(folder.read(name), expected, "{arguments}");
        }
    }
    folder.expect(0, "nearcount tidy -o out.txt in.txt");
    assert_eq!(folder.read("out.txt"), OTHER_INPUT);
}

#[test]
fn gen_and_stress_replace_a_test() {
    let folder = Folder::new();
    for (format, expected) in [("minesweeper", "0 0\n"), ("adjacent-count", "#\n")] {
        let sides = format!("-f {format} --seed 1 --rows 1 --columns 1");
        folder.expect(0, &format!("nearcount gen {sides} --density 1 -o a.in"));
        assert!(folder.read("a.in").ends_with(expected));
    }
    for format in ["minesweeper", "cheese-bread"] {
        let stress = format!("nearcount stress -f {format} --save a.in -- false");
        folder.expect(1, &stress);
        folder.expect(0, &format!("nearcount validate -f {format} a.in"));
    }
}

#[test]
fn an_extension_that_would_name_answers_as_tests_is_refused() {
    let folder = Folder::new();
    for value in ["in", "IN", ".in", "ans.In"] {
        let ran = folder.expect(2, &format!("nearcount solve --extension {value} a.in"));
        assert!(ran.err.contains("such as 'ans'"), "{ran:?}");
    }
    let ran = folder.expect(2, "cp a.in bad.in && nearcount solve --extension *.in");
    assert!(ran.err.contains("'a.in'"), "{ran:?}");
    assert_eq!(folder.file_count(), 3);

    folder.expect(0, "nearcount solve --extension in.bin a.in");
    assert_eq!(folder.read("a.in.bin"), ANSWER);
}

#[test]
fn a_guessed_format_replaces_no_official_answer() {
    // This is AtCoder's ABC075 B, which has the cells of adjacent-count.
    let folder = Folder::new();
    folder.write("1.in", "1 2\n#.\n").write("1.out", "#1\n");
    let solve = "solve --extension out 1.in";
    expect_refusal(&folder, 2, solve, "1.out", "as adjacent-count");
    expect_refusal(&folder, 2, solve, "1.out", "with -f");

    folder.write("1.out", "");
    folder.expect(0, &format!("nearcount {solve} && nearcount {solve}"));
    assert_eq!(folder.read("1.out"), "11\n");

    let named = "-f minesweeper --cells '#.' --single";
    folder.expect(0, &format!("nearcount {solve} {named}"));
    assert_eq!(folder.read("1.out"), "#1\n");
}
