//! The flags that a message names get an answer.

use super::*;

#[test]
fn a_hint_that_is_followed_gets_an_answer() {
    let joined = "1 1\n*\n0 0\n1 1\n.\n0 0\n";
    for (options, input, hint, followed) in [
        ("", "###\n# #\n###\n", "--header none --cells '# '", None),
        ("", "0 1 0\n1 0 0\n", "--header none", None),
        ("", "2 3\n*.\n..\n..\n0 0\n", "--header columns-rows", None),
        ("", joined, "--concatenated", None),
        ("", "1 1\n*\n0 01 1\n.\n0 0", "--concatenated", None),
        ("", "1 2\n#.1 1\n#", "--concatenated", None),
        ("", joined, "--ignore-rest", None),
        (
            "--header none",
            "xo\n",
            "--cells",
            Some("--header none --cells xo"),
        ),
        (
            "--header none",
            "1 2\n*.\n0 0\n",
            "drop --header none",
            Some(""),
        ),
        (
            "-f minesweeper",
            "1 2\n.#\n",
            "--format",
            Some("--format adjacent-count"),
        ),
    ] {
        let folder = Folder::new();
        folder.write("x.in", input);
        let refused = folder.expect(2, &format!("nearcount solve {options} x.in"));
        assert!(refused.err.contains(hint), "{refused:?}");

        let flags = followed.unwrap_or(hint);
        let answered = folder.expect(0, &format!("nearcount solve {flags} x.in"));
        assert_ne!(answered.out, "");
        assert_eq!(answered.err, "");
    }
}

/// The input must be refused with the hint and none of the `dead_ends`, and the mended one answered.
#[track_caller]
fn assert_step_helps(options: &str, input: &[u8], hint: &str, dead_ends: &[&str], mended: &str) {
    let folder = Folder::new();
    folder.write("x.in", input).write("mended.in", mended);
    let refused = folder.expect(2, &format!("nearcount solve {options} x.in"));
    assert!(refused.err.contains(hint), "{refused:?}");
    for dead_end in dead_ends {
        assert!(!refused.err.contains(dead_end), "{refused:?}");
    }
    let answered = folder.expect(0, &format!("nearcount solve {options} mended.in"));
    assert_ne!(answered.out, "");
    assert_eq!(answered.err, "");
}

#[test]
fn cells_outside_ascii_are_to_be_replaced() {
    for input in ["*·\n··\n", "■□\n□□\n", "2 2\n■□\n□□\n0 0\n", "**\n*🟦\n"] {
        let mended = input.replace('■', "*").replace(['·', '□', '🟦'], ".");
        let hint = "replace them with ASCII characters";
        assert_step_helps(
            "",
            input.as_bytes(),
            hint,
            &["--cells", "--header"],
            &mended,
        );
    }
}

#[test]
fn text_in_another_encoding_is_to_be_converted() {
    // These have U+3000 in GBK or EUC-KR, a part in UTF-16, and U+3000 in Shift-JIS.
    for (input, converted) in [
        (&b"1\xa1\xa12\n*.\n0 0\n"[..], "1\u{3000}2\n*.\n0 0\n"),
        (b"1 1\n*\n\xff\xfe0\0 \x000\0", "1 1\n*\n0 0"),
        (b"1 2\n*\x81\x40.\n0 0\n", "1 2\n*\u{3000}.\n0 0\n"),
    ] {
        assert_step_helps("", input, "convert it to UTF-8", &["--cells"], converted);
    }
}

#[test]
fn where_a_space_is_a_cell_the_sides_must_go() {
    let hint = "a line that gives the sides must be deleted";
    let folder = Folder::new();
    folder.write("x.in", "1 3\n x \n");
    let refused = folder.expect(2, "nearcount solve --cells 'x ' x.in");
    assert!(refused.err.contains(hint), "{refused:?}");
    assert!(refused.err.contains("use --header none"), "{refused:?}");

    let options = "--cells 'x ' --header none";
    assert_step_helps(options, b"1 3\n x \n", hint, &["--header"], " x \n");
}

#[test]
fn rows_that_lost_their_last_spaces_are_to_be_padded() {
    for (input, padded) in [
        ("* *\n *\n", "* *\n * \n"),
        ("*\n* *\n", "*  \n* *\n"),
        ("* *\n\n* *\n", "* *\n   \n* *\n"),
    ] {
        let options = "--header none --cells '* '";
        assert_step_helps(options, input.as_bytes(), "must be padded", &[], padded);
    }
}

#[test]
fn a_grid_that_is_read_as_bare_is_not_told_to_be() {
    let folder = Folder::new();
    folder.write("x.in", "*.\n.a\n");
    let refused = folder.expect(2, "nearcount solve x.in");
    assert!(refused.err.contains("--cells"), "{refused:?}");
    assert!(!refused.err.contains("--header"), "{refused:?}");
}

#[test]
fn a_zip_file_is_to_be_unpacked_into_a_folder() {
    let folder = Folder::new();
    folder.expect(0, "python3 -m zipfile --create x.zip a.in a.ans");
    let refused = folder.expect(2, "nearcount solve x.zip");
    assert!(
        refused.err.contains("unpack it, and name the folder"),
        "{refused:?}"
    );
    let followed = "python3 -m zipfile --extract x.zip tests && nearcount solve tests";
    assert_eq!(folder.expect(0, followed).out, ANSWER);
}
