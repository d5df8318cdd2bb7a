//! Goes through a strategy, and writes each step after those that it cites.

use std::io;

use super::Strategy;
use super::answers::{Answers, Reply, Step};
use super::ledger::Ledger;
use super::oracle::{Findings, Oracle, contradiction};
use super::text::{Claim, Steps};
use crate::rules::bits::Bits;
use crate::solver::proof::hypergraph::Hypergraph;
use crate::solver::proof::pairing::Pairing;
use crate::solver::proof::zones::{self, Zones};
use crate::solver::proof::{forks, moves, settle};
use crate::solver::state::{Key, Move, PASS, cell_of};
use crate::solver::tree::Tree;
use crate::solver::value::Proof;

pub struct Walk<'a, 'm, const N: usize, T> {
    lines: Hypergraph<N>,
    found: Findings<'a, 'm, N, T>,
    pairing: Pairing<N>,
    steps: Steps<'a>,
    ledger: Ledger<N>,
}

impl<'a, 'm, const N: usize, T: Tree<N>> Walk<'a, 'm, N, T> {
    pub fn new(oracle: Oracle<'a, 'm, N, T>) -> Self {
        let (layout, found, steps, ledger) = oracle.into_parts();
        let mut lines = Hypergraph::new(layout);
        lines.set_up(found.tree.state());
        Walk { lines, found, pairing: Pairing::default(), steps, ledger }
    }

    pub fn strategy(mut self) -> io::Result<Strategy> {
        let played = match self.found.proof()?.good_move {
            Some(_) => self.reply()?.played,
            None => self.step().map(|_| PASS)?,
        };
        let first_move = self.lines.layout.rules.size().cell(played.into());
        Ok(Strategy { first_move, steps: self.steps.count })
    }

    fn after<A>(&mut self, played: Move, look: impl FnOnce(&mut Self) -> A) -> A {
        self.lines.play(played);
        self.found.tree.play(played);
        let seen = look(self);
        self.found.tree.undo();
        self.lines.undo();
        seen
    }

    /// With the prover to move.
    fn reply(&mut self) -> io::Result<Reply<N>> {
        if let Some(bit) = self.lines.own().wins.first() {
            return Ok(Reply::completing(bit));
        }
        let played = self.found.proof()?.good_move.ok_or_else(contradiction)?;
        Ok(Reply { played, step: Some(self.after(played, Self::step)?) })
    }

    /// With the opponent to move.
    fn step(&mut self) -> io::Result<Step<N>> {
        self.step_as(!self.lines.state().attacker_to_move)
    }

    /// An attack's step claims the whole board and allows extra marks. A defence's gives the opponent
    /// every cell outside its zone.
    fn step_as(&mut self, is_attack: bool) -> io::Result<Step<N>> {
        let (claim, reach) = self.claim();
        let key = Key::SEED
            .with_cells(claim.prover, claim.opponent)
            .with_cells(claim.empty, Bits::ALL.only_if(is_attack));
        if let Some(step) = self.ledger.recall(key) {
            return Ok(step);
        }
        let begun = self.ledger.begin();
        self.found.go_on(self.steps.count)?;
        if self.lines.own().wins.any() {
            return Err(contradiction());
        }
        let claim_for = |zones: Zones<N>| match is_attack {
            true => claim,
            false => Claim { opponent: reach - zones.inner, empty: zones.inner, ..claim },
        };
        // Keeping within the zones that the search found spares the steps above from needing more.
        let is_fork = self.lines.theirs().wins.several();
        let found = if is_fork { None } else { self.found.recall() };
        let target = found.map_or(Zones::of(Bits::ALL), |proof| proof.zones);
        let may_be_leaf = !is_attack && !is_fork;
        let zones = if may_be_leaf && self.pairing.find(&self.lines) == 0 {
            let zones = Zones::of(self.pairing.cells(Bits::ALL - target.inner));
            self.steps.word("pairs").board(claim_for(zones));
            self.pairing.each_part(|cells| _ = self.steps.cells(cells, '-'));
            zones
        } else if may_be_leaf && let Some(Proof { zones, .. }) = settle::by_potential(&self.lines) {
            self.steps.word("potential").board(claim_for(zones));
            zones
        } else {
            let answers = self.answers(is_attack, target)?;
            let zones = self.zones_of(&answers, is_attack);
            answers
                .write(claim_for(zones).empty, self.steps.word("answers").board(claim_for(zones)));
            zones
        };
        let step = Step { number: self.steps.finish()?, zones };
        self.ledger.finish(begun, key, step, &mut self.steps)?;
        Ok(step)
    }

    /// The board with a wall for each cell that is on no line of use to it, and the cells of the
    /// opponent's lines.
    fn claim(&self) -> (Claim<N>, Bits<N>) {
        let state = self.lines.state();
        let (prover, opponent) = match state.attacker_to_move {
            true => (state.defender, state.attacker),
            false => (state.attacker, state.defender),
        };
        let [own, reach] = [opponent, prover].map(|obstacles| {
            let lines = self.lines.layout.lines.iter();
            lines.fold(Bits::NONE, |cover, &line| cover | line.only_if(!line.meets(obstacles)))
        });
        let empty = state.empty & (own | reach);
        (Claim { prover: prover & own, opponent: opponent & reach, empty }, reach)
    }

    fn zones_of(&self, answers: &Answers<N>, is_attack: bool) -> Zones<N> {
        let live = self.lines.live();
        if !is_attack {
            return Zones::of(zones::with_two_of_each_line(&self.lines, answers.zones.inner));
        }
        let zones = answers.zones.and(zones::of_counterplay(&self.lines, self.lines.own()));
        let inner = zones.inner & self.lines.state().empty | live.only_if(answers.has_dominated());
        Zones { inner, outer: zones.outer & live }
    }

    /// The cheapest answers come first, and each leaves fewer moves for the rest.
    fn answers(&mut self, is_attack: bool, target: Zones<N>) -> io::Result<Answers<N>> {
        let mut answers = Answers::new(self.lines.live(), is_attack);
        for threat in self.lines.theirs().wins.iter().take(2) {
            answers.add(Bits::NONE, Reply::completing(threat), target);
        }
        if !self.lines.theirs().wins.any() {
            self.answer_by_forks(&mut answers, is_attack, target)?;
        }
        self.answer_as_searched(&mut answers, target)?;
        if answers.open.any() {
            let (undominated, dominant) = moves::undominated(&self.lines, answers.open);
            for bit in undominated.iter() {
                if !answers.open.has(bit) {
                    continue;
                }
                if let Some(step) = answers.add_by_mirror(bit, &self.lines, &mut self.steps)? {
                    self.ledger.keep(step, &mut self.steps)?;
                } else {
                    answers.add(Bits::one(bit), self.after(bit as Move, Self::reply)?, target);
                }
            }
            for bit in answers.open.iter() {
                let better = (moves::common_to(&self.lines, bit) & dominant).first();
                answers.add_dominated(bit, better.ok_or_else(contradiction)?);
            }
        }
        Ok(answers)
    }

    fn answer_by_forks(
        &mut self,
        answers: &mut Answers<N>,
        is_attack: bool,
        target: Zones<N>,
    ) -> io::Result<()> {
        let forks: Vec<_> = forks::of(&self.lines, self.lines.theirs()).collect();
        for fork in forks {
            if (answers.open - self.lines.own().forcing - fork.cells()).any() {
                let played = fork.bit as Move;
                let step = self.after(PASS, |it| it.after(played, |it| it.step_as(true)))?;
                answers.add(Bits::NONE, Reply { played, step: Some(step) }, target);
                // That step is an attack's, which the opponent cannot be given many cells of.
                answers.zones.inner |= self.lines.live().only_if(!is_attack);
            }
        }
        Ok(())
    }

    /// By the proofs in the table, those that cover the most moves first.
    fn answer_as_searched(&mut self, answers: &mut Answers<N>, target: Zones<N>) -> io::Result<()> {
        let pass = (T::EXPECTS_WIN && answers.replies.is_empty()).then_some(PASS);
        let known = |played| Some((played, self.found.refutation_of(played)?.zones.inner));
        let mut known: Vec<_> =
            answers.open.iter().map(|bit| bit as Move).chain(pass).filter_map(known).collect();
        while let Some(index) = (0..known.len()).min_by_key(|&it| {
            let (played, zone) = known[it];
            (played != PASS, !target.inner.includes(zone), (zone & answers.open).len())
        }) {
            let (played, _) = known.swap_remove(index);
            answers.add(cell_of(played), self.after(played, Self::reply)?, target);
            known.retain(|&(played, _)| answers.open.has(played.into()));
        }
        Ok(())
    }
}
