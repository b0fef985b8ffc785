//! What a comparison has found so far: the first difference of each kind and, if all are wanted, a
//! verdict on each faulty field.

use super::difference::Difference;
use super::verdict::Verdict;
use crate::error::Position;
use crate::framing::Place;

#[derive(Default)]
pub struct Findings {
    /// The first fault in the spacing.
    pub spacing: Option<Difference>,
    /// The first wrong word.
    pub words: Option<Difference>,
    /// Why the comparison could not go on.
    pub lost: Option<Difference>,
    /// The verdicts on fields that have been left behind, until the caller takes them.
    pub settled: Vec<Verdict>,
    /// The last faulty field is held back, since wrong words may yet outweigh its wrong spacing.
    latest: Option<FaultyField>,
    pub lists_all: bool,
    ignores_spacing: bool,
}

struct FaultyField {
    field: u64,
    verdict: Verdict,
}

impl Findings {
    pub fn listing_all(mut self, lists_all: bool) -> Self {
        self.lists_all = lists_all;
        self
    }

    pub fn ignoring_spacing(mut self, ignores_spacing: bool) -> Self {
        self.ignores_spacing = ignores_spacing;
        self
    }

    /// Whether the rest of the output can change nothing.
    pub fn is_over(&self) -> bool {
        let has_verdict = self.words.is_some() && !self.lists_all;
        has_verdict || self.lost.is_some()
    }

    /// Whether more wrong words in this field would change nothing.
    pub fn has_wrong_words(&self, field: u64) -> bool {
        self.latest.as_ref().is_some_and(|latest| {
            latest.field == field && matches!(latest.verdict, Verdict::WrongAnswer(_))
        })
    }

    /// Whether a fault in the spacing would be noted. An output with CRLF has one on every line.
    pub fn wants_spacing(&self) -> bool {
        !self.ignores_spacing && (self.lists_all || self.spacing.is_none())
    }

    /// Notes a fault in the spacing, which the caller has seen to be wanted.
    pub fn add_spacing(&mut self, place: Place, line: u64, cause: &str) {
        let position = Position::new(line, 1);
        if self.spacing.is_none() {
            self.spacing = Some(Difference::new(position, format!("line {line}: {cause}")));
        }
        let is_listed = self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.field >= place.field);
        if self.lists_all && !is_listed {
            // An input may have no field to blame.
            let summary = match place.field {
                0 => format!("line {line}: {cause}"),
                _ => format!("field {}, line {line}: {cause}", place.title),
            };
            let difference = Difference::new(position.in_field(place), summary);
            self.list(place.field, Verdict::PresentationError(difference));
        }
    }

    pub fn add_words(&mut self, field: u64, difference: Difference) {
        if self.words.is_none() {
            self.words = Some(difference.clone());
        }
        if self.lists_all && !self.has_wrong_words(field) {
            self.list(field, Verdict::WrongAnswer(difference));
        }
    }

    /// Ends the comparison early. That makes the output wrong, if nothing else has.
    pub fn give_up(&mut self, place: Place, line: u64, cause: &str) {
        let position = Position::new(line, 1).in_field(place);
        let difference = Difference::new(position, format!("line {line}: {cause}"));
        self.words.get_or_insert_with(|| difference.clone());
        self.lost.get_or_insert(difference);
    }

    /// Lets go of the verdict that was held back.
    pub fn settle(&mut self) {
        if let Some(latest) = self.latest.take() {
            self.settled.push(latest.verdict);
        }
    }

    /// A second verdict on a field takes the place of the first.
    fn list(&mut self, field: u64, verdict: Verdict) {
        if self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.field != field)
        {
            self.settle();
        }
        self.latest = Some(FaultyField { field, verdict });
    }
}
