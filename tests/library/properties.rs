//! Seeded properties. The first three need no oracle.

use nearcount::judge::Tidy;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use super::support::{in_pieces, outcome};
use super::*;

const THREADS: [usize; 3] = [1, 2, 7];

/// A property is a function that panics if it does not hold.
fn holds(property: impl Testable) {
    let source = Gen::from_size_and_seed(100, 2552);
    let mut checker = QuickCheck::new().rng(source).tests(300);
    checker.quickcheck(property);
}

/// A few fields, and a way to solve them.
#[derive(Clone, Debug)]
struct Job {
    format: Format,
    solver: Solver,
    fields: Vec<Field>,
}

impl Arbitrary for Job {
    fn arbitrary(source: &mut Gen) -> Self {
        let random = &mut Random::new(u64::arbitrary(source));
        let (format, _) = random.pick(&support::formats());
        let kernel = random.pick(&kernels());
        let threads = random.pick(&THREADS);
        let block_size = random.pick(&[40, 700, 1 << 18]);
        let (count, side) = random.pick(&[(1, 300), (3, 70), (40, 9), (5, 3)]);
        Self {
            format,
            solver: solver(kernel, threads, block_size).format(format),
            fields: random_fields(count, side, random),
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let job = self.clone();
        let without_field = move |index| {
            let mut smaller = job.clone();
            smaller.fields.remove(index);
            smaller
        };
        Box::new((0..self.fields.len()).map(without_field))
    }
}

/// The rows of one field's answer.
type Answer = Vec<Vec<u8>>;

#[derive(Clone, Copy, Debug)]
enum Move {
    MirrorRows,
    MirrorColumns,
    Transpose,
}

impl Move {
    /// The cell of the field that ends up at this place.
    fn source(self, field: &Field, row: usize, column: usize) -> (usize, usize) {
        match self {
            Self::MirrorRows => (field.rows - 1 - row, column),
            Self::MirrorColumns => (row, field.columns - 1 - column),
            Self::Transpose => (column, row),
        }
    }

    fn apply(self, field: &Field) -> Field {
        let (rows, columns) = match self {
            Self::Transpose => (field.columns, field.rows),
            _ => (field.rows, field.columns),
        };
        Field::from_fn(rows, columns, |row, column| {
            let (old_row, old_column) = self.source(field, row, column);
            field.get(old_row, old_column)
        })
    }
}

impl Job {
    fn answers(&self, fields: &[Field]) -> Vec<Answer> {
        let format = self.format.without_titles();
        let solver = self.solver.clone().format(format);
        let text = solve_with(&solver, Spelling::CLEAN.input(format, fields)).unwrap();
        let mut rows = text.lines().map(|row| row.replace(' ', "").into_bytes());
        let mut answers = Vec::new();
        for field in fields {
            answers.push(rows.by_ref().take(field.rows).collect());
        }
        answers
    }

    fn assert_answers_move_with_cells(&self, change: Move) {
        let moved: Vec<Field> = self.fields.iter().map(|old| change.apply(old)).collect();
        let before = self.answers(&self.fields);
        let after = self.answers(&moved);
        for (index, field) in self.fields.iter().enumerate() {
            for (row, column) in places(&moved[index]) {
                let (old_row, old_column) = change.source(field, row, column);
                let expected = before[index][old_row][old_column];
                assert_eq!(after[index][row][column], expected, "{change:?}");
            }
        }
    }

    fn clean(&self) -> Vec<u8> {
        Spelling::CLEAN.input(self.format, &self.fields)
    }

    fn respelled(&self, random: &mut Random) -> Vec<u8> {
        let spelling = Spelling::wild(random).suited_to(self.format, &self.fields);
        spelling.input(self.format, &self.fields)
    }
}

/// The row and column of each cell.
fn places(field: &Field) -> impl Iterator<Item = (usize, usize)> {
    (0..field.cells.len()).map(|at| (at / field.columns, at % field.columns))
}

#[test]
fn mirroring_a_field_mirrors_its_answer() {
    fn property(job: Job) {
        job.assert_answers_move_with_cells(Move::MirrorRows);
        job.assert_answers_move_with_cells(Move::MirrorColumns);
    }
    holds(property as fn(Job));
}

#[test]
fn transposing_a_field_transposes_its_answer() {
    fn property(job: Job) {
        job.assert_answers_move_with_cells(Move::Transpose);
    }
    holds(property as fn(Job));
}

#[test]
fn solving_joined_files_joins_their_answers() {
    fn property(job: Job, cut: usize) {
        let (first, second) = job.fields.split_at(cut % (job.fields.len() + 1));
        let mut joined = Vec::new();
        let mut answers = String::new();
        for fields in [first, second, first] {
            let file = Spelling::CLEAN.input(job.format, fields);
            answers += &solve_with(&job.solver, &file).unwrap();
            joined.extend(file);
        }
        let solver = job.solver.concatenated(true);
        assert!(solve_with(&solver, joined) == Ok(answers));
    }
    holds(property as fn(Job, usize));
}

#[test]
fn any_mix_of_tolerated_spellings_gives_the_clean_answer() {
    fn property(job: Job, seed: u64, sizes: Vec<u8>) {
        let random = &mut Random::new(seed);
        let sizes: Vec<usize> = sizes.into_iter().map(usize::from).collect();
        let expected = reference_answer(job.format, &job.fields);
        for _ in 0..4 {
            let input = job.respelled(random);
            let at_once = outcome(&job.solver, &input[..]);
            let piece_by_piece = outcome(&job.solver, in_pieces(&input, &sizes));
            for (output, ending) in [at_once, piece_by_piece] {
                assert_eq!(ending.unwrap().ignored_line, None);
                assert!(output == expected);
            }
        }
    }
    holds(property as fn(Job, u64, Vec<u8>));
}

#[test]
fn tidy_makes_any_tolerated_spelling_the_clean_file() {
    fn property(job: Job, seed: u64) {
        let tidy = Tidy::from(job.solver.clone());
        let input = job.respelled(&mut Random::new(seed));
        assert!(archives::tidied(&tidy, &input) == Ok(job.clean()));
    }
    holds(property as fn(Job, u64));
}

/// Puts something else, or nothing, in place of a span of the input.
fn damage(input: &mut Vec<u8>, random: &mut Random) {
    let start = random.within(0..=input.len() as u64) as usize;
    let len = random.pick(&[0, 1, 1, 3, 1 << 20]);
    let end = input.len().min(start + len);
    let new = random.pick(&["", "*", ".", "1", "\n", "\r", "x", "…", "0 0\n"]);
    input.splice(start..end, new.bytes());
}

#[test]
fn damage_gives_the_same_first_error_on_every_kernel_thread_count_and_read_size() {
    fn property(job: Job, seed: u64) {
        let random = &mut Random::new(seed);
        let mut input = if seed.is_multiple_of(2) {
            job.respelled(random)
        } else {
            job.clean()
        };
        for _ in 0..random.within(1..=2) {
            damage(&mut input, random);
        }
        let format = random.pick(&[job.format, Format::AUTO]);
        let scalar = Solver::new().kernel(Kernel::SCALAR).threads(1);
        let expected = outcome(&scalar.format(format), &input[..]);

        for kernel in kernels() {
            for threads in THREADS {
                let block_size = random.pick(&[16, 300, 1 << 18]);
                let solver = solver(kernel, threads, block_size).format(format);
                let first_read = random.pick(&[1, 7, 500, 1 << 20]);
                let second_read = random.pick(&[0, 2, 1 << 20]);
                let found = outcome(&solver, in_pieces(&input, &[first_read, second_read]));
                assert_eq!(found, expected);
            }
        }
    }
    holds(property as fn(Job, u64));
}
