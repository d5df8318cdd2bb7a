//! What the threats on the board decide with no search: wins, and which moves are worth making.

use super::grid::{Grid, Point};
use super::pattern::{Threat, makes_four};

pub(crate) enum Outlook {
    /// The mover's line is complete after that many plies.
    Wins(usize),
    /// The opponent has two cells that win.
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
            Outlook::MustBlock(block)
        } else if self.count(own, Threat::OpenFour) > 0 {
            Outlook::Wins(3)
        } else if self.count(other, Threat::OpenFour) > 0 {
            Outlook::MustDefend
        } else {
            Outlook::Free
        }
    }

    /// Whether the mover can make two threats that the opponent has no four to break in on.
    #[inline]
    pub fn wins_in_five(&self) -> bool {
        let own = self.mover();
        self.count(own, Threat::FourThree) + self.count(own, Threat::DoubleThree) > 0
            && !self.can_make(own ^ 1, Threat::Four)
    }

    /// Visits each move that is worth a look, once. There is none only when no line is live.
    #[inline]
    pub fn each_move(&self, mut visit: impl FnMut(Point)) {
        let (own, other) = (self.mover(), self.mover() ^ 1);
        match self.outlook() {
            Outlook::Wins(1) => self.making(own, Threat::Five).for_each(visit),
            Outlook::Wins(_) => self.making(own, Threat::OpenFour).for_each(visit),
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

    /// Any defence must stop the first open four: in its own cell, or in one that would complete it.
    fn each_defence(&self, mut visit: impl FnMut(Point)) {
        let other = self.mover() ^ 1;
        let Some(point) = self.making(other, Threat::OpenFour).next() else { return };
        visit(point);
        for direction in (0..4).filter(|&it| makes_four(self.shape(point)[it], other)) {
            let completes = |&it: &Point| makes_four(self.shape(it)[direction], other);
            self.neighbours(point, direction).filter(completes).for_each(&mut visit);
        }
    }
}
