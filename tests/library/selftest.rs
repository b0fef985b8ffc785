//! The self-test, on a solver with a planted fault.

use std::io::{self, Write};
use std::time::Duration;

use nearcount::internals::with_solve;
use nearcount::judge::SelfTest;
use nearcount::{Error, Input, Summary};

use super::*;

fn miscounts_eight(
    solver: &Solver,
    input: Input<'_>,
    output: &mut (dyn Write + Send),
) -> Result<Summary, Error> {
    let mut answer = Vec::new();
    let ending = solver.solve_from(input, &mut answer);
    for line in answer
        .split_inclusive_mut(|&byte| byte == b'\n')
        .filter(|line| !line.starts_with(b"Field"))
    {
        line.iter_mut()
            .filter(|byte| **byte == b'8')
            .for_each(|byte| *byte = b'0');
    }
    output.write_all(&answer).unwrap();
    ending
}

#[test]
fn a_wrong_answer_is_reported_with_a_small_input() {
    let faulty = with_solve(SelfTest::new(1), miscounts_eight);
    let ring = b"3 3\n***\n*.*\n***\n0 0\n";
    assert_eq!(faulty.run(Duration::ZERO).mismatch.unwrap().input, ring);
    let file = b"1 1\n*\n4 4\n....\n.***\n.*.*\n.***\n";
    assert_eq!(faulty.run_on(file).unwrap().mismatch.unwrap().input, ring);
}

#[test]
fn a_refusal_of_good_input_is_a_mismatch() {
    let report = with_solve(SelfTest::new(1), |solver, _, _| {
        solver.solve(&b"x"[..], io::sink())
    })
    .run(Duration::ZERO);
    assert_eq!(
        (report.cells, report.mismatch.unwrap().input),
        (0, b"1 1\n.\n0 0\n".to_vec())
    );
}

#[test]
fn an_error_that_is_swallowed_is_a_mismatch() {
    let swallows = with_solve(SelfTest::new(1), |solver, input, output| {
        solver
            .solve_from(input, output)
            .or_else(|_| solver.solve(io::empty(), io::sink()))
    });
    assert!(swallows.run(Duration::ZERO).mismatch.is_some());
}
