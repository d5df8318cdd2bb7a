//! Setting up a position, a mark at a time.

use super::report::Side;
use super::wire::shared;
use crate::{Board, Cell, Mark, Position, Rules};

shared! {
    #[serde(rename_all = "camelCase")]
    pub struct Editing {
        /// The mark that a cell gets.
        pub brush: Side,
        pub to_move: Side,
        /// Why the board will not do as it stands.
        pub fault: Option<String>,
    }
}

pub(super) struct Editor {
    pub rules: Rules,
    pub board: Board,
    pub brush: Mark,
    pub to_move: Mark,
}

impl Editor {
    pub fn new(position: &Position) -> Editor {
        let to_move = position.to_move().unwrap_or(Mark::X);
        Editor { rules: position.rules(), board: *position.board(), brush: Mark::X, to_move }
    }

    /// Puts the brush's mark in a cell, or takes it out if it is there.
    pub fn paint(&mut self, cell: Cell) {
        let (old, brush) = (self.board, Some(self.brush));
        let new = brush.filter(|_| old.get(cell) != brush);
        self.board = Board::from_fn(old.size(), |it| if it == cell { new } else { old.get(it) });
    }

    pub fn position(&self) -> Result<Position, String> {
        let posed = Position::posed(self.board, self.rules, self.to_move).ok();
        let cure = "The game is already over on this board. Take a mark away.";
        posed.filter(|it| it.outcome().is_none()).ok_or_else(|| cure.into())
    }

    pub fn editing(&self) -> Editing {
        Editing {
            brush: self.brush.into(),
            to_move: self.to_move.into(),
            fault: self.position().err(),
        }
    }
}
