//! A principal-variation search, in which a move costs depth by how much of a surprise it is.
//!
//! # Contract
//!
//! [`Search::node`] is a fail-soft negamax. A score between alpha and beta is exact for its depth, and
//! one outside is a bound on that side. Once the search is stopped, scores mean nothing and none is
//! stored. The scout is left as it was found.

use super::correction::{Corrections, Slots};
use super::grid::Point;
use super::menu::Menu;
use super::network::Candidate;
use super::notebook::Glance;
use super::ordering::Ordering;
use super::score::{SEEN, Score, win_in};
use super::scout::{SOONEST_QUIET_WIN, Scout};
use super::table::{Bound, Entry, TranspositionTable};
use super::tuning::{PLY, Tuning, USUAL_DOUBT};
use super::worker::Worker;
use crate::limits::Meter;

/// No line is followed further, which bounds the stack.
const FURTHEST: usize = 120;

/// With no threat to complete a line on the board, nobody loses in fewer plies than this.
const SOONEST_QUIET_LOSS: usize = 4;
/// With fewer plies than this in sight, a move could make no threat that the search would see.
const LEAST_SIGHT: usize = 3;
/// However sure the network is, a deep enough search looks for itself.
const LEAST_DOUBT: Score = 20;
/// A shallower node is cheap however its moves are ordered.
const LEAST_TO_REDUCE: i32 = 3 * PLY;
/// What a refutation adds to its move's history, for each unit of depth.
const HISTORY_BONUS: i32 = 4;

pub(super) struct Search<'a, 'w> {
    pub scout: &'a mut Scout,
    pub table: &'a TranspositionTable,
    pub ordering: &'a mut Ordering,
    pub corrections: &'a mut Corrections,
    pub tuning: Tuning,
    pub meter: &'a mut Meter<'w>,
    /// The plies beyond which it sees nothing.
    pub horizon: usize,
    /// The first pass ignores the meter, so that there is always an answer.
    pub may_stop: bool,
    /// The candidates of every node from the root to here.
    pub moves: Vec<Candidate>,
    /// By ply, the main line from there, last move first.
    pub lines: Vec<Vec<Point>>,
}

impl<'a, 'w> Search<'a, 'w> {
    /// From the position that the worker has set up.
    pub fn new(
        worker: &'a mut Worker,
        table: &'a TranspositionTable,
        tuning: Tuning,
        meter: &'a mut Meter<'w>,
        horizon: Option<usize>,
    ) -> Self {
        let Worker { scout, ordering, corrections } = worker;
        Search {
            scout,
            table,
            ordering,
            corrections,
            tuning,
            meter,
            horizon: horizon.unwrap_or(FURTHEST),
            may_stop: false,
            moves: Vec::new(),
            lines: vec![Vec::new(); FURTHEST + 2],
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.may_stop && self.meter.stopped
    }

    /// The score of a move for its player.
    #[inline]
    pub fn after(
        &mut self,
        point: Point,
        depth: i32,
        (alpha, beta): (Score, Score),
        ply: usize,
    ) -> Score {
        self.scout.play(point);
        let score = -self.node(depth, -beta, -alpha, ply + 1);
        self.scout.undo();
        score
    }

    /// The same, first with less depth and a null window, which is enough for most moves.
    #[inline]
    pub fn after_late(
        &mut self,
        it: Candidate,
        depth: i32,
        (alpha, beta): (Score, Score),
        ply: usize,
    ) -> Score {
        let (point, cost) = (it.point(), self.tuning.cost(it));
        let full = depth - cost.min(self.tuning.full_cost);
        let mut score = self.after(point, depth - cost, (alpha, alpha + 1), ply);
        if score > alpha && full > 0 && cost > self.tuning.full_cost {
            score = self.after(point, full, (alpha, alpha + 1), ply);
        }
        if alpha < score && score < beta {
            score = self.after(point, full, (alpha, beta), ply);
        }
        score
    }

    /// The main line at this ply becomes the move, and then the line after it.
    pub fn extend_line(&mut self, point: Point, ply: usize) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(point);
    }

    /// The score for the side to move.
    fn node(&mut self, depth: i32, alpha: Score, beta: Score, ply: usize) -> Score {
        debug_assert!(alpha < beta, "the window is open");
        self.lines[ply].clear();
        self.meter.count_node();
        let sight = self.horizon.saturating_sub(ply);
        let is_main_line = beta - alpha > 1;
        let (hash, tuning) = (self.scout.hash(), self.tuning);
        let known = self.table.get(hash, ply);

        // 1. Threats that decide the game, or the move.
        let (guess, is_threatened) = match self.scout.glance(sight) {
            Glance::Wins(plies) => return win_in(plies.into(), ply),
            Glance::Loses => return -win_in(2, ply),
            Glance::MustBlock(_) if ply >= FURTHEST => return 0,
            Glance::MustBlock(block) => {
                let score = self.after(block.into(), depth - tuning.block_cost, (alpha, beta), ply);
                self.extend_line(block.into(), ply);
                return score;
            }
            Glance::Open { guess, is_threatened } => (guess, is_threatened),
        };

        // 2. Mate-distance pruning: no win from here can be sooner than one that is already known.
        if win_in(SOONEST_QUIET_WIN, ply) <= alpha {
            return alpha;
        }
        if -win_in(SOONEST_QUIET_LOSS, ply) >= beta {
            return beta;
        }

        // 3. The table, except on the main line, whose moves are wanted too.
        if let Some(entry) = known.filter(|entry| !is_main_line && entry.settles(depth, beta)) {
            return entry.score;
        }

        // 4. A leaf has the network's score as corrected, or the table's, unless a run of fours wins.
        let slots = Slots::of(self.scout.mover(), self.scout.path());
        let expected = self.corrections.apply(slots, guess.score.into());
        let doubt = Score::from(guess.doubt);
        let guess = known.and_then(|entry| entry.improves(expected)).unwrap_or(expected);
        let extension = i32::from(is_threatened) * tuning.threat_extension;
        if depth + extension <= 0 || sight < LEAST_SIGHT {
            if guess >= beta {
                return guess;
            }
            return self.run_of_fours(sight, ply).unwrap_or(guess);
        }

        // 5. Reverse futility pruning and razoring: a quiet node is a leaf too, if it is further outside
        //    the window than the network has reason to doubt.
        if !is_main_line && !is_threatened && beta.abs() < SEEN {
            let doubt = doubt.max(LEAST_DOUBT);
            let margin =
                |base: i32, per_ply: i32| (base + per_ply * depth / PLY) * doubt / USUAL_DOUBT;
            if guess - margin(tuning.futility, tuning.futility_per_ply) >= beta {
                return guess;
            }
            if guess + margin(tuning.razoring, tuning.razoring_per_ply) <= alpha {
                return self.run_of_fours(sight, ply).unwrap_or(guess);
            }
        }

        // 6. A run of fours, the first time that the node is seen.
        if known.is_none()
            && let Some(win) = self.run_of_fours(sight, ply)
        {
            return win;
        }

        // 7. Internal iterative reduction: a node with no move in the table is seldom one that matters.
        let first = known.and_then(|entry| entry.best);
        let is_reduced = first.is_none() && depth >= LEAST_TO_REDUCE;
        let reduced = depth - i32::from(is_reduced) * tuning.unknown_reduction;

        // 8. The moves, with the table's first.
        let overdraft = if is_threatened { tuning.threatened_overdraft } else { tuning.overdraft };
        let menu = self.open_menu(first, reduced + overdraft, ply);
        if menu.is_empty() {
            // Every defence is forbidden, or else no line is live.
            return if is_threatened { -win_in(SOONEST_QUIET_LOSS, ply) } else { 0 };
        }
        let (score, best) = self.best_of_moves(menu, reduced, (alpha, beta), ply);
        debug_assert_eq!(self.scout.hash(), hash, "every move is taken back");
        if !self.is_stopped() {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let found = Entry { best: best.or(first), score, depth, bound };
            if tuning.corrects {
                self.corrections.learn(slots, expected, found);
            }
            self.table.put(hash, ply, found);
        }
        score
    }

    fn run_of_fours(&mut self, sight: usize, ply: usize) -> Option<Score> {
        let horizon = sight.min(self.tuning.leaf_run.into()) as u8;
        Some(win_in(self.scout.run_of_fours(horizon, self.meter)?, ply))
    }

    /// The best score, and the move if that is above alpha.
    fn best_of_moves(
        &mut self,
        mut menu: Menu,
        depth: i32,
        (mut alpha, beta): (Score, Score),
        ply: usize,
    ) -> (Score, Option<Point>) {
        let (mut best_score, mut best) = (-win_in(SOONEST_QUIET_LOSS, ply), None);
        while let Some(candidate) = self.next_on(&mut menu, best_score <= -SEEN) {
            let (point, failed) = (candidate.point(), menu.before_the_last());
            let score = if failed.is_empty() {
                let Tuning { table_move_cost, first_cost, .. } = self.tuning;
                let most = if menu.first.is_some() { table_move_cost } else { first_cost };
                self.after(point, depth - self.tuning.cost(candidate).min(most), (alpha, beta), ply)
            } else {
                self.after_late(candidate, depth, (alpha, beta), ply)
            };
            if self.is_stopped() {
                break;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(point));
                self.extend_line(point, ply);
            }
            if score >= beta {
                let bonus = HISTORY_BONUS * depth.max(0);
                self.ordering.learn((self.scout.mover(), ply), point, &self.moves[failed], bonus);
                break;
            }
        }
        self.close(menu);
        (best_score, best)
    }
}
