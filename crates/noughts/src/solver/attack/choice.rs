//! A position in which the attacker has no quick threat sequence, and which move it is pursuing there.

use super::forecast::Forecast;
use crate::solver::state::Move;

/// A move is pursued until it looks this many times as dear as the next best.
const PATIENCE: f32 = 2.0;
/// Each time that the engine prefers another move, this one looks so many times dearer.
const PASSED_OVER: f32 = 4.0;

/// The engine is first asked about a position that is worth so many nodes, and again at each multiple.
const FIRST_REVIEW: u64 = 3000;
const BETWEEN_REVIEWS: u64 = 4;
/// Forecasts run low by about this factor.
const OPTIMISM: f32 = 2.0;
/// A forecast alone justifies a review of this size, and of so many times the work done.
const ON_TRUST: u64 = 30_000;
const TRUST_FOR_WORK: u64 = 4;

#[derive(Clone, Copy)]
pub struct Try {
    pub played: Move,
    /// At least 1. The move is taken for this many times as dear as its forecast says.
    pub penalty: f32,
    pub forecast: Forecast,
}

impl Try {
    fn price(&self) -> f32 {
        self.forecast.cost * self.penalty
    }
}

pub struct Choice {
    pub tries: Vec<Try>,
    /// The size of the next review, in nodes.
    pub next_review: u64,
    /// What is left of one that was cut short.
    pub unfinished_review: u64,
}

impl Choice {
    pub fn new(tries: Vec<Try>) -> Choice {
        Choice { tries, next_review: FIRST_REVIEW, unfinished_review: 0 }
    }

    fn best(&self) -> Option<&Try> {
        self.tries.iter().min_by(|a, b| a.price().total_cmp(&b.price()))
    }

    /// It has the best move's price. Else the position would look easy again whenever an unlikely move had its turn.
    pub fn forecast(&self) -> Forecast {
        self.best().map_or(Forecast::HOPELESS, |it| Forecast { cost: it.price(), ..it.forecast })
    }

    /// The move to pursue, and the cost at which to think again, given the limit on the position's.
    pub fn select(&self, limit: f32) -> (Move, f32) {
        let best = self.best().expect("a position with no move is hopeless");
        let others = self.tries.iter().filter(|it| it.played != best.played);
        let second = others.map(Try::price).fold(f32::INFINITY, f32::min);
        let dearest = limit.min(PATIENCE * second) / best.penalty;
        (best.played, dearest.max(best.forecast.cost))
    }

    pub fn learn(&mut self, played: Move, forecast: Forecast) {
        let tried = self.tries.iter_mut().filter(|it| it.played == played);
        tried.for_each(|it| it.forecast = forecast);
    }

    /// The size of a review that is due after so much work. It then counts as made.
    pub fn take_review(&mut self, work: u64) -> Option<u64> {
        if self.unfinished_review > 0 {
            return Some(std::mem::take(&mut self.unfinished_review));
        }
        let expected =
            ((OPTIMISM * self.forecast().cost) as u64).min(ON_TRUST + TRUST_FOR_WORK * work);
        let mut size = None;
        while self.next_review <= work.max(expected) {
            size = Some(self.next_review);
            self.next_review *= BETWEEN_REVIEWS;
        }
        size.filter(|_| self.tries.len() > 1)
    }

    /// The engine takes this move for the best.
    pub fn prefer(&mut self, played: Move) {
        if self.tries.iter().all(|it| it.played != played) {
            let forecast = Forecast::of(self.forecast().cost);
            self.tries.push(Try { played, penalty: 1.0, forecast });
        }
        for it in &mut self.tries {
            it.penalty = if it.played == played { 1.0 } else { it.penalty * PASSED_OVER };
        }
    }
}
