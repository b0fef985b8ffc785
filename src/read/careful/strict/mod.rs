//! The strict reading of `validate`: the parser reads as it does for `solve`, while these rules look on.
//!
//! So whatever `solve` can read is numbered as `solve` numbers it, however many faults it has. Only
//! where the parser fails does a list of all faults need to recover.

mod clean;
pub mod inspect;

use super::damage::list::FaultList;
use super::parser::Parser;
use crate::error::Error;
use crate::format::rules::Rules;
use crate::format::token::Token;
use crate::read::batch::Batch;
use inspect::{Finding, Inspector};

pub enum Strictness {
    /// The first fault is an error.
    FirstFault(Inspector),
    /// Faults go into the batch, and reading goes on.
    AllFaults(Box<FaultList>),
}

impl Strictness {
    pub fn new(rules: &Rules) -> Self {
        if rules.reports_all {
            Self::AllFaults(Box::default())
        } else {
            Self::FirstFault(Inspector::default())
        }
    }

    /// Whether it must see the next line, to settle a fault.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::FirstFault(_) => false,
            Self::AllFaults(list) => list.is_busy(),
        }
    }

    /// Checks a token, and hands it to the parser.
    pub fn take(
        &mut self,
        token: Token<'_>,
        parser: &mut Parser,
        batch: &mut Batch,
    ) -> Result<(), Error> {
        match self {
            Self::FirstFault(inspector) => match inspector.take(token, parser, batch) {
                Some(Finding::Untidy(fault) | Finding::Unreadable(fault)) => Err(fault),
                None => Ok(()),
            },
            Self::AllFaults(list) => {
                list.take(token, parser, batch);
                Ok(())
            }
        }
    }
}
