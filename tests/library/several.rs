//! Summing and joining several inputs, and picking fields from them.

use std::io::Cursor;

use nearcount::judge::{Stats, Tidy};
use nearcount::{Input, Stream};

use super::*;

const FORMAT: Format = Format::MINESWEEPER;

fn scratch() -> Cursor<Vec<u8>> {
    Cursor::new(Vec::new())
}

fn joined(tidy: &Tidy, inputs: &[impl AsRef<[u8]>]) -> Result<Vec<u8>, nearcount::Error> {
    let mut output = Vec::new();
    let mut joiner = tidy.join(&mut output)?;
    for input in inputs {
        joiner.add(input.as_ref(), scratch())?;
    }
    joiner.finish()?;
    Ok(output)
}

fn summed(inputs: &[&str]) -> Result<Stats, nearcount::Error> {
    let mut sum = Stats::of(&Solver::new(), "")?;
    for &input in inputs {
        sum.add(&Stats::of(&Solver::new(), input)?)?;
    }
    Ok(sum)
}

#[test]
fn tidy_reports_the_same_from_a_slice_and_a_slow_reader() {
    let fields = random_fields(50, 9, &mut Random::new(1));
    let clean = Spelling::CLEAN.input(FORMAT, &fields);
    // Neither a fault nor ignored text after the wanted field may show.
    let faulty = [&clean[..clean.len() - 4], b"1 1\nx\n"].concat();
    for text in [clean.repeat(2), clean, faulty] {
        let slow = Input::reader(support::in_pieces(&text, &[1]));
        for input in [Input::from(&text[..]), slow] {
            let mut output = Vec::new();
            let tidy = Tidy::from(Solver::new().format(FORMAT)).fields(2..=2);
            let summary = tidy.write(input, &mut output, scratch()).unwrap();
            assert_eq!(summary.fields, 2);
            assert_eq!(summary.ignored_line, None);
            assert_eq!(output, Spelling::CLEAN.input(FORMAT, &fields[1..2]));
        }
    }
}

#[test]
fn joined_inputs_are_one_and_their_fields_count_straight_through() {
    let fields = random_fields(30, 40, &mut Random::new(2));
    let mut inputs = Vec::new();
    for (part, spelling) in fields.chunks(10).zip(Spelling::VARIED) {
        inputs.push(spelling.input(FORMAT, part));
    }
    let tidy = Tidy::from(solver(Kernel::default(), 2, 300));
    assert!(joined(&tidy, &inputs).unwrap() == Spelling::CLEAN.input(FORMAT, &fields));
    for (first, last) in [(1, 1), (10, 11), (11, 20), (5, 30)] {
        let picker = tidy.clone().fields(first as u64..=last as u64);
        let expected = Spelling::CLEAN.input(FORMAT, &fields[first - 1..last]);
        assert!(joined(&picker, &inputs).unwrap() == expected);
    }
    let missing = joined(&tidy.fields(29..=31), &inputs).unwrap_err();
    assert_eq!(
        missing.to_string(),
        "there is no field 31: the input has 30 fields"
    );
}

#[test]
fn bare_grids_and_empty_inputs_join_with_the_others() {
    let inputs = ["", "*.\n.*\n", "1 1\n*\n0 0", "0 0\n", "*\n", ""];
    let output = joined(&Tidy::from(Solver::new()), &inputs).unwrap();
    assert_eq!(output, b"2 2\n*.\n.*\n1 1\n*\n1 1\n*\n0 0\n");
}

#[test]
fn an_error_says_whether_the_scratch_or_the_output_is_full() {
    let tidy = Tidy::from(Solver::new());
    let no_room = Cursor::new([0; 2]);
    let error = tidy.write("*.\n", Vec::new(), no_room).unwrap_err();
    assert_eq!(error.stream(), Some(Stream::Scratch));

    let room_for_the_header = Cursor::new([0; 4]);
    let error = tidy.write("*.\n", room_for_the_header, scratch());
    assert_eq!(error.unwrap_err().stream(), Some(Stream::Output));
}

#[test]
fn the_sum_of_stats_is_the_stats_of_all_the_fields() {
    let random = &mut Random::new(3);
    let mut fields = random_fields(60, 100, random);
    fields.insert(0, random_field(1001, 2, random));
    fields.push(random_field(5000, 1, random));
    let stats = |fields: &[Field]| {
        let input = Spelling::CLEAN.input(FORMAT, fields);
        Stats::of(&Solver::new(), &input).unwrap()
    };
    let mut sum = Stats::of(&Solver::new(), "").unwrap();
    for part in fields.chunks(7) {
        sum.add(&stats(part)).unwrap();
    }
    assert_eq!(sum, stats(&fields));
}

#[test]
fn inputs_of_different_formats_are_neither_summed_nor_joined() {
    let inputs = ["1 1\n*\n0 0\n", "1 1\n#\n"];
    let message = "its format is adjacent-count, but the inputs before it are minesweeper";

    let mut sum = Stats::of(&Solver::new(), inputs[0]).unwrap();
    let other = Stats::of(&Solver::new(), inputs[1]).unwrap();
    assert_eq!(sum.add(&other).unwrap_err().to_string(), message);
    assert_eq!(sum.input.fields, 1);

    let mut output = Vec::new();
    let mut joiner = Tidy::from(Solver::new()).join(&mut output).unwrap();
    joiner.add(inputs[0].as_bytes(), scratch()).unwrap();
    let refusal = joiner.add(inputs[1].as_bytes(), scratch()).unwrap_err();
    assert_eq!(refusal.to_string(), message);
    assert_eq!(output, b"1 1\n*\n");
}

#[test]
fn a_bare_grid_of_dots_goes_with_either_mark_in_any_order() {
    let tidy = Tidy::from(solver(Kernel::default(), 1, 4));
    for (inputs, format, clean) in [
        (
            ["..\n", "#\n", ".\n"],
            "adjacent-count",
            "1 2\n..\n1 1\n#\n1 1\n.\n",
        ),
        (
            ["..\n", ".\n", "1 1\n#\n"],
            "adjacent-count",
            "1 2\n..\n1 1\n.\n1 1\n#\n",
        ),
        (["#\n", "..\n", ""], "adjacent-count", "1 1\n#\n1 2\n..\n"),
        (
            ["..\n", "*\n", ".\n"],
            "minesweeper",
            "1 2\n..\n1 1\n*\n1 1\n.\n0 0\n",
        ),
        (["..\n", "", ".\n"], "minesweeper", "1 2\n..\n1 1\n.\n0 0\n"),
    ] {
        assert_eq!(joined(&tidy, &inputs).unwrap(), clean.as_bytes());
        let sum = summed(&inputs).unwrap();
        assert_eq!(sum.input.format.unwrap().name(), format);
    }
}

#[test]
fn a_bare_grid_of_dots_lets_no_two_formats_mix() {
    let tidy = Tidy::from(solver(Kernel::default(), 1, 4));
    for inputs in [
        ["..\n", "#\n", "*\n"],
        ["*\n", "..\n", "#\n"],
        ["#\n", ".\n", "..\n..\n..\n.*\n..\n..\n..\n"],
        ["..\n", "1 1\n.\n0 0\n", "#\n"],
        ["..\n", "1 2\n1 0\n", ""],
        ["1 2\n1 0\n", "..\n", ""],
    ] {
        for refusal in [joined(&tidy, &inputs).err(), summed(&inputs).err()] {
            let refusal = refusal.unwrap().to_string();
            assert!(refusal.starts_with("its format is"), "{inputs:?}");
        }
    }
}

#[test]
fn a_bare_grid_of_dots_is_held_to_the_limits_of_the_format_that_it_joins() {
    for (side, is_at_limit) in [(30, true), (100, false)] {
        let row = ".".repeat(side) + "\n";
        let sum = summed(&[&row.repeat(side), "#\n"]).unwrap();
        let edge_case = ("both_sides_at_limit", is_at_limit);
        assert!(sum.edge_cases.contains(&edge_case), "{side}");
    }
}

#[test]
fn a_format_of_one_field_takes_one_from_a_joined_file() {
    let inputs = ["1 1\n*\n1 2\n.*\n1 1\n.\n"];
    let solver = Solver::new().format(FORMAT.with_single_field());
    let tidy = Tidy::from(solver.concatenated(true));
    for refused in [tidy.clone(), tidy.clone().fields(2..=3)] {
        let refusal = joined(&refused, &inputs).unwrap_err();
        assert!(refusal.to_string().ends_with("two cannot be joined"));
    }
    assert_eq!(joined(&tidy.fields(2..=2), &inputs).unwrap(), b"1 2\n.*\n");
}

#[test]
fn a_format_of_one_field_takes_one_from_all_the_inputs() {
    let inputs = ["1 1\n*\n", "1 2\n.*\n"];
    let tidy = Tidy::from(Solver::new().format(FORMAT.with_single_field()));
    assert_eq!(
        joined(&tidy, &inputs).unwrap_err().to_string(),
        "an input in this format is one field, so two cannot be joined"
    );
    assert_eq!(joined(&tidy.fields(2..=2), &inputs).unwrap(), b"1 2\n.*\n");
}
