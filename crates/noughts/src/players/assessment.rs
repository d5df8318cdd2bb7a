//! What every move leads to: proved where that can be done, and else estimated for the best few.
//!
//! The solver and the engine take turns within one set of limits, as in [`expert`](super::expert), whose
//! proofs this therefore finds too.

use super::analyst::Analyst;
use super::reach::Reach;
use crate::engine::{Scope, is_seen};
use crate::{Analysis, Estimate, Outcome, Position, Solver};

/// How many moves get an estimate.
const BEST_FEW: usize = 5;
/// The solver's table stops short of the memory, and the engine's fit in what is left.
const ENGINES_PART: usize = 5;
/// For proving each win or loss that the engine has seen.
const CONFIRMING_SHARE: f64 = 0.15;

#[derive(Clone)]
#[doc(hidden)]
pub struct Assessment {
    pub analysis: Analysis,
    /// Best first.
    pub estimates: Vec<Estimate>,
}

impl Solver {
    /// The estimates are of the best moves that stay unproved. Beside a proved win there are none.
    #[doc(hidden)]
    pub fn assess(&mut self, position: &Position) -> Assessment {
        outcomes(
            position,
            &mut Analyst { session: self.session(position.rules()), engine: &mut None },
        )
    }

    #[doc(hidden)]
    pub fn assess_each(&mut self, positions: &[Position], each: impl FnMut(Assessment)) {
        self.each(positions, Solver::assess, each);
    }
}

pub(super) fn outcomes(position: &Position, analyst: &mut Analyst) -> Assessment {
    let is_enough = |analysis: &Analysis| analysis.is_complete() || analysis.has_a_win();
    let scope = Scope { moves: BEST_FEW, ..Scope::BEST };
    let Assessment { analysis, mut estimates } = assess(position, scope, is_enough, analyst);
    let is_unproved =
        |it: &Estimate| analysis.of(it.cell()).is_some_and(|it| it.result().is_none());
    estimates.retain(|it| is_unproved(it) && !analysis.has_a_win());
    Assessment { analysis, estimates }
}

/// The engine is not asked if the solver's first turn `is_enough`.
pub(super) fn assess(
    position: &Position,
    scope: Scope,
    is_enough: fn(&Analysis) -> bool,
    analyst: &mut Analyst,
) -> Assessment {
    let (solver_ends, engine_ends) = match Reach::of(position) {
        Reach::Within => (0.5, 0.6),
        Reach::AtOnce | Reach::Beyond => (0.05, 0.6),
    };
    let mut analysis = analyst.until(solver_ends, |it| it.session.analyze(position));
    let mut estimates = Vec::new();
    if !is_enough(&analysis) {
        let mut limits = analyst.session.meter().limits.part(engine_ends);
        limits.bytes /= ENGINES_PART;
        estimates = analyst.under(limits, |it| it.estimates(position, scope));
    }
    for seen in estimates.iter().filter(|it| is_seen(it.score)).map(Estimate::cell) {
        let found = analyst.for_share(CONFIRMING_SHARE, |it| it.session.result_of(position, seen));
        found.into_iter().for_each(|found| analysis.learn(found));
    }
    if !analysis.is_complete() {
        analysis.merge(&analyst.session.analyze(position));
    }
    Assessment { analysis, estimates }
}

/// Whether nothing is left to find out: every move's result is known, and how soon each win comes.
pub(super) fn is_settled(analysis: &Analysis) -> bool {
    analysis.moves().iter().all(|it| it.result() == Some(Outcome::Draw) || it.plies().is_some())
}
