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
