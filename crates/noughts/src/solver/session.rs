//! Several searches under one set of limits.

use super::main_line::MainLine;
use super::prover::Prover;
use super::{Analysis, MoveResult, Solution, inquiry};
use crate::limits::Meter;
use crate::{Cell, Mark, Position};

/// For positions of one set of rules.
pub(crate) struct Session<'a> {
    pub(super) prover: &'a mut dyn Prover,
    pub(super) meter: Meter<'a>,
}

impl<'a> Session<'a> {
    pub fn solve(&mut self, position: &Position) -> Solution {
        inquiry::solve(position, self.prover, &mut self.meter)
    }

    pub fn can_win(&mut self, position: &Position, mark: Mark) -> Option<bool> {
        inquiry::can_win(position, mark, self.prover, &mut self.meter)
    }

    /// Adds the main line, which uses up the session.
    pub(super) fn with_line(mut self, position: &Position, mut solution: Solution) -> Solution {
        if let (Some(best), Some(result)) = (solution.best, solution.result) {
            solution.line = MainLine::new(position, best, result, self.prover, &mut self.meter);
        }
        solution
    }

    pub fn analyze(&mut self, position: &Position) -> Analysis {
        inquiry::analyze(position, self.prover, &mut self.meter)
    }

    /// The same, without how soon each move wins or loses.
    pub fn analyze_results(&mut self, position: &Position) -> Analysis {
        let wants_plies = std::mem::replace(&mut self.meter.limits.wants_plies, false);
        let analysis = self.analyze(position);
        self.meter.limits.wants_plies = wants_plies;
        analysis
    }

    /// `None` if the move is not legal.
    pub fn result_of(&mut self, position: &Position, cell: Cell) -> Option<MoveResult> {
        inquiry::result_of(position, cell, self.prover, &mut self.meter)
    }

    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }
}
