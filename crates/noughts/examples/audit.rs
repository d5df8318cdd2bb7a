//! Writes a small player, and finds the game that beats it: `cargo run --example audit`.

use noughts::{Auditor, Cell, Position, Rules};

/// Wins if it can, else leaves the opponent no win, and prefers the centre.
fn careful(position: &Position) -> Cell {
    let is_won = |position: Position| !position.winning_lines().is_empty();
    let can_win = |it: Position| it.legal_moves().flat_map(|cell| it.play(cell)).any(is_won);
    let merit = |&cell: &Cell| {
        let next = position.play(cell).expect("it is legal");
        (is_won(next), !can_win(next), (cell.row(), cell.col()) == (1, 1))
    };
    position.legal_moves().max_by_key(merit).expect("the game is not over")
}

fn main() {
    let audit = Auditor::new(Rules::CLASSIC).audit(&mut careful);
    print!("{}", audit.expect("a function never stops the run"));
}
