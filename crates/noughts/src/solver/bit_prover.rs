//! The [`Prover`] for one width of bitboards, which searches two trees in turn.
//!
//! # Contract
//!
//! An answer is the same whichever tree gave it:
//!
//! - The proofs of the whole game's tree all count. In freestyle that is the exact tree, and under the
//!   other rules the plain one.
//! - The tree of threats leaves out moves of the attacker's, so only its wins count. So does the
//!   attack, which takes over from it.

use std::cmp::Reverse;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::allotment::{Allotment, Terrain, for_a_smaller_proof, share_with_attack, suits_attack};
use super::attack::{Attack, Headway};
use super::certificate::{Oracle, Strategy};
use super::driver::Driver;
use super::exact::ExactTree;
use super::heuristic::weights::Weights;
use super::plain::PlainTree;
use super::proof::hypergraph::Layout;
use super::proof::settle;
use super::prover::Prover;
use super::question::{Answer, Question};
use super::state::{Move, PASS, State};
use super::threats::ThreatTree;
use super::tree::Tree;
use super::value::Proof;
use super::whole::WholeTree;
use super::words::Words;
use crate::limits::Meter;
use crate::rules::bits::MAX_WORDS;
use crate::{Cell, Mark, Position, Rules};

/// The page saves and writes nothing, and has room for one width only.
const IS_NATIVE: bool = !cfg!(target_family = "wasm");
/// A tree of threats in which the attacker seems to be behind gets this many times fewer nodes.
const UNPROMISING_DIVISOR: u64 = 8;
/// Once threats have failed, the exact tree gets at least the budget divided by this.
const FALLBACK_DIVISOR: u64 = 8;

/// With the narrowest bitboards that hold the board, since those are the fastest.
pub(super) fn for_rules(rules: Rules, weights: &Arc<Weights>) -> Box<dyn Prover> {
    match (rules.rule().is_monotone(), rules.size().area().div_ceil(64)) {
        (true, 1) if IS_NATIVE => BitProver::<1, ExactTree<1>>::boxed(rules, weights),
        (true, 2) if IS_NATIVE => BitProver::<2, ExactTree<2>>::boxed(rules, weights),
        (true, ..=4) if IS_NATIVE => BitProver::<4, ExactTree<4>>::boxed(rules, weights),
        (true, _) => BitProver::<MAX_WORDS, ExactTree<MAX_WORDS>>::boxed(rules, weights),
        (false, 1) if IS_NATIVE => BitProver::<1, PlainTree<1>>::boxed(rules, weights),
        (false, ..=4) if IS_NATIVE => BitProver::<4, PlainTree<4>>::boxed(rules, weights),
        (false, _) => BitProver::<MAX_WORDS, PlainTree<MAX_WORDS>>::boxed(rules, weights),
    }
}

/// For bitboards of `N` words.
struct BitProver<const N: usize, W> {
    rules: Rules,
    layout: Arc<Layout<N>>,
    weights: Arc<Weights>,
    /// Always at the state of the question in hand.
    whole: W,
    /// Made when it is first needed, which on a small board is never.
    threats: Option<ThreatTree<N>>,
    /// The same. Only [`Self::attack`] reads it, so that a build which has no use for it leaves it out.
    attack: Option<Attack<N>>,
    driver: Driver<N>,
}

impl<const N: usize, W: WholeTree<N> + 'static> BitProver<N, W> {
    const MAY_ATTACK: bool = IS_NATIVE && N > 1;

    fn boxed(rules: Rules, weights: &Arc<Weights>) -> Box<dyn Prover> {
        let layout = Arc::new(Layout::new(rules));
        Box::new(BitProver {
            rules,
            whole: W::new(layout.clone(), weights.clone()),
            layout,
            weights: weights.clone(),
            threats: None,
            attack: None,
            driver: Driver::new(),
        })
    }

    fn take_up(&mut self, Question { position, attacker }: Question) -> State<N> {
        debug_assert!(position.rules() == self.rules, "a prover serves one set of rules");
        let state = State::new(position, attacker);
        self.whole.set_up(&state);
        state
    }

    fn terrain(&self) -> Terrain {
        let live_cells = self.whole.lines().live().len();
        let (line_length, is_plain) = (self.rules.k(), !self.rules.rule().is_monotone());
        Terrain { line_length, live_cells, is_small: N <= 2, is_plain }
    }

    /// Moves the tree of threats to the state, and says whether it can know anything about it.
    fn follow_with_threats(&mut self, state: &State<N>) -> bool {
        let is_suited = self.terrain().suits_threats();
        let Some(tree) = self.threats.as_mut().filter(|_| is_suited) else { return false };
        tree.set_up(state);
        true
    }

    fn attack(&self) -> Option<&Attack<N>> {
        if Self::MAY_ATTACK { self.attack.as_ref() } else { None }
    }

    /// A win that the attack or the tree of threats has already found.
    fn recall_win(&mut self, state: &State<N>) -> Option<Proof<N>> {
        if let Some(win) = self.attack().and_then(|attack| attack.recall(state)) {
            return Some(win);
        }
        if !self.follow_with_threats(state) {
            return None;
        }
        self.driver.recall(self.threats.as_ref()?).filter(|proof| proof.is_attack(state))
    }

    fn cell_of(&self, played: Move) -> Cell {
        self.rules.size().cell(played.into()).expect("a move is on the board")
    }

    /// Whether the game is a draw however the board is filled.
    fn is_dead(&self) -> bool {
        !self.whole.lines().live().any() && !self.rules.rule().restricts(Mark::X)
    }

    /// Writes the empty cells into the line, as far as it goes, and returns how many.
    fn fill_the_board(&self, line: &mut [Cell]) -> usize {
        let empty = self.whole.state().empty;
        for (cell, played) in line.iter_mut().zip(self.layout.centre_first(empty)) {
            *cell = self.cell_of(played);
        }
        empty.len().min(line.len())
    }

    /// The defender's move in a known draw.
    fn keep_draw(&mut self, meter: &mut Meter) -> Option<Move> {
        let (state, budget) = (*self.whole.state(), meter.nodes_left());
        let obvious = self.obvious_defence(state.mover());
        match obvious.or_else(|| self.proof(&state, budget, meter)?.good_move)? {
            PASS => self.layout.centre_first(state.empty).next(),
            played => Some(played),
        }
    }

    /// A move or a pass that keeps a known draw, if one shows sooner than the table could be asked.
    fn obvious_defence(&self, defender: Mark) -> Option<Move> {
        let lines = self.whole.lines();
        match lines.attack().wins.first() {
            Some(block) => Some(block as Move),
            // The bound needs a defender that may play anywhere.
            None if self.rules.rule().restricts(defender) => None,
            None => settle::by_potential(lines).map(|_| PASS),
        }
    }

    /// For the state that has been taken up.
    fn proof(&mut self, state: &State<N>, budget: u64, meter: &mut Meter) -> Option<Proof<N>> {
        (self.whole.evident_proof())
            .or_else(|| self.driver.recall(&self.whole))
            .or_else(|| self.recall_win(state))
            .or_else(|| self.search(state, budget, meter))
    }

    fn search(&mut self, state: &State<N>, budget: u64, meter: &mut Meter) -> Option<Proof<N>> {
        let Allotment { threats, mut exact } = self.terrain().allot(budget);
        match self.search_threats(state, threats, budget, meter) {
            Some(win) if win.is_attack(state) => return Some(win),
            // That shows nothing, but it leaves the exact tree as the only hope.
            Some(_failure) => exact = exact.max(budget / FALLBACK_DIVISOR),
            None => {}
        }
        self.driver.prove(&mut self.whole, exact, meter)
    }

    /// With `share` of the nodes, or all of the `budget` for a run of fours.
    fn search_threats(
        &mut self,
        state: &State<N>,
        share: u64,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<Proof<N>> {
        let can_make_four = state.attacker_to_move && self.whole.lines().own().forcing.any();
        let wants_run = can_make_four && self.terrain().is_worth_a_run(budget);
        if share == 0 && !wants_run {
            return None;
        }
        let advice = self.terrain().advice(share);
        let new_tree = || ThreatTree::new(self.rules, self.weights.clone());
        let tree = self.threats.get_or_insert_with(new_tree);
        tree.set_up(state);
        if wants_run && tree.find_run(budget, meter) {
            // The search only has to follow the run, at a node a move.
            return self.driver.prove(tree, state.empty.len() as u64, meter);
        }
        let is_promising = tree.is_promising(advice, meter);
        let mut nodes = if is_promising { share } else { share.div_ceil(UNPROMISING_DIVISOR) };
        let work = self.driver.table.work(tree.key()) as u64;
        self.count_lent_memory();
        if let Some((for_attack, for_tree)) = share_with_attack(nodes, work, self.attack.is_some())
        {
            match self.press_attack(state, for_attack, meter) {
                Headway::Won(proof) => return Some(proof),
                Headway::Open => nodes = for_tree,
                Headway::GivenUp => {}
            }
        }
        self.driver.prove(self.threats.as_mut()?, nodes, meter)
    }

    fn press_attack(&mut self, state: &State<N>, budget: u64, meter: &mut Meter) -> Headway<N> {
        if !(Self::MAY_ATTACK && suits_attack(self.rules) && self.terrain().is_open()) {
            return Headway::GivenUp;
        }
        let taken = self.driver.table.bytes() + self.bytes_for_threats();
        let attack = self.attack.get_or_insert_with(|| Attack::new(self.rules));
        let headway = attack.prove(state, budget, meter.limits.bytes.saturating_sub(taken), meter);
        self.count_lent_memory();
        headway
    }

    fn bytes_for_threats(&self) -> usize {
        self.threats.as_ref().map_or(0, ThreatTree::bytes)
    }

    fn count_lent_memory(&mut self) {
        self.driver.lent = self.bytes_for_threats() + self.attack().map_or(0, Attack::bytes);
    }

    /// Lets the attack try a win that only the tree of threats has found.
    fn seek_a_smaller_proof(&mut self, state: &State<N>, meter: &mut Meter) {
        let is_attacks = self.attack().is_some_and(|attack| attack.recall(state).is_some());
        if !is_attacks
            && self.recall_win(state).is_some()
            && let Some(tree) = &self.threats
            && let Some(budget) = for_a_smaller_proof(self.driver.table.work(tree.key()) as u64)
        {
            self.press_attack(state, budget, meter);
        }
    }

    /// The nodes that have gone into a move, in the trees that matter here.
    fn work_after(&mut self, played: Move, has_threats: bool) -> u64 {
        let mut work = 0.0;
        if let Some(tree) = self.threats.as_mut().filter(|_| has_threats) {
            work += self.driver.table.work(tree.key_after(played));
        }
        if !self.terrain().is_open() {
            work += self.driver.table.work(self.whole.key_after(played));
        }
        work as u64
    }
}

impl<const N: usize, W: WholeTree<N> + 'static> Prover for BitProver<N, W> {
    fn prove(&mut self, question: Question, budget: u64, meter: &mut Meter) -> Option<Answer> {
        let state = self.take_up(question);
        let Some(played) = self.proof(&state, budget, meter)?.good_move else {
            return Some(Answer::Fails);
        };
        debug_assert!(played == PASS || state.empty.has(played.into()), "a good move is legal");
        Some(Answer::Succeeds(self.rules.size().cell(played.into())))
    }

    fn play_out_draw(
        &mut self,
        position: &Position,
        line: &mut [Cell],
        meter: &mut Meter,
    ) -> usize {
        let (size, mover) = (self.rules.size(), position.to_move().expect("it has a first move"));
        self.take_up(Question { position, attacker: mover.other() });
        let mut last = size.index(line[0]).expect("the first move is legal") as Move;
        for count in 1..line.len() {
            self.whole.turn_the_tables(last);
            if self.is_dead() {
                return count + self.fill_the_board(&mut line[count..]);
            }
            let Some(played) = self.keep_draw(meter) else { return count };
            (line[count], last) = (self.cell_of(played), played);
        }
        line.len()
    }

    fn plies_to_win(
        &mut self,
        question: Question,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<usize> {
        self.take_up(question);
        self.driver.run(&mut self.whole, budget, 1, meter, W::plies_to_win)
    }

    fn hardest_moves(&mut self, question: Question) -> Vec<(Cell, u64)> {
        let state = self.take_up(question);
        let has_threats = self.follow_with_threats(&state);
        let mut searched = Vec::new();
        for (bit, cell) in state.empty.iter().zip(question.position.board().empty_cells()) {
            let in_attack = self.attack().map_or(0, |it| it.work(&state.after(bit as Move)));
            let work = in_attack + self.work_after(bit as Move, has_threats);
            if work > 0 && question.position.vet(cell).is_ok() {
                searched.push((work, cell));
            }
        }
        searched.sort_unstable_by_key(|&entry| Reverse(entry));
        searched.into_iter().map(|(work, cell)| (cell, work)).collect()
    }

    fn expects_win(&mut self, question: Question) -> bool {
        self.take_up(question);
        self.terrain().is_open()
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
        let (state, layout) = (self.take_up(question), self.layout.clone());
        self.seek_a_smaller_proof(&state, meter);
        if let Some(written) = self.attack().and_then(|it| it.write_strategy(&state, out, meter)) {
            return written;
        }
        let is_won_by_threats = self.recall_win(&state).is_some();
        let driver = &mut self.driver;
        match self.threats.as_mut().filter(|_| is_won_by_threats) {
            Some(tree) => W::write_strategy(Oracle { layout, tree, driver, out, meter }),
            None => W::write_strategy(Oracle { layout, tree: &mut self.whole, driver, out, meter }),
        }
    }

    fn save(&self, out: &mut Words<&mut dyn Write>) -> io::Result<()> {
        if !IS_NATIVE {
            return Err(io::ErrorKind::Unsupported.into());
        }
        self.driver.save(out)?;
        out.write(&[self.attack().is_some().into()])?;
        self.attack().map_or(Ok(()), |attack| attack.save(out))
    }

    fn load_attack(&mut self, saved: &mut Words<&mut dyn Read>) -> io::Result<usize> {
        if saved.read()? != [0] && Self::MAY_ATTACK {
            self.attack = Some(Attack::load(self.rules, saved)?);
        }
        Ok(self.attack().map_or(0, Attack::bytes))
    }

    fn load_table(
        &mut self,
        saved: &mut Words<&mut dyn Read>,
        meter: &mut Meter,
    ) -> io::Result<usize> {
        if IS_NATIVE {
            self.driver.load(saved, meter)
        } else {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}
