//! Answers one question at a time: picks the width of the bitboards, and shares the work between the
//! two trees.

use std::collections::BinaryHeap;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::certificate::{self, Strategy};
use super::exact::ExactTree;
use super::heuristic::weights::Weights;
use super::memory::Memory;
use super::proof::lines::Layout;
use super::question::{Answer, Question};
use super::state::{Move, State};
use super::threats::ThreatTree;
use super::tree::Tree;
use super::value::Proof;
use super::words::Words;
use crate::limits::Meter;
use crate::rules::bits::MAX_WORDS;
use crate::{Cell, Rules};

/// A prover for bitboards of any width. A search gives `None` if `budget` nodes or the meter's limits
/// run out first.
pub(super) trait Prover: Send {
    fn prove(&mut self, question: Question, budget: u64, meter: &mut Meter) -> Option<Answer>;

    /// The fewest moves of its own in which an attacker that is known to win can force it.
    fn moves_to_win(&mut self, question: Question, budget: u64, meter: &mut Meter)
    -> Option<usize>;

    /// The moves that have been searched, those that took the most work first.
    fn hardest_moves(&mut self, question: Question) -> Vec<Cell>;

    /// Whether the board is so open that the question is more likely to end in a win than a defence.
    fn expects_win(&mut self, question: Question) -> bool;

    /// Writes the steps of a proof, for a question that has been answered.
    fn write_strategy(
        &mut self,
        question: Question,
        out: &mut dyn Write,
        meter: &mut Meter,
    ) -> io::Result<Strategy>;

    fn save(&self, out: &mut Words<&mut dyn Write>) -> io::Result<()>;

    fn load(&mut self, saved: &mut Words<&mut dyn Read>, meter: &mut Meter) -> io::Result<()>;
}

/// The page saves and writes nothing, and has room for one width only.
const IS_NATIVE: bool = !cfg!(target_family = "wasm");

pub(super) fn for_rules(rules: Rules, weights: &Arc<Weights>) -> Box<dyn Prover> {
    match rules.size().area().div_ceil(64) {
        1 if IS_NATIVE => Box::new(BitProver::<1>::new(rules, weights)),
        2 if IS_NATIVE => Box::new(BitProver::<2>::new(rules, weights)),
        ..=4 if IS_NATIVE => Box::new(BitProver::<4>::new(rules, weights)),
        _ => Box::new(BitProver::<MAX_WORDS>::new(rules, weights)),
    }
}

struct BitProver<const N: usize> {
    weights: Arc<Weights>,
    exact: ExactTree<N>,
    /// Made when it is first needed, which on a small board is never.
    threats: Option<ThreatTree<N>>,
    memory: Memory<N>,
}

impl<const N: usize> BitProver<N> {
    /// With more live cells than this, the exact tree is hopeless for five in a row.
    const OPEN: usize = 100;
    /// With this many or fewer, the exact tree is done at once.
    const FEW: usize = 16;
    /// On a small board, fewer nodes than this would not repay setting up the tree of threats.
    const LEAST: u64 = 64;

    fn new(rules: Rules, weights: &Arc<Weights>) -> Self {
        let exact = ExactTree::new(Layout::new(rules).into(), weights.clone());
        BitProver { weights: weights.clone(), exact, threats: None, memory: Memory::new() }
    }

    fn set_up(&mut self, Question { position, attacker }: Question) -> State<N> {
        let state = State::new(position.board(), attacker, position.to_move().unwrap_or(attacker));
        self.exact.set_up(&state);
        state
    }

    fn rules(&self) -> Rules {
        self.exact.lines.layout.rules
    }

    fn is_open(&self) -> bool {
        let (live, k) = (self.exact.lines.live().len(), self.rules().k());
        k == 5 && live > Self::OPEN || k == 4 && live > Self::OPEN / 2
    }

    /// Whether the tree of threats is of any use. Where it is not, even setting it up would show.
    fn suits_threats(&self) -> bool {
        self.rules().k() >= 4 && self.exact.lines.live().len() > Self::FEW
    }

    /// The nodes for the tree of threats, and for the exact one.
    fn shares(&self, budget: u64) -> (u64, u64) {
        /// On a small board, threats win soon or not at all.
        const BRIEF: u64 = 2048;
        let (live, k) = (self.exact.lines.live().len(), self.rules().k());
        let (threats, exact) = match live {
            _ if !self.suits_threats() => (0, budget),
            _ if self.is_open() => return (budget, budget / live as u64),
            _ if live > 64 + 64 * (k.max(5) - 5) => (budget / 2, budget),
            _ => (Some(budget / 16).filter(|&it| it <= BRIEF).unwrap_or(0), budget),
        };
        (if threats < Self::LEAST && N < 4 { 0 } else { threats }, exact)
    }

    /// A win that the tree of threats has found; it is left at that state.
    fn recall_win(&mut self, state: &State<N>) -> Option<Proof<N>> {
        let is_used = self.suits_threats();
        let tree = self.threats.as_mut().filter(|_| is_used)?;
        tree.set_up(state);
        self.memory.recall(tree).filter(|proof| proof.is_attack(state))
    }

    fn search(&mut self, state: &State<N>, budget: u64, meter: &mut Meter) -> Option<Proof<N>> {
        let ((threats, mut exact), rules) = (self.shares(budget), self.rules());
        let has_fours = state.attacker_to_move && self.exact.lines.own().forcing.any();
        let may_run = has_fours && self.suits_threats() && (budget >= 4 * Self::LEAST || N >= 4);
        if threats > 0 || may_run {
            let tree =
                self.threats.get_or_insert_with(|| ThreatTree::new(rules, self.weights.clone()));
            tree.set_up(state);
            let threats = match may_run && tree.find_run(budget, meter) {
                // Following a run takes a node a move.
                true => state.empty.len() as u64,
                false if tree.is_promising() => threats,
                false => threats.div_ceil(8),
            };
            match self.memory.prove(tree, threats, meter) {
                Some(proof) if proof.is_attack(state) => return Some(proof),
                Some(_) => exact = exact.max(budget / 8),
                None => {}
            }
        }
        self.memory.prove(&mut self.exact, exact, meter)
    }
}

impl<const N: usize> Prover for BitProver<N> {
    fn prove(&mut self, question: Question, budget: u64, meter: &mut Meter) -> Option<Answer> {
        let state = self.set_up(question);
        let known = self.memory.recall(&self.exact).or_else(|| self.recall_win(&state));
        let proof = known.or_else(|| self.search(&state, budget, meter))?;
        let answer = |played: Move| Answer::Succeeds(self.rules().size().cell(played.into()));
        Some(proof.good_move.map_or(Answer::Fails, answer))
    }

    fn moves_to_win(
        &mut self,
        question: Question,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<usize> {
        self.set_up(question);
        self.memory.run(&mut self.exact, budget, 1, meter, |search| search.moves_to_win())
    }

    fn hardest_moves(&mut self, question: Question) -> Vec<Cell> {
        let state = self.set_up(question);
        let (is_open, is_used, table) = (self.is_open(), self.suits_threats(), &self.memory.table);
        let mut threats = self.threats.as_mut().filter(|_| is_used);
        threats.iter_mut().for_each(|tree| tree.set_up(&state));
        let mut work = |played: Move| {
            let threats = threats.as_mut().map_or(0.0, |it| table.work(it.key_after(played)));
            threats + if is_open { 0.0 } else { table.work(self.exact.key_after(played)) }
        };
        let cells = state.empty.iter().zip(question.position.legal_moves());
        let mut moves: Vec<_> = cells.map(|(bit, cell)| (work(bit as Move) as u64, cell)).collect();
        moves.retain(|it| it.0 > 0);
        let mut heap = BinaryHeap::from(moves);
        std::iter::from_fn(|| heap.pop()).map(|(_, cell)| cell).collect()
    }

    fn expects_win(&mut self, question: Question) -> bool {
        self.set_up(question);
        self.is_open()
    }

    fn write_strategy(
        &mut self,
        question: Question,
        out: &mut dyn Write,
        meter: &mut Meter,
    ) -> io::Result<Strategy> {
        if !IS_NATIVE {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let (state, layout) = (self.set_up(question), self.exact.lines.layout.clone());
        match (self.recall_win(&state), &mut self.threats) {
            (Some(_), Some(tree)) => {
                certificate::write_strategy(layout, tree, &mut self.memory, out, meter)
            }
            _ => certificate::write_strategy(layout, &mut self.exact, &mut self.memory, out, meter),
        }
    }

    fn save(&self, out: &mut Words<&mut dyn Write>) -> io::Result<()> {
        if IS_NATIVE { self.memory.save(out) } else { Err(io::ErrorKind::Unsupported.into()) }
    }

    fn load(&mut self, saved: &mut Words<&mut dyn Read>, meter: &mut Meter) -> io::Result<()> {
        if IS_NATIVE {
            self.memory.load(saved, meter)
        } else {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}
