use std::fmt;

use super::network::layout::SCORE_SCALE;
use super::score::{SEEN, Score, WIN, is_seen};
use crate::{Cell, Position, Symmetry};

/// How good a move looks to a search that proves nothing. It prints as its player's share of the
/// points, such as `62%`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub(crate) score: Score,
    pub(super) line: Vec<Cell>,
    pub(super) depth: usize,
}

impl Estimate {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.line[0]
    }

    /// What its player can expect, from -1 for a loss to 1 for a win. Only a proof reaches either, so
    /// this stays within 0.99.
    pub fn score(&self) -> f64 {
        expectation(self.score)
    }

    /// How the search expects play to go, this move first.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// The plies of the pass that gave it its score.
    #[doc(hidden)]
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// Its images under the symmetries that leave the position as it is, one for each move.
    pub(crate) fn twins(&self, position: &Position) -> Vec<Estimate> {
        let image = |it: Symmetry| Estimate {
            score: self.score,
            depth: self.depth,
            line: self.line.iter().map(|&cell| it.apply(cell)).collect(),
        };
        let mut twins: Vec<Estimate> = Vec::new();
        for twin in symmetries_of(position).map(image) {
            if twins.iter().all(|it| it.cell() != twin.cell()) {
                twins.push(twin);
            }
        }
        twins
    }

    /// The plies to a win that the search has seen, though it has not tried every defence.
    pub(crate) fn wins_in(&self) -> Option<usize> {
        (self.score >= SEEN).then_some((WIN - self.score) as usize)
    }

    /// The same for a loss.
    pub(crate) fn loses_in(&self) -> Option<usize> {
        (self.score <= -SEEN).then_some((WIN + self.score) as usize)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&percent(self.score))
    }
}

/// Those that leave it as it is.
pub(crate) fn symmetries_of(position: &Position) -> impl Iterator<Item = Symmetry> {
    position.rules().size().symmetries().filter(|it| it.compare(position.board()).is_eq())
}

/// From -1 to 1, to two places. Only a proof reaches either end.
pub(crate) fn expectation(score: Score) -> f64 {
    let most = if score.abs() == WIN { 100.0 } else { 99.0 };
    let hundredths = 100.0 * (f64::from(score) / f64::from(2 * SCORE_SCALE)).tanh();
    // Adding 0 turns -0 into 0.
    hundredths.round().clamp(-most, most) / 100.0 + 0.0
}

pub(crate) fn percent(score: Score) -> String {
    format!("{}%", ((50.0 + 50.0 * expectation(score)).round() as u8).clamp(1, 99))
}

/// The first, which is the best, and those that score within the slack of it. A win or a loss that has
/// been seen allows none.
pub(crate) fn near_the_best(mut estimates: Vec<Estimate>, slack: Score) -> Option<Vec<Estimate>> {
    let best = estimates.first()?.score;
    let slack = if is_seen(best) { 0 } else { slack };
    estimates.retain(|it| it.score >= best - slack);
    Some(estimates)
}
