//! Runs searches: picks the width of the bitboards, grows the table and starts the threads.

use std::thread;

use super::expand::Expander;
use super::search::Search;
use super::shared::Shared;
use super::state::State;
use super::transposition::TranspositionTable;
use super::value::Value;
use crate::limits::Meter;
use crate::rules::bits::{Bits, MAX_WORDS};
use crate::rules::geometry::Geometry;
use crate::{Cell, Mark, Position, Rules};

/// A search goes a few frames deep for each empty cell.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// A prover for bitboards of any width. Each method takes a position whose game is not over, and gives `None`
/// if `budget` nodes or the meter's limits run out first.
pub(super) trait Prover: Send {
    /// Whether the side to move gets its way, which for the attacker is to win and for the other
    /// side is to stop that: a move that does, or `Some(None)` if there is none.
    fn prove(
        &mut self,
        position: &Position,
        attacker: Mark,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<Option<Cell>>;

    /// The fewest moves of its own in which a side that is known to win can force it.
    fn moves_to_win(
        &mut self,
        position: &Position,
        winner: Mark,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<usize>;

    /// A sensible move for when all have the same result: a block, or else the most central.
    fn natural_move(&self, position: &Position) -> Option<Cell>;
}

pub(super) fn for_rules(rules: Rules) -> Box<dyn Prover> {
    // Each kind is faster on its boards than the next, and would add 8 KiB to the page.
    const IS_NATIVE: bool = !cfg!(target_family = "wasm");
    match (rules.size().bits().div_ceil(64), rules.k()) {
        (1, 4) if IS_NATIVE => Box::new(BitProver::<1, 4>::new(rules)),
        (1, 5) if IS_NATIVE => Box::new(BitProver::<1, 5>::new(rules)),
        (1, _) => Box::new(BitProver::<1, 0>::new(rules)),
        (2, _) if IS_NATIVE => Box::new(BitProver::<2, 0>::new(rules)),
        (..=4, _) => Box::new(BitProver::<4, 0>::new(rules)),
        _ => Box::new(BitProver::<MAX_WORDS, 0>::new(rules)),
    }
}

struct BitProver<const N: usize, const K: usize> {
    expander: Expander<N, K>,
    table: TranspositionTable<N>,
    /// How many keys have been put in the table.
    stored: u64,
    /// The system has refused more memory.
    cramped: bool,
}

impl<const N: usize, const K: usize> BitProver<N, K> {
    fn new(rules: Rules) -> Self {
        BitProver {
            expander: Expander::new(Geometry::new(rules)),
            table: TranspositionTable::new(),
            stored: 0,
            cramped: false,
        }
    }

    /// Runs `task` until it has an answer. It is stopped whenever the table should grow, and
    /// started again, which costs little since the table holds its progress.
    fn run<T: Send>(
        &mut self,
        budget: u64,
        threads: usize,
        meter: &mut Meter,
        task: impl Fn(&mut Search<N, K>) -> Option<T> + Sync,
    ) -> Option<T> {
        let last_node = meter.nodes.saturating_add(budget).min(meter.limits.nodes);
        while !meter.stopped && meter.nodes < last_node {
            let next_size = self.table.next_size(meter.limits.bytes).filter(|_| !self.cramped);
            let room =
                next_size.map_or(u64::MAX, |_| self.table.room().saturating_sub(self.stored));
            if let (0, Some(size)) = (room, next_size) {
                self.cramped = !self.table.grow(size, || meter.may_go_on()) && !meter.stopped;
                continue;
            }
            let shared = Shared::new(last_node - meter.nodes, room, threads);
            let (table, geometry, before) = (&self.table, self.expander.geometry, meter.nodes);
            let mut lead = || {
                let mut ask = |nodes| {
                    meter.nodes = before + nodes;
                    meter.may_go_on()
                };
                Search::new(&mut self.expander, table, &shared, &mut ask).finish(&task)
            };
            let help = || {
                Search::new(&mut Expander::new(geometry), table, &shared, &mut |_| true)
                    .finish(&task)
            };
            let answer = if threads == 1 { lead() } else { with_helpers(threads - 1, lead, help) };
            (meter.nodes, self.stored) = (before + shared.nodes(), self.stored + shared.stored());
            if answer.is_some() {
                return answer;
            }
        }
        None
    }
}

fn with_helpers<T: Send>(
    count: usize,
    lead: impl FnOnce() -> Option<T>,
    help: impl Fn() -> Option<T> + Sync,
) -> Option<T> {
    thread::scope(|scope| {
        // A thread that the system will not start is one helper fewer.
        let start =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &help).ok();
        let helpers: Vec<_> = (0..count).filter_map(start).collect();
        let join = |helper: thread::ScopedJoinHandle<_>| {
            helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
        };
        helpers.into_iter().fold(lead(), |answer, helper| answer.or(join(helper)))
    })
}

impl<const N: usize, const K: usize> Prover for BitProver<N, K> {
    fn prove(
        &mut self,
        position: &Position,
        attacker: Mark,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<Option<Cell>> {
        let state = State::new(position.board(), attacker, position.to_move()?);
        let key = state.key(&self.expander.geometry);
        let proof = match self.table.get(key) {
            Some(Value::Proved(proof)) => proof,
            _ => {
                // Starting threads is not worth it for less than some milliseconds of work.
                let threads = if budget.saturating_mul(N as u64) < 4096 {
                    1
                } else {
                    meter.limits.thread_count()
                };
                self.run(budget, threads, meter, |search| search.prove(&state, key))?
            }
        };
        // Where any move will do, the one in the table may be from a board with other dead cells.
        let playable =
            |bit: u16| Some(bit.into()).filter(|&bit| state.empty.has(bit)).or(state.empty.first());
        Some(proof.good_move.and_then(playable).map(|bit| position.rules().size().cell_of(bit)))
    }

    fn moves_to_win(
        &mut self,
        position: &Position,
        winner: Mark,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<usize> {
        let state = State::new(position.board(), winner, position.to_move()?);
        let key = state.key(&self.expander.geometry);
        self.run(budget, 1, meter, |search| search.moves_to_win(&state, key))
    }

    fn natural_move(&self, position: &Position) -> Option<Cell> {
        let (geometry, board) = (&self.expander.geometry, position.board());
        let (size, empty) = (board.size(), board.empty_bits::<N>());
        let theirs = geometry.lines(board.bits(position.to_move()?.other()), empty);
        let fork = || geometry.fork(&theirs).map(|fork| Bits::one(fork.bit));
        let urgent = Some(theirs.wins).filter(|wins| wins.any()).or_else(fork).unwrap_or(empty);
        urgent
            .iter()
            .map(|bit| size.cell_of(bit))
            .min_by_key(|&cell| size.distance_from_centre(cell))
    }
}
