//! `Stress` on functions. The tests of the command run it on real programs.

use std::io;
use std::time::Duration;

use nearcount::command::stress::{Shrinking, try_input};
use nearcount::judge::{Failure, Run, Stress};
use nearcount::{Format, Solver};

/// The right answer to a Minesweeper input, and how many fields it has.
fn solve(input: &[u8]) -> (Vec<u8>, u64) {
    let mut answer = Vec::new();
    let solver = Solver::new().format(Format::MINESWEEPER).threads(1);
    let summary = solver.solve_from(input, &mut answer).unwrap();
    (answer, summary.fields)
}

fn stress() -> Stress {
    Stress::new(Format::MINESWEEPER, 1).runs(150)
}

#[test]
fn a_failed_run_is_a_failure_even_with_the_right_answer() {
    let second = Duration::from_secs(1);
    let crash = Failure::Crash {
        status: "signal 11".to_owned(),
        complaint: String::new(),
    };
    for (ending, verdict) in [
        (crash, "crash: signal 11"),
        (Failure::Flood, "flood of output: "),
        (Failure::TimeOut(second), "no exit: "),
    ] {
        let solution = |input: &[u8]| Ok(Run::Failed(ending.clone(), solve(input).0));
        let found = stress().run(solution).unwrap().unwrap();
        assert!(found.failure.to_string().starts_with(verdict), "{found:?}");
        assert_eq!(found.output, found.expected);
    }
}

#[test]
fn the_first_ten_runs_have_each_kind_of_edge_case() {
    let mut inputs = Vec::new();
    let mut most_fields = 0;
    let solution = |input: &[u8]| {
        let (answer, fields) = solve(input);
        most_fields = most_fields.max(fields);
        inputs.push(String::from_utf8(input.to_vec()).unwrap());
        Ok(Run::Finished(answer))
    };
    let stress = stress().columns(1..=100).runs(10);
    assert_eq!(stress.run(solution).unwrap(), None);

    assert!(most_fields > 10_000, "{most_fields}");
    for opening in [
        "1 1\n.\n0 0\n",
        "3 3\n***\n*.*\n***\n",
        "2 2\n**\n**\n1 1\n.\n",
        "12 7\n",
        "100 100\n",
    ] {
        let is_there = inputs.iter().any(|input| input.starts_with(opening));
        assert!(is_there, "{opening}");
    }
}

#[test]
fn a_fault_at_field_1001_is_found_and_shrunk_to_that_many() {
    let solution = |input: &[u8]| {
        let (answer, fields) = solve(input);
        if fields > 1000 {
            return Ok(Run::Failed(Failure::Flood, answer));
        }
        Ok(Run::Finished(answer))
    };
    let found = stress().run(solution).unwrap().unwrap();
    assert_eq!(solve(&found.input).1, 1001);
}

/// Always ends with an empty line too many, and crashes on an input of this many fields or more.
fn misspacing(fatal_fields: u64) -> impl FnMut(&[u8]) -> io::Result<Run> {
    move |input| {
        let (mut answer, fields) = solve(input);
        answer.push(b'\n');
        if fields < fatal_fields {
            return Ok(Run::Finished(answer));
        }
        Ok(Run::Crashed {
            status: "signal 11".to_owned(),
            complaint: String::new(),
        })
    }
}

#[test]
fn a_presentation_error_is_the_failure_only_if_no_graver_one_follows() {
    let found = stress().run(misspacing(u64::MAX)).unwrap().unwrap();
    assert!(matches!(found.failure, Failure::PresentationError(_)));
    assert_eq!(found.run, 1);
    assert_eq!(found.earlier_spacing, None);

    let found = stress().run(misspacing(3)).unwrap().unwrap();
    assert!(matches!(found.failure, Failure::Crash { .. }));
    assert!(found.earlier_spacing.is_some());
}

#[test]
fn shrinking_tells_whether_its_time_ran_out() {
    let input = b"2 2\n*.\n..\n0 0\n";
    let solution = &mut misspacing(1);
    for (seconds, ending, smallest) in [
        (0, Shrinking::OutOfTime, &input[..]),
        (3600, Shrinking::Finished, b"1 1\n.\n0 0\n"),
    ] {
        let (finding, _) = try_input(&Solver::new(), false, input, solution).unwrap();
        let mut finding = finding.unwrap();
        let time = Duration::from_secs(seconds);
        assert_eq!(finding.shrink(time, solution).unwrap(), ending);
        assert_eq!(finding.counterexample.input, smallest);
        assert!(finding.recurs(solution).unwrap());
    }
}
