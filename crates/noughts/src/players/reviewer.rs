//! The searches behind a review.
//!
//! The early positions of a large game may never be solved, and must not starve the rest. So all
//! take turns at the solver, from the last to the first, with a budget that grows each round. The
//! engine scores those that are not soon solved, and shows which of them are worth more rounds.

use std::time::Duration;

use super::mind::{Mind, Reach};
use super::{Review, ReviewedMove, decisive, expert};
use crate::engine::{Scope, Score, score_of};
use crate::{Analysis, Cell, Game, Outcome, Position, Solver};

/// A review is waited for, so unless it is given a timeout it takes no longer than this.
const USUAL_TIME: Duration = Duration::from_secs(5);
/// The parts of the limits that go to the solver's first rounds, and then to the engine.
const FIRST_ROUNDS: f64 = 0.08;
const ESTIMATES: f64 = 0.6;
/// For the engine in one position: its greatest share, and its nodes where there is no limit.
const MOST_FOR_ONE: (f64, u64) = (0.04, 2_000_000);

impl Solver {
    /// Judges every move of a game. The limits are for the game as a whole, and if they set no
    /// timeout of their own it is 5 seconds.
    ///
    /// ```
    /// let review = noughts::Solver::new(Default::default()).review(&"b2 b1 a1".parse()?);
    /// assert_eq!(review.summary(), "O's b1 (move 2) decided the game.");
    /// assert_eq!(review.moves()[1].better().len(), 4);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn review(&mut self, game: &Game) -> Review {
        let mut mind = Mind { session: self.session(game.rules()), engine: &mut None };
        let limits = mind.session.meter().limits.usually(USUAL_TIME);
        mind.session.meter().set_limits(limits);
        let mut study = Study::new(game);
        mind.until(FIRST_ROUNDS, |mind| study.prove(FIRST_BUDGETS, mind));
        study.estimate(&mut mind);
        study.prove(usize::MAX, &mut mind);
        study.conclude()
    }
}

/// How many rounds come before the engine, where no limit ends them sooner.
const FIRST_BUDGETS: usize = 4;

struct Study {
    moves: Vec<ReviewedMove>,
    /// The position at the end, its proved result, and the engine's score of it.
    end: (Position, Option<Outcome>, Option<Score>),
    /// For each position, the end included, whether more rounds might settle it.
    is_hopeful: Vec<bool>,
    is_explained: Vec<bool>,
    budget: u64,
}

impl Study {
    fn new(game: &Game) -> Study {
        let mut position = *game.start();
        let unjudged = |&cell: &Cell| {
            let entry = ReviewedMove::new(position, cell)?;
            position = entry.next_position;
            Some(entry)
        };
        let moves: Vec<_> = game.moves().iter().map_while(unjudged).collect();
        let (is_hopeful, is_explained) = (vec![true; moves.len() + 1], vec![false; moves.len()]);
        Study {
            moves,
            end: (position, position.outcome(), None),
            is_hopeful,
            is_explained,
            budget: 64,
        }
    }

    fn is_done(&self) -> bool {
        let is_open = |(index, entry): (usize, &ReviewedMove)| {
            entry.before.is_none() && self.is_hopeful[index]
                || entry.is_mistake() && !self.is_explained[index]
        };
        let is_end_open = self.end.1.is_none() && self.is_hopeful[self.moves.len()];
        self.moves.is_empty() || !is_end_open && !self.moves.iter().enumerate().any(is_open)
    }

    fn prove(&mut self, rounds: usize, mind: &mut Mind) {
        for _ in 0..rounds {
            self.judge(mind);
            for (entry, is_explained) in self.moves.iter_mut().zip(&mut self.is_explained).rev() {
                if entry.is_turning_point() && !*is_explained {
                    *is_explained = explain(entry, self.budget.saturating_mul(4), mind);
                }
            }
            if self.is_done() || !mind.session.meter().may_go_on() {
                break;
            }
            self.budget = self.budget.saturating_mul(3);
        }
    }

    fn judge(&mut self, mind: &mut Mind) {
        let mut result = |position: &Position, is_hopeful: bool, budget| {
            if !is_hopeful {
                return None;
            }
            let run = mind.within(budget, |mind| mind.forcing_run(position));
            let won = run.and(position.to_move()).map(Outcome::Win);
            won.or_else(|| mind.within(budget, |mind| mind.solve(position)))
        };
        let mut budget = self.budget;
        self.end.1 =
            self.end.1.or_else(|| result(&self.end.0, self.is_hopeful[self.moves.len()], budget));
        let mut after = self.end.1;
        for (entry, &is_hopeful) in self.moves.iter_mut().zip(&self.is_hopeful).rev() {
            entry.after = after;
            let won = after.filter(|&it| it == Outcome::Win(entry.player));
            entry.before =
                entry.before.or(won).or_else(|| result(&entry.position, is_hopeful, budget));
            after = entry.before;
            // The further from what is known, the smaller the chance.
            budget -= if after.is_none() { budget / 4 } else { 0 };
        }
        let mut before = None;
        for entry in &mut self.moves {
            entry.before = entry.before.or(before);
            before = entry.before.filter(|&it| it == Outcome::Win(entry.player.other()));
            entry.after = entry.after.or(before);
        }
        self.end.1 = self.end.1.or(before);
    }

    /// Finds the best move other than the one played, wherever the two cannot be compared by proof. The
    /// one played needs no search, since the rest of the game shows what it was worth.
    fn estimate(&mut self, mind: &mut Mind) {
        let is_open = |entry: &ReviewedMove| entry.before.is_none() || entry.after.is_none();
        let count = self.moves.iter().filter(|it| is_open(it)).count();
        let share = (ESTIMATES / (count + 1) as f64).min(MOST_FOR_ONE.0);
        let mut search = |position: &Position, excluded| {
            let scope = Scope { excluded, ..Scope::BEST };
            mind.for_share(share, |mind| {
                mind.within(MOST_FOR_ONE.1, |mind| mind.estimates(position, scope).pop())
            })
        };
        if self.end.1.is_none() && !self.moves.is_empty() {
            self.end.2 = search(&self.end.0, None).map(|it| it.score);
        }
        for entry in self.moves.iter_mut().rev().filter(|it| is_open(it)) {
            entry.alternative = search(&entry.position, Some(entry.cell));
        }
        self.back_up();
        let scored = self.moves.iter().map(|it| (&it.position, it.score_before));
        let hope = |(position, score): (_, Score)| {
            Reach::of(position) != Reach::Beyond || decisive::is_forced(score.abs())
        };
        self.is_hopeful =
            scored.chain([(&self.end.0, self.end.2.unwrap_or(0))]).map(hope).collect();
    }

    /// Scores each position by the better of the move played and its alternative, from the end back.
    fn back_up(&mut self) {
        let mut next = self.end.2.unwrap_or(0);
        for entry in self.moves.iter_mut().rev() {
            let proved =
                |result: Option<Outcome>| result.map(|it| score_of(it.worth_to(entry.player)));
            entry.score_after = proved(entry.after).unwrap_or(-next);
            let best =
                entry.alternative.as_ref().map_or(Score::MIN, |it| it.score).max(entry.score_after);
            entry.score_before = proved(entry.before).unwrap_or(decisive::unproved(best));
            next = decisive::unproved(entry.score_before);
        }
    }

    fn conclude(mut self) -> Review {
        self.back_up();
        if let Some(index) = decisive::find(&self.moves) {
            self.moves[index].is_decisive = true;
        }
        Review { moves: self.moves }
    }
}

/// Finds the better moves and the line of best play. Says whether both are whole.
fn explain(entry: &mut ReviewedMove, budget: u64, mind: &mut Mind) -> bool {
    let (mut position, mut line) = (entry.next_position, Vec::new());
    // One reply shows how a draw is held; the rest would only fill the board.
    let is_long_enough = |line: &[Cell]| entry.after == Some(Outcome::Draw) && !line.is_empty();
    while !is_long_enough(&line)
        && let Some(cell) = best_move(&position, budget, mind)
        && let Ok(next) = position.play(cell)
    {
        line.push(cell);
        position = next;
    }
    let is_whole = position.outcome().is_some() || is_long_enough(&line);
    if line.len() >= entry.line.len() || is_whole {
        entry.line = line;
    }
    if !entry.is_mistake() {
        // It may yet be proved one.
        return false;
    }
    entry.better.extend(best_move(&entry.position, budget, mind));
    // On an open board, proving what every other move leads to would take for ever.
    let is_in_reach = Reach::of(&entry.position) == Reach::Within;
    let analysis =
        is_in_reach.then(|| mind.within(budget, |mind| mind.session.analyze(&entry.position)));
    let keeping =
        analysis.iter().flat_map(Analysis::moves).filter(|it| it.result() == entry.before);
    entry.better.extend(keeping.map(|it| it.cell()));
    entry.better =
        entry.position.legal_moves().filter(|cell| entry.better.contains(cell)).collect();
    is_whole && !entry.better.is_empty() && analysis.is_none_or(|it| it.is_complete())
}

/// A move that keeps the result. Where distances are known, the winner hurries and the loser delays.
fn best_move(position: &Position, budget: u64, mind: &mut Mind) -> Option<Cell> {
    let mover = position.to_move()?;
    if position.board().count_empty() <= Analysis::EXACT_DISTANCES {
        let analysis = mind.session.analyze(position);
        let result = analysis.result()?;
        let keeping: Vec<_> =
            analysis.moves().iter().filter(|it| it.result() == Some(result)).copied().collect();
        let is_lost = result == Outcome::Win(mover.other());
        let cells =
            if is_lost { expert::latest(position, &keeping) } else { expert::soonest(&keeping) };
        return cells.first().copied();
    }
    if let Some(run) = mind.within(budget, |mind| mind.forcing_run(position)) {
        return Some(run[0]);
    }
    let solution = mind.within(budget, |mind| mind.session.solve(position));
    if solution.result()? != Outcome::Win(mover.other()) {
        return solution.best();
    }
    // Every move loses, and the engine knows a stubborn one.
    mind.within(2000, |mind| mind.estimates(position, Scope::BEST).pop()).map(|it| it.cell())
}
