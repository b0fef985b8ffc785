//! Tables with no header: what could be misread is refused with its cause, and the rest is answered.

use nearcount::internals::effort;
use nearcount::{Grid, Header};

use super::bare::{answer, bare, refusal};
use super::*;

const LEFT_EMPTY: &str = "left empty";

/// `/` parts lines here.
fn lines(table: &str) -> String {
    table.replace('/', "\n") + "\n"
}

#[track_caller]
fn assert_refused(table: &str, cause: &str) {
    let (message, _) = refusal(bare(), lines(table));
    assert!(message.contains(cause), "{table:?}: {message}");
}

#[test]
fn an_empty_line_between_rows_could_part_two_grids() {
    for table in ["1,0//0,1", "1,0/ /0,1", "*.//.*", "1,0/,/0,1"] {
        assert_refused(table, "several grids");
    }
}

#[test]
fn cells_that_only_partly_touch_could_be_a_grid_on_one_line() {
    for table in ["10 01", "100,010,001", "*. .*", "1 0 0/10 1"] {
        assert_refused(table, "a whole grid on one line");
    }
}

#[test]
fn blanks_among_only_marks_could_be_the_empty_cells() {
    for table in [" * * ", "*,,", "*,,/,*,/,,*", "# #/ # "] {
        assert_refused(table, "the blanks could be its empty cells");
    }
}

#[test]
fn a_table_that_leaves_its_zeros_out_is_refused() {
    for separator in [",", ";", "\t", " "] {
        for table in ["1,,/,1,/,,1", "1,/,1"] {
            let table = table.replace(',', separator);
            assert_refused(&table, "zeros may have been left out");
        }
    }
    assert_refused(r#""1",""/"","1""#, "zeros may have been left out");
}

#[test]
fn a_cell_left_empty_is_refused() {
    for table in [
        "1,,0/0,,1",
        ",1,0/0,1,",
        "*,.,/.,,*",
        "1,0,/,0,1",
        "1,0,/1,0,1",
        "1,0,1/1,0,",
        "1\t\t0/0\t\t1",
        "1, ,0/0, ,1",
        r#""1","","0"/"0","","1""#,
        r#""1" "" "0"/"" "1" "1""#,
        r#""1" "0" ""/"" "1" "1""#,
        r#"1 " " 0/0 " " 1"#,
    ] {
        assert_refused(table, LEFT_EMPTY);
    }
}

#[test]
fn a_drawing_is_held_to_the_same_rule() {
    for table in ["1,,0/0,,1", ",1,0/0,1,", "1,0/,/0,1", "1,,/,1,", "1,0;0,0"] {
        assert!(Grid::from_text(&lines(table), '1', '0').is_err(), "{table}");
    }
    let grid = Grid::from_text(&lines("1,1//1,1"), '1', '0').unwrap();
    assert_eq!((grid.rows(), grid.columns()), (2, 2));
}

#[test]
fn two_kinds_of_gap_could_be_decimal_commas_or_several_rows() {
    for table in [
        "1,0;0,0/0,0;1,0",
        r#""1,0","0,0""#,
        "1 0 0; 0 1 0",
        "1,0\t0,0",
    ] {
        assert_refused(table, "decimal commas, or several rows on a line");
    }
}

#[test]
fn margins_quotes_and_lined_up_columns_are_harmless() {
    for (table, clean) in [
        (",,/1,0,1/0,1,0", "1 0 1/0 1 0"),
        (",1,0/,0,1", "1 0/0 1"),
        ("1,0,/0,1,", "1 0/0 1"),
        ("1,0,/0,1", "1 0/0 1"),
        ("1,0/0,1/,/,", "1 0/0 1"),
        ("1, 0, 0", "1 0 0"),
        ("  1   0 0/0  0    1", "1 0 0/0 0 1"),
        (r#"1, 0, 0/"0";"0";"1""#, "1 0 0/0 0 1"),
        ("1,1/1,1", "1 1/1 1"),
        ("1 1 /1 1 ", "1 1/1 1"),
        (r#""1","1"/"1","1""#, "1 1/1 1"),
        (r#""1" "0"/"0" "1""#, "1 0/0 1"),
    ] {
        let expected = answer(bare(), lines(clean));
        for solver in every_setup() {
            let answer = solve_with(&solver.format(bare()), lines(table));
            assert_eq!(answer.as_ref(), Ok(&expected), "{table:?}");
        }
    }
}

#[test]
fn a_fault_deep_in_a_table_is_found_by_every_kernel() {
    for row in ["1,0,0,1\n", "1, 0, 0, 1\r\n", ",1,0,0,1,\n"] {
        for (odd_row, cause) in [
            ("1,,0,0,1\n", LEFT_EMPTY),
            (",,1,0,0,1\n", LEFT_EMPTY),
            ("1,0;0,1\n", "decimal commas"),
            ("10,0,1\n", "a whole grid on one line"),
            ("\n", "several grids"),
        ] {
            let lacks_indent = row.starts_with(',') && odd_row.starts_with('1');
            let indent = if lacks_indent { "," } else { "" };
            let table = [&row.repeat(700), indent, odd_row, &row.repeat(300)].concat();
            let (message, _) = refusal(bare(), table);
            assert!(message.starts_with("701:"), "{message}");
            assert!(message.contains(cause), "{message}");
        }
    }
}

/// One way in which people and spreadsheets save a table of 0 and 1.
#[derive(Clone, Copy, Debug)]
struct Saving {
    cells: [&'static str; 2],
    separator: &'static str,
    quote: &'static str,
    line_end: &'static str,
    /// Empty columns on each side, and empty rows above and below.
    margin: usize,
}

impl Saving {
    fn random(random: &mut Random) -> Self {
        let whole = ["0", "1"];
        Self {
            cells: random.pick(&[whole, whole, ["", "1"], ["0.0", "1.0"], ["0,0", "1,0"]]),
            separator: random.pick(&[",", ";", "\t", ", ", "; "]),
            quote: random.pick(&["", "", "\""]),
            line_end: random.pick(&["\n", "\r\n", "\r"]),
            margin: random.pick(&[0, 0, 1, 2]),
        }
    }

    /// Whether the text alone says what was meant. With decimal commas that are not set off, or in one
    /// column, it is a table of twice the width.
    fn is_readable(self, field: &Field) -> bool {
        let is_set_off = !self.quote.is_empty() || !self.separator.starts_with(',');
        self.cells[0] != "0,0" || (is_set_off && field.columns > 1)
    }

    fn cell(self, is_marked: bool) -> String {
        [self.quote, self.cells[usize::from(is_marked)], self.quote].concat()
    }

    fn text(self, field: &Field) -> String {
        let side = self.separator.repeat(self.margin);
        let empty_row = self.separator.repeat(field.columns - 1 + 2 * self.margin) + self.line_end;
        let mut text = empty_row.repeat(self.margin);
        for row in field.cells.chunks(field.columns) {
            let cells: Vec<_> = row.iter().map(|&cell| self.cell(cell)).collect();
            text += &[&side, &cells.join(self.separator), &side, self.line_end].concat();
        }
        text + &empty_row.repeat(self.margin)
    }

    /// What a refusal must say. A table that spells its cells is refused only if it has no 0 to show that.
    fn true_cause(self, field: &Field) -> Option<&'static str> {
        match self.cells[0] {
            "" if !field.cells.contains(&true) => Some("empty cell"),
            "0.0" => Some("decimals are no cells"),
            "0,0" => Some("decimal commas"),
            "0" if field.cells.contains(&false) => None,
            _ => Some(LEFT_EMPTY),
        }
    }
}

#[test]
fn a_saved_table_gives_its_answer_or_its_true_cause() {
    let random = &mut Random::new(1);
    let solver = Solver::new().format(bare());
    let format = Format::CHEESE_BREAD.with_header(Header::None);
    for _ in 0..20_000 {
        let rows = random.pick(&[1, 2, 3, 9]);
        let columns = random.pick(&[1, 2, 3, 9]);
        let field = random_field(rows, columns, random);
        let saving = Saving::random(random);
        // An empty cell in a single column leaves only an empty line, which may end any file.
        let leaves_no_trace = saving.cells[0].is_empty() && field.columns == 1;
        if !saving.is_readable(&field) || leaves_no_trace {
            continue;
        }
        let text = saving.text(&field);
        match solve_with(&solver, &text) {
            Ok(answer) => {
                let expected = reference_answer(format, std::slice::from_ref(&field));
                assert_eq!(answer.as_bytes(), expected, "{text:?}");
            }
            Err(message) => {
                let cause = saving.true_cause(&field);
                let names_cause = cause.is_some_and(|cause| message.contains(cause));
                assert!(names_cause, "{text:?}: {message}");
            }
        }
    }
}

#[test]
fn a_large_table_keeps_to_the_fast_path() {
    let fields = [random_field(4000, 60, &mut Random::new(2))];
    let format = Format::CHEESE_BREAD.with_header(Header::None);
    for (separator, ending) in [(",", "\r\n"), ("\t", "\n"), (", ", "\n"), (";", ";\n")] {
        let input = Spelling::new(Some(separator), ending).input(format, &fields);
        let solver = solver(Kernel::default(), 2, 30_011).format(bare());
        let effort = effort(&solver, &input[..], std::io::sink()).unwrap();
        let guessed = effort.guessed_bytes as f64 / input.len() as f64;
        assert!(effort.careful_bytes < 1000, "{separator:?}: {effort:?}");
        assert!(guessed > 0.8, "{separator:?}: {effort:?}");
    }
}
