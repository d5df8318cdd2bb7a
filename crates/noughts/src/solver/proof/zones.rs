//! Relevance zones.
//!
//! A proof names the cells that it rests on, and a move that one proof refutes takes with it every
//! move outside that proof's zone.
//!
//! - A defence holds even if the attacker is given *every* empty cell outside its zone.
//! - An attack wins even if the defender is given two empty cells outside its zone, provided that one
//!   of them is outside its outer zone too.

use super::lines::{Lines, Side};
use crate::rules::bits::Bits;
use crate::solver::state::{Move, PASS, cell_of};
use crate::solver::value::Proof;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Zones<const N: usize> {
    pub inner: Bits<N>,
    /// Empty for a defence.
    pub outer: Bits<N>,
}

impl<const N: usize> Zones<N> {
    #[inline]
    pub fn of(inner: Bits<N>) -> Self {
        Zones { inner, outer: Bits::NONE }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Zones { inner: self.inner | other.inner, outer: self.outer | other.outer }
    }

    /// What is left of an attack's zones once the defender has made one of its two extra marks, in any
    /// of the `spent` cells.
    #[inline]
    pub fn after_spending(self, spent: Bits<N>) -> Self {
        let inner = self.inner | self.outer.only_if(self.outer.meets(spent));
        Zones { inner, outer: if spent.any() { Bits::ALL } else { self.outer } }
    }
}

/// Why the moves left out of a node's children need no search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruned<const N: usize> {
    /// They lose at once: there is one child, and it blocks a line.
    IgnoreThreat,
    /// They lose to a fork. These are the cells of all the forks.
    AllowFork(Bits<N>),
    /// For each, one of these cells lies on all its lines. There may be none.
    Dominated(Bits<N>),
    /// Some mirror a child, or there is more than one reason.
    Otherwise,
}

/// What the refuted moves of a state add up to.
#[derive(Clone, Copy)]
pub struct Refuted<const N: usize> {
    pub moves: Bits<N>,
    pub pruned: Pruned<N>,
    /// The live cells that none of their proofs covers: the only moves that may still succeed.
    pub open: Bits<N>,
    pub zones: Zones<N>,
    is_attacker: bool,
}

impl<const N: usize> Refuted<N> {
    pub fn none(live: Bits<N>, moves: Bits<N>, pruned: Pruned<N>, is_attacker: bool) -> Self {
        Refuted { moves, pruned, open: live, zones: Zones::default(), is_attacker }
    }

    /// Takes in the proof of the state after a move. Returns this state's if the move succeeds.
    #[inline]
    pub fn learn(&mut self, played: Move, after: Proof<N>) -> Option<Proof<N>> {
        let cell = cell_of(played);
        if after.good_move.is_none() {
            // That a pass holds is no proof in a search of threats alone.
            let zones = after.zones.and(Zones::of(cell));
            return (played != PASS).then_some(Proof::succeeds(played, zones));
        }
        // The defences to a fork are few, and covering one by another would swell the zones.
        let is_shared =
            self.is_attacker || matches!(self.pruned, Pruned::Dominated(_) | Pruned::Otherwise);
        let covered = (self.open - after.zones.inner - cell).only_if(is_shared);
        self.open = self.open - covered - cell;
        let spent = covered.only_if(!self.is_attacker);
        self.zones = self.zones.and(after.zones.after_spending(spent));
        None
    }

    /// The zones of a defence, once every move of the attacker's is refuted.
    pub fn of_defence(&self, lines: &Lines<N>) -> Zones<N> {
        let zone = self.zones.inner;
        Zones::of(match self.pruned {
            Pruned::IgnoreThreat => with_two_of_each_line(lines, zone | self.moves),
            // If the zones leave no cell open, the dominated moves were refuted like any other.
            Pruned::Dominated(dominant) => zone | dominant.only_if(self.open.any()),
            _ => lines.live(),
        })
    }

    /// The zones of an attack, once every move of the defender's is refuted. `counter` has the cells of
    /// the defender's lines that are two short, and three.
    pub fn of_attack(&self, live: Bits<N>, counter: Zones<N>) -> Zones<N> {
        let zones = self.zones.and(match self.pruned {
            Pruned::IgnoreThreat => counter.and(Zones::of(self.moves)),
            Pruned::AllowFork(forks) => counter.and(Zones::of(forks)).after_spending(live),
            Pruned::Dominated(_) if !self.open.any() => counter,
            _ => Zones::of(live),
        });
        Zones { inner: zones.inner & live, outer: zones.outer & live }
    }
}

/// The cells in which one extra mark of a side's would make a threat, and in which two would.
#[inline]
pub fn of_counterplay<const N: usize>(lines: &Lines<N>, side: &Side<N>) -> Zones<N> {
    let three_short = lines.of(side).iter().map(|it| it.gaps.only_if(it.short_by == 3));
    Zones { inner: side.forcing, outer: three_short.fold(Bits::NONE, |all, it| all | it) }
}

/// Widens a zone until it has two empty cells of each of the attacker's lines, so that no marks
/// outside it give the attacker a win in one.
pub fn with_two_of_each_line<const N: usize>(lines: &Lines<N>, mut zone: Bits<N>) -> Bits<N> {
    for line in lines.of(lines.attack()) {
        while !(line.gaps & zone).several() {
            let Some(bit) = (line.gaps - zone).last() else { break };
            zone.flip(bit);
        }
    }
    zone
}
