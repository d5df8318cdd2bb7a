//! Long wins on open boards. It builds a proof's steps as it goes, and can show nothing but a win.
//!
//! Steps are shared because a win also holds where the defender lacks some of its marks. Under exactly five
//! that is so only if the defender's overlines win too, and so here they do.
//!
//! From the top down:
//!
//! - Each thread's [`strategist`] works through the shared [`graph`], by [`forecast`]s of what is left. At a
//!   [`choice`] the engine picks the attacker's move, and may change its mind. At a [`siege`] every
//!   defence must fall, but for its [`mirror`] images.
//! - Most positions never enter the graph. The [`tactician`] settles them by one of its [`precedents`], or by
//!   a threat [`sequence`].
//! - Both [`draft`] steps, which go in the [`book`]. The [`writer`] copies out those
//!   that are needed.

mod book;
mod choice;
mod draft;
mod forecast;
mod graph;
mod mirror;
mod precedents;
mod sequence;
mod siege;
mod strategist;
mod tactician;
mod writer;

use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use book::Book;
use draft::Win;
use graph::{Graph, Status};
use precedents::Precedents;
use strategist::{Strategist, Turn};
use tactician::{Desk, Tactician};

use super::certificate::Strategy;
use super::driver::LEAST_FOR_THREADS;
use super::state::{KeyKind, PASS, State};
use super::value::Proof;
use super::words::Words;
use crate::engine::Engine;
use crate::helpers::with_helpers;
use crate::limits::Meter;
use crate::rules::bits::Bits;
use crate::{Rule, Rules};

/// The sides on the engine's grid. No rule that it serves restricts either, so the attacker is always X.
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

/// A thread goes back to the root after so many nodes, to see what the others have found.
const TURN: u64 = 50_000;
/// The threads' own tables get the memory divided by this, up to the most that one can use.
const FOR_TABLES: usize = 4;
const MOST_FOR_A_THREAD: usize = 128 << 20;
/// The same for the precedents, of which there can never be too many.
const FOR_PRECEDENTS: usize = 4;

/// Nothing that is under a lock here is left half changed by a panic.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a thread keeps from search to search.
struct Worker<const N: usize> {
    tactician: Tactician<N>,
    engine: Option<Engine>,
}

pub(super) enum Headway<const N: usize> {
    Won(Proof<N>),
    Open,
    /// It has no move left to try, or no memory. That shows nothing.
    GivenUp,
}

/// All that is known of the attacks under one set of rules.
pub(super) struct Attack<const N: usize> {
    rules: Rules,
    shared: Shared<N>,
    workers: Vec<Worker<N>>,
    /// The most that the workers' tables may take.
    table_bytes: usize,
    /// The empty cells of the state that it began with.
    origin: Bits<N>,
}

#[derive(Default)]
struct Shared<const N: usize> {
    /// Whoever needs two locks takes this one first.
    graph: Mutex<Graph<N>>,
    book: Mutex<Book>,
    precedents: Mutex<Precedents<N>>,
}

impl<const N: usize> Shared<N> {
    fn bytes(&self) -> usize {
        let (graph, book) = (lock(&self.graph).bytes(), lock(&self.book).bytes());
        // The writer needs up to a quarter as much again as the book.
        graph + book + book / 4 + lock(&self.precedents).bytes()
    }

    /// One thread's search, until there is a win or the meter runs out.
    fn work(
        &self,
        worker: &mut Worker<N>,
        room: usize,
        is_leading: bool,
        meter: &mut Meter,
    ) -> Headway<N> {
        let Worker { tactician, engine } = worker;
        let desk = Desk { book: &self.book, precedents: &self.precedents, meter };
        let key = tactician.field.state.key(KeyKind::Threats);
        let mut strategist = Strategist { tactician, engine, graph: &self.graph, desk, thought: 0 };
        while self.bytes() < room && !strategist.desk.meter.stopped {
            match strategist.visit(Turn { limit: f32::MAX, until: strategist.work() + TURN }) {
                Ok(win) => {
                    lock(&self.graph).add(key, Status::Won(win));
                    return Headway::Won(proof_of(win));
                }
                Err(forecast) if forecast.cost > f32::MAX => return Headway::GivenUp,
                Err(forecast) if is_leading => {
                    strategist.desk.meter.done = forecast.share_of_work()
                }
                Err(_) => {}
            }
        }
        if strategist.desk.meter.stopped { Headway::Open } else { Headway::GivenUp }
    }
}

fn proof_of<const N: usize>(win: Win<N>) -> Proof<N> {
    Proof { good_move: Some(win.sequel.played).filter(|&it| it != PASS), zones: win.zones }
}

impl<const N: usize> Attack<N> {
    pub fn new(rules: Rules) -> Self {
        let (shared, workers) = Default::default();
        Attack { rules, shared, workers, table_bytes: 0, origin: Bits::ALL }
    }

    pub fn bytes(&self) -> usize {
        self.shared.bytes() + self.table_bytes
    }

    fn win(&self, state: &State<N>) -> Option<Win<N>> {
        lock(&self.shared.graph).get(state.key(KeyKind::Threats))?.finding().ok()
    }

    pub fn recall(&self, state: &State<N>) -> Option<Proof<N>> {
        self.win(state).map(proof_of)
    }

    /// The nodes that have gone into a state.
    pub fn work(&self, state: &State<N>) -> u64 {
        let key = state.key(KeyKind::Threats);
        lock(&self.shared.graph).get(key).map_or(0, |node| node.work)
    }

    /// Searches for about `budget` nodes, in so much memory.
    pub fn prove(
        &mut self,
        state: &State<N>,
        budget: u64,
        bytes: usize,
        meter: &mut Meter,
    ) -> Headway<N> {
        if self.has_defender_a_line(state) {
            return Headway::GivenUp;
        }
        self.take_up(state, bytes);
        let is_leading = meter.takes_the_lead(budget);
        let budget = budget.min(meter.nodes_left());
        let threads = if budget < LEAST_FOR_THREADS { 1 } else { meter.limits.thread_count() };
        let for_each = (bytes / FOR_TABLES / threads).min(MOST_FOR_A_THREAD);
        self.hire(threads, state, budget, for_each);
        lock(&self.shared.precedents).keep_within(bytes / FOR_PRECEDENTS);
        let room = bytes.saturating_sub(self.table_bytes);
        let room = usize::try_from(Book::MOST_BYTES).map_or(room, |most| most.min(room));
        let shared = &self.shared;
        let work = |worker: &mut Worker<N>, meter: &mut Meter| {
            // The engine takes its half of the thread's memory from the meter's limits.
            meter.alone(for_each / 2, |meter| shared.work(worker, room, is_leading, meter))
        };
        let (first, others) = self.workers[..threads].split_first_mut().expect("there is a thread");
        let help = |worker: &mut Worker<N>, meter: &mut Meter| _ = work(worker, meter);
        let lead = |meter: &mut Meter| meter.within(budget / threads as u64, |it| work(first, it));
        let headway = with_helpers(others.iter_mut(), meter, lead, help).0;
        meter.nodes = meter.nodes.min(meter.limits.nodes);
        meter.is_short_of_memory = self.shared.bytes() >= room;
        self.recall(state).map_or(headway, Headway::Won)
    }

    /// Under exactly five it may have an overline already, which here would count as a win.
    fn has_defender_a_line(&self, state: &State<N>) -> bool {
        let freestyle = self.rules.with_rule(Rule::Freestyle).expect("it suits any k");
        freestyle.has_won(&state.board(self.rules.size()), state.attackers_mark().other())
    }

    /// Nothing is ever dropped by itself, so other games' proofs all go once they take half the memory.
    fn take_up(&mut self, state: &State<N>, bytes: usize) {
        let is_another_game = !self.origin.includes(state.empty);
        if is_another_game && self.shared.bytes() > bytes / 2 {
            *self = Attack::new(self.rules);
        }
        if is_another_game || self.origin == Bits::ALL {
            self.origin = state.empty;
        }
    }

    fn hire(&mut self, threads: usize, state: &State<N>, budget: u64, bytes: usize) {
        while self.workers.len() < threads {
            self.workers.push(Worker { tactician: Tactician::new(self.rules), engine: None });
        }
        for Worker { tactician, .. } in &mut self.workers[..threads] {
            tactician.field.set_up(state);
            tactician.sequences.prepare(budget, bytes / 2);
        }
        self.table_bytes = self.table_bytes.max(threads * bytes);
    }

    /// `None` unless it has a win for the state.
    pub fn write_strategy(
        &self,
        state: &State<N>,
        out: &mut dyn Write,
        meter: &mut Meter,
    ) -> Option<io::Result<Strategy>> {
        let (sequel, size) = (self.win(state)?.sequel, self.rules.size());
        let write = |last| writer::write::<N>(&lock(&self.shared.book), last, size, out, meter);
        let first_move = size.cell(sequel.played.into());
        Some(sequel.ground.step().map_or(Ok(0), write).map(|steps| Strategy { first_move, steps }))
    }

    pub fn save(&self, words: &mut Words<&mut dyn Write>) -> io::Result<()> {
        lock(&self.shared.graph).save(words)?;
        lock(&self.shared.book).save(words)
    }

    pub fn load(rules: Rules, words: &mut Words<&mut dyn Read>) -> io::Result<Self> {
        let (graph, book) = (Graph::load(words)?.into(), Book::load(words)?.into());
        let shared = Shared { graph, book, precedents: Mutex::default() };
        Ok(Attack { shared, ..Attack::new(rules) })
    }
}

#[cfg(test)]
mod tests;
