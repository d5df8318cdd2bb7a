//! What each thread of a search has to itself.

use std::sync::Arc;

use super::correction::Corrections;
use super::grid::cell_of;
use super::guide::Guide;
use super::network::{Candidate, Network};
use super::notebook::Notebook;
use super::ordering::Ordering;
use super::scout::Scout;
use crate::{Position, Rules};

pub(super) struct Worker {
    pub scout: Scout,
    pub ordering: Ordering,
    pub corrections: Corrections,
}

impl Worker {
    pub fn new(rules: Rules, network: Arc<Network>) -> Worker {
        let scout = Scout::new(Guide::with(rules, network));
        Worker { scout, ordering: Ordering::new(), corrections: Corrections::new() }
    }

    pub fn forget(&mut self) {
        self.scout.notebook = Notebook::new();
        self.ordering = Ordering::new();
        self.corrections = Corrections::new();
    }

    /// Sets the position up, and returns the moves worth a look, the most natural first. Among equals,
    /// and on an empty board, those nearer the centre lead.
    pub fn take_up(&mut self, position: &Position) -> Vec<Candidate> {
        self.scout.set_up(position);
        let mut moves = self.scout.guide.candidates().to_vec();
        let (size, is_begun) = (position.rules().size(), self.scout.guide.grid.marks() > 0);
        moves.sort_by_key(|it| {
            let surprise = if is_begun { -it.appeal } else { 0 };
            (surprise, size.distance_from_centre(cell_of(it.point())))
        });
        moves
    }
}
