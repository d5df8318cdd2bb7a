//! What the grid and the network have said of recent positions. Each thread has its own.

use std::num::NonZeroU8;

use super::network::{Candidate, Guess};

/// What shows in a position with no search, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Glance {
    /// Its line is complete after that many plies.
    Wins(u8),
    Loses,
    MustBlock(u16),
    Open {
        guess: Guess,
        is_threatened: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    /// The top half of the hash, made odd. An unused note has 0.
    check: u32,
    pub glance: Glance,
    /// No run of fours was found within so many plies.
    pub no_run_within: u8,
    /// How many likely moves it has in the ring, if they are listed.
    listed: Option<NonZeroU8>,
    /// How many moves had been through the ring before them.
    start: u32,
}

const UNUSED: Note =
    Note { check: 0, glance: Glance::Loses, no_run_within: 0, listed: None, start: 0 };
/// Most positions are leaves, and list no moves.
const MOVES_A_NOTE: usize = 4;
const BYTES_A_NOTE: usize = size_of::<Note>() + MOVES_A_NOTE * size_of::<Candidate>();
/// The ring then has room for the longest list.
const FEWEST_NOTES: usize = 64;
/// Even a short search has room for so many, and so can use what the last few noted.
const USUAL_NOTES: u64 = 1 << 12;
/// More would take longer to fetch from memory than they save.
const MOST_NOTES: usize = 1 << 20;

pub(super) struct Notebook {
    /// A position has one place, and takes it from whatever is there.
    notes: Vec<Note>,
    /// Lists of moves, of which the newest overwrite the oldest.
    ring: Vec<Candidate>,
    written: u32,
}

fn check_of(hash: u64) -> u32 {
    (hash >> 32) as u32 | 1
}

impl Notebook {
    pub fn new() -> Notebook {
        Notebook { notes: Vec::new(), ring: Vec::new(), written: 0 }
    }

    /// Readies it for a search. One that is too small, or too large, starts again empty.
    pub fn prepare(&mut self, nodes: u64, most_bytes: usize) {
        let most = 1 << (most_bytes / BYTES_A_NOTE).clamp(FEWEST_NOTES, MOST_NOTES).ilog2();
        let wanted = (nodes.max(USUAL_NOTES).min(most as u64) as usize).next_power_of_two();
        if !(wanted / 2..=most).contains(&self.notes.len()) {
            *self = Notebook::new();
            self.notes = vec![UNUSED; wanted];
            self.ring = vec![Candidate::at(0); MOVES_A_NOTE * wanted];
        }
    }

    #[inline]
    fn place_of(&self, hash: u64) -> usize {
        hash as usize & (self.notes.len() - 1)
    }

    #[inline]
    pub fn get(&mut self, hash: u64) -> Option<&mut Note> {
        let place = self.place_of(hash);
        Some(&mut self.notes[place]).filter(|it| it.check == check_of(hash))
    }

    /// Brings the position's place into the processor's cache.
    #[inline]
    pub fn touch(&self, hash: u64) {
        std::hint::black_box(self.notes[self.place_of(hash)].check);
    }

    #[inline]
    pub fn put(&mut self, hash: u64, glance: Glance) {
        let place = self.place_of(hash);
        self.notes[place] = Note { check: check_of(hash), glance, ..UNUSED };
    }

    #[inline]
    pub fn likely_moves(&mut self, hash: u64) -> Option<impl Iterator<Item = Candidate>> {
        let Note { listed, start, .. } = *self.get(hash)?;
        let is_intact = self.written.wrapping_sub(start) as usize <= self.ring.len();
        let places = (start as usize..).take(listed.filter(|_| is_intact)?.get().into());
        Some(places.map(|place| self.ring[place & (self.ring.len() - 1)]))
    }

    /// Adds them to the position's note, if it still has one.
    #[inline]
    pub fn put_likely_moves(&mut self, hash: u64, moves: &[Candidate]) {
        let (start, mask) = (self.written, self.ring.len() - 1);
        let (Some(note), Ok(count)) = (self.get(hash), u8::try_from(moves.len())) else { return };
        (note.listed, note.start) = (NonZeroU8::new(count), start);
        for &it in moves {
            self.ring[self.written as usize & mask] = it;
            self.written = self.written.wrapping_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_within_its_memory() {
        let mut notebook = Notebook::new();
        for (nodes, most) in [(u64::MAX, 3 << 20), (10, 1 << 20), (u64::MAX, 5000)] {
            notebook.prepare(nodes, most);
            let bytes = size_of_val(&notebook.notes[..]) + size_of_val(&notebook.ring[..]);
            assert!(0 < bytes && bytes <= most, "{bytes} of {most}");
        }
    }

    #[test]
    fn a_list_comes_back_whole_until_the_ring_overwrites_it() {
        let mut notebook = Notebook::new();
        notebook.prepare(0, 0);
        notebook.written = u32::MAX - 1000;
        let points_of = |hash: u64| (0..50).map(move |at| at + hash as usize).collect::<Vec<_>>();
        let lists_in_ring = (notebook.ring.len() / 50) as u64;
        for newest in 0..60 {
            notebook.put(newest, Glance::Loses);
            let moves: Vec<_> = points_of(newest).into_iter().map(Candidate::at).collect();
            notebook.put_likely_moves(newest, &moves);
            for hash in 0..=newest {
                let found =
                    notebook.likely_moves(hash).map(|it| it.map(Candidate::point).collect());
                assert_eq!(found, (newest - hash < lists_in_ring).then(|| points_of(hash)));
            }
        }
    }
}
