//! Where a game was won or thrown away, and the words for it.

use crate::words::list;
use crate::{Cell, Mark, Outcome, Position};

/// What [`Solver::review`](crate::Solver::review) proved about a game.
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
        self.moves.iter().all(|it| it.before.is_some() && it.after.is_some())
    }

    /// The index of the move to show first: the last mistake, else the last turning point.
    pub fn key_move(&self) -> Option<usize> {
        let last = |test: fn(&ReviewedMove) -> bool| self.moves.iter().rposition(test);
        last(ReviewedMove::is_mistake).or_else(|| last(ReviewedMove::is_turning_point))
    }

    /// The mistakes, in a sentence or two.
    pub fn summary(&self) -> String {
        let numbered = (1..).zip(&self.moves).filter(|(_, it)| it.is_mistake());
        let mistakes: Vec<_> = numbered
            .map(|(number, it)| format!("{}'s {} (move {number})", it.player, it.cell))
            .collect();
        let unknown =
            self.moves.iter().filter(|it| it.before.is_none() || it.after.is_none()).count();
        let found = match (mistakes.len(), unknown) {
            (0, 0) => "No mistakes: every move kept the result.".to_string(),
            (0, _) => "No mistake was proved.".to_string(),
            (1, _) => format!("One mistake: {}.", mistakes[0]),
            (count, _) => format!("{count} mistakes: {}.", list(&mistakes, "and")),
        };
        match unknown {
            0 => found,
            _ => format!(
                "{found} {unknown} of the {} moves could not be judged in the time.",
                self.moves.len()
            ),
        }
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
}

impl ReviewedMove {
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

    /// Whether it is proved to have worsened its player's result.
    pub fn is_mistake(&self) -> bool {
        // No move can improve on the result under best play.
        self.before.zip(self.after).is_some_and(|(before, after)| before != after)
    }

    /// Whether it is a mistake, or the move from which its player is known to be lost.
    pub fn is_turning_point(&self) -> bool {
        self.is_mistake()
            || self.before.is_none() && self.after == Some(Outcome::Win(self.player.other()))
    }

    /// For a mistake, the moves that are proved to keep the result; else none.
    pub fn better(&self) -> &[Cell] {
        &self.better
    }

    /// For a turning point, how best play goes on after it, the opponent's move first; else none.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    fn reply_wins(&self) -> bool {
        let after_reply = self.line.first().and_then(|&reply| self.next_position.play(reply).ok());
        after_reply.is_some_and(|position| position.outcome().is_some())
    }

    /// What the move did, in a sentence or a few.
    pub fn comment(&self) -> String {
        let (player, opponent, cell) = (self.player, self.player.other(), self.cell);
        let mut text = match (self.before, self.after) {
            (Some(before), Some(after)) if before != after => {
                let thrown = if before == Outcome::Draw { "draw" } else { "win" };
                let now = match after {
                    Outcome::Draw => "hold the draw",
                    _ if self.reply_wins() => "win at once",
                    _ => "force a win",
                };
                format!("{player}'s {cell} throws away the {thrown}: {opponent} can now {now}.")
            }
            (_, Some(Outcome::Win(winner))) if winner == player => {
                let deed = if self.next_position.outcome().is_some() {
                    "wins the game"
                } else {
                    "keeps the win"
                };
                format!("{player}'s {cell} {deed}.")
            }
            (Some(_), Some(Outcome::Draw)) => format!("{player}'s {cell} keeps the draw."),
            (Some(_), Some(_)) => {
                format!("{player}'s {cell} changes nothing: {opponent} could already force a win.")
            }
            (None, Some(Outcome::Draw)) => {
                format!("After {player}'s {cell} it is a draw with best play.")
            }
            (None, Some(_)) => format!(
                "After {player}'s {cell}, {opponent} can force a win. Whether another move held is unknown."
            ),
            (Some(Outcome::Win(_)), None) => {
                format!("{player} had a forced win. Whether {cell} keeps it is unknown.")
            }
            (_, None) => format!("{player}'s {cell} could not be judged in the time."),
        };
        if !self.better.is_empty() {
            text += &format!(" {} would have kept it.", list(&self.better, "or"));
        }
        if let [reply] = self.line[..] {
            text += &format!(" {opponent}'s answer is {reply}.");
        } else if !self.line.is_empty() {
            let sides = [opponent, player].into_iter().cycle();
            let moves: Vec<_> =
                sides.zip(&self.line).map(|(side, cell)| format!("{side} {cell}")).collect();
            text += &format!(" Best play goes on: {}.", moves.join(", "));
        }
        text
    }
}
