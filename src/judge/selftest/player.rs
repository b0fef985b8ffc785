//! Turns the fields of a round into trials: respelled, joined, cut into blocks, damaged, and as boards.
//!
//! Each answer is worked out once, and every kernel is held to it in several spellings, each cut
//! into blocks of another size.

use memchr::memchr2;

use super::answers::Answers;
use super::boards;
use super::plan::Round;
use super::trial::{Miss, Reading, Response, Setup, Trial};
use crate::format::Format;
use crate::judge::cases::field::Field;
use crate::judge::cases::random::Random;
use crate::judge::cases::spelling::Spelling;
use crate::stream::pace::BLOCK_SIZE;

/// One field in so many is also counted as a board.
const BOARD_EVERY: usize = 2;

/// Excerpts are taken from an input until they add up to one in so many of its cells.
const EXCERPT_SHARE: usize = 16;

/// An excerpt takes fields until it has this many cells, so that small ones come in runs.
const EXCERPT_CELLS: usize = 1000;

/// Threads take turns with each block, which is slow where they outnumber the cores.
const MOST_BLOCKS_FOR_THREADS: usize = 50;

/// Makes and runs the trials of one round.
pub struct Player {
    format: Format,
    answers: Answers,
    is_thorough: bool,
    /// Those that get whole inputs. In a thorough round, that is all of them.
    setups: Vec<Setup>,
    quick_setups: Vec<Setup>,
    random: Random,
}

impl Player {
    pub fn new(round: &Round, all_setups: &[Setup], random: Random) -> Self {
        let mut quick_setups = all_setups.to_vec();
        quick_setups.retain(|setup| setup.is_quick());
        let setups = if round.is_thorough {
            all_setups.to_vec()
        } else {
            quick_setups.clone()
        };
        Self {
            format: round.format,
            answers: Answers::new(round.format),
            is_thorough: round.is_thorough,
            setups,
            quick_setups,
            random,
        }
    }

    /// Tries the fields of one input in every way.
    pub fn play(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        self.try_spellings(fields)?;
        self.try_joined_files(fields)?;
        if self.is_thorough {
            self.try_several_faults(fields)?;
        }
        self.try_excerpts(fields)?;
        self.try_boards(fields)
    }

    fn try_spellings(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        let expected = Response::solved(self.answers.to(fields));
        let mut spellings = vec![Spelling::CLEAN, Spelling::common(&mut self.random)];
        let uncommon = Spelling::uncommon(&mut self.random);
        // The careful reader is slow and has no vector code, so its spellings are mostly left to excerpts.
        if self.is_thorough {
            spellings.extend([uncommon, Spelling::wild(&mut self.random)]);
        } else if !needs_careful_reader(uncommon, self.format) {
            spellings.push(uncommon);
        }
        for spelling in spellings {
            self.trial(fields, spelling).run(&self.setups, &expected)?;
        }
        Ok(())
    }

    fn try_joined_files(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        if fields.len() == 1 {
            return Ok(());
        }
        let spelling = Spelling::CLEAN.joined(&mut self.random);
        let expected = Response::solved(self.answers.to_spelled(fields, spelling));
        self.trial(fields, spelling).run(&self.setups, &expected)
    }

    /// Of faults in several blocks, only the earliest in the text may be reported, even if a thread
    /// meets a later one sooner.
    fn try_several_faults(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        let mut trial = self.trial(fields, Spelling::CLEAN);
        self.join_with_itself(&mut trial);
        for _ in 0..self.random.pick(&[0, 1, 5]) {
            self.damage(&mut trial.text);
        }
        trial.run_against_reference(&self.setups)
    }

    /// A text shows only its first fault, and only the end of its first block can be aimed. So those
    /// are tried on many short texts.
    fn try_excerpts(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        let mut cells_spent = 0;
        while cells_spent * EXCERPT_SHARE < cells_in(fields) {
            let excerpt = self.excerpt(fields);
            cells_spent += cells_in(excerpt);
            self.try_excerpt(excerpt)?;
        }
        Ok(())
    }

    fn try_excerpt(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        let mut spelling = Spelling::any(&mut self.random);
        if self.random.within(1..=4) == 1 {
            spelling = spelling.joined(&mut self.random);
        }
        let mut trial = self.trial(fields, spelling);
        // The first block ends after the read size, so this aims its end.
        let block_end = self.telling_place(&trial.text);
        trial.reading = trial.reading.with_read_size(block_end);
        let expected = Response::solved(self.answers.to_spelled(fields, spelling));
        trial.run(&self.quick_setups, &expected)?;

        if self.random.within(1..=16) == 1 {
            self.join_with_itself(&mut trial);
            trial.run_against_reference(&self.quick_setups)?;
        }
        self.damage(&mut trial.text);
        // With any other read size the reference reads a faulty text twice, so that is kept rare.
        if self.random.within(1..=4) > 1 {
            trial.reading = trial.reading.in_usual_blocks();
        }
        trial.run_against_reference(&self.quick_setups)
    }

    fn try_boards(&mut self, fields: &[Field]) -> Result<(), Box<Miss>> {
        for field in fields.iter().step_by(BOARD_EVERY) {
            let edge = self.random.pick(&boards::EDGES);
            boards::compare(field, self.format.neighbours, edge, &self.setups)?;
        }
        Ok(())
    }

    fn trial(&mut self, fields: &[Field], spelling: Spelling) -> Trial {
        let mut trial = Trial::new(fields, spelling, Reading::usual(self.format));
        let mut read_size = self.read_size();
        if self.is_thorough {
            read_size += trial.text.len() / MOST_BLOCKS_FOR_THREADS;
        }
        trial.reading = trial.reading.with_read_size(read_size);
        trial
    }

    /// Blocks may be shorter than a row, hold a few rows or many fields, or be as they really are.
    /// The shortest cost the most, and so are the rarest.
    fn read_size(&mut self) -> usize {
        let sizes = match self.random.within(1..=16) {
            1 => 64..=512,
            2..=7 => 512..=4096,
            8..=12 => 4096..=32_768,
            _ => return BLOCK_SIZE,
        };
        self.random.within(sizes) as usize
    }

    fn excerpt<'f>(&mut self, fields: &'f [Field]) -> &'f [Field] {
        let start = self.random.within(0..=fields.len() as u64 - 1) as usize;
        let mut end = start;
        let mut cells = 0;
        while end < fields.len() && cells < EXCERPT_CELLS {
            cells += fields[end].cells.len();
            end += 1;
        }
        &fields[start..end]
    }

    /// In `minesweeper` the second copy comes after a `0 0`. So it is a second file, a fault or
    /// ignored. Only in the first case may its answers or its own faults get out.
    fn join_with_itself(&mut self, trial: &mut Trial) {
        trial.text = trial.text.repeat(2);
        let rules = &mut trial.reading.rules;
        match self.random.within(1..=4) {
            1 | 2 => rules.is_concatenated = true,
            3 => rules.ignores_rest = true,
            _ => {}
        }
    }

    fn damage(&mut self, text: &mut [u8]) {
        let at = self.telling_place(text);
        text[at] = match self.random.within(1..=3) {
            1 => self.random.pick(b"x\n\r ,01*#."),
            2 => text[at] ^ (1 << self.random.within(0..=7)),
            _ => self.random.within(0..=255) as u8,
        };
    }

    /// A place in the text, most often at a line end or within two bytes of one.
    fn telling_place(&mut self, text: &[u8]) -> usize {
        let anywhere = self.random.within(0..=text.len() as u64 - 1) as usize;
        let Some(to_line_end) = memchr2(b'\n', b'\r', &text[anywhere..]) else {
            return anywhere;
        };
        if self.random.within(1..=4) == 1 {
            return anywhere;
        }
        let offset = self.random.pick(&[-2, -1, 0, 1, 2]);
        let near_line_end = (anywhere + to_line_end).saturating_add_signed(offset);
        near_line_end.min(text.len() - 1)
    }
}

/// Whether most of a text would be left to the careful reader. That reads the first row of every
/// bare grid, and most of those here have few rows.
fn needs_careful_reader(spelling: Spelling, format: Format) -> bool {
    let has_wide_blanks = spelling.separator.is_some_and(|blank| !blank.is_ascii());
    has_wide_blanks || format.is_bare()
}

pub fn cells_in(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.cells.len()).sum()
}
