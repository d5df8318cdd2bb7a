//! What the threats on the board decide with no search: wins, and which moves are worth making.

use super::grid::{Grid, Point};
use super::pattern::{Threat, makes_four};
use crate::rules::Ruling;

pub(crate) enum Outlook {
    /// The mover's line is complete after that many plies.
    Wins(usize),
    /// The opponent has two cells that win, or one that the mover is forbidden to block.
    Loses,
    MustBlock(Point),
    /// The opponent is about to make an open four.
    MustDefend,
    Free,
}

pub(super) const FOURS: [Threat; 4] =
    [Threat::OpenFour, Threat::FourThree, Threat::BuildingFour, Threat::Four];

impl Grid {
    #[inline]
    pub fn outlook(&self) -> Outlook {
        let (own, other) = (self.mover(), self.mover() ^ 1);
        if self.count(own, Threat::Five) > 0 {
            Outlook::Wins(1)
        } else if self.count(other, Threat::Five) > 1 {
            Outlook::Loses
        } else if let Some(block) = self.making(other, Threat::Five).next() {
            if self.may_play(own, block) { Outlook::MustBlock(block) } else { Outlook::Loses }
        } else if self.has_open_four(own) {
            Outlook::Wins(3)
        } else if self.has_open_four(other) {
            Outlook::MustDefend
        } else {
            Outlook::Free
        }
    }

    /// Whether the mover can complete a line, or make an open four in time.
    #[inline]
    pub fn wins_at_once(&self) -> bool {
        matches!(self.outlook(), Outlook::Wins(_))
    }

    #[inline]
    fn has_open_four(&self, side: usize) -> bool {
        self.count(side, Threat::OpenFour) > 0
            && (!self.is_restricted(side) || self.open_fours(side).next().is_some())
    }

    /// Where the side can make an open four or two fours, whatever the other side does elsewhere.
    #[inline]
    pub fn open_fours(&self, side: usize) -> impl Iterator<Item = Point> + '_ {
        let is_safe = move |&point: &Point| self.ruling(side, point) == Ruling::Allowed;
        self.making(side, Threat::OpenFour).filter(is_safe)
    }

    /// Whether the mover can make two threats that the opponent has no four to break in on.
    #[inline]
    pub fn wins_in_five(&self) -> bool {
        let own = self.mover();
        self.count(own, Threat::FourThree) + self.count(own, Threat::DoubleThree) > 0
            && !self.can_make(own ^ 1, Threat::Four)
            // Its threes may be forbidden, or lead to a move that is.
            && !self.is_restricted(own)
    }

    /// Visits each move that is worth a look, once. There is none only when no line is live, or when
    /// all of them are forbidden.
    #[inline]
    pub fn each_move(&self, mut visit: impl FnMut(Point)) {
        if self.is_restricted(self.mover()) {
            self.each_allowed_move(&mut visit);
        } else {
            self.each_candidate(visit);
        }
    }

    #[inline(never)]
    fn each_allowed_move(&self, visit: &mut dyn FnMut(Point)) {
        self.each_candidate(|point| {
            if self.may_play(self.mover(), point) {
                visit(point);
            }
        });
    }

    #[inline]
    fn each_candidate(&self, mut visit: impl FnMut(Point)) {
        let (own, other) = (self.mover(), self.mover() ^ 1);
        match self.outlook() {
            Outlook::Wins(1) => self.making(own, Threat::Five).for_each(visit),
            Outlook::Wins(_) => self.open_fours(own).for_each(visit),
            Outlook::Loses | Outlook::MustBlock(_) => {
                self.making(other, Threat::Five).for_each(visit)
            }
            Outlook::MustDefend => {
                FOURS.into_iter().for_each(|threat| self.making(own, threat).for_each(&mut visit));
                self.each_defence(|point| {
                    if !self.makes(own, point, Threat::Four) {
                        visit(point);
                    }
                });
            }
            Outlook::Free => {
                if self.linking().map(&mut visit).count() == 0 {
                    self.live().for_each(visit);
                }
            }
        }
    }

    /// Whether the mover's mark there is in the way of every open four that the opponent could make.
    pub fn is_defence(&self, point: Point) -> bool {
        let other = self.mover() ^ 1;
        let is_stopped =
            |four| four == point || self.completions(other, four).any(|it| it == point);
        self.open_fours(other).all(is_stopped)
    }

    /// Any defence must stop the first open four: in its own cell, or in one that would complete it.
    fn each_defence(&self, mut visit: impl FnMut(Point)) {
        let other = self.mover() ^ 1;
        let Some(point) = self.open_fours(other).next() else { return };
        visit(point);
        for direction in (0..4).filter(|&it| makes_four(self.shape(point)[it], other)) {
            let completes = |&it: &Point| makes_four(self.shape(it)[direction], other);
            self.neighbours(point, direction).filter(completes).for_each(&mut visit);
        }
    }
}
