//! Proves wins by threat sequences, and puts their steps in the book.

use std::sync::Mutex;

use super::book::{Book, Ground, Sequel, Trail};
use super::draft::{Draft, Win};
use super::precedents::{Precedents, Slack};
use super::sequence::{Budget, Sequences};
use super::{ATTACKER, DEFENDER, lock};
use crate::Rules;
use crate::engine::{Guide, Threat};
use crate::limits::Meter;
use crate::rules::bits::Bits;
use crate::solver::field::Field;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Move, PASS, cell_of};

/// The nodes for a part of a sequence that has been found, and that the table may have lost.
const TO_FIND_AGAIN: Budget = Budget { together: 20, apart: 3000 };
/// The nodes for a win against all the defences to a three at once.
const AGAINST_ALL_DEFENCES: Budget = Budget::each(30);

pub struct Tactician<const N: usize> {
    pub field: Field<N>,
    pub sequences: Sequences,
    trail: Trail,
}

/// What a tactician is lent for a search.
pub struct Desk<'a, 'w, const N: usize> {
    pub book: &'a Mutex<Book>,
    pub precedents: &'a Mutex<Precedents<N>>,
    pub meter: &'a mut Meter<'w>,
}

impl<const N: usize> Tactician<N> {
    pub fn new(rules: Rules) -> Self {
        let (sequences, trail) = Default::default();
        Tactician { field: Field::new(Guide::lenient_to_o(rules)), sequences, trail }
    }

    pub fn after<A>(&mut self, played: Move, look: impl FnOnce(&mut Self) -> A) -> A {
        self.field.play(played);
        let seen = look(self);
        self.field.undo();
        seen
    }

    /// For the attacker, who is to move: a precedent with that much slack, or else a threat sequence
    /// that the budget finds.
    pub fn win(&mut self, budget: Budget, slack: Slack, desk: &mut Desk<N>) -> Option<Win<N>> {
        if let Some(played) = self.field.wins(ATTACKER).next() {
            return Some(Win::completing(played));
        }
        if !self.field.guide.grid.wins_at_once()
            && let Some(win) = lock(desk.precedents).find(&self.field.state, slack)
        {
            return Some(win);
        }
        let point = self.sequences.find(&mut self.field.guide, budget, desk.meter)?;
        let played = self.field.move_at(point);
        // A proof's conclusion cannot end in a fork, so the first move needs a step.
        let is_first_move = self.field.depth() == 0;
        let finish = |it: &mut Self| {
            it.fork().filter(|_| !is_first_move).or_else(|| it.answer_every_defence(desk))
        };
        let win = self.after(played, finish)?.after(played);
        if let Ground::Step(_) = win.sequel.ground {
            lock(desk.precedents).note(&self.field.state, win);
        }
        Some(win)
    }

    /// If the defender, who is to move, has two cells to block and no line to complete.
    fn fork(&self) -> Option<Win<N>> {
        let mut wins = self.field.wins(ATTACKER);
        let wins @ [first, second] = [wins.next()?, wins.next()?];
        let zones = self.draft()?.zones.and(Zones::of(cell_of(first) | cell_of(second)));
        Some(Win { sequel: Sequel { played: PASS, ground: Ground::Fork(wins) }, zones })
    }

    /// `None` if the defender, who is to move, can complete a line or has no move.
    pub fn draft(&self) -> Option<Draft<N>> {
        let empty = self.field.state.empty;
        let is_open = empty.any() && self.field.wins(DEFENDER).next().is_none();
        is_open.then(|| Draft::new(empty, self.field.counterplay()))
    }

    pub fn finish(&mut self, draft: &Draft<N>, desk: &Desk<N>) -> Win<N> {
        let mut book = lock(desk.book);
        let board = self.trail.file(self.field.marks(), &mut book);
        let ground = Ground::Step(book.add_step(board, draft.entries()));
        Win { sequel: Sequel { played: PASS, ground }, zones: draft.zones }
    }

    /// After a threat. The win keeps some slack, so that it can answer other moves further up.
    fn answer_every_defence(&mut self, desk: &mut Desk<N>) -> Option<Win<N>> {
        let (mut draft, four) = (self.draft()?, self.field.wins(ATTACKER).next());
        match four {
            Some(played) => draft.add(Bits::NONE, Win::completing(played)),
            None => self.press_a_three(&mut draft, desk)?,
        }
        while let Some(bit) = draft.open.first() {
            let win = self.after(bit as Move, |it| it.win(TO_FIND_AGAIN, Slack::One, desk))?;
            let others = draft.others(Bits::one(bit), &win);
            draft.add_for(Bits::one(bit), others.only_if(!win.zones.outer.meets(others)), win);
        }
        Some(self.finish(&draft, desk))
    }

    /// Answers the moves that ignore it, and if it can, all the defences that make no four.
    fn press_a_three(&mut self, draft: &mut Draft<N>, desk: &mut Desk<N>) -> Option<()> {
        let counters = draft.zones.inner;
        let win = self.after(PASS, |it| it.win(TO_FIND_AGAIN, Slack::Two, desk))?;
        draft.add_after_pass(win, self.field.far_counterplay());
        let is_defence = |&bit: &usize| self.field.guide.grid.is_defence(self.field.points[bit]);
        let defences = (draft.open - counters).iter().filter(is_defence).collect();
        if let Some((given, win)) = self.win_against_all(defences, desk) {
            draft.add_for(given, Bits::NONE, win);
        }
        Some(())
    }

    /// Most threes win even if the defender is given all its defences at once, and then one proof does
    /// for them all. Returns those that it was given.
    fn win_against_all(
        &mut self,
        defences: Bits<N>,
        desk: &mut Desk<N>,
    ) -> Option<(Bits<N>, Win<N>)> {
        let mut given = Bits::NONE;
        for played in defences.iter().map(|bit| bit as Move) {
            if !self.field.guide.grid.makes(DEFENDER, self.field.point(played), Threat::Four) {
                self.field.play(played);
                self.field.play(PASS);
                given |= cell_of(played);
            }
        }
        let search = |it: &mut Self| it.win(AGAINST_ALL_DEFENCES, Slack::One, desk);
        let win = if given.several() { self.after(PASS, search) } else { None };
        (0..2 * given.len()).for_each(|_| _ = self.field.undo());
        Some((given, win?))
    }
}
