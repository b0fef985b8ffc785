//! Makes a failing input smaller for as long as it goes on failing.
//!
//! It drops fields, then rows and columns, and last rubs out marks. Each kind of edit is tried on
//! large spans first, so most of an input goes in a few tries.

use std::convert::Infallible;
use std::ops::Range;
use std::time::Instant;

use crate::judge::cases::field::Field;

/// Returns the smallest input found for which `fails` holds. It tries nothing after the deadline.
pub fn shrink_until(
    deadline: Instant,
    fields: Vec<Field>,
    mut fails: impl FnMut(&[Field]) -> bool,
) -> Vec<Field> {
    let Ok(smallest) = try_shrink(deadline, fields, |fields| {
        Ok::<_, Infallible>(fails(fields))
    });
    smallest
}

/// Does the same, but stops at once if `fails` returns an error.
pub fn try_shrink<E>(
    deadline: Instant,
    fields: Vec<Field>,
    fails: impl FnMut(&[Field]) -> Result<bool, E>,
) -> Result<Vec<Field>, E> {
    let mut shrinker = Shrinker {
        fields,
        fails,
        deadline,
    };
    loop {
        let before = shrinker.fields.clone();
        shrinker.shrink_sides()?;
        if shrinker.fields == before {
            shrinker.rub_out_marks()?;
        }
        if shrinker.fields == before {
            return Ok(before);
        }
    }
}

/// Something that is taken from a span of an input.
#[derive(Clone, Copy)]
enum Edit {
    DropFields,
    /// Cuts every field alike, since a bug may need their sizes to stay in order.
    CutAll(Cut),
    CutOne {
        field: usize,
        cut: Cut,
    },
    RubOutMarks {
        field: usize,
    },
}

#[derive(Clone, Copy)]
enum Cut {
    Rows,
    Columns,
    /// A square field stays square.
    RowsAndColumns,
}

struct Shrinker<F> {
    /// The smallest input so far that fails.
    fields: Vec<Field>,
    fails: F,
    deadline: Instant,
}

impl<E, F: FnMut(&[Field]) -> Result<bool, E>> Shrinker<F> {
    fn shrink_sides(&mut self) -> Result<(), E> {
        self.try_everywhere(Edit::DropFields)?;
        for cut in [Cut::RowsAndColumns, Cut::Rows, Cut::Columns] {
            self.try_everywhere(Edit::CutAll(cut))?;
        }
        // With one field, cutting them all has already tried each of the cuts below.
        if self.fields.len() == 1 {
            return Ok(());
        }
        for field in 0..self.fields.len() {
            for cut in [Cut::Rows, Cut::Columns] {
                self.try_everywhere(Edit::CutOne { field, cut })?;
            }
        }
        Ok(())
    }

    fn rub_out_marks(&mut self) -> Result<(), E> {
        for field in 0..self.fields.len() {
            self.try_everywhere(Edit::RubOutMarks { field })?;
        }
        Ok(())
    }

    /// Tries an edit on all its places at once, then on each half, and so on down to single places.
    /// It goes from the back, so that an edit that is kept does not move the spans still to try.
    fn try_everywhere(&mut self, edit: Edit) -> Result<(), E> {
        let mut size = edit.places(&self.fields).next_power_of_two();
        while size > 0 {
            for start in (0..edit.places(&self.fields)).step_by(size).rev() {
                if Instant::now() > self.deadline {
                    return Ok(());
                }
                let end = edit.places(&self.fields).min(start + size);
                if let Some(edited) = edit.apply(&self.fields, start..end)
                    && edited != self.fields
                    && (self.fails)(&edited)?
                {
                    self.fields = edited;
                }
            }
            size /= 2;
        }
        Ok(())
    }
}

impl Edit {
    /// How many fields, rows, columns or cells there are to choose from.
    fn places(self, fields: &[Field]) -> usize {
        match self {
            Self::DropFields => fields.len(),
            Self::CutAll(cut) => {
                let places = fields.iter().map(|field| cut.places(field));
                places.max().unwrap_or(0)
            }
            Self::CutOne { field, cut } => cut.places(&fields[field]),
            Self::RubOutMarks { field } => fields[field].cells.len(),
        }
    }

    /// Returns nothing if the edit is plainly of no use.
    fn apply(self, fields: &[Field], span: Range<usize>) -> Option<Vec<Field>> {
        match self {
            Self::DropFields => {
                let kept = [&fields[..span.start], &fields[span.end..]].concat();
                (!kept.is_empty()).then_some(kept)
            }
            Self::CutAll(cut) => Some(fields.iter().map(|field| cut.apply(field, &span)).collect()),
            Self::CutOne { field, cut } => {
                let mut edited = fields.to_vec();
                edited[field] = cut.apply(&fields[field], &span);
                Some(edited)
            }
            Self::RubOutMarks { field } => {
                if !fields[field].cells[span.clone()].contains(&true) {
                    return None;
                }
                let mut edited = fields.to_vec();
                edited[field].cells[span].fill(false);
                Some(edited)
            }
        }
    }
}

impl Cut {
    fn places(self, field: &Field) -> usize {
        match self {
            Self::Rows => field.rows,
            Self::Columns => field.columns,
            Self::RowsAndColumns => field.rows.max(field.columns),
        }
    }

    fn apply(self, field: &Field, span: &Range<usize>) -> Field {
        let nothing = &(0..0);
        let (cut_rows, cut_columns) = match self {
            Self::Rows => (span, nothing),
            Self::Columns => (nothing, span),
            Self::RowsAndColumns => (span, span),
        };
        let rows = places_outside(cut_rows, field.rows);
        let columns = places_outside(cut_columns, field.columns);
        Field::from_fn(rows.len(), columns.len(), |row, column| {
            field.get(rows[row], columns[column])
        })
    }
}

/// A field needs a row and a column, so the first stays if the span covers them all.
fn places_outside(span: &Range<usize>, len: usize) -> Vec<usize> {
    let kept: Vec<usize> = (0..len).filter(|place| !span.contains(place)).collect();
    if kept.is_empty() { vec![0] } else { kept }
}
