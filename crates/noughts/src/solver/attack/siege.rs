//! A position with the defender to move, and the defences that are still to be refuted.

use super::draft::Draft;
use super::forecast::Forecast;
use crate::solver::state::Move;

/// A defence may always cost this many times its forecast, so that each visit has work to do.
const LEAST_RISE: f32 = 1.01;

struct Defence {
    played: Move,
    /// How many threads are in it.
    visitors: u16,
    /// Its first cost, by which its progress counts.
    weight: f32,
    forecast: Forecast,
}

pub struct Siege<const N: usize> {
    pub draft: Draft<N>,
    /// One of each set of open moves that a symmetry swaps.
    defences: Vec<Defence>,
    whole_weight: f32,
}

impl<const N: usize> Siege<N> {
    pub fn new(draft: Draft<N>, defences: impl Iterator<Item = (Move, Forecast)>) -> Self {
        let defence = |(played, forecast): (Move, Forecast)| Defence {
            played,
            visitors: 0,
            weight: forecast.cost,
            forecast,
        };
        let defences: Vec<_> = defences.map(defence).collect();
        Siege { draft, whole_weight: defences.iter().map(|it| it.weight).sum(), defences }
    }

    pub fn forecast(&self) -> Forecast {
        let left: f32 = self.defences.iter().map(|it| it.weight * (1.0 - it.forecast.done)).sum();
        let cost = self.defences.iter().map(|it| it.forecast.cost).sum();
        Forecast { cost, done: (1.0 - left / self.whole_weight).max(0.0) }
    }

    /// Enters the hardest defence that other threads have left, since that is the likeliest to show that
    /// the attack was wrong. Returns it, and how much of the limit on the whole it may use.
    pub fn enter(&mut self, limit: f32) -> Option<(Move, f32)> {
        let spare = limit - self.forecast().cost;
        let hardest = self.defences.iter_mut().max_by(|a, b| {
            b.visitors.cmp(&a.visitors).then(a.forecast.cost.total_cmp(&b.forecast.cost))
        })?;
        hardest.visitors += 1;
        let cost = hardest.forecast.cost;
        Some((hardest.played, (cost + spare).max(cost * LEAST_RISE).min(f32::MAX)))
    }

    /// With its new forecast, unless the draft now has an answer to it.
    pub fn leave(&mut self, played: Move, forecast: Option<Forecast>) {
        self.defences.retain(|it| self.draft.open.has(it.played.into()));
        for it in self.defences.iter_mut().filter(|it| it.played == played) {
            it.visitors -= 1;
            it.forecast = forecast.unwrap_or(it.forecast);
        }
    }
}
