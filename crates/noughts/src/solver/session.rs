//! Several searches under one set of limits.

use super::prover::Prover;
use super::{Analysis, Solution, inquiry};
use crate::Position;
use crate::limits::Meter;

/// For positions of one set of rules.
pub(crate) struct Session<'a> {
    pub(super) prover: &'a mut dyn Prover,
    pub(super) meter: Meter<'a>,
}

impl<'a> Session<'a> {
    pub fn solve(&mut self, position: &Position) -> Solution {
        inquiry::solve(position, self.prover, &mut self.meter)
    }

    pub fn analyze(&mut self, position: &Position) -> Analysis {
        inquiry::analyze(position, self.prover, &mut self.meter)
    }

    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}
