//! What a comparison has found so far: the first difference of each kind and, if all are wanted, one for each field.

use crate::error::Position;
use crate::judge::check::Verdict;
use crate::judge::check::difference::Difference;
use crate::read::batch::Place;

#[derive(Default)]
pub struct Findings {
    pub spacing: Option<Difference>,
    pub words: Option<Difference>,
    /// Why the comparison could not go on.
    pub lost: Option<Difference>,
    pub wants_all: bool,
    ignores_spacing: bool,
    /// The verdicts on fields that have been left behind, until the caller takes them.
    pub faulty: Vec<Verdict>,
    /// The last faulty field. Wrong words may yet take the place of wrong spacing.
    latest: Option<(u64, Verdict)>,
}

impl Findings {
    pub fn new(wants_all: bool, ignores_spacing: bool) -> Self {
        Self {
            wants_all,
            ignores_spacing,
            ..Self::default()
        }
    }

    pub fn is_over(&self) -> bool {
        self.lost.is_some() || self.words.is_some() && !self.wants_all
    }

    /// Whether more wrong words in this field would change nothing.
    pub fn has_wrong_words(&self, field: u64) -> bool {
        matches!(self.latest, Some((last, Verdict::WrongAnswer(_))) if last == field)
    }

    pub fn add_spacing(&mut self, place: Place, line: u64, cause: &str) {
        if !self.ignores_spacing
            && (self.spacing.is_none() || self.wants_all)
            && self.latest.as_ref().is_none_or(|last| last.0 < place.field)
        {
            let position = Position::new(line, 1);
            self.spacing
                .get_or_insert_with(|| Difference::new(position, format!("line {line}: {cause}")));
            let listed = Difference::new(
                position.in_field(place),
                format!("field {}, line {line}: {cause}", place.title),
            );
            self.move_on(Some((place.field, Verdict::PresentationError(listed))));
        }
    }

    pub fn add_words(&mut self, field: u64, difference: Difference) {
        if !self.has_wrong_words(field) {
            self.words.get_or_insert_with(|| difference.clone());
            self.latest.take_if(|last| last.0 == field);
            self.move_on(Some((field, Verdict::WrongAnswer(difference))));
        }
    }

    pub fn move_on(&mut self, next: Option<(u64, Verdict)>) {
        let left = std::mem::replace(&mut self.latest, next).filter(|_| self.wants_all);
        self.faulty.extend(left.map(|(_, verdict)| verdict));
    }
}
