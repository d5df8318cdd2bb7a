//! Goes through a strategy under exactly `k` or renju, and writes it in plain steps.
//!
//! Each step has the whole board. One answer serves several moves only if it completes a line, or was
//! found against a pass.

use std::io;

use super::Strategy;
use super::answers::{Answers, Reply, Step};
use super::ledger::Ledger;
use super::oracle::{Findings, Oracle, contradiction};
use super::text::{Claim, Steps};
use crate::rules::Ruling;
use crate::rules::bits::Bits;
use crate::solver::proof::pairing::Pairing;
use crate::solver::proof::settle;
use crate::solver::proof::survey::Survey;
use crate::solver::proof::zones::{self, Zones};
use crate::solver::state::{KeyKind, Move, PASS};
use crate::solver::tree::Tree;

pub struct PlainWalk<'a, 'm, const N: usize, T> {
    /// Always of the tree's state.
    survey: Survey<N>,
    found: Findings<'a, 'm, N, T>,
    pairing: Pairing<N>,
    steps: Steps<'a>,
    last_board: Option<Claim<N>>,
    ledger: Ledger<N>,
}

impl<'a, 'm, const N: usize, T: Tree<N>> PlainWalk<'a, 'm, N, T> {
    pub fn new(oracle: Oracle<'a, 'm, N, T>) -> Self {
        let (layout, found, steps, ledger) = oracle.into_parts();
        let mut survey = Survey::new(layout);
        survey.take_up(found.tree.state());
        PlainWalk { survey, found, pairing: Pairing::default(), steps, last_board: None, ledger }
    }

    pub fn strategy(mut self) -> io::Result<Strategy> {
        let played = match self.found.proof()?.good_move {
            Some(_) => self.reply()?.played,
            None => self.step().map(|_| PASS)?,
        };
        let first_move = self.survey.lines.layout.rules.size().cell(played.into());
        Ok(Strategy { first_move, steps: self.steps.count })
    }

    fn after<A>(&mut self, played: Move, look: impl FnOnce(&mut Self) -> A) -> A {
        self.found.tree.play(played);
        self.survey.take_up(self.found.tree.state());
        let seen = look(self);
        self.found.tree.undo();
        self.survey.take_up(self.found.tree.state());
        seen
    }

    /// With the prover to move.
    fn reply(&mut self) -> io::Result<Reply<N>> {
        if let Some(bit) = self.survey.lines.own().wins.first() {
            return Ok(Reply::completing(bit));
        }
        let played = self.found.proof()?.good_move.ok_or_else(contradiction)?;
        let mut step = self.after(played, Self::step)?;
        if self.survey.ruling(self.found.tree.state().mover(), played.into()) != Ruling::Allowed {
            step.zones.inner = Bits::ALL;
        }
        Ok(Reply { played, step: Some(step) })
    }

    /// With the opponent to move.
    fn step(&mut self) -> io::Result<Step<N>> {
        let key = self.found.tree.state().key(KeyKind::Plain);
        if let Some(step) = self.ledger.recall(key) {
            return Ok(step);
        }
        let begun = self.ledger.begin();
        self.found.go_on(self.steps.count)?;
        if self.survey.lines.own().wins.any() {
            return Err(contradiction());
        }
        let zones = if self.write_leaf() { Zones::of(Bits::ALL) } else { self.write_answers()? };
        let step = Step { number: self.steps.finish()?, zones };
        self.ledger.finish(begun, key, step, &mut self.steps)?;
        Ok(step)
    }

    fn start(&mut self, rule: &str) {
        let board = Claim::against_mover(self.found.tree.state());
        self.steps.word(rule).board_after(self.last_board.replace(board), board);
    }

    /// Says whether a pairing or the potential shows that the attacker, who is to move, cannot win.
    fn write_leaf(&mut self) -> bool {
        let lines = &self.survey.lines;
        // After a fork the prover wins, and a step above may count on that.
        let is_fork = lines.theirs().wins.several();
        if !lines.state().attacker_to_move || is_fork || !self.survey.is_defender_free() {
            return false;
        }
        if lines.attack().gaps.any() && self.pairing.find(lines) == 0 {
            self.start("pairs");
            self.pairing.each_part(|cells| _ = self.steps.cells(cells, '-'));
        } else if settle::by_potential(lines).is_some() {
            self.start("potential");
        } else {
            return false;
        }
        true
    }

    fn write_answers(&mut self) -> io::Result<Zones<N>> {
        let empty = self.found.tree.state().empty;
        let mut answers = Answers::new(empty, true);
        self.answer_as_a_pass(&mut answers)?;
        let ending = if empty.several() { self.survey.forbidden() } else { empty } & answers.open;
        let idle = self.survey.idle() & (answers.open - ending);
        answers.open = answers.open - ending - (idle - idle.lowest());
        for bit in answers.open.iter() {
            if !answers.open.has(bit) {
                continue;
            } else if let Some(step) =
                answers.add_by_mirror(bit, &self.survey.lines, &mut self.steps)?
            {
                self.ledger.keep(step, &mut self.steps)?;
            } else {
                let reply = self.after(bit as Move, Self::reply)?;
                answers.add_for(Bits::one(bit), reply, reply.zones());
            }
        }
        for (bit, first) in idle.iter().skip(1).zip(idle.first().into_iter().cycle()) {
            answers.add_dominated(bit, first);
        }
        let lines = &self.survey.lines;
        let mut zones = answers.zones.and(zones::of_counterplay(lines, lines.own()));
        self.start("plain");
        if ending.any() {
            self.steps.cells(ending.iter(), ',').word(":ends");
        }
        if ending.any() || answers.has_dominated() {
            zones.inner = Bits::ALL;
        }
        answers.write(empty, &mut self.steps);
        Ok(Zones { inner: zones.inner & empty, outer: zones.outer & empty })
    }

    /// Answers the moves that do nothing about what the prover threatens.
    fn answer_as_a_pass(&mut self, answers: &mut Answers<N>) -> io::Result<()> {
        let (lines, anywhere) = (&self.survey.lines, Zones::of(Bits::ALL));
        if lines.theirs().wins.any() {
            let wins = lines.theirs().wins.iter().take(2);
            wins.for_each(|bit| answers.add(Bits::NONE, Reply::completing(bit), anywhere));
            return Ok(());
        }
        let (prover, forcing) = (lines.state().mover().other(), lines.own().forcing);
        for fork in Vec::from_iter(self.survey.forks(lines.theirs(), prover)) {
            if (answers.open - forcing - fork.cells()).any() {
                let played = fork.bit as Move;
                let step = self.after(PASS, |it| it.after(played, Self::step))?;
                answers.add(Bits::NONE, Reply { played, step: Some(step) }, anywhere);
            }
        }
        let may_pass = T::EXPECTS_WIN && answers.replies.is_empty();
        let against_pass = may_pass.then(|| self.found.refutation_of(PASS)).flatten();
        if against_pass.is_some_and(|proof| !proof.zones.inner.includes(answers.open)) {
            answers.add(Bits::NONE, self.after(PASS, Self::reply)?, anywhere);
        }
        Ok(())
    }
}
