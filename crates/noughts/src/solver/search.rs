//! Depth-first proof-number search.
//!
//! [`Search::explore`] works on a state until it is proved, or one of its [`ProofNumbers`] reaches the
//! limit that its parent set. It always takes the child that looks cheapest to prove good for the
//! mover, with limits that bring it back once another would be clearly cheaper.
//!
//! The numbers only steer. A proof is made from proofs and the rules in [`proof`](super::proof)
//! alone, so a table that loses entries makes the search slower and never wrong. Nor can it make
//! it loop: a node keeps its children's numbers itself, and each visit to a child either raises
//! that child's number or ends the node's turn.

use std::sync::atomic::Ordering::Relaxed;

use super::proof::refuted::{Pruned, Refuted};
use super::shared::Shared;
use super::state::{Key, Move, PASS, cell_of};
use super::transposition::TranspositionTable;
use super::tree::{Child, Expansion, Tree};
use super::value::{Open, Proof, ProofNumbers, Value};
use crate::rules::bits::Bits;

/// Proof numbers stop growing here, so a greater limit means "until it is proved".
const GREATEST: f32 = 1e30;
/// A child's limit is at least this many times its number, so that rounding cannot stall it.
const LEAST_RISE: f32 = 1.001;

/// What is done below this depth is too little to show.
const SHARED_DEPTH: usize = 8;

/// After so many nodes below a state, other threads may have changed its children's values.
const STALE_AFTER: u64 = 64;
/// How much dearer a child looks for each thread that is in it, which spreads them out: for the
/// defender, whose moves must all be refuted in a win, and for the attacker.
const VIRTUAL_LOSS: [f32; 2] = [8.0, 2.0];

/// One thread's search.
pub(super) struct Search<'a, const N: usize, T> {
    pub tree: &'a mut T,
    pub table: &'a TranspositionTable<N>,
    shared: &'a Shared,
    /// Told the node count and the share of the proof that is done, now and then; says whether to go on.
    may_go_on: &'a mut dyn FnMut(u64, f32) -> bool,
    /// The children of every node on the path, one node's after another's.
    pub children: Vec<Child>,
    path: Vec<Key>,
    /// For the first nodes of the path, what [`Search::shares`] makes of each.
    shares: [(f32, f32); SHARED_DEPTH],
    /// The nodes at this depth and below are to return at once.
    retreat_from: usize,
    pub nodes: u64,
    reported: u64,
    next_report: u64,
    unreported_keys: u64,
}

impl<'a, const N: usize, T: Tree<N>> Search<'a, N, T> {
    /// Nodes between looks at the clock, which come to a millisecond or less at any width.
    const REPORT_EVERY: u64 = if T::EXPECTS_WIN { 128 } else { 256 / (N * N) as u64 };

    pub fn new(
        tree: &'a mut T,
        table: &'a TranspositionTable<N>,
        shared: &'a Shared,
        may_go_on: &'a mut dyn FnMut(u64, f32) -> bool,
    ) -> Self {
        Search {
            tree,
            table,
            shared,
            may_go_on,
            children: Vec::new(),
            path: Vec::new(),
            shares: [(0.0, 1.0); SHARED_DEPTH],
            retreat_from: usize::MAX,
            nodes: 0,
            reported: 0,
            next_report: Self::REPORT_EVERY.min(shared.budget).min(shared.room),
            unreported_keys: 0,
        }
    }

    /// Runs the task, then stops the other threads.
    pub fn finish<A>(mut self, task: impl Fn(&mut Self) -> Option<A>) -> Option<A> {
        let answer = task(&mut self);
        self.shared.stop();
        self.share_counts();
        answer
    }

    pub fn prove(&mut self) -> Option<Proof<N>> {
        self.explore(ProofNumbers::UNLIMITED, Bits::NONE).proof()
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
        let shares = self.shares.iter().take(self.path.len());
        let done = shares.rfold(0.0, |below, (others, each)| others + each * below);
        if !(self.may_go_on)(nodes, done)
            || nodes >= shared.budget
            || shared.stored() >= shared.room
        {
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
    fn explore(&mut self, limit: ProofNumbers, avoid: Bits<N>) -> Value<N> {
        let key = self.tree.key();
        let tried = match self.table.get(key) {
            Some(Value::Open(open)) if !open.numbers.reach(limit) => open.tried,
            Some(known) => return known,
            None => Bits::NONE,
        };
        let (first, nodes) = (self.children.len(), self.nodes);
        self.count_node();
        let value = match self.tree.expand(avoid, &mut self.children) {
            Expansion::Settled(proof) => Value::Proved(proof),
            Expansion::Children(refuted) => {
                self.path.push(key);
                let has_pass = self.children.get(first).is_some_and(|it| it.played == PASS);
                let value =
                    self.explore_children(Node { first, refuted, tried, has_pass }, limit, avoid);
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
        mut node: Node<N>,
        limit: ProofNumbers,
        avoid: Bits<N>,
    ) -> Value<N> {
        let (key, attacking) = (self.path[self.path.len() - 1], self.tree.state().attacker_to_move);
        let mut unread = Some(node.tried);
        loop {
            if let Some(proof) = unread.take().and_then(|moves| self.look_up(&mut node, moves)) {
                break Value::Proved(proof);
            }
            let Some(pick) = self.pick(&node, key, VIRTUAL_LOSS[usize::from(attacking)]) else {
                break Value::Proved(self.tree.failure(&node.refuted));
            };
            if self.path.len() == self.retreat_from
                && let Some(proved @ Value::Proved(_)) = self.table.get(key)
            {
                self.retreat_from = usize::MAX;
                break proved;
            }
            if pick.numbers.reach(limit) || self.path.len() > self.retreat_from {
                let (numbers, done) = (pick.numbers, self.shares(&node, None).0);
                break Value::Open(Open { numbers, tried: node.tried, done });
            }
            let child = self.children[pick.index];
            let child_limit = pick.limit_for(&child, limit, self.tree.epsilon());
            let chooses = attacking && node.refuted.pruned != Pruned::IgnoreThreat;
            let avoid = if chooses { node.refuted.open & node.refuted.moves } else { avoid };
            if self.path.len() <= SHARED_DEPTH {
                self.shares[self.path.len() - 1] = self.shares(&node, Some(child.played));
            }
            let nodes = self.nodes;
            let marked = self.shared.visitors(key, child.played);
            marked.inspect(|visitors| _ = visitors.fetch_add(1, Relaxed));
            self.tree.play(child.played);
            let value = self.explore(child_limit, avoid);
            self.tree.undo();
            marked.inspect(|visitors| _ = visitors.fetch_sub(1, Relaxed));
            if let Some(proof) = node.learn(&mut self.children[pick.index], value) {
                self.tree.note_success(child.played);
                break Value::Proved(proof);
            }
            if marked.is_some() && self.nodes - nodes > STALE_AFTER {
                unread = Some(Bits::ALL);
            }
        }
    }

    /// How much of a node's proof is done, apart from one move, and what that move's proof counts for.
    /// Where all the moves must be refuted each counts the same, and elsewhere the furthest one counts.
    fn shares(&self, node: &Node<N>, apart: Option<Move>) -> (f32, f32) {
        if self.path.len() > SHARED_DEPTH {
            return (0.0, 0.0);
        }
        let children = &self.children[node.first..];
        let is_open = |it: &Child| it.played == PASS || node.refuted.open.has(it.played.into());
        if self.tree.state().attacker_to_move == T::EXPECTS_WIN {
            let furthest =
                children.iter().filter(|it| is_open(it)).fold(0.0, |most, it| it.done.max(most));
            return (if apart.is_some() { 0.0 } else { furthest }, 1.0);
        }
        let others = children.iter().filter(|it| Some(it.played) != apart);
        let done: f32 = others.map(|it| if is_open(it) { it.done } else { 1.0 }).sum();
        (done / children.len() as f32, 1.0 / children.len() as f32)
    }

    /// Brings those of the open children up to date from the table. Returns the proof if one is good.
    fn look_up(&mut self, node: &mut Node<N>, moves: Bits<N>) -> Option<Proof<N>> {
        if !moves.any() && !node.has_pass {
            return None;
        }
        self.children[node.first..].iter_mut().find_map(|child| {
            let is_wanted =
                child.played == PASS || (node.refuted.open & moves).has(child.played.into());
            let value = is_wanted.then(|| self.table.get(self.tree.key_after(child.played)))??;
            node.learn(child, value)
        })
    }

    /// The open child that looks cheapest to prove good; `None` if all are refuted.
    #[inline]
    fn pick(&self, node: &Node<N>, key: Key, virtual_loss: f32) -> Option<Pick> {
        let (mut index, mut least, mut runner_up, mut sum) =
            (None, f32::INFINITY, f32::INFINITY, 0.0);
        let end = if node.has_pass { node.first + 1 } else { self.children.len() };
        for (at, child) in self.children[..end].iter().enumerate().skip(node.first) {
            let is_open = if child.played == PASS {
                node.has_pass
            } else {
                node.refuted.open.has(child.played.into())
            };
            if is_open {
                let visitors =
                    self.shared.visitors(key, child.played).map_or(0, |count| count.load(Relaxed));
                let weight = child.penalty * (1.0 + virtual_loss * f32::from(visitors));
                let cost = child.numbers.disproof * weight;
                sum += child.numbers.proof;
                if cost < least {
                    (index, least, runner_up) = (Some(at), cost, least);
                } else if cost < runner_up {
                    runner_up = cost;
                }
            }
        }
        let numbers = ProofNumbers { proof: least.min(GREATEST), disproof: sum.min(GREATEST) };
        Some(Pick { index: index?, numbers, runner_up })
    }
}

/// A state whose children are being searched.
struct Node<const N: usize> {
    /// Where its children start.
    first: usize,
    refuted: Refuted<N>,
    tried: Bits<N>,
    /// Its first child is a pass, which is still open.
    has_pass: bool,
}

impl<const N: usize> Node<N> {
    /// Takes in a child's value. Returns the node's proof if the move succeeds.
    #[inline]
    fn learn(&mut self, child: &mut Child, value: Value<N>) -> Option<Proof<N>> {
        self.tried |= cell_of(child.played);
        match value {
            Value::Proved(proof) => {
                self.has_pass &= child.played != PASS;
                self.refuted.learn(child.played, proof)
            }
            Value::Open(open) => {
                (child.numbers, child.done) = (open.numbers, open.done);
                None
            }
        }
    }
}

struct Pick {
    index: usize,
    /// The node's own numbers: it succeeds if any child fails, and fails if all succeed.
    numbers: ProofNumbers,
    runner_up: f32,
}

impl Pick {
    /// The numbers at which the child must hand back: when the node would reach its own limit, or
    /// the child has fallen well behind the runner-up.
    fn limit_for(&self, child: &Child, limit: ProofNumbers, epsilon: f32) -> ProofNumbers {
        let cost = limit.proof.min(self.runner_up * (1.0 + epsilon));
        let proof = limit.disproof - self.numbers.disproof + child.numbers.proof;
        ProofNumbers {
            disproof: (cost / child.penalty).max(child.numbers.disproof * LEAST_RISE),
            proof: proof.max(child.numbers.proof * LEAST_RISE),
        }
    }
}
