//! Answers the search's questions about a position, from its notebook where it can.
//!
//! Most positions have been met before: in a shallower pass, or by another order of moves. So the scout
//! follows the search by the hash alone, and makes the moves on the grid only when it must look there.

use super::fours::quick_run;
use super::grid::{Point, hash_after};
use super::guide::Guide;
use super::network::Candidate;
use super::notebook::{Glance, Notebook};
use super::ordering::put_in_front;
use super::threats::Outlook;
use crate::Position;
use crate::limits::Meter;

/// With no threat to complete a line on the board, nobody wins in fewer plies than this.
pub(super) const SOONEST_QUIET_WIN: usize = 5;

pub(super) struct Scout {
    pub guide: Guide,
    pub notebook: Notebook,
    /// The moves since the position that was set up.
    path: Vec<Point>,
    /// How many of those are on the grid.
    made: usize,
    hash: u64,
    mover: usize,
}

impl Scout {
    pub fn new(guide: Guide) -> Scout {
        Scout { guide, notebook: Notebook::new(), path: Vec::new(), made: 0, hash: 0, mover: 0 }
    }

    pub fn set_up(&mut self, position: &Position) {
        debug_assert!(self.path.is_empty(), "the last search took its moves back");
        self.guide.set_up(position);
        (self.hash, self.mover) = (self.guide.grid.hash(), self.guide.grid.mover());
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn mover(&self) -> usize {
        self.mover
    }

    pub fn path(&self) -> &[Point] {
        &self.path
    }

    #[inline]
    pub fn play(&mut self, point: Point) {
        self.path.push(point);
        self.hash = hash_after(self.hash, point, self.mover);
        self.mover ^= 1;
    }

    #[inline]
    pub fn undo(&mut self) {
        let point = self.path.pop().expect("a move was made");
        self.mover ^= 1;
        self.hash = hash_after(self.hash, point, self.mover);
        if self.made > self.path.len() {
            self.guide.undo();
            self.made -= 1;
        }
    }

    #[inline]
    fn catch_up(&mut self) -> &mut Guide {
        for &point in &self.path[self.made..] {
            self.guide.grid.play(point);
        }
        self.made = self.path.len();
        debug_assert_eq!(self.guide.grid.hash(), self.hash);
        &mut self.guide
    }

    /// Brings what is noted of the position after that move into the processor's cache. Returns its hash.
    #[inline]
    pub fn touch(&self, point: Point) -> u64 {
        let hash = hash_after(self.hash, point, self.mover);
        self.notebook.touch(hash);
        hash
    }

    /// It misses a win that takes more plies than its `sight`.
    #[inline]
    pub fn glance(&mut self, sight: usize) -> Glance {
        if let Some(note) = self.notebook.get(self.hash) {
            return note.glance;
        }
        let guide = self.catch_up();
        let glance = match guide.grid.outlook() {
            Outlook::Wins(plies) => Glance::Wins(plies as u8),
            Outlook::Loses => Glance::Loses,
            Outlook::MustBlock(block) => Glance::MustBlock(block as u16),
            _ if sight >= SOONEST_QUIET_WIN && guide.grid.wins_in_five() => {
                Glance::Wins(SOONEST_QUIET_WIN as u8)
            }
            outlook => Glance::Open {
                guess: guide.guess(),
                is_threatened: matches!(outlook, Outlook::MustDefend),
            },
        };
        self.notebook.put(self.hash, glance);
        glance
    }

    /// The plies to a win by fours within the horizon, if one is easy to find.
    #[inline]
    pub fn run_of_fours(&mut self, horizon: u8, meter: &mut Meter) -> Option<usize> {
        if self.notebook.get(self.hash).is_some_and(|note| note.no_run_within >= horizon) {
            return None;
        }
        let mut nodes = 0;
        let plies = quick_run(&mut self.catch_up().grid, None, horizon.into(), &mut nodes);
        (0..nodes).for_each(|_| _ = meter.count_node());
        if let Some(note) = self.notebook.get(self.hash) {
            match plies {
                Some(plies) => note.glance = Glance::Wins(plies as u8),
                None => note.no_run_within = horizon,
            }
        }
        plies
    }

    /// Appends the moves that are no less likely than [`Candidate::BORDERLINE`], in no order.
    #[inline]
    pub fn list_likely(&mut self, moves: &mut Vec<Candidate>) {
        if let Some(known) = self.notebook.likely_moves(self.hash) {
            return moves.extend(known);
        }
        let start = moves.len();
        moves.extend_from_slice(self.catch_up().candidates());
        let count =
            put_in_front(&mut moves[start..], |it| it.appeal >= Candidate::BORDERLINE.appeal);
        moves.truncate(start + count);
        self.notebook.put_likely_moves(self.hash, &moves[start..]);
    }

    /// Appends every other move that is worth a look, to those from `start` on.
    pub fn list_rest(&mut self, start: usize, moves: &mut Vec<Candidate>) {
        let mut is_listed = [0_u32; 32];
        moves[start..].iter().for_each(|it| is_listed[it.point() / 32] |= 1 << (it.point() % 32));
        let is_new = |it: &&Candidate| is_listed[it.point() / 32] >> (it.point() % 32) & 1 == 0;
        moves.extend(self.catch_up().candidates().iter().filter(is_new));
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::engine::grid::cell_of;
    use crate::{Game, Limits};

    /// Whether a run of fours wins, and if not then the glance and every move.
    fn report(scout: &mut Scout) -> Option<(Glance, Vec<Point>)> {
        let (glance, mut moves) = (scout.glance(usize::MAX), Vec::new());
        let mut meter = Meter::start(Limits::default(), None);
        let is_open = matches!(glance, Glance::Open { .. });
        if matches!(glance, Glance::Wins(_))
            || is_open && scout.run_of_fours(21, &mut meter).is_some()
        {
            return None;
        }
        scout.list_likely(&mut moves);
        scout.list_rest(0, &mut moves);
        let mut points: Vec<_> = moves.iter().map(|it| it.point()).collect();
        points.sort();
        Some((glance, points))
    }

    #[test]
    fn it_says_from_memory_what_a_new_one_sees() {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        for (game, bytes) in
            [("15x15k5 h8 i9 h9", 1 << 20), ("15x15k5 renju h8 i9", 0), ("6x7k4 a1", 1 << 20)]
        {
            let mut positions = vec![*game.parse::<Game>().unwrap().position()];
            let [mut scout, mut new] =
                [(); 2].map(|()| Scout::new(Guide::new(positions[0].rules())));
            scout.notebook.prepare(0, bytes);
            scout.set_up(&positions[0]);
            for _ in 0..1000 {
                let position = positions[positions.len() - 1];
                new.notebook = Notebook::new();
                new.notebook.prepare(0, 0);
                new.set_up(&position);
                let expected = report(&mut new);
                if chance.random_bool(0.6) {
                    assert_eq!(report(&mut scout), expected, "{position:?}");
                }
                // Few moves to choose from, so that positions recur.
                let points = expected.map_or(Vec::new(), |(_, points)| points);
                let point = points[..points.len().min(4)].choose(&mut chance);
                let next = point.and_then(|&it| Some((it, position.play(cell_of(it)).ok()?)));
                if let Some((point, next)) =
                    next.filter(|it| it.1.outcome().is_none() && chance.random_bool(0.5))
                {
                    scout.play(point);
                    positions.push(next);
                } else if positions.len() > 1 {
                    scout.undo();
                    positions.pop();
                }
            }
        }
    }
}
