//! The expert below full strength. It errs by not seeing far enough, and by taking a move for the best
//! that only looks nearly as good. It always takes a win and blocks a line.

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::analyst::Analyst;
use super::shortlist::Shortlist;
use super::tactics;
use crate::engine::{Among, Engine, Family, Scope, expected_nodes, near_the_best};
use crate::{Analysis, Cell, Estimate, Mark, Position};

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
    Sight { horizon: 2, width: 14, slack: 950 },
    Sight { horizon: 2, width: 9, slack: 560 },
    Sight { horizon: 2, width: 7, slack: 320 },
    Sight { horizon: 4, width: 6, slack: 250 },
    Sight { horizon: 6, width: 6, slack: 150 },
];

/// With fewer than five in a row, seeing two plies is most of the game. So from strength 1 up, this share
/// of the moves are lapses, made with no look at all.
const LAPSES: [f64; 4] = [0.8, 0.55, 0.35, 0.17];

/// The strengths above those search as the full one does, with nodes that rise evenly from this to its own.
const FEWEST_NODES: f64 = 55.0;
/// A search with no limits counts as having this many.
const MOST_NODES: f64 = 1e9;
/// A search to a horizon is done long before this, except among very many fours.
const MOST_NODES_TO_A_HORIZON: u64 = 50_000;

/// Whether it sees so near to the end of the game that it plays as the full strength does.
pub(super) fn sees_all(strength: u8, position: &Position) -> bool {
    let horizon = sight_of(strength).map_or(2 * usize::from(strength), |sight| sight.horizon);
    strength == FULL || position.board().count_empty() <= horizon
}

pub(super) fn shortlist(
    strength: u8,
    position: &Position,
    analyst: &mut Analyst,
) -> Option<Shortlist> {
    let estimates = match sight_of(strength) {
        Some(sight) => within_sight(sight, position, analyst)?,
        None => {
            let nodes = nodes_of(strength, expected_nodes(analyst.session.meter().limits));
            analyst.within(nodes, |analyst| analyst.estimate(position))?.twins(position)
        }
    };
    Some(Shortlist::Estimated(estimates))
}

/// A careless move beside some mark, if this is to be one. There is none in an endgame, or where a line
/// can be completed or must be blocked.
pub(super) fn lapse(strength: u8, position: &Position, chance: &mut ChaCha8Rng) -> Option<Cell> {
    let (share, board) = (LAPSES.get(usize::from(strength) - 1)?, position.board());
    let may_lapse = Family::of(position.rules()) == Family::Short
        && board.count_empty() > Analysis::EXACT_DISTANCES
        && [Mark::X, Mark::O].iter().all(|&mark| tactics::wins(position, mark).next().is_none());
    if !may_lapse || !chance.random_bool(*share) {
        return None;
    }
    let marked: Vec<_> = board.size().cells().filter(|&it| board.get(it).is_some()).collect();
    let touches_a_mark = |cell: &Cell| marked.iter().any(|it| it.distance(*cell) == 1);
    position.legal_moves().filter(touches_a_mark).choose(chance)
}

/// The careless move, with what a glance makes of it.
pub(super) fn after_lapse(cell: Cell, position: &Position, analyst: &mut Analyst) -> Shortlist {
    let scope = Scope { among: Among::Only(cell), horizon: Some(SIGHTS[0].horizon), ..Scope::BEST };
    Shortlist::Estimated(analyst.estimates(position, scope))
}

fn sight_of(strength: u8) -> Option<&'static Sight> {
    SIGHTS.get(usize::from(strength) - 1)
}

/// Each strength has the same multiple of the nodes of the one below.
fn nodes_of(strength: u8, at_full_strength: u64) -> u64 {
    let [rung, rungs] = [strength, FULL].map(|it| f64::from(it) - SIGHTS.len() as f64);
    let most = (at_full_strength as f64).clamp(FEWEST_NODES, MOST_NODES);
    (FEWEST_NODES * (most / FEWEST_NODES).powf(rung / rungs)) as u64
}

/// The moves that pass for the best.
fn within_sight(
    sight: &Sight,
    position: &Position,
    analyst: &mut Analyst,
) -> Option<Vec<Estimate>> {
    // What earlier searches left in the table would let it see beyond its horizon.
    Engine::of(analyst.engine, position.rules()).forget();
    let Sight { horizon, width, slack } = *sight;
    let scope = Scope { moves: width, width, horizon: Some(horizon), ..Scope::BEST };
    let estimates =
        analyst.within(MOST_NODES_TO_A_HORIZON, |analyst| analyst.estimates(position, scope));
    near_the_best(estimates, slack)
}
