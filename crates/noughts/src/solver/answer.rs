use std::fmt;

use super::main_line::MainLine;
use crate::{Cell, Mark, Outcome, Progress};

/// What [`Solver::solve`](super::Solver::solve) proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) result: Option<Outcome>,
    pub(super) best: Option<Cell>,
    pub(super) line: MainLine,
    pub(super) cannot_win: [bool; 2],
    pub(super) effort: Progress,
}

impl Solution {
    /// The result under best play; `None` if a limit came first.
    pub const fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// A move that keeps the result; `None` if the game is over or the result unknown.
    pub const fn best(&self) -> Option<Cell> {
        self.best
    }

    /// How play may go from the best move on, for up to 48 moves. Each keeps the result, but a win
    /// need not be the quickest, and the line stops where the next move would take long to find.
    pub fn line(&self) -> &[Cell] {
        self.line.cells()
    }

    /// Whether it is proved that this side cannot force a win. That may be known before the result.
    pub const fn cannot_win(&self, mark: Mark) -> bool {
        self.cannot_win[mark as usize]
    }

    /// What it cost.
    pub const fn effort(&self) -> Progress {
        self.effort
    }
}

/// What [`Solver::analyze`](super::Solver::analyze) proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) result: Option<Outcome>,
    pub(super) moves: Vec<MoveResult>,
}

impl Analysis {
    /// With this many empty cells or fewer, distances are worked out whatever they cost.
    pub(crate) const EXACT_DISTANCES: usize = 16;

    /// The result of the position under best play; `None` if a limit came first.
    pub const fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// Every legal move, in reading order.
    pub fn moves(&self) -> &[MoveResult] {
        &self.moves
    }

    /// What one move leads to; `None` if it is not legal.
    pub fn of(&self, cell: Cell) -> Option<&MoveResult> {
        self.moves
            .binary_search_by_key(&cell, MoveResult::cell)
            .ok()
            .map(|index| &self.moves[index])
    }

    /// The moves that are proved to lead to that result.
    pub(crate) fn moves_with(&self, result: Outcome) -> Vec<MoveResult> {
        self.moves.iter().filter(|it| it.result == Some(result)).copied().collect()
    }

    /// Whether some move is proved to win.
    pub(crate) fn has_a_win(&self) -> bool {
        self.moves.iter().any(MoveResult::is_win)
    }

    /// Takes in what another search has proved of one of its moves.
    pub(crate) fn learn(&mut self, found: MoveResult) {
        if let Some(entry) = self.moves.iter_mut().find(|it| it.cell == found.cell) {
            (entry.result, entry.plies) =
                (entry.result.or(found.result), entry.plies.or(found.plies));
        }
        if found.is_win() {
            self.result = found.result;
        }
    }

    /// The same for all of them.
    pub(crate) fn merge(&mut self, other: &Analysis) {
        self.result = self.result.or(other.result);
        other.moves.iter().for_each(|&found| self.learn(found));
    }

    /// Whether the result of every move is known.
    pub fn is_complete(&self) -> bool {
        self.moves.iter().all(|it| it.result.is_some())
    }
}

/// Where one move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveResult {
    pub(super) cell: Cell,
    pub(super) player: Mark,
    pub(super) result: Option<Outcome>,
    pub(super) plies: Option<usize>,
}

impl MoveResult {
    /// The move.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// The result under best play after it; `None` if a limit came first.
    pub const fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// The moves of both sides to the end, this one included, when the winner hurries and the
    /// loser delays. It is exact or `None`, and a win or loss always has it with 16 empty cells or fewer.
    pub const fn plies(&self) -> Option<usize> {
        self.plies
    }

    /// The result in brief, for the side that makes the move: `W3` wins in three plies, `L2` loses
    /// in two, `D` draws and `?` is unknown.
    pub fn brief(&self) -> String {
        let letter = self.words().0;
        self.plies.map_or(letter.to_string(), |plies| format!("{letter}{plies}"))
    }

    /// Whether it is proved to win for the side that makes it.
    pub(crate) fn is_win(&self) -> bool {
        self.result == Some(Outcome::Win(self.player))
    }

    fn words(&self) -> (char, &'static str) {
        match self.result {
            Some(Outcome::Win(winner)) if winner == self.player => ('W', "wins"),
            Some(Outcome::Win(_)) => ('L', "loses"),
            Some(Outcome::Draw) => ('D', "draws"),
            None => ('?', "unknown"),
        }
    }
}

/// For the side that makes the move: `wins in 3`, `loses`, `draws` or `unknown`.
impl fmt::Display for MoveResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = self.words().1;
        f.pad(&self.plies.map_or(verb.to_string(), |plies| format!("{verb} in {plies}")))
    }
}
