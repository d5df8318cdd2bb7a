//! The transposition table. It lasts from move to move.
//!
//! An entry is one atomic word, so threads share the table with no lock, and none can read half of one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::grid::Point;
use super::score::{SEEN, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub best: Option<Point>,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether its bound shows on which side of that score the truth lies.
    #[inline]
    fn decides(&self, score: Score) -> bool {
        self.bound != if self.score >= score { Bound::Upper } else { Bound::Lower }
    }

    /// Whether it answers a search of that depth, with a null window at `beta`.
    #[inline]
    pub fn settles(&self, depth: i32, beta: Score) -> bool {
        let is_deep_enough = self.depth >= depth || self.score.abs() >= SEEN;
        is_deep_enough && self.decides(beta)
    }

    /// Its own score, if that is nearer the truth than the guess.
    #[inline]
    pub fn improves(&self, guess: Score) -> Option<Score> {
        (self.score.abs() < SEEN && self.decides(guess)).then_some(self.score)
    }
}

/// Each slot has, from the top: 22 bits of the hash, the score (16), the move (10), the depth (11), the
/// bound (2) and the search that wrote it (3). An unused slot is 0.
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

const CHECK: u64 = !0 << 42;
const NO_MOVE: u64 = 1023;
/// Not every node is stored, and a small table stays in the processor's cache.
const NODES_A_BUCKET: u64 = 8;
const FEWEST_BUCKETS: u64 = 256;

impl TranspositionTable {
    pub fn new() -> TranspositionTable {
        TranspositionTable { buckets: vec![Bucket::default()], age: 0 }
    }

    /// Readies it for a search. A table that is too small, or too large, starts again empty.
    pub fn prepare(&mut self, nodes: u64, most_bytes: usize) {
        let most = 1 << (most_bytes / size_of::<Bucket>()).max(1).ilog2();
        let wanted = (nodes / NODES_A_BUCKET).max(FEWEST_BUCKETS).min(most as u64) as usize;
        let wanted = wanted.next_power_of_two();
        if !(wanted / 4..=most).contains(&self.buckets.len()) {
            // The old one goes first, so that the two are never in memory together.
            self.buckets = Vec::new();
            self.buckets.resize_with(wanted, Bucket::default);
        }
        self.age = (self.age + 1) % 8;
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    /// Brings the position's bucket into the processor's cache.
    #[inline]
    pub fn touch(&self, hash: u64) {
        std::hint::black_box(self.buckets[self.index(hash)].0[0].load(Relaxed));
    }

    #[inline]
    pub fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.buckets[self.index(hash)].0.iter().map(|slot| slot.load(Relaxed));
        let slot = slots.find(|&it| (it ^ hash) & CHECK == 0 && it != 0)?;
        Some(Entry {
            score: shifted((slot >> 26) as i16 as Score, -(ply as Score)),
            best: Some(slot >> 16 & 1023).filter(|&it| it != NO_MOVE).map(|it| it as Point),
            depth: (slot >> 5 & 2047) as i32,
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact]
                [(slot >> 3 & 3) as usize],
        })
    }

    #[inline]
    pub fn put(&self, hash: u64, ply: usize, entry: Entry) {
        let (index, age) = (self.index(hash), self.age);
        let worth = |slot: u64| match (slot ^ hash) & CHECK {
            0 => i64::MIN,
            _ => (slot >> 5 & 2047) as i64 - 64 * (age.wrapping_sub(slot) % 8) as i64,
        };
        let slots = self.buckets[index].0.iter();
        let slot = slots.min_by_key(|slot| worth(slot.load(Relaxed))).expect("it has slots");
        let packed = hash & CHECK
            | u64::from(shifted(entry.score, ply as Score) as u16) << 26
            | entry.best.map_or(NO_MOVE, |it| it as u64) << 16
            | (entry.depth.clamp(0, 2047) as u64) << 5
            | (entry.bound as u64) << 3
            | age;
        slot.store(packed, Relaxed);
    }
}

/// A win is stored by its distance from its own position, and not from the root.
fn shifted(score: Score, plies: Score) -> Score {
    if score.abs() >= SEEN { score + score.signum() * plies } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_with_the_search_and_keeps_within_its_memory() {
        let mut table = TranspositionTable::new();
        let mut bytes_for = |nodes, most| {
            table.prepare(nodes, most);
            size_of_val(&table.buckets[..])
        };
        assert_eq!(bytes_for(1000, 1 << 20), 8 << 10);
        assert_eq!(bytes_for(u64::MAX, 3 << 20), 2 << 20);
        assert_eq!(bytes_for(1000, 3 << 20), 2 << 20, "a short search keeps what is known");
        assert_eq!(bytes_for(1000, 1000), 512);
    }
}
