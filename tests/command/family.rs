//! Other problems of the family, through every subcommand.

use super::*;

#[test]
fn each_option_works_in_every_subcommand() {
    for options in [
        "-f minesweeper --cells '#?' --neighbours 4 --marked X --no-titles",
        "-f minesweeper --header columns-rows",
        "-f minesweeper --header none",
        "-f cheese-bread --header none --spaced",
        "--header none --cells '* ' --zero ' '",
        "-f adjacent-count --zero .",
        "-f minesweeper --spaced --zero ' '",
        "-f minesweeper --spaced",
        "--cells '#.' --single",
    ] {
        let folder = Folder::new();
        folder.expect(
            0,
            &format!(
                "nearcount gen {options} --seed 1 -o x.in && nearcount validate {options} x.in"
            ),
        );
        folder.expect(
            0,
            &format!("nearcount solve {options} x.in | nearcount check {options} x.in -"),
        );
        folder.expect(
            0,
            &format!(
                "nearcount stress {options} --seed 1 --runs 110 -- nearcount solve --kernel scalar {options}"
            ),
        );
    }
}

#[test]
fn an_option_changes_the_format_that_the_input_tells() {
    for (options, input, answer) in [
        (
            "-f minesweeper --cells '#?' --neighbours 4 --marked X --no-titles",
            "2 2\n#?\n??\n",
            "X1\n10\n",
        ),
        ("--no-titles --zero .", "1 3\n*..\n", "*1.\n"),
        ("--zero .", "1 3\n#..\n", "11.\n"),
        ("--neighbours 8 --spaced", "2 2\n1 0\n0 0\n", "9 1\n1 1\n"),
        ("--header columns-rows", "2 1\n*.\n", "Field #1:\n*1\n"),
        ("--cells xo", "1 2\nxo\n", "Field #1:\nx1\n"),
        ("--single", "1 2\n*.\n", "*1\n"),
        ("--marked count", "**\n", "11\n"),
    ] {
        assert_eq!(
            Folder::new()
                .write("x.in", input)
                .expect(0, &format!("nearcount solve {options} x.in"))
                .out,
            answer
        );
    }
}

#[test]
fn a_message_names_the_option_that_helps() {
    for (options, input, hint) in [
        ("", "0 1 0\n1 0 0\n", "--header none"),
        ("--cells 10", "0 0 0 1\n", "--header none"),
        ("", "2 3\n*.\n..\n..\n", "--header columns-rows"),
        (
            "--header columns-rows",
            "2 3\n*..\n...\n",
            "--header rows-columns",
        ),
        ("", " * \n", "--cells '* '"),
        ("", "1 1\n.\n", "--format"),
        ("--cells '* '", "", "--header none"),
        ("--cells '**'", "", "must differ"),
    ] {
        let ran = Folder::new()
            .write("x.in", input)
            .expect(2, &format!("nearcount solve {options} x.in"));
        assert!(ran.err.contains(hint), "{ran:?}");
    }
}

#[test]
fn a_setters_own_limits_bind_validate_and_stress() {
    let (folder, sides) = (Folder::new(), "--rows 2..3 --columns 990..1000");
    folder.expect(
        0,
        &format!(
            "nearcount gen -f minesweeper --seed 1 {sides} -o wide.in && nearcount validate {sides} wide.in"
        ),
    );
    folder.expect(1, "nearcount validate wide.in");
    assert!(
        folder
            .expect(1, "nearcount validate --rows 4 a.in")
            .err
            .contains("field 2: the limit is 4 to 4 rows, found 3")
    );
    folder.expect(2, "nearcount validate --rows 0..4 a.in");

    let options = "-f minesweeper --cells '#.' --single --rows 1..50 --columns 3..50";
    folder.write(
        "legal",
        format!("tee last.in | nearcount solve --cells '#.' --single && nearcount validate {options} last.in >&2"),
    );
    folder.expect(
        0,
        &format!("nearcount stress {options} --seed 1 --runs 100 -- sh legal"),
    );
    folder.expect(
        1,
        &format!("nearcount stress {options} --seed 1 --save small.in -- true"),
    );
    assert_eq!(folder.read("small.in"), "1 3\n...\n");
    folder.expect(
        2,
        "nearcount stress -f minesweeper --rows 99999 --columns 99999 -- true",
    );
    folder.expect(2, "nearcount gen -f minesweeper --single --fields 2");
}
