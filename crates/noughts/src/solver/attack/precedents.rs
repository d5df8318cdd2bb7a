//! The wins that have been proved, to be tried on other boards.
//!
//! A win holds wherever the attacker has the same marks, and the defender's are its own board's or lie
//! outside its zones.

use std::collections::HashMap;

use super::draft::Win;
use crate::rules::bits::Bits;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Key, State};

/// Among the wins with the same marks of the attacker's, older ones seldom fit.
const MOST_TRIED: usize = 512;

/// How many more marks the defender could be given, somewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slack {
    None,
    One,
    Two,
}

impl Slack {
    fn of<const N: usize>(zones: Zones<N>) -> Slack {
        match (zones.inner == Bits::ALL, zones.outer == Bits::ALL) {
            (true, _) => Slack::None,
            (false, true) => Slack::One,
            (false, false) => Slack::Two,
        }
    }
}

struct Precedent<const N: usize> {
    defender: Bits<N>,
    win: Win<N>,
    /// The last one before it with the same marks of the attacker's.
    earlier: Option<u32>,
}

impl<const N: usize> Precedent<N> {
    fn on(&self, state: &State<N>, least: Slack) -> Option<Win<N>> {
        let mut zones = self.win.zones;
        for extra in (state.defender - self.defender).iter() {
            // A mark in the outer zone makes all of it inner, and a new win would answer far more.
            if zones.inner.has(extra) || least > Slack::None && zones.outer.has(extra) {
                return None;
            }
            zones = zones.after_spending(Bits::one(extra));
        }
        Some(Win { zones, ..self.win })
    }
}

#[derive(Default)]
pub struct Precedents<const N: usize> {
    list: Vec<Precedent<N>>,
    /// By the attacker's marks.
    latest: HashMap<Key, u32>,
    /// It starts afresh once it has so many.
    most: usize,
}

impl<const N: usize> Precedents<N> {
    /// The map may be half empty.
    const BYTES_EACH: usize = size_of::<Precedent<N>>() + 2 * size_of::<(Key, u32)>();

    pub fn keep_within(&mut self, bytes: usize) {
        self.most = bytes / Self::BYTES_EACH;
    }

    pub fn bytes(&self) -> usize {
        self.list.len() * Self::BYTES_EACH
    }

    /// The attacker is to move, here and in [`find`](Self::find).
    pub fn note(&mut self, state: &State<N>, win: Win<N>) {
        if self.list.len() >= self.most {
            // Clearing them would keep memory that `bytes` no longer counts.
            (self.list, self.latest) = Default::default();
        }
        let earlier = self.latest.insert(key_of(state), self.list.len() as u32);
        self.list.push(Precedent { defender: state.defender, win, earlier });
    }

    pub fn find(&self, state: &State<N>, least: Slack) -> Option<Win<N>> {
        let at = |place: u32| &self.list[place as usize];
        let latest = at(*self.latest.get(&key_of(state))?);
        let precedents = std::iter::successors(Some(latest), |it| it.earlier.map(at));
        let mut fitting = precedents.take(MOST_TRIED).filter_map(|it| it.on(state, least));
        fitting.find(|win| Slack::of(win.zones) >= least)
    }
}

fn key_of<const N: usize>(state: &State<N>) -> Key {
    Key::SEED.with_cells(state.attacker, Bits::NONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lower_limit_gives_the_memory_back() {
        let mut precedents = Precedents::<1>::default();
        let mut note = |bytes, marks| {
            precedents.keep_within(bytes);
            let state = State { attacker: Bits([marks]), ..State::default() };
            precedents.note(&state, Win::completing(0));
            precedents.list.capacity().max(precedents.latest.capacity())
        };
        let full = (1..=1000).map(|marks| note(1 << 20, marks)).last();
        let afresh = note(1 << 10, 0);
        assert!(full >= Some(1000) && afresh < 10, "{full:?} {afresh}");
    }
}
