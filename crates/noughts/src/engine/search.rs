//! A principal-variation search, in which a move costs depth by how much of a surprise it is.
//!
//! # Contract
//!
//! [`Search::node`] is a fail-soft negamax. A score between alpha and beta is exact for its depth, and
//! one outside is a bound on that side. Once the search is stopped, scores mean nothing and none is
//! stored. The grid is left as it was found.

use std::ops::Range;

use super::fours::quick_run;
use super::grid::{Grid, Point};
use super::network::{Candidate, Evaluator, NAT};
use super::ordering::{self, Ordering};
use super::score::{LIKELY, SEEN, Score, win_in};
use super::table::{Bound, Entry, TranspositionTable};
use super::threats::Outlook;
use super::tuning::{PLY, Tuning};
use super::worker::Worker;
use crate::limits::Meter;

/// No line is followed further, which bounds the stack.
const FURTHEST: usize = 120;

/// With no threat to complete a line on the board, nobody wins or loses in fewer plies than these.
const SOONEST_QUIET_WIN: usize = 5;
const SOONEST_QUIET_LOSS: usize = 4;
/// With fewer plies than this in sight, a move could make no threat that the search would see.
const LEAST_SIGHT: usize = 3;
/// Beyond this, a move's cost rises in a straight line.
const MOST_SURPRISE_SQUARED: i32 = 6 * NAT;
/// A shallower node is cheap however its moves are ordered.
const LEAST_TO_REDUCE: i32 = 3 * PLY;
/// What a refutation adds to its move's history, for each unit of depth.
const HISTORY_BONUS: i32 = 4;

pub(super) struct Search<'a, 'w> {
    pub grid: &'a mut Grid,
    pub evaluator: &'a mut Evaluator,
    pub table: &'a TranspositionTable,
    pub ordering: &'a mut Ordering,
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
        let Worker { grid, evaluator, ordering } = worker;
        Search {
            grid,
            evaluator,
            table,
            ordering,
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
        self.grid.play(point);
        let score = -self.node(depth, -beta, -alpha, ply + 1);
        self.grid.undo();
        self.evaluator.keep(self.grid.marks());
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
        let (point, cost) = (it.point(), self.cost(it));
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

    #[inline]
    pub fn cost(&self, it: Candidate) -> i32 {
        let surprise = -i32::from(it.appeal);
        let squared = surprise.min(MOST_SURPRISE_SQUARED).pow(2) / NAT;
        let Tuning { base_cost, cost_of_surprise, cost_of_squared_surprise, .. } = self.tuning;
        base_cost + (surprise * cost_of_surprise + squared * cost_of_squared_surprise) / NAT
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

        // 1. Threats that decide the game. A needed block costs no depth.
        let is_threatened = match self.grid.outlook() {
            Outlook::Wins(plies) => return win_in(plies, ply),
            Outlook::Loses => return -win_in(2, ply),
            Outlook::MustBlock(block) if ply < FURTHEST => {
                let score = self.after(block, depth, (alpha, beta), ply);
                self.extend_line(block, ply);
                return score;
            }
            _ if sight >= SOONEST_QUIET_WIN && self.grid.wins_in_five() => {
                return win_in(SOONEST_QUIET_WIN, ply);
            }
            outlook => !matches!(outlook, Outlook::Free),
        };

        // 2. Mate-distance pruning: no win from here can be sooner than one that is already known.
        if win_in(SOONEST_QUIET_WIN, ply) <= alpha {
            return alpha;
        }
        if -win_in(SOONEST_QUIET_LOSS, ply) >= beta {
            return beta;
        }

        // 3. The table, except on the main line, whose moves are wanted too.
        let hash = self.grid.hash();
        let known = self.table.get(hash, ply);
        if let Some(entry) = known.filter(|entry| !is_main_line && entry.settles(depth, beta)) {
            return entry.score;
        }

        // 4. A leaf has the network's score, or the table's, unless a run of fours wins.
        let guess = Score::from(self.evaluator.guess(self.grid).score).clamp(-LIKELY, LIKELY);
        let guess = known.and_then(|entry| entry.improves(guess)).unwrap_or(guess);
        let tuning = self.tuning;
        let extension = i32::from(is_threatened) * tuning.threat_extension;
        if depth + extension <= 0 || sight < LEAST_SIGHT {
            if guess >= beta {
                return guess;
            }
            return self.run_of_fours(sight, ply).unwrap_or(guess);
        }

        // 5. Reverse futility pruning and razoring: a quiet node far outside the window is a leaf too.
        if !is_main_line && !is_threatened && beta.abs() < SEEN {
            if guess - tuning.futility - tuning.futility_per_ply * depth / PLY >= beta {
                return guess;
            }
            if guess + tuning.razoring + tuning.razoring_per_ply * depth / PLY <= alpha {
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
        let (score, best) = self.best_of_moves(first, reduced, (alpha, beta), ply);
        debug_assert_eq!(self.grid.hash(), hash, "every move is taken back");
        if !self.is_stopped() {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            self.table.put(hash, ply, Entry { best: best.or(first), score, depth, bound });
        }
        score
    }

    fn run_of_fours(&mut self, sight: usize, ply: usize) -> Option<Score> {
        let mut nodes = 0;
        let plies = quick_run(self.grid, None, sight.min(self.tuning.leaf_run), &mut nodes);
        (0..nodes).for_each(|_| _ = self.meter.count_node());
        plies.map(|plies| win_in(plies, ply))
    }

    /// The best score, and the move if that is above alpha.
    fn best_of_moves(
        &mut self,
        first: Option<Point>,
        depth: i32,
        (mut alpha, beta): (Score, Score),
        ply: usize,
    ) -> (Score, Option<Point>) {
        let start = self.moves.len();
        ordering::list(self.grid, self.evaluator, &mut self.moves);
        self.ordering.adjust((self.grid.mover(), ply), &self.tuning, &mut self.moves[start..]);
        ordering::normalise(&mut self.moves[start..]);
        let end = self.moves.len();
        let is_drawn = start == end && matches!(self.grid.outlook(), Outlook::Free);
        let mut best_score = if is_drawn { 0 } else { -win_in(SOONEST_QUIET_LOSS, ply) };
        let mut best = None;
        let dear = self.put_affordable_first(start, first, depth);
        for index in start..end {
            // The rest are too surprising for the depth, unless all so far lose.
            if index >= dear && best_score > -SEEN {
                break;
            }
            let candidate = self.pick(index..if index < dear { dear } else { end }, first);
            let point = candidate.point();
            let score = if index == start {
                let Tuning { table_move_cost, first_cost, .. } = self.tuning;
                let most = if first.is_some() { table_move_cost } else { first_cost };
                self.after(point, depth - self.cost(candidate).min(most), (alpha, beta), ply)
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
                self.ordering.learn(
                    (self.grid.mover(), ply),
                    point,
                    &self.moves[start..index],
                    HISTORY_BONUS * depth.max(0),
                );
                break;
            }
        }
        self.moves.truncate(start);
        (best_score, best)
    }

    /// Among the moves from `start` on. Returns where those begin that the depth cannot pay for.
    fn put_affordable_first(&mut self, start: usize, first: Option<Point>, depth: i32) -> usize {
        let mut dear = start;
        for index in start..self.moves.len() {
            let it = self.moves[index];
            if self.cost(it) <= depth + self.tuning.overdraft || Some(it.point()) == first {
                self.moves.swap(index, dear);
                dear += 1;
            }
        }
        dear
    }

    /// Brings the table's move to the front of those moves, or else the most appealing.
    fn pick(&mut self, among: Range<usize>, first: Option<Point>) -> Candidate {
        let moves = &mut self.moves[among];
        let rank = |it: &Candidate| if Some(it.point()) == first { i16::MIN } else { -it.appeal };
        let next = (0..moves.len()).min_by_key(|&at| rank(&moves[at])).unwrap_or(0);
        moves.swap(0, next);
        moves[0]
    }
}
