//! Files that other people saved. They are not part of the project, so these tests run only when
//! asked for, with `NEARCOUNT_SHARED` naming the folder that holds `public` and `family`.

use nearcount::{Grid, Neighbours};

use super::*;

fn shared_files(name: &str) -> Folder {
    let folder = Folder::new();
    let shared = PathBuf::from(std::env::var_os("NEARCOUNT_SHARED").unwrap());
    for entry in fs::read_dir(shared.join(name)).unwrap().map(Result::unwrap) {
        folder.write(
            entry.file_name().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    folder
}

#[test]
#[ignore = "needs NEARCOUNT_SHARED"]
fn each_input_gives_what_its_table_says() {
    let folder = shared_files("public");
    let table = folder.read("SOURCES.tsv");
    let inputs: Vec<Vec<_>> = table
        .lines()
        .map(|line| line.split('\t').collect())
        .filter(|row: &Vec<_>| row[0].ends_with(".in"))
        .collect();
    assert!(inputs.len() >= 14);
    for row in inputs {
        let options = match row[0] {
            "family-abc075-b.in" => "-f minesweeper --cells '#.' --single",
            "family-luogu-p2670.in" => "-f minesweeper --cells '*?' --single",
            "family-baekjoon-4108.in" => "-f minesweeper --no-titles",
            _ => "",
        };
        let ran = folder.run(&format!("nearcount solve {options} {}", row[0]));
        match row[1].strip_prefix("an error at line ") {
            Some(line) => assert!(
                ran.status == 2 && ran.err.starts_with(&format!("{}:{line}:", row[0])),
                "{ran:?}"
            ),
            None => {
                let deserves_warning = row[2].contains("warning") || row[2].contains("no 0 0");
                assert_eq!(ran.status, 0, "{ran:?}");
                assert!(ran.out == folder.read(row[1]), "{}", row[0]);
                assert_eq!(ran.err.contains("warning"), deserves_warning, "{}", row[0]);
            }
        }
    }
}

#[test]
#[ignore = "needs NEARCOUNT_SHARED"]
fn posted_outputs_are_presentation_errors() {
    let folder = shared_files("public");
    for (name, cause) in [
        ("course-111-fields", "an empty line too many"),
        ("past-the-limits", "last line end is missing"),
        ("crlf", "CRLF"),
    ] {
        let ran = folder.expect(1, &format!("nearcount check {name}.in {name}.posted"));
        assert!(
            ran.out.starts_with("presentation error") && ran.out.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs NEARCOUNT_SHARED"]
fn exercisms_cases_pass_through_the_library_and_the_command() {
    let data: serde_json::Value =
        serde_json::from_str(&shared_files("public").read("exercism-flower-field.json")).unwrap();
    let lines = |rows: &serde_json::Value| {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().to_owned() + "\n")
            .collect::<String>()
    };
    let cases = data["cases"].as_array().unwrap();
    assert!(cases.len() >= 13);
    for case in cases {
        let grid = Grid::from_text(&lines(&case["input"]["garden"]), '*', ' ').unwrap();
        let symbol = |row, column| match grid.count(row, column, Neighbours::Eight).unwrap() {
            _ if grid.is_marked(row, column) => '*',
            0 => ' ',
            count => char::from(b'0' + count),
        };
        let answer: String = (0..grid.rows())
            .flat_map(|row| {
                (0..grid.columns())
                    .map(move |column| symbol(row, column))
                    .chain(['\n'])
            })
            .collect();
        assert_eq!(answer, lines(&case["expected"]), "{}", case["description"]);
        if grid.columns() > 0 {
            let script = "nearcount solve --header none --cells '* ' --zero ' ' garden";
            assert_eq!(
                Folder::new()
                    .write("garden", lines(&case["input"]["garden"]))
                    .expect(0, script)
                    .out,
                answer
            );
        }
    }
}

#[test]
#[ignore = "needs NEARCOUNT_SHARED"]
fn each_problem_of_the_family_gives_its_answer() {
    let folder = shared_files("family");
    let table = folder.read("SOURCES.tsv");
    assert!(table.lines().count() > 8);
    for row in table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>())
    {
        let (name, options) = (row[0], row[1]);
        assert_eq!(
            folder
                .expect(0, &format!("nearcount solve {options} {name}.in"))
                .out,
            folder.read(&format!("{name}.ans"))
        );
        folder.expect(
            0,
            &format!("nearcount check {options} {name}.in {name}.ans"),
        );
    }
    assert!(
        folder
            .expect(2, "nearcount solve bare-opens-0-0.in")
            .err
            .contains("--header none")
    );
}
