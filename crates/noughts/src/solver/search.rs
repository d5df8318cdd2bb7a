//! Depth-first proof-number search.
//!
//! [`Search::explore`] works on a state until it is proved, or one of its [`Numbers`] reaches the
//! limit that its parent set. It always takes the child that looks cheapest to prove good for the
//! mover, with limits that bring it back once another would be clearly cheaper.
//!
//! The numbers only steer. A proof is made from proofs and the rules in [`node`](super::node)
//! alone, so a table that loses entries makes the search slower and never wrong. Nor can it make
//! it loop: a node keeps its children's numbers itself, and each visit to a child either raises
//! that child's number or ends the node's turn.
//!
//! # Zones
//!
//! A proof names the cells that it rests on, and a move that one proof refutes takes with it every
//! move outside that proof's zone.
//!
//! - A defence holds even if the attacker is given *every* empty cell outside its zone.
//! - An attack wins even if the defender is given *one* empty cell outside its zone.

use std::sync::atomic::Ordering::Relaxed;

use super::estimate::Weights;
use super::node::{Child, Others, Survey, Surveyor};
use super::shared::Shared;
use super::state::{Key, State};
use super::table::{Numbers, Proof, Table, Value};
use crate::rules::bits::Bits;

/// Numbers stop growing here, so a greater limit means "until it is proved".
const GREATEST: u32 = 1 << 30;

/// After so many nodes below a state, other threads may have changed its children's values.
const STALE_AFTER: u64 = 16;
/// How much dearer a child looks for each thread that is in it, which spreads them out: for the
/// defender, whose moves must all be refuted in a win, and for the attacker.
const CROWDING: [f32; 2] = [8.0, 2.0];

/// One thread's search.
pub(super) struct Search<'a, const N: usize, const K: usize> {
    pub surveyor: &'a mut Surveyor<N, K>,
    pub table: &'a Table<N>,
    shared: &'a Shared,
    /// Told the node count now and then; says whether to go on.
    may_go_on: &'a mut dyn FnMut(u64) -> bool,
    /// The children of every node on the path, one node's after another's.
    pub children: Vec<Child>,
    path: Vec<Key>,
    /// The nodes at this depth and below are to return at once.
    retreat_from: usize,
    pub nodes: u64,
    reported: u64,
    next_report: u64,
    unreported_keys: u64,
}

impl<'a, const N: usize, const K: usize> Search<'a, N, K> {
    /// Nodes between looks at the clock, which come to a millisecond or less at any width.
    const REPORT_EVERY: u64 = 256 / (N * N) as u64;

    pub fn new(
        surveyor: &'a mut Surveyor<N, K>,
        table: &'a Table<N>,
        shared: &'a Shared,
        may_go_on: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Search {
            surveyor,
            table,
            shared,
            may_go_on,
            children: Vec::new(),
            path: Vec::new(),
            retreat_from: usize::MAX,
            nodes: 0,
            reported: 0,
            next_report: Self::REPORT_EVERY.min(shared.budget).min(shared.room),
            unreported_keys: 0,
        }
    }

    /// Runs the task, then stops the other threads.
    pub fn finish<T>(mut self, task: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        let answer = task(&mut self);
        self.shared.stop();
        self.share_counts();
        answer
    }

    pub fn prove(&mut self, state: &State<N>, key: Key) -> Option<Proof<N>> {
        let unlimited = Numbers { succeed: u32::MAX, fail: u32::MAX };
        match self.explore(state, key, unlimited, Bits::NONE) {
            Value::Proved(proof) => Some(proof),
            Value::Open(_) => None,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.retreat_from == 0
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_report {
            self.report();
        }
    }

    #[inline]
    pub fn store(&mut self, key: Key, value: Value<N>, work: u64) {
        self.unreported_keys += u64::from(self.table.put(key, value, work));
    }

    fn share_counts(&mut self) {
        self.shared.count(self.nodes - self.reported, std::mem::take(&mut self.unreported_keys));
        self.reported = self.nodes;
    }

    #[cold]
    fn report(&mut self) {
        self.share_counts();
        let (shared, nodes) = (self.shared, self.shared.nodes());
        self.next_report = self.nodes + Self::REPORT_EVERY.min(shared.budget.saturating_sub(nodes));
        if !(self.may_go_on)(nodes) || nodes >= shared.budget || shared.stored() >= shared.room {
            shared.stop();
        }
        if shared.is_stopped() {
            self.retreat_from = 0;
        } else if shared.has_company() {
            // Another thread may have proved a state that this one is still working under.
            let is_proved = |&key: &Key| matches!(self.table.get(key), Some(Value::Proved(_)));
            self.retreat_from =
                self.path.iter().position(is_proved).map_or(usize::MAX, |depth| depth + 1);
        }
    }

    /// `avoid` has the attacker's moves, one level up, that a small zone here would refute.
    fn explore(&mut self, state: &State<N>, key: Key, limit: Numbers, avoid: Bits<N>) -> Value<N> {
        if let Some(proved @ Value::Proved(_)) = self.table.get(key) {
            return proved;
        }
        let (first, nodes) = (self.children.len(), self.nodes);
        self.count_node();
        let value = match self.surveyor.survey(state, avoid, &mut self.children) {
            Survey::Settled(proof) => Value::Proved(proof),
            Survey::Moves(others) => {
                self.path.push(key);
                let value = self.explore_children(state, first, others, limit, avoid);
                self.path.pop();
                value
            }
        };
        self.children.truncate(first);
        self.store(key, value, self.nodes - nodes);
        value
    }

    fn explore_children(
        &mut self,
        state: &State<N>,
        first: usize,
        others: Others<N>,
        limit: Numbers,
        avoid: Bits<N>,
    ) -> Value<N> {
        let moves = self.children[first..]
            .iter()
            .fold(Bits::NONE, |moves, child| moves | Bits::one(child.bit.into()));
        let mut refuted = Refuted { open: state.empty, zone: Bits::NONE };
        let (mut stale, mut marked) = (true, None);
        let patience = Weights::of(&self.surveyor.geometry, state.attacker_to_move).patience;
        let crowding = CROWDING[usize::from(state.attacker_to_move)];
        let value = loop {
            if stale && let Some(proof) = self.look_up_children(first, &mut refuted) {
                break Value::Proved(proof);
            }
            let Some(pick) = self.pick(first, refuted.open, crowding) else {
                let zone = self.zone_of_failure(state, others, moves, &refuted);
                break Value::Proved(Proof { good_move: None, zone });
            };
            let Pick { index, numbers, .. } = pick;
            if self.path.len() == self.retreat_from
                && let Some(proved @ Value::Proved(_)) =
                    self.table.get(self.path[self.path.len() - 1])
            {
                self.retreat_from = usize::MAX;
                break proved;
            }
            if numbers.succeed >= limit.succeed
                || numbers.fail >= limit.fail
                || self.path.len() > self.retreat_from
            {
                break Value::Open(numbers);
            }
            if marked.is_none()
                && let Some(visitors) = self.shared.visitors(self.path[self.path.len() - 1])
            {
                visitors.fetch_add(1, Relaxed);
                marked = Some(visitors);
            }
            let child = self.children[index];
            let child_limit = pick.limit_for(&child, limit, patience);
            let chooses = state.attacker_to_move && others != Others::Lose;
            let avoid = if chooses { refuted.open & moves } else { avoid };
            let nodes = self.nodes;
            let value = self.explore(&state.after(child.bit.into()), child.key, child_limit, avoid);
            if let Some(proof) = refuted.learn(&mut self.children[index], value) {
                break Value::Proved(proof);
            }
            stale = marked.is_some() && self.nodes - nodes > STALE_AFTER;
        };
        marked.inspect(|visitors| _ = visitors.fetch_sub(1, Relaxed));
        value
    }

    /// The zone of a state whose `moves` are all refuted.
    fn zone_of_failure(
        &self,
        state: &State<N>,
        others: Others<N>,
        moves: Bits<N>,
        refuted: &Refuted<N>,
    ) -> Bits<N> {
        match others {
            Others::Lose => self.surveyor.forced_zone(state, refuted.zone | moves),
            // If the zones leave no cell open, the dominated moves were refuted like any other.
            Others::Dominated(dominant) if state.attacker_to_move => {
                if refuted.open.any() {
                    refuted.zone | dominant
                } else {
                    refuted.zone
                }
            }
            _ => state.empty,
        }
    }

    /// Brings the open children up to date from the table. Returns the proof if one is good.
    fn look_up_children(&mut self, first: usize, refuted: &mut Refuted<N>) -> Option<Proof<N>> {
        let (table, children) = (self.table, &mut self.children[first..]);
        std::hint::black_box(children.iter().fold(0, |any, child| any | table.touch(child.key)));
        children.iter_mut().find_map(|child| {
            let value = refuted.open.has(child.bit.into()).then(|| table.get(child.key))??;
            refuted.learn(child, value)
        })
    }

    /// The open child that looks cheapest to prove good; `None` if all are refuted.
    #[inline]
    fn pick(&self, first: usize, open: Bits<N>, crowding: f32) -> Option<Pick> {
        let (mut index, mut least, mut runner_up, mut sum) = (None, u32::MAX, u32::MAX, 0_u64);
        for (at, child) in self.children.iter().enumerate().skip(first) {
            if open.has(child.bit.into()) {
                let visitors =
                    self.shared.visitors(child.key).map_or(0, |count| count.load(Relaxed));
                let weight = child.handicap * (1.0 + crowding * f32::from(visitors));
                let cost = ((child.numbers.fail as f32 * weight) as u32).min(GREATEST);
                sum += u64::from(child.numbers.succeed);
                runner_up = runner_up.min(least.max(cost));
                if cost < least {
                    (index, least) = (Some(at), cost);
                }
            }
        }
        let numbers = Numbers { succeed: least, fail: sum.min(GREATEST.into()) as u32 };
        Some(Pick { index: index?, numbers, runner_up })
    }
}

struct Pick {
    index: usize,
    /// The node's own numbers: it succeeds if any child fails, and fails if all succeed.
    numbers: Numbers,
    runner_up: u32,
}

impl Pick {
    /// The numbers at which the child must hand back: when the node would reach its own limit, or
    /// the child has fallen well behind the runner-up.
    fn limit_for(&self, child: &Child, limit: Numbers, patience: f32) -> Numbers {
        let slack = (self.runner_up as f32 * patience) as u32;
        let cost = limit.succeed.min(self.runner_up.saturating_add(slack).saturating_add(1));
        Numbers {
            fail: match cost {
                ..=GREATEST => ((cost as f32 / child.handicap) as u32).max(child.numbers.fail) + 1,
                _ => u32::MAX,
            },
            succeed: match limit.fail {
                ..=GREATEST => limit.fail - self.numbers.fail + child.numbers.succeed,
                _ => u32::MAX,
            },
        }
    }
}

/// What the refuted children of a node add up to.
struct Refuted<const N: usize> {
    /// The cells in every one of their zones: the only moves that may still succeed.
    open: Bits<N>,
    /// The cells in any.
    zone: Bits<N>,
}

impl<const N: usize> Refuted<N> {
    /// Takes in a child's value. Returns the node's proof if the move succeeds.
    #[inline]
    fn learn(&mut self, child: &mut Child, value: Value<N>) -> Option<Proof<N>> {
        let cell = Bits::one(child.bit.into());
        match value {
            Value::Open(numbers) => child.numbers = numbers,
            Value::Proved(Proof { good_move: None, zone }) => {
                return Some(Proof { good_move: Some(child.bit), zone: zone | cell });
            }
            Value::Proved(Proof { zone, .. }) => {
                self.open &= zone - cell;
                self.zone |= zone - cell;
            }
        }
        None
    }
}
