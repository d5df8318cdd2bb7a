//! Estimates, for positions that the solver cannot finish. `docs/engine.md` explains the method.
//!
//! From the bottom up:
//!
//! - [`pattern`] says what a mark in a cell would make, and the [`grid`] keeps that for every cell.
//! - [`threats`] decide wins and forced moves from the patterns, and [`fours`] finds runs of them.
//! - The [`network`] scores a position and rates its moves from the patterns and the [`rays`], and
//!   [`correction`] and [`ordering`] add what the search has learned.
//! - The [`guide`] joins the grid and the network, for the solver too. The [`scout`] asks it only what
//!   its [`notebook`] lacks.
//! - The [`search`], with its [`menu`], [`table`] and [`tuning`], is deepened from the [`root`].
//! - Several [`threads`] may do that at once, each with a [`worker`] of its own.

mod correction;
mod estimate;
mod fours;
mod grid;
mod guide;
mod menu;
mod network;
mod notebook;
mod ordering;
mod pattern;
mod rays;
mod root;
mod score;
mod scout;
mod search;
mod table;
mod threads;
mod threats;
#[doc(hidden)]
pub mod training;
#[doc(hidden)]
mod tuning;
mod worker;

use std::sync::Arc;

pub use estimate::Estimate;
pub(crate) use estimate::{expectation, near_the_best, percent, symmetries_of};
use grid::cell_of;
pub(crate) use grid::{Point, hash_after, point_of};
pub(crate) use guide::Guide;
pub(crate) use network::family::Family;
use network::{Candidate, Network, shipped};
pub(crate) use network::{is_built_in, supply};
pub(crate) use pattern::{Rank, Threat, rank_along};
use root::RootMove;
use score::win_in;
pub(crate) use score::{SEEN, Score, is_seen, score_of};
use table::{Bound, TranspositionTable};
pub(crate) use threats::Outlook;
use tuning::{PLY, Tuning};
use worker::Worker;

use crate::limits::Meter;
use crate::{Cell, Limits, Position, Rules};

/// Roughly, on a desktop's core. It turns a time into a size of table, or into a count of nodes.
const NODES_A_SECOND: f64 = 1e6;

/// What to ask of a search, beside its limits.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// How many of the best moves get a score.
    pub moves: usize,
    /// How many of the most natural moves are looked at.
    pub width: usize,
    /// The plies beyond which it sees nothing.
    pub horizon: Option<usize>,
    pub among: Among,
    /// It is one of many turns at the position, so its tables are as large as they may be.
    pub goes_on: bool,
}

impl Scope {
    pub const BEST: Scope =
        Scope { moves: 1, width: usize::MAX, horizon: None, among: Among::All, goes_on: false };
}

/// Which moves a search chooses from.
#[derive(Clone, Copy)]
pub(crate) enum Among {
    /// Those that are worth a look.
    All,
    AllBut(Cell),
    /// One of each set of them that are alike by symmetry.
    Distinct,
    /// This legal move, however poor.
    Only(Cell),
}

impl Among {
    fn narrow(self, moves: &mut Vec<Candidate>, position: &Position) {
        match self {
            Among::All => {}
            Among::AllBut(cell) => moves.retain(|it| it.point() != point_of(cell)),
            Among::Distinct => {
                let kept: Vec<_> = estimate::symmetries_of(position).collect();
                let is_first =
                    |cell| kept.iter().all(|it| point_of(it.apply(cell)) >= point_of(cell));
                moves.retain(|it| is_first(cell_of(it.point())));
            }
            Among::Only(cell) => *moves = vec![Candidate::at(point_of(cell))],
        }
    }
}

/// For positions of one set of rules. It remembers what it has searched.
pub(crate) struct Engine {
    rules: Rules,
    network: Arc<Network>,
    tuning: Tuning,
    table: TranspositionTable,
    /// One for each thread that it has used.
    workers: Vec<Worker>,
}

impl Engine {
    fn with(rules: Rules, network: Arc<Network>, tuning: Tuning) -> Engine {
        let workers = vec![Worker::new(rules, network.clone())];
        Engine { rules, network, tuning, table: TranspositionTable::new(), workers }
    }

    /// The engine in the slot, or a new one if that has other rules, or weights that only stood in.
    pub fn of(slot: &mut Option<Engine>, rules: Rules) -> &mut Engine {
        let network = shipped(Family::of(rules));
        slot.take_if(|engine| engine.rules != rules || !Arc::ptr_eq(&engine.network, &network));
        slot.get_or_insert_with(|| Engine::with(rules, network, Tuning::default()))
    }

    /// Searches on as a new engine would.
    pub fn forget(&mut self) {
        self.table = TranspositionTable::new();
        self.workers.iter_mut().for_each(Worker::forget);
    }

    /// The best moves, best first, as deep as the meter allows. There is none if the game is over, or if
    /// the only one worth a look is left out.
    pub fn estimates(
        &mut self,
        position: &Position,
        scope: Scope,
        meter: &mut Meter,
    ) -> Vec<Estimate> {
        if position.outcome().is_some() {
            return Vec::new();
        }
        let mut moves = self.workers[0].take_up(position);
        let grid = &self.workers[0].scout.guide.grid;
        if moves.is_empty() {
            // No line is live, or else every defence is forbidden.
            let score = match grid.outlook() {
                Outlook::Free => 0,
                Outlook::Loses => -win_in(2, 0),
                _ => -win_in(4, 0),
            };
            let alike = |cell| Estimate { score, line: vec![cell], depth: 0 };
            return position.legal_moves().take(scope.moves).map(alike).collect();
        }
        scope.among.narrow(&mut moves, position);
        // On an empty board, nothing is to be gained by looking beyond the middle.
        moves.truncate(if grid.marks() == 0 { scope.moves } else { scope.width });
        let moves = moves.into_iter().map(RootMove::unsearched).collect();
        let moves = self.search(position, moves, scope, meter);
        let estimate = |it: RootMove| Estimate {
            score: it.score,
            line: it.line.into_iter().map(cell_of).collect(),
            depth: (it.depth / PLY) as usize,
        };
        moves.into_iter().take(scope.moves).map(estimate).collect()
    }

    /// The move that did well in the position with that hash, after a search that came by it.
    #[inline]
    pub fn good_move(&self, hash: u64) -> Option<Point> {
        self.table.get(hash, 0).filter(|entry| entry.bound != Bound::Upper)?.best
    }

    /// A win in which every move threatens to complete a line: both sides' moves, as short as can
    /// be. Each reply is forced, so this is a proof.
    pub fn forcing_run(&mut self, position: &Position, meter: &mut Meter) -> Option<Vec<Cell>> {
        position.to_move()?;
        let guide = &mut self.workers[0].scout.guide;
        guide.set_up(position);
        Some(guide.forcing_run(meter)?.into_iter().map(cell_of).collect())
    }
}

pub(crate) fn expected_nodes(limits: Limits) -> u64 {
    let in_time = limits.timeout.map_or(u64::MAX, |it| (it.as_secs_f64() * NODES_A_SECOND) as u64);
    limits.nodes.min(in_time)
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("rules", &self.rules).finish_non_exhaustive()
    }
}
