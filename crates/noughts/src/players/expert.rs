//! The expert at full strength: the solver where it can finish, and the engine where it cannot.
//!
//! # Contract
//!
//! [`shortlist`] gives at least one legal move unless the game is over, however little time it has.
//! If it calls them proved, no move has a better result. Anything else is an estimate, and says so.
//!
//! The searches take turns within one move's time, or its nodes. Each constant named `..._ENDS` is the
//! point at which a turn must end, from 0 to 1, and each `..._SHARE` is how long one may last. A turn
//! that ends early leaves its time to the next.

use super::analyst::Analyst;
use super::effort::TRIVIAL;
use super::reach::Reach;
use super::shortlist::{self, Shortlist};
use super::{Effort, Reason, tactics, traps};
use crate::engine::{Among, Scope, Score, near_the_best};
use crate::{Analysis, Cell, Estimate, Limits, Mark, MoveResult, Outcome, Position};

/// A run of fours is found quickly or not at all.
const RUN_SHARE: f64 = 0.03;
/// A needed block is played whatever comes of it, so little goes on finding out what will.
const RUN_AFTER_BLOCK_ENDS: f64 = 0.1;
const SOLVING_BLOCK_ENDS: f64 = 0.2;
/// The engine stops early once it sees a win or a loss, which leaves time to prove it.
const CONFIRMING_SHARE: f64 = 0.3;
/// With the result in hand, the rest goes on choosing among the moves that keep it.
const ANALYSIS_ENDS: f64 = 0.7;
const TRAP_HUNT_ENDS: f64 = 0.85;
const TIE_BREAK_SHARE: f64 = 0.25;
/// The last turn leaves a moment to hand the move over.
const LAST_PROOF_ENDS: f64 = 0.97;
const LAST_ESTIMATE_ENDS: f64 = 0.98;
/// Such a turn finds only what the solver already knows.
const NO_TIME: f64 = 0.0;

/// With up to so many marks down, chance picks among the best few moves that score within this of the
/// best, so that one learned line does not win every game.
const OPENING_MARKS: usize = 4;
const OPENING_MOVES: usize = 4;
const OPENING_SLACK: Score = 40;

/// When the solver's first turn ends, and the engine's.
struct Schedule {
    solver_ends: f64,
    engine_ends: f64,
}

impl Schedule {
    fn of(reach: Reach) -> Schedule {
        match reach {
            // The solver is likely to finish, and gets the second half too.
            Reach::Within => Schedule { solver_ends: 0.3, engine_ends: 0.5 },
            Reach::AtOnce => Schedule { solver_ends: 0.08, engine_ends: LAST_ESTIMATE_ENDS },
            Reach::Beyond => Schedule { solver_ends: NO_TIME, engine_ends: LAST_ESTIMATE_ENDS },
        }
    }
}

pub(super) fn limits(position: &Position, effort: Effort) -> Limits {
    let is_trivial = position.board().count_empty() <= TRIVIAL;
    let limits = effort.limits(1);
    if is_trivial { limits.timeout(None).nodes(None).threads(1) } else { limits }
}

pub(super) fn shortlist(position: &Position, analyst: &mut Analyst) -> Option<Shortlist> {
    let turn = Turn { position, mover: position.to_move()?, reach: Reach::of(position) };
    let shortlist = turn.decide(analyst);
    let is_playable = |cells: Vec<Cell>| {
        !cells.is_empty() && cells.into_iter().all(|cell| position.play(cell).is_ok())
    };
    debug_assert!(is_playable(shortlist.cells()), "a game that goes on has a legal move");
    Some(shortlist)
}

/// A position in which the expert is to move.
struct Turn<'a> {
    position: &'a Position,
    mover: Mark,
    reach: Reach,
}

impl Turn<'_> {
    fn decide(&self, analyst: &mut Analyst) -> Shortlist {
        let schedule = Schedule::of(self.reach);
        let is_endgame = self.position.board().count_empty() <= Analysis::EXACT_DISTANCES;

        // 1. A forbidden block leaves nothing to think about, and nor does an endgame with no danger in it.
        if tactics::Trap::of(self.position).is_some() {
            return Shortlist::of_one(
                self.estimate(analyst).cell(),
                Some(self.loss()),
                Reason::Resists,
            );
        }

        if is_endgame && self.is_dead_draw() {
            let cells = self.position.legal_moves().collect();
            return Shortlist::Proved { cells, result: Some(Outcome::Draw), reason: Reason::Holds };
        }

        // 2. Forced play. In an endgame the solver comes first instead, since it finds the quickest
        //    win and the slowest loss, which need not be these.
        if !is_endgame
            && let Some(forced) = self.win_by_fours(analyst).or_else(|| self.needed_block(analyst))
        {
            return forced;
        }

        // 3. The solver's first turn.
        if let Some(solved) = self.solve_until(schedule.solver_ends, None, analyst) {
            return solved;
        }
        if is_endgame && let Some(win) = self.win_by_fours(analyst) {
            return win;
        }

        // 4. The engine's turn.
        let good = analyst.until(schedule.engine_ends, |analyst| self.good_moves(analyst));
        let estimate = &good[0];

        // 5. The solver's second turn: at the whole position if that is within its reach, and else at
        //    an ending that the engine has seen.
        let proved = match self.reach {
            Reach::Within => self.solve_until(LAST_PROOF_ENDS, Some(estimate), analyst),
            Reach::AtOnce | Reach::Beyond => self.confirm(estimate, analyst),
        };
        let with_twins = || good.iter().flat_map(|it| it.twins(self.position)).collect();
        proved.unwrap_or_else(|| Shortlist::Estimated(with_twins()))
    }

    fn is_dead_draw(&self) -> bool {
        [Mark::X, Mark::O].into_iter().all(|mark| tactics::is_harmless(self.position, mark))
    }

    /// The engine's best move, and in the opening any that are nearly as good.
    fn good_moves(&self, analyst: &mut Analyst) -> Vec<Estimate> {
        let marks = self.position.rules().size().area() - self.position.board().count_empty();
        if !(1..=OPENING_MARKS).contains(&marks) {
            return vec![self.estimate(analyst)];
        }
        let scope = Scope { moves: OPENING_MOVES, among: Among::Distinct, ..Scope::BEST };
        near_the_best(analyst.estimates(self.position, scope), OPENING_SLACK)
            .expect("the engine's first pass ignores the limits")
    }

    fn win_by_fours(&self, analyst: &mut Analyst) -> Option<Shortlist> {
        let run = analyst.for_share(RUN_SHARE, |analyst| analyst.forcing_run(self.position))?;
        Some(Shortlist::of_one(run[0], Some(self.win()), Reason::Forces))
    }

    fn needed_block(&self, analyst: &mut Analyst) -> Option<Shortlist> {
        let block = tactics::needed_block(self.position)?;
        let after = self.after(block);
        let their_run = analyst.until(RUN_AFTER_BLOCK_ENDS, |analyst| analyst.forcing_run(&after));
        let result = if their_run.is_some() {
            Some(self.loss())
        } else {
            let ends = self.if_within_reach(SOLVING_BLOCK_ENDS);
            analyst.until(ends, |analyst| analyst.solve(self.position))
        };
        Some(Shortlist::of_one(block, result, Reason::Resists))
    }

    /// Proves the win or the loss that the engine has seen, if it has seen one.
    fn confirm(&self, estimate: &Estimate, analyst: &mut Analyst) -> Option<Shortlist> {
        let cell = estimate.cell();
        let (position, expected, reason) = if estimate.wins_in().is_some() {
            (self.after(cell), self.win(), Reason::KeepsWin)
        } else if estimate.loses_in().is_some() {
            (*self.position, self.loss(), Reason::Resists)
        } else {
            return None;
        };
        let result = analyst.for_share(CONFIRMING_SHARE, |analyst| analyst.solve(&position));
        (result == Some(expected)).then(|| Shortlist::of_one(cell, result, reason))
    }

    /// The best of the moves that keep the result, if the solver proves that in time.
    fn solve_until(
        &self,
        ends: f64,
        estimate: Option<&Estimate>,
        analyst: &mut Analyst,
    ) -> Option<Shortlist> {
        let solution = analyst.until(ends, |analyst| analyst.session.solve(self.position));
        let (result, solvers_move) = (solution.result()?, solution.best()?);
        let (mut cells, reason) = self.best_ways_to(result, analyst);
        if cells.is_empty() {
            cells.push(
                self.engines_move_if_it_keeps(result, estimate, analyst).unwrap_or(solvers_move),
            );
        }
        Some(Shortlist::Proved { cells, result: Some(result), reason })
    }

    /// The quickest wins, the best traps or the slowest losses; none if nothing tells the moves apart.
    fn best_ways_to(&self, result: Outcome, analyst: &mut Analyst) -> (Vec<Cell>, Reason) {
        let ends = self.if_within_reach(ANALYSIS_ENDS);
        let analysis = analyst.until(ends, |analyst| match result {
            Outcome::Draw => analyst.session.analyze_results(self.position),
            Outcome::Win(_) => analyst.session.analyze(self.position),
        });
        let keeping = analysis.moves_with(result);
        let has_choice = analysis.moves().len() > 1;
        let is_only = has_choice && analysis.is_complete() && keeping.len() == 1;
        match result {
            Outcome::Win(winner) if winner == self.mover => {
                let reason = if is_only { Reason::OnlyWin } else { Reason::KeepsWin };
                (shortlist::soonest(&keeping), reason)
            }
            Outcome::Draw => {
                let draws: Vec<_> = keeping.iter().map(MoveResult::cell).collect();
                let hunt = |analyst: &mut Analyst| traps::trappiest(self.position, &draws, analyst);
                let reason = if is_only { Reason::OnlyHold } else { Reason::Holds };
                (analyst.until(TRAP_HUNT_ENDS, hunt), reason)
            }
            Outcome::Win(_) => (shortlist::latest(self.position, &keeping), Reason::Resists),
        }
    }

    /// The engine's move is more natural than the solver's, which is just the first that it proved.
    fn engines_move_if_it_keeps(
        &self,
        result: Outcome,
        estimate: Option<&Estimate>,
        analyst: &mut Analyst,
    ) -> Option<Cell> {
        let cell = match estimate {
            Some(estimate) => estimate.cell(),
            None => analyst.for_share(TIE_BREAK_SHARE, |analyst| self.estimate(analyst)).cell(),
        };
        if result == self.loss() {
            return Some(cell);
        }
        let after = analyst.until(LAST_PROOF_ENDS, |analyst| analyst.solve(&self.after(cell)));
        (after == Some(result)).then_some(cell)
    }

    fn estimate(&self, analyst: &mut Analyst) -> Estimate {
        analyst.estimate(self.position).expect("the engine's first pass ignores the limits")
    }

    fn if_within_reach(&self, ends: f64) -> f64 {
        if self.reach == Reach::Within { ends } else { NO_TIME }
    }

    fn after(&self, cell: Cell) -> Position {
        self.position.play(cell).expect("the searches give legal moves")
    }

    fn win(&self) -> Outcome {
        Outcome::Win(self.mover)
    }

    fn loss(&self) -> Outcome {
        Outcome::Win(self.mover.other())
    }
}
