//! Where a game was won or thrown away.

use super::decisive;
use crate::engine::{Score, expectation};
use crate::{Cell, Estimate, Mark, Outcome, Position};

/// What [`Solver::review`](crate::Solver::review) found out about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub(super) moves: Vec<ReviewedMove>,
}

impl Review {
    /// The game's moves, in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Whether every result is known.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(ReviewedMove::is_proved)
    }

    /// The index of the move that decided the game: the loser's fatal one, or in a draw the last mistake.
    /// It rests on estimates unless that move [is a mistake](ReviewedMove::is_mistake).
    pub fn decisive(&self) -> Option<usize> {
        self.moves.iter().position(ReviewedMove::is_decisive)
    }

    /// The index of the move to show first: the decisive one, else the last mistake or turning point.
    pub fn key_move(&self) -> Option<usize> {
        let last = |test: fn(&ReviewedMove) -> bool| self.moves.iter().rposition(test);
        self.decisive()
            .or_else(|| last(ReviewedMove::is_mistake))
            .or_else(|| last(ReviewedMove::is_turning_point))
    }
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    pub(super) position: Position,
    pub(super) next_position: Position,
    pub(super) cell: Cell,
    pub(super) player: Mark,
    pub(super) before: Option<Outcome>,
    pub(super) after: Option<Outcome>,
    pub(super) better: Vec<Cell>,
    pub(super) line: Vec<Cell>,
    /// The best other move, where the engine was asked.
    pub(super) alternative: Option<Estimate>,
    /// One that is proved to win, if that has been needed.
    pub(super) winning_move: Option<Cell>,
    /// Both for the player.
    pub(super) score_before: Score,
    pub(super) score_after: Score,
    pub(super) is_decisive: bool,
    /// It belongs to an opening that its player did not choose, and so gets no blame.
    pub(super) is_imposed: bool,
}

impl ReviewedMove {
    /// One about which nothing is known yet; `None` if it is not legal.
    pub(super) fn new(position: Position, cell: Cell) -> Option<ReviewedMove> {
        Some(ReviewedMove {
            position,
            next_position: position.play(cell).ok()?,
            cell,
            player: position.to_move()?,
            before: None,
            after: None,
            better: Vec::new(),
            line: Vec::new(),
            alternative: None,
            winning_move: None,
            score_before: 0,
            score_after: 0,
            is_decisive: false,
            is_imposed: false,
        })
    }

    /// The position in which it was made.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The position that it led to.
    pub const fn next_position(&self) -> &Position {
        &self.next_position
    }

    /// The move.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// Who made it.
    pub const fn player(&self) -> Mark {
        self.player
    }

    /// The result under best play before it; `None` if that was not proved in time.
    pub const fn before(&self) -> Option<Outcome> {
        self.before
    }

    /// The same, after it.
    pub const fn after(&self) -> Option<Outcome> {
        self.after
    }

    /// Whether the results before it and after it are both proved.
    pub(super) fn is_proved(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    /// Whether its player is proved to have had a win, and nothing is proved of what the move left.
    pub(super) fn has_unproved_sequel_to_a_win(&self) -> bool {
        self.before == Some(Outcome::Win(self.player)) && self.after.is_none()
    }

    /// The proved win that it seems to have let go.
    pub(super) fn missed_win(&self) -> Option<Cell> {
        let seems_lost =
            self.has_unproved_sequel_to_a_win() && !decisive::is_forced(self.score_after);
        self.winning_move.filter(|&it| seems_lost && it != self.cell && !self.is_imposed)
    }

    /// The move to point to, where none is proved [better](ReviewedMove::better).
    pub(crate) fn suggested(&self) -> Option<Cell> {
        self.missed_win().or(self.suggestion().map(Estimate::cell))
    }

    /// Whether it is proved to have worsened its player's result.
    pub fn is_mistake(&self) -> bool {
        // No move can improve on the result under best play.
        !self.is_imposed
            && self.before.zip(self.after).is_some_and(|(before, after)| before != after)
    }

    /// Whether it is a mistake, or the move from which its player is known to be lost.
    pub fn is_turning_point(&self) -> bool {
        let loses = self.before.is_none() && self.after == Some(Outcome::Win(self.player.other()));
        self.is_mistake() || loses && !self.is_imposed
    }

    /// For a mistake, the moves that are proved to keep the result; else none.
    pub fn better(&self) -> &[Cell] {
        &self.better
    }

    /// For a turning point, how best play goes on after it, the opponent's move first; else none.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// Whether it is the move that [decided the game](Review::decisive).
    pub const fn is_decisive(&self) -> bool {
        self.is_decisive
    }

    /// How the game stands after it, from -1 if O wins to 1 if X does. It is exact where the result
    /// [`after`](ReviewedMove::after) it is known, and else an estimate within 0.99.
    pub fn score(&self) -> f64 {
        expectation(if self.player == Mark::X { self.score_after } else { -self.score_after })
    }

    /// A move that looks better, where this one was decisive or gave much away and no better one is proved.
    pub fn suggestion(&self) -> Option<&Estimate> {
        const MUCH: f64 = 0.4;
        let is_poor = self.is_decisive || decisive::cost(self) >= MUCH && !self.is_imposed;
        self.alternative
            .as_ref()
            .filter(|it| is_poor && self.better.is_empty() && it.score > self.score_after)
    }

    /// Whether a short account of the game should draw it.
    #[doc(hidden)]
    pub fn is_notable(&self) -> bool {
        self.is_decisive
            || self.is_mistake()
            || self.missed_win().is_some()
            || self.passes_over_a_win() && !self.is_imposed
    }
}
