//! How the game may go once its result is known.

use super::prover::Prover;
use super::question::{Answer, Question};
use crate::limits::Meter;
use crate::rules::LiveLines;
use crate::{Cell, Mark, Outcome, Position};

/// A line gets this many nodes, divided by the number of cells.
const WORK: u64 = 20_000;
/// It gets one more for every so many that the result took.
const SEARCH_DIVISOR: u64 = 64;

/// It is kept inline, so that a solution can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MainLine {
    cells: [Cell; MainLine::LONGEST],
    length: usize,
}

impl MainLine {
    const LONGEST: usize = 48;
    pub const NONE: MainLine = MainLine { cells: [Cell::at(0, 0); MainLine::LONGEST], length: 0 };

    /// From the best move on, every move keeps the result, and a loser puts up the defence that was the
    /// hardest to refute. It ends early where the next move would take long to find.
    pub fn new(
        start: &Position,
        best: Cell,
        result: Outcome,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> MainLine {
        let budget = WORK / start.rules().size().area() as u64 + meter.nodes / SEARCH_DIVISOR;
        let last_node = meter.nodes + budget;
        meter.set_limits(meter.limits.nodes(last_node.min(meter.limits.nodes)).threads(1));
        let mut cells = [Cell::at(0, 0); MainLine::LONGEST];
        cells[0] = best;
        let length = match result {
            Outcome::Draw => prover.play_out_draw(start, &mut cells, meter),
            Outcome::Win(winner) => play_out_win(*start, winner, &mut cells, prover, meter),
        };
        MainLine { cells, length }
    }

    pub fn of(cell: Cell) -> MainLine {
        MainLine { cells: [cell; MainLine::LONGEST], length: 1 }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells[..self.length]
    }
}

/// As [`Prover::play_out_draw`].
fn play_out_win(
    mut position: Position,
    winner: Mark,
    line: &mut [Cell],
    prover: &mut dyn Prover,
    meter: &mut Meter,
) -> usize {
    for count in 1..line.len() {
        position.advance(line[count - 1]).expect("the solver's moves are legal");
        let Some(next) = next_move(&position, winner, prover, meter) else { return count };
        line[count] = next;
    }
    line.len()
}

fn next_move(
    position: &Position,
    winner: Mark,
    prover: &mut dyn Prover,
    meter: &mut Meter,
) -> Option<Cell> {
    let question = Question { position, attacker: winner };
    if position.to_move()? != winner {
        let hardest = prover.hardest_moves(question).first().map(|&(cell, _)| cell);
        return hardest.or_else(|| natural_move(position));
    }
    let budget = meter.nodes_left();
    match prover.prove(question, budget, meter)? {
        Answer::Succeeds(cell) => cell.or_else(|| most_central(position, position.legal_moves())),
        Answer::Fails => None,
    }
}

/// A sensible move for when all lose: a block, or else the most central.
pub(super) fn natural_move(position: &Position) -> Option<Cell> {
    let theirs = LiveLines::of(position.rules(), position.board(), position.to_move()?.other());
    let (size, legal) = (position.rules().size(), position.legal_bits());
    most_central(position, size.cells_in(theirs.wins & legal))
        .or_else(|| theirs.fork().map(|fork| fork.cell).filter(|&it| legal.has(size.bit_of(it))))
        .or_else(|| most_central(position, position.legal_moves()))
}

pub(super) fn most_central(position: &Position, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
    cells.min_by_key(|&cell| position.rules().size().distance_from_centre(cell))
}
