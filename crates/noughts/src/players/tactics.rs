//! What a move does on the face of it, with no search.

use super::Reason;
use crate::rules::bits::{Bits, MAX_WORDS};
use crate::rules::geometry::{Geometry, Lines};
use crate::{Board, Cell, Line, Mark, Position};

/// The plainest true thing to say for a move: that it wins, blocks, forks or stops a fork.
pub(super) fn reason(position: &Position, cell: Cell) -> Option<Reason> {
    let (mover, board) = (position.to_move()?, position.board());
    let through = |mark: Mark, gaps: usize| {
        let is_live = move |line: &Line| line.cells().all(|it| board.get(it) != Some(mark.other()));
        let lines = position.rules().lines().filter(move |line| line.cells().any(|it| it == cell));
        lines.filter(is_live).filter(move |line| empty_in(board, *line).count() == gaps)
    };
    let forks = || {
        let threatened = |line| empty_in(board, line).find(|&it| it != cell);
        let first = through(mover, 2).next()?;
        through(mover, 2)
            .find(|&second| threatened(second) != threatened(first))
            .map(|second| Reason::Forks(first, second))
    };
    let stops_fork = || {
        let geometry = Geometry::<MAX_WORDS, 0>::new(position.rules());
        let fork = geometry.fork(&lines_of(position, mover.other()))?;
        (fork.stoppers & Bits::one(board.size().bit_of(cell))).any().then_some(Reason::StopsFork)
    };
    let wins = through(mover, 1).next().map(Reason::Wins);
    wins.or_else(|| through(mover.other(), 1).next().map(Reason::Blocks))
        .or_else(forks)
        .or_else(stops_fork)
}

/// A cell where the opponent would complete a line.
pub(super) fn needed_block(position: &Position) -> Option<Cell> {
    let bit = lines_of(position, position.to_move()?.other()).wins.first()?;
    Some(position.rules().size().cell_of(bit))
}

fn lines_of(position: &Position, mark: Mark) -> Lines<MAX_WORDS> {
    let board = position.board();
    Geometry::<MAX_WORDS, 0>::new(position.rules()).lines(board.bits(mark), board.empty_bits())
}

fn empty_in(board: &Board, line: Line) -> impl Iterator<Item = Cell> {
    line.cells().filter(|&cell| board.get(cell).is_none())
}
