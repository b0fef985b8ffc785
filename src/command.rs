//! What only the `nearcount` command and the Python package need of the library. None of it is
//! promised to users.

use crate::solver::{Solver, Summary};
pub use crate::stream::pace::BYTES_FOR_A_THREAD;
pub use crate::stream::turns::Turns;

pub mod threads {
    pub use crate::threads::{for_each, kept};
}

/// What a format was made from, so that the command can name it in flags.
pub mod format {
    pub use crate::format::overrides::Overrides;
    use crate::{Error, Format};

    /// The name of the judge's format, if one was named or told.
    pub fn judge_name(format: Format) -> Option<&'static str> {
        format.has_judge().then(|| format.name())
    }

    /// The format that a solver was given, before any input has told it.
    pub fn asked_of(solver: &crate::Solver) -> Format {
        solver.rules.format
    }

    pub fn overrides(format: Format) -> Overrides {
        format.overrides()
    }

    /// What a marked cell prints, unless it prints its count.
    pub fn marked_symbol(format: Format) -> Option<u8> {
        format.marked_symbol()
    }

    /// Refuses overrides that cannot work together, before any file is opened.
    pub fn check(format: Format) -> Result<(), Error> {
        format.check()
    }
}

/// How many helpers a solver may have, if there is work for `most_of_use` of them.
pub fn helpers_of(solver: &crate::Solver, most_of_use: usize) -> usize {
    crate::threads::helpers(solver.threads, most_of_use)
}

/// What a wrong output shows of the problem that it was meant for.
pub mod check {
    pub use crate::judge::check::Clue;

    pub fn clue(difference: &crate::judge::Difference) -> Option<Clue> {
        difference.clue
    }
}

/// The steps of [`Stress::run`](crate::judge::Stress::run), which the command takes one at a time.
pub mod stress {
    pub use crate::judge::stress::finding::{Finding, SHRINKING_TIME, Shrinking};
    pub use crate::judge::stress::search::{Search, try_input};
}

/// Has `wait` called before an input's rows take much memory, so that those of several inputs can take turns.
/// From then on that input has only one thread.
pub fn before_wide_rows<'a>(
    mut input: crate::Input<'a>,
    wait: &'a (dyn Fn() + Sync),
) -> crate::Input<'a> {
    input.before_wide_rows = Some(wait);
    input
}

/// Deals joined files out to tests.
pub mod split {
    pub use crate::judge::split::{Folder, LeftOut, Totals, split};
}

/// Has a validator forgive every spelling that a solver tolerates.
pub fn ignoring_space(validator: crate::judge::Validator) -> crate::judge::Validator {
    validator.ignoring_space()
}

/// Makes an input of nothing but blanks a fault. It nearly always means that an earlier step failed.
pub fn refusing_blank_input(mut solver: Solver) -> Solver {
    solver.rules.refuses_blank_input = true;
    solver
}

/// Whether the format ends in `0 0` and the input did not, so that it may be cut short. Of joined
/// files, the last one counts.
pub fn lacks_terminator(summary: &Summary) -> bool {
    summary.lacks_terminator
}

/// A self-test on a file that may be too large to hold.
pub mod selftest {
    use crate::Solver;
    use crate::judge::SelfTest;
    pub use crate::judge::selftest::streamed::compare;

    /// Has the test take just the inputs that the solver takes.
    pub fn reading_as(mut test: SelfTest, solver: &Solver) -> SelfTest {
        test.rules = solver.rules;
        test
    }
}
