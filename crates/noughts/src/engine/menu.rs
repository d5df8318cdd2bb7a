//! Hands a node its moves, the most appealing first.
//!
//! Moves that are too surprising for the depth are left out, unless all the others lose. Most nodes
//! never get to the unlikely ones, so those are listed only on demand.

use std::ops::Range;

use super::grid::Point;
use super::network::Candidate;
use super::ordering::{normalise, put_in_front};
use super::search::Search;

/// The entries for so many moves are fetched from memory together, which takes little longer than one.
const FETCHED_AHEAD: usize = 4;

/// One node's part of [`Search::moves`], which runs from `start` to the end while the node has its turn.
pub(super) struct Menu {
    /// The table's move.
    pub first: Option<Point>,
    start: usize,
    next: usize,
    /// Where those begin that the depth cannot pay for.
    dear: usize,
    is_whole: bool,
    is_empty: bool,
}

impl Menu {
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The moves that were handed out before the last one.
    pub fn before_the_last(&self) -> Range<usize> {
        self.start..self.next - 1
    }
}

impl Search<'_, '_> {
    /// A move may cost up to the `budget`.
    #[inline]
    pub fn open_menu(&mut self, first: Option<Point>, budget: i32, ply: usize) -> Menu {
        let (start, tuning) = (self.moves.len(), self.tuning);
        self.scout.list_likely(&mut self.moves);
        let is_first = |it: Candidate| Some(it.point()) == first;
        let lacks_first = first.is_some() && !self.moves[start..].iter().copied().any(is_first);
        let is_whole = lacks_first
            || self.moves.len() == start
            || tuning.cost(Candidate::BORDERLINE) <= budget;
        if is_whole {
            self.scout.list_rest(start, &mut self.moves);
        }
        let moves = &mut self.moves[start..];
        self.ordering.adjust((self.scout.mover(), ply), &tuning, moves);
        normalise(moves);
        let affordable = put_in_front(moves, |it| (tuning.cost(it) <= budget) | is_first(it));
        for it in &moves[..affordable.min(FETCHED_AHEAD)] {
            self.table.touch(self.scout.touch(it.point()));
        }
        let (dear, is_empty) = (start + affordable, moves.is_empty());
        Menu { first, start, next: start, dear, is_whole, is_empty }
    }

    #[inline]
    pub fn next_on(&mut self, menu: &mut Menu, all_so_far_lose: bool) -> Option<Candidate> {
        let is_dear = menu.next >= menu.dear;
        if is_dear && !all_so_far_lose {
            return None;
        }
        if menu.next == self.moves.len() && !menu.is_whole {
            self.scout.list_rest(menu.start, &mut self.moves);
            menu.is_whole = true;
        }
        let end = if is_dear { self.moves.len() } else { menu.dear };
        let moves = &mut self.moves[menu.next..end];
        let rank =
            |it: Candidate| if Some(it.point()) == menu.first { i16::MIN } else { -it.appeal };
        let next = (0..moves.len()).min_by_key(|&at| rank(moves[at]))?;
        moves.swap(0, next);
        menu.next += 1;
        Some(moves[0])
    }

    #[inline]
    pub fn close(&mut self, menu: Menu) {
        self.moves.truncate(menu.start);
    }
}
