//! The searches behind a review.
//!
//! Wins by a run of fours come first, and whatever the limits, since a review must not pass over one.
//!
//! The early positions of a large game may never be solved, and must not starve the rest. So all
//! take turns at the solver, from the last to the first, with a budget that grows each round. The
//! engine scores those that are not soon solved, and shows which of them are worth more rounds.

use super::analyst::Analyst;
use super::reach::Reach;
use super::{Review, ReviewedMove, decisive};
use crate::engine::{Among, Scope, Score, score_of};
use crate::{Analysis, Cell, Game, Outcome, Position, Solver};

/// Unless it is given limits, a review has so many nodes and no clock, so that a game always gets the same one.
const USUAL_NODES: u64 = 3_000_000;
/// For the first look at each position.
const NODES_FOR_A_RUN: u64 = 2000;
/// The solver's first rounds end at this part of the limits, or after so many.
const FIRST_ROUNDS_END: f64 = 0.08;
const FIRST_ROUNDS: usize = 4;
/// The nodes for a position in the first round, and how they grow from each round to the next.
const FIRST_BUDGET: u64 = 64;
const GROWTH: u64 = 3;
/// A turning point is what a reader looks at, so explaining it gets this many times a round's budget.
const EXPLAINING_FACTOR: u64 = 4;
/// The engine's share of the limits for the whole game.
const ESTIMATES_SHARE: f64 = 0.6;
/// For one position: its greatest share, and its nodes where there is no limit.
const GREATEST_SHARE_FOR_ONE: f64 = 0.04;
const MOST_NODES_FOR_ONE: u64 = 2_000_000;

impl Solver {
    /// Judges every move of a game. The limits are for the game as a whole, and if they set no
    /// timeout of their own it has no clock, so that a game always gets the same review.
    ///
    /// ```
    /// let review = noughts::Solver::new(Default::default()).review(&"b2 b1 a1".parse()?);
    /// assert_eq!(review.summary(), "O's b1 (move 2) decided the game.");
    /// assert_eq!(review.moves()[1].better().len(), 4);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn review(&mut self, game: &Game) -> Review {
        self.review_after(game, 0)
    }

    /// The same, with no blame for so many moves of an imposed opening.
    #[doc(hidden)]
    pub fn review_after(&mut self, game: &Game, imposed: usize) -> Review {
        // What it has proved of other games would change what the limits leave time for.
        if game.start().board().count_empty() > Analysis::EXACT_DISTANCES {
            self.clear();
        }
        let mut analyst = Analyst { session: self.session(game.rules()), engine: &mut None };
        let limits = analyst.session.meter().limits.usually_by_nodes(USUAL_NODES);
        analyst.session.meter().set_limits(limits.for_each_table());
        let mut inquest = Inquest::new(game);
        inquest.moves.iter_mut().take(imposed).for_each(|entry| entry.is_imposed = true);
        analyst.under(limits.timeout(None).nodes(None), |analyst| inquest.find_runs(analyst));
        analyst.until(FIRST_ROUNDS_END, |analyst| inquest.prove(FIRST_ROUNDS, analyst));
        inquest.estimate(&mut analyst);
        inquest.prove(usize::MAX, &mut analyst);
        analyst.under(limits.timeout(None).nodes(None), |analyst| inquest.name_wins(analyst));
        inquest.conclude()
    }
}

/// A review as it is being worked out.
struct Inquest {
    moves: Vec<ReviewedMove>,
    end: End,
    /// For the position before each move, whether more rounds might settle it.
    is_hopeful: Vec<bool>,
    is_explained: Vec<bool>,
    budget: u64,
}

/// The position after the last move.
struct End {
    position: Position,
    result: Option<Outcome>,
    /// The engine's, for the side to move.
    score: Score,
    is_hopeful: bool,
}

impl Inquest {
    fn new(game: &Game) -> Inquest {
        let mut position = *game.start();
        let unjudged = |&cell: &Cell| {
            let entry = ReviewedMove::new(position, cell)?;
            position = entry.next_position;
            Some(entry)
        };
        let moves: Vec<_> = game.moves().iter().map_while(unjudged).collect();
        Inquest {
            end: End { position, result: position.outcome(), score: 0, is_hopeful: true },
            is_hopeful: vec![true; moves.len()],
            is_explained: vec![false; moves.len()],
            moves,
            budget: FIRST_BUDGET,
        }
    }

    fn is_done(&self) -> bool {
        let has_work = |(index, entry): (usize, &ReviewedMove)| {
            let may_be_solved = entry.before.is_none() && self.is_hopeful[index];
            may_be_solved || entry.is_mistake() && !self.is_explained[index]
        };
        let may_solve_end = self.end.result.is_none() && self.end.is_hopeful;
        self.moves.is_empty() || !may_solve_end && !self.moves.iter().enumerate().any(has_work)
    }

    fn find_runs(&mut self, analyst: &mut Analyst) {
        for entry in &mut self.moves {
            let run = analyst.within(NODES_FOR_A_RUN, |it| it.forcing_run(&entry.position));
            entry.winning_move = run.map(|run| run[0]);
            entry.before = entry.winning_move.map(|_| Outcome::Win(entry.player));
        }
    }

    /// Finds the move that won, wherever a proved win seems to have been let go.
    fn name_wins(&mut self, analyst: &mut Analyst) {
        for entry in self.moves.iter_mut().filter(|it| it.has_unproved_sequel_to_a_win()) {
            let search = || analyst.best_move(&entry.position, NODES_FOR_A_RUN);
            entry.winning_move = entry.winning_move.or_else(search);
        }
    }

    fn prove(&mut self, rounds: usize, analyst: &mut Analyst) {
        for _ in 0..rounds {
            self.solve_backwards(analyst);
            self.carry_losses_forwards();
            for (entry, is_explained) in self.moves.iter_mut().zip(&mut self.is_explained).rev() {
                if entry.is_turning_point() && !*is_explained {
                    *is_explained =
                        explain(entry, self.budget.saturating_mul(EXPLAINING_FACTOR), analyst);
                }
            }
            if self.is_done() || !analyst.session.meter().may_go_on() {
                break;
            }
            self.budget = self.budget.saturating_mul(GROWTH);
        }
    }

    fn solve_backwards(&mut self, analyst: &mut Analyst) {
        let mut budget = self.budget;
        if self.end.result.is_none() && self.end.is_hopeful {
            self.end.result = solve(&self.end.position, budget, analyst);
        }
        let mut after = self.end.result;
        for (entry, &is_hopeful) in self.moves.iter_mut().zip(&self.is_hopeful).rev() {
            entry.after = after;
            // A move that wins shows that its position was won.
            if after == Some(Outcome::Win(entry.player)) {
                entry.before = entry.before.or(after);
            }
            if entry.before.is_none() && is_hopeful {
                entry.before = confirm(entry, budget, analyst)
                    .or_else(|| solve(&entry.position, budget, analyst));
            }
            after = entry.before;
            if after.is_none() {
                // The further from what is known, the smaller the chance.
                budget -= budget / 4;
            }
        }
    }

    /// In a lost position every move loses.
    fn carry_losses_forwards(&mut self) {
        let mut loss = None;
        for entry in &mut self.moves {
            entry.before = entry.before.or(loss);
            loss = entry.before.filter(|&result| result == Outcome::Win(entry.player.other()));
            entry.after = entry.after.or(loss);
        }
        self.end.result = self.end.result.or(loss);
    }

    /// Finds the best move other than the one played, wherever the two cannot be compared by proof. The
    /// one played needs no search, since the rest of the game shows what it was worth.
    fn estimate(&mut self, analyst: &mut Analyst) {
        let positions = 1 + self.moves.iter().filter(|entry| !entry.is_proved()).count();
        let share = (ESTIMATES_SHARE / positions as f64).min(GREATEST_SHARE_FOR_ONE);
        let mut search = |position: &Position, among| {
            let scope = Scope { among, ..Scope::BEST };
            analyst.for_share(share, |analyst| {
                analyst
                    .within(MOST_NODES_FOR_ONE, |analyst| analyst.estimates(position, scope).pop())
            })
        };
        if self.end.result.is_none() && !self.moves.is_empty() {
            self.end.score = search(&self.end.position, Among::All).map_or(0, |best| best.score);
        }
        for entry in self.moves.iter_mut().rev().filter(|entry| !entry.is_proved()) {
            entry.alternative = search(&entry.position, Among::AllBut(entry.cell));
        }
        self.back_up();
        let is_hopeful = |position: &Position, score: Score| {
            Reach::of(position) != Reach::Beyond || decisive::is_forced(score.abs())
        };
        self.is_hopeful = self
            .moves
            .iter()
            .map(|entry| is_hopeful(&entry.position, entry.score_before))
            .collect();
        self.end.is_hopeful = is_hopeful(&self.end.position, self.end.score);
    }

    /// Scores each position by the better of the move played and its alternative, from the end back.
    fn back_up(&mut self) {
        let mut next = self.end.score;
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

/// A run of fours is far quicker to find than any other proof, so it is tried first.
fn solve(position: &Position, budget: u64, analyst: &mut Analyst) -> Option<Outcome> {
    if analyst.within(budget, |analyst| analyst.forcing_run(position)).is_some() {
        return position.to_move().map(Outcome::Win);
    }
    analyst.within(budget, |analyst| analyst.solve(position))
}

/// Proves the win that the engine has seen in place of the move, as the expert would.
fn confirm(entry: &mut ReviewedMove, budget: u64, analyst: &mut Analyst) -> Option<Outcome> {
    let cell = entry.alternative.as_ref().filter(|it| it.wins_in().is_some())?.cell();
    let after = entry.position.play(cell).ok()?;
    let result = analyst.within(budget, |analyst| analyst.solve(&after));
    let win = result.filter(|&it| it == Outcome::Win(entry.player))?;
    entry.winning_move = Some(cell);
    Some(win)
}

/// Finds the better moves and the line of best play. Says whether both are whole.
fn explain(entry: &mut ReviewedMove, budget: u64, analyst: &mut Analyst) -> bool {
    let (mut position, mut line) = (entry.next_position, Vec::new());
    // One reply shows how a draw is held; the rest would only fill the board.
    let is_long_enough = |line: &[Cell]| entry.after == Some(Outcome::Draw) && !line.is_empty();
    while !is_long_enough(&line)
        && let Some(cell) = analyst.best_move(&position, budget)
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
    entry.better.extend(analyst.best_move(&entry.position, budget).or(entry.winning_move));
    // On an open board, proving what every other move leads to would take for ever.
    let is_in_reach = Reach::of(&entry.position) == Reach::Within;
    let analysis = is_in_reach
        .then(|| analyst.within(budget, |analyst| analyst.session.analyze(&entry.position)));
    let keeping =
        analysis.iter().flat_map(Analysis::moves).filter(|it| it.result() == entry.before);
    entry.better.extend(keeping.map(|it| it.cell()));
    entry.better =
        entry.position.legal_moves().filter(|cell| entry.better.contains(cell)).collect();
    is_whole && !entry.better.is_empty() && analysis.is_none_or(|it| it.is_complete())
}
