//! Seeded properties. The first three need no oracle.

use nearcount::judge::Tidy;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use super::*;

fn holds(property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 2552))
        .tests(300)
        .quickcheck(property);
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
        let solver = solver(
            random.pick(&kernels()),
            random.pick(&[1, 2, 7]),
            random.pick(&[40, 700, 1 << 18]),
        );
        let (count, side) = random.pick(&[(1, 300), (3, 70), (40, 9), (5, 3)]);
        Self {
            format,
            solver: solver.format(format),
            fields: random_fields(count, side, random),
        }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let job = self.clone();
        let without = move |at| Self {
            fields: [&job.fields[..at], &job.fields[at + 1..]].concat(),
            ..job.clone()
        };
        Box::new((0..self.fields.len()).map(without))
    }
}

impl Job {
    /// The rows of each field's answer.
    fn answers(&self, fields: &[Field]) -> Vec<Vec<Vec<u8>>> {
        let format = self.format.without_titles();
        let text = solve_with(
            &self.solver.clone().format(format),
            Spelling::CLEAN.input(format, fields),
        )
        .unwrap();
        let mut rows = text.lines().map(|row| row.replace(' ', "").into());
        fields
            .iter()
            .map(|field| rows.by_ref().take(field.rows).collect())
            .collect()
    }

    /// Whether moving each cell moves its answer with it. `source` says where a cell comes from.
    fn commutes_with(
        &self,
        shape: fn(&Field) -> (usize, usize),
        source: fn(&Field, usize, usize) -> (usize, usize),
    ) -> bool {
        let move_cells = |field: &Field| {
            let (rows, columns) = shape(field);
            Field::from_fn(rows, columns, |row, column| {
                let (row, column) = source(field, row, column);
                field.get(row, column)
            })
        };
        let moved: Vec<_> = self.fields.iter().map(move_cells).collect();
        let (before, after) = (self.answers(&self.fields), self.answers(&moved));
        self.fields.iter().enumerate().all(|(at, field)| {
            let (rows, columns) = shape(field);
            (0..rows)
                .flat_map(|row| (0..columns).map(move |column| (row, column)))
                .all(|(row, column)| {
                    let from = source(field, row, column);
                    after[at][row][column] == before[at][from.0][from.1]
                })
        })
    }

    fn respelled(&self, random: &mut Random) -> Vec<u8> {
        let spelling = Spelling::wild(random).suited_to(self.format, &self.fields);
        spelling.input(self.format, &self.fields)
    }
}

#[test]
fn mirroring_a_field_mirrors_its_answer() {
    holds(
        (|job| {
            job.commutes_with(
                |field| (field.rows, field.columns),
                |field, row, column| (row, field.columns - 1 - column),
            ) && job.commutes_with(
                |field| (field.rows, field.columns),
                |field, row, column| (field.rows - 1 - row, column),
            )
        }) as fn(Job) -> bool,
    );
}

#[test]
fn transposing_a_field_transposes_its_answer() {
    holds(
        (|job| {
            job.commutes_with(
                |field| (field.columns, field.rows),
                |_, row, column| (column, row),
            )
        }) as fn(Job) -> bool,
    );
}

#[test]
fn solving_joined_files_joins_their_answers() {
    fn property(job: Job, cut: usize) -> bool {
        let (first, second) = job.fields.split_at(cut % (job.fields.len() + 1));
        let files = [first, second, first].map(|fields| Spelling::CLEAN.input(job.format, fields));
        let answers = files
            .each_ref()
            .map(|file| solve_with(&job.solver, file).unwrap());
        solve_with(&job.solver.concatenated(true), files.concat()) == Ok(answers.concat())
    }
    holds(property as fn(Job, usize) -> bool);
}

#[test]
fn any_mix_of_tolerated_spellings_gives_the_clean_answer() {
    fn property(job: Job, seed: u64, sizes: Vec<u8>) -> bool {
        let (random, sizes) = (
            &mut Random::new(seed),
            sizes.into_iter().map(usize::from).collect::<Vec<_>>(),
        );
        let expected = reference_answer(job.format, &job.fields);
        (0..4).map(|_| job.respelled(random)).all(|input| {
            let runs = [
                support::outcome(&job.solver, &input[..]),
                support::outcome(&job.solver, support::in_pieces(&input, &sizes)),
            ];
            runs.into_iter().all(|(output, ending)| {
                output == expected && ending.is_ok_and(|summary| summary.ignored_line.is_none())
            })
        })
    }
    holds(property as fn(Job, u64, Vec<u8>) -> bool);
}

#[test]
fn tidy_makes_any_tolerated_spelling_the_clean_file() {
    fn property(job: Job, seed: u64) -> bool {
        let (tidy, input) = (
            Tidy::from(job.solver.clone()),
            job.respelled(&mut Random::new(seed)),
        );
        archives::tidied(&tidy, &input) == Ok(Spelling::CLEAN.input(job.format, &job.fields))
    }
    holds(property as fn(Job, u64) -> bool);
}

#[test]
fn damage_gives_the_same_first_error_on_every_kernel_thread_count_and_read_size() {
    fn property(job: Job, seed: u64) {
        let random = &mut Random::new(seed);
        let mut input = if seed.is_multiple_of(2) {
            job.respelled(random)
        } else {
            Spelling::CLEAN.input(job.format, &job.fields)
        };
        for _ in 0..random.within(1..=2) {
            let at = random.within(0..=input.len() as u64) as usize;
            let end = input.len().min(at + random.pick(&[0, 1, 1, 3, 1 << 20]));
            input.splice(
                at..end,
                random
                    .pick(&["", "*", ".", "1", "\n", "\r", "x", "…", "0 0\n"])
                    .bytes(),
            );
        }
        let format = random.pick(&[job.format, Format::AUTO]);
        let expected = support::outcome(
            &Solver::new()
                .format(format)
                .kernel(Kernel::SCALAR)
                .threads(1),
            &input[..],
        );
        for (kernel, threads) in kernels()
            .into_iter()
            .flat_map(|kernel| [1, 2, 7].map(|threads| (kernel, threads)))
        {
            let solver = solver(kernel, threads, random.pick(&[16, 300, 1 << 18])).format(format);
            let sizes = [
                random.pick(&[1, 7, 500, 1 << 20]),
                random.pick(&[0, 2, 1 << 20]),
            ];
            assert_eq!(
                support::outcome(&solver, support::in_pieces(&input, &sizes)),
                expected
            );
        }
    }
    holds(property as fn(Job, u64));
}
