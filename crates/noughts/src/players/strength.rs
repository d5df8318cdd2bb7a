//! The expert below full strength. It errs by not seeing far enough, and by taking a move for the best
//! that only looks nearly as good. It always takes a win and blocks a line.

use super::expert::Shortlist;
use super::mind::Mind;
use crate::Position;
use crate::engine::{Engine, Scope, doubt, expected_nodes};

pub(super) const FULL: u8 = 10;

struct Sight {
    /// In plies.
    horizon: usize,
    /// How many of the most natural moves it thinks of.
    width: usize,
    /// How much worse than the best a move may score, and still pass for as good.
    slack: i32,
}

/// From strength 1 up. Matches set these, and `docs/benchmarks.md` has the ladder.
const SIGHTS: [Sight; 5] = [
    Sight { horizon: 2, width: 14, slack: 620 },
    Sight { horizon: 2, width: 9, slack: 390 },
    Sight { horizon: 2, width: 7, slack: 220 },
    Sight { horizon: 4, width: 6, slack: 180 },
    Sight { horizon: 6, width: 6, slack: 105 },
];

/// The strengths above those search as the full one does, with nodes that rise evenly from this to its own.
const FEWEST_NODES: f64 = 110.0;

/// Whether it sees so near to the end of the game that it plays as the full strength does.
pub(super) fn sees_all(strength: u8, position: &Position) -> bool {
    let horizon =
        SIGHTS.get(usize::from(strength) - 1).map_or(2 * usize::from(strength), |it| it.horizon);
    strength == FULL || position.board().count_empty() <= horizon
}

pub(super) fn shortlist(strength: u8, position: &Position, mind: &mut Mind) -> Option<Shortlist> {
    let Some(&Sight { horizon, width, slack }) = SIGHTS.get(usize::from(strength) - 1) else {
        let (rungs, rung) =
            (f64::from(FULL) - SIGHTS.len() as f64, f64::from(strength) - SIGHTS.len() as f64);
        let most = (expected_nodes(mind.session.meter().limits) as f64).clamp(FEWEST_NODES, 1e9);
        let nodes = FEWEST_NODES * (most / FEWEST_NODES).powf(rung / rungs);
        let estimate =
            mind.within(nodes as u64, |mind| mind.estimates(position, Scope::BEST)).pop()?;
        return Some(Shortlist::Estimated(estimate.twins(position)));
    };
    // What earlier searches left in the table would let it see beyond its horizon.
    Engine::of(mind.engine, position.rules()).forget();
    let scope = Scope { moves: width, width, horizon: Some(horizon), ..Scope::BEST };
    let mut estimates = mind.within(50_000, |mind| mind.estimates(position, scope));
    let best = estimates.first()?.clone();
    let slack = if best.wins_in().or(best.loses_in()).is_some() {
        0
    } else {
        slack / doubt(position.rules())
    };
    estimates.retain(|it| it.score >= best.score - slack);
    Some(Shortlist::Estimated(estimates))
}
