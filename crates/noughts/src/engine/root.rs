//! Iterative deepening over the moves of the position itself.

use super::Scope;
use super::grid::Point;
use super::network::Candidate;
use super::score::{SEEN, Score, WIN, win_in};
use super::search::Search;
use super::threats::Outlook;
use super::tuning::PLY;

/// Once a win or a loss is seen, this many more passes look for a quicker win, or a way out.
const PASSES_AFTER_SEEN: usize = 4;
const MOST_PLIES: usize = 100;
/// A move that is the only one needs no more plies than give it a fair score.
const PLIES_FOR_A_LONE_MOVE: usize = 6;
/// Shallower scores swing too much for a narrow window to pay.
const LEAST_TO_ASPIRE: i32 = 4 * PLY;

#[derive(Clone)]
pub(super) struct RootMove {
    candidate: Candidate,
    pub score: Score,
    /// Of the pass that gave it that score.
    pub depth: i32,
    /// This move first.
    pub line: Vec<Point>,
}

impl RootMove {
    pub fn unsearched(candidate: Candidate) -> RootMove {
        RootMove { candidate, score: 0, depth: 0, line: vec![candidate.point()] }
    }
}

/// Best first.
fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|it| -it.score);
}

impl Search<'_, '_> {
    /// Leaves the best few moves in front, in order and with their scores. Each pass is deeper by `lead`
    /// than a whole number of plies.
    pub fn deepen(&mut self, moves: &mut [RootMove], scope: Scope, lead: i32) {
        if let Outlook::Wins(1) = self.scout.guide.grid.outlook() {
            moves.iter_mut().for_each(|it| (it.score, it.depth) = (win_in(1, 0), PLY));
            return;
        }
        let wanted = scope.moves.min(moves.len());
        let usual = if moves.len() <= 1 { PLIES_FOR_A_LONE_MOVE } else { MOST_PLIES };
        let mut passes_since_seen = 0;
        for plies in 1..=scope.horizon.unwrap_or(usual) {
            self.may_stop = plies > 1;
            (0..wanted).for_each(|rank| self.aspire(&mut moves[rank..], plies as i32 * PLY + lead));
            sort(&mut moves[..wanted]);
            let is_seen = moves[..wanted].iter().all(|it| it.score.abs() >= SEEN);
            passes_since_seen = if is_seen { passes_since_seen + 1 } else { 0 };
            if passes_since_seen > PASSES_AFTER_SEEN || !self.meter.may_go_on() {
                break;
            }
        }
        let unfinished = moves[..wanted].iter_mut().filter(|it| it.score.abs() < SEEN);
        unfinished.for_each(|it| self.lengthen(&mut it.line));
    }

    /// A move that fails high has no reply in its line, and the search may end before it finds one. So a
    /// line goes on to a reply, and then for as long as the table knows the position.
    fn lengthen(&mut self, line: &mut Vec<Point>) {
        let guide = &mut self.scout.guide;
        line.iter().for_each(|&point| guide.grid.play(point));
        while !matches!(guide.grid.outlook(), Outlook::Wins(_) | Outlook::Loses) {
            let known = self.table.get(guide.grid.hash(), 0);
            if known.is_none() && line.len() > 1 {
                break;
            }
            let tables_move = known.and_then(|entry| entry.best);
            let merit = |it: &&Candidate| (Some(it.point()) == tables_move, it.appeal);
            let Some(&next) = guide.candidates().iter().max_by_key(merit) else { break };
            guide.grid.play(next.point());
            line.push(next.point());
        }
        line.iter().for_each(|_| guide.undo());
    }

    /// Searches in a narrow window round the last score, and widens it until the new one is inside.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let last = moves[0].score;
        let mut margin = if depth < LEAST_TO_ASPIRE || last.abs() >= SEEN {
            2 * WIN
        } else {
            self.tuning.aspiration
        };
        let (mut alpha, mut beta) = ((last - margin).max(-WIN), (last + margin).min(WIN));
        while !self.is_stopped() {
            let score = self.best_first(moves, depth, (alpha, beta));
            margin *= 2;
            if score <= alpha && alpha > -WIN {
                alpha = (score - margin).max(-WIN);
            } else if score >= beta && beta < WIN {
                beta = (score + margin).min(WIN);
            } else {
                break;
            }
        }
    }

    /// One pass. Each move that beats alpha goes to the front, so a pass that is cut short still counts.
    fn best_first(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        (mut alpha, beta): (Score, Score),
    ) -> Score {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let (candidate, point) = (moves[index].candidate, moves[index].line[0]);
            let score = match index {
                0 => self.after(point, depth - PLY, (alpha, beta), 0),
                _ if self.tuning.cost(candidate) > depth + 2 * self.tuning.overdraft
                    && best > -SEEN =>
                {
                    continue;
                }
                _ => self.after_late(candidate, depth, (alpha, beta), 0),
            };
            if self.is_stopped() {
                break;
            }
            best = best.max(score);
            if score > alpha {
                self.extend_line(point, 0);
                moves[index] = RootMove {
                    candidate,
                    score,
                    depth,
                    line: self.lines[0].iter().rev().copied().collect(),
                };
                moves[..=index].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        best
    }
}
