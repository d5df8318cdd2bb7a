//! What each thread of a search has to itself.

use std::sync::Arc;

use super::grid::{Grid, cell_of};
use super::network::{Candidate, Evaluator, Network};
use super::ordering::{self, Ordering};
use crate::{Position, Rules};

pub(super) struct Worker {
    pub grid: Box<Grid>,
    pub evaluator: Evaluator,
    pub ordering: Ordering,
}

impl Worker {
    pub fn new(rules: Rules, network: Arc<Network>) -> Worker {
        let grid = Grid::new(rules);
        Worker { evaluator: Evaluator::new(&grid, network), grid, ordering: Ordering::new() }
    }

    pub fn set_up(&mut self, position: &Position) {
        self.grid.set_up(position);
        self.evaluator.keep(0);
    }

    /// Sets the position up, and returns the moves worth a look, the most natural first. Among equals,
    /// and on an empty board, those nearer the centre lead.
    pub fn take_up(&mut self, position: &Position) -> Vec<Candidate> {
        self.set_up(position);
        let mut moves = Vec::new();
        ordering::list(&self.grid, &mut self.evaluator, &mut moves);
        ordering::normalise(&mut moves);
        let (size, is_begun) = (position.rules().size(), self.grid.marks() > 0);
        moves.sort_by_key(|it| {
            let surprise = if is_begun { -it.appeal } else { 0 };
            (surprise, size.distance_from_centre(cell_of(it.point())))
        });
        moves
    }
}
