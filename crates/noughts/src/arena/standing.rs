use std::fmt;

use super::PlayedGame;
use super::elo::{Pairs, elo_of};
use crate::Mark;
use crate::words::counted;

/// Wald's bound for 5% of errors each way: the log of 0.95 / 0.05.
const CLEAR: f64 = 2.944;

/// Where a [`Match`](super::Match) stands, as A sees it. It prints as a report for people.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// Losses, draws and wins.
    results: [usize; 3],
    /// As X and as O: the games, and the half points from them.
    by_side: [[usize; 2]; 2],
    forfeits: [usize; 2],
    repeats: usize,
    pairs: Pairs,
    /// The half points from a game whose twin is still to come.
    unpaired: Option<usize>,
    hypotheses: Option<(f64, f64)>,
}

impl Standing {
    pub(super) fn new(hypotheses: Option<(f64, f64)>) -> Standing {
        Standing { hypotheses, ..Standing::default() }
    }

    pub(super) fn add(&mut self, played: &PlayedGame, is_repeat: bool) {
        let half_points = (played.result().worth_to(played.side_of_a()) + 1) as usize;
        self.results[half_points] += 1;
        let [games, points] = &mut self.by_side[played.side_of_a() as usize];
        (*games, *points) = (*games + 1, *points + half_points);
        self.repeats += usize::from(is_repeat);
        if played.forfeit().is_some() {
            self.forfeits[half_points / 2] += 1;
        }
        match self.unpaired.take() {
            Some(first) => self.pairs.0[first + half_points] += 1.0,
            None => self.unpaired = Some(half_points),
        }
    }

    /// How many games have been played.
    pub fn games(&self) -> usize {
        self.results.iter().sum()
    }

    /// The games that A won.
    pub const fn wins(&self) -> usize {
        self.results[2]
    }

    /// The games that were drawn.
    pub const fn draws(&self) -> usize {
        self.results[1]
    }

    /// The games that A lost.
    pub const fn losses(&self) -> usize {
        self.results[0]
    }

    /// The games that A forfeited, and those that B did.
    pub const fn forfeits(&self) -> [usize; 2] {
        self.forfeits
    }

    /// The games that went move for move as an earlier one, with the same sides.
    pub const fn repeats(&self) -> usize {
        self.repeats
    }

    /// A's share of the points, from 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        0.5 + (self.wins() as f64 - self.losses() as f64) / (2 * self.games().max(1)) as f64
    }

    /// The same for the games in which A had that mark; `None` before there is one.
    pub fn score_as(&self, mark: Mark) -> Option<f64> {
        let [games, half_points] = self.by_side[mark as usize];
        (games > 0).then(|| half_points as f64 / (2 * games) as f64)
    }

    /// How much stronger A is. It is infinite if one side has won every game.
    pub fn elo(&self) -> f64 {
        elo_of(self.score())
    }

    /// The 95% interval of that. An end that the games do not bound is infinite.
    pub fn elo_interval(&self) -> (f64, f64) {
        self.pairs().interval()
    }

    /// A game without its twin counts as half of a pair.
    pub(super) fn pairs(&self) -> Pairs {
        let mut pairs = self.pairs;
        if let Some(half_points) = self.unpaired {
            pairs.0[2 * half_points] += 0.5;
        }
        pairs
    }

    /// The [sequential test](super::Match::sprt)'s log-likelihood ratio, over whole pairs.
    pub fn log_likelihood_ratio(&self) -> Option<f64> {
        self.hypotheses.map(|hypotheses| self.pairs.log_likelihood_ratio(hypotheses))
    }

    /// Whether that test has found for its higher Elo difference; `None` while it is not clear.
    pub fn passed(&self) -> Option<bool> {
        self.log_likelihood_ratio().filter(|ratio| ratio.abs() >= CLEAR).map(|ratio| ratio > 0.0)
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.games() == 0 {
            return writeln!(f, "No game was finished.");
        }
        let [losses, draws, wins] = self.results;
        let (score, games) = (100.0 * self.score(), counted(self.games(), "game"));
        writeln!(
            f,
            "A won {wins}, drew {draws} and lost {losses} of {games}, a score of {score:.1}%."
        )?;
        if let [Some(as_x), Some(as_o)] = [Mark::X, Mark::O].map(|it| self.score_as(it)) {
            writeln!(f, "It scored {:.1}% as X and {:.1}% as O.", 100.0 * as_x, 100.0 * as_o)?;
        }
        match self.elo_interval() {
            (low, high) if low.is_finite() && high.is_finite() => writeln!(
                f,
                "Elo: {:+.0}, and with 95% confidence from {low:+.0} to {high:+.0}.",
                self.elo()
            )?,
            (low, _) if low.is_finite() => {
                writeln!(f, "Elo: with 95% confidence, above {low:+.0}.")?
            }
            (_, high) if high.is_finite() => {
                writeln!(f, "Elo: with 95% confidence, below {high:+.0}.")?
            }
            _ => {}
        }
        if let Some((low, high)) = self.hypotheses {
            match self.passed() {
                Some(true) => writeln!(
                    f,
                    "The test passed: A is nearer {high:+} Elo than {low:+}, or better."
                )?,
                Some(false) => writeln!(
                    f,
                    "The test failed: A is nearer {low:+} Elo than {high:+}, or worse."
                )?,
                None => writeln!(f, "The test of {low:+} against {high:+} Elo needs more games.")?,
            }
        }
        for (name, forfeits) in ["A", "B"].into_iter().zip(self.forfeits).filter(|it| it.1 > 0) {
            writeln!(f, "{name} forfeited {}.", counted(forfeits, "game"))?;
        }
        if 2 * self.repeats > self.games() {
            let repeats = self.repeats;
            writeln!(
                f,
                "{repeats} games repeated an earlier one, so the interval holds for these openings alone."
            )?;
        }
        Ok(())
    }
}
