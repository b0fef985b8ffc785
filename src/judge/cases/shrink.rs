//! Makes a failing input smaller for as long as it goes on failing.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::judge::cases::field::Field;

/// A slow or hanging program makes each try cost seconds.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Returns the smallest input found for which `fails` holds.
pub fn shrink(fields: Vec<Field>, fails: impl FnMut(&[Field]) -> bool) -> Vec<Field> {
    let mut shrinker = Shrinker {
        fields,
        fails,
        deadline: Instant::now() + TIME_LIMIT,
    };
    loop {
        let before = shrinker.fields.clone();
        shrinker.shrink_shapes();
        if shrinker.fields == before {
            shrinker.rub_out_marks();
        }
        if shrinker.fields == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    fields: Vec<Field>,
    fails: F,
    deadline: Instant,
}

impl<F: FnMut(&[Field]) -> bool> Shrinker<F> {
    fn shrink_shapes(&mut self) {
        self.try_spans(<[Field]>::len, |fields, span| {
            (span.len() < fields.len())
                .then(|| [&fields[..span.start], &fields[span.end..]].concat())
        });
        // A fault may need fields to keep their sizes relative to each other, or to stay square.
        let longest_side = |fields: &[Field]| {
            fields
                .iter()
                .map(|field| field.rows.max(field.columns))
                .max()
                .unwrap_or(0)
        };
        for (rows, columns) in [(true, true), (true, false), (false, true)] {
            self.try_spans(longest_side, |fields, span| {
                let pick = |is_cut: bool| if is_cut { span.clone() } else { 0..0 };
                Some(
                    fields
                        .iter()
                        .map(|field| without(field, pick(rows), pick(columns)))
                        .collect(),
                )
            });
        }
        if self.fields.len() == 1 {
            return;
        }
        for at in 0..self.fields.len() {
            self.try_spans(
                |fields| fields[at].rows,
                |fields, span| replace(fields, at, without(&fields[at], span, 0..0)),
            );
            self.try_spans(
                |fields| fields[at].columns,
                |fields, span| replace(fields, at, without(&fields[at], 0..0, span)),
            );
        }
    }

    fn rub_out_marks(&mut self) {
        for at in 0..self.fields.len() {
            self.try_spans(
                |fields| fields[at].cells.len(),
                |fields, span| {
                    fields[at].cells[span.clone()]
                        .contains(&true)
                        .then_some(())?;
                    let mut field = fields[at].clone();
                    field.cells[span].fill(false);
                    replace(fields, at, field)
                },
            );
        }
    }

    /// Tries an edit on the whole of `0..len`, then on its halves, and so on down to single places.
    /// It goes from the back, so that an edit that is kept does not move the spans still to try.
    fn try_spans(
        &mut self,
        len: impl Fn(&[Field]) -> usize,
        edit: impl Fn(&[Field], Range<usize>) -> Option<Vec<Field>>,
    ) {
        let mut size = len(&self.fields).next_power_of_two();
        while size > 0 {
            for start in (0..len(&self.fields)).step_by(size).rev() {
                if Instant::now() > self.deadline {
                    return;
                }
                let end = len(&self.fields).min(start + size);
                if let Some(edited) = edit(&self.fields, start.min(end)..end)
                    && edited != self.fields
                    && (self.fails)(&edited)
                {
                    self.fields = edited;
                }
            }
            size /= 2;
        }
    }
}

/// Takes out some rows and columns, but leaves the first of each rather than none.
fn without(field: &Field, rows: Range<usize>, columns: Range<usize>) -> Field {
    let kept = |len: usize, cut: Range<usize>| {
        let kept: Vec<usize> = (0..len).filter(|at| !cut.contains(at)).collect();
        if kept.is_empty() { vec![0] } else { kept }
    };
    let (rows, columns) = (kept(field.rows, rows), kept(field.columns, columns));
    Field::from_fn(rows.len(), columns.len(), |row, column| {
        field.get(rows[row], columns[column])
    })
}

fn replace(fields: &[Field], at: usize, field: Field) -> Option<Vec<Field>> {
    (field != fields[at]).then(|| [&fields[..at], &[field], &fields[at + 1..]].concat())
}
