use std::cmp::Ordering;

use super::{Board, Cell, Size};

/// A reflection or rotation that maps a board on to itself.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    size: Size,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Size {
    /// Every symmetry but the identity: seven on a square, and three otherwise.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        let count = if self.rows() == self.cols() { 8 } else { 4 };
        (1..count).map(move |bits| Symmetry {
            size: self,
            flips_rows: bits & 1 != 0,
            flips_cols: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }
}

impl Symmetry {
    /// Compares a board with its image, cell by cell.
    pub fn compare(self, board: &Board) -> Ordering {
        let mut each =
            self.size.cells().map(|cell| board.get(self.apply(cell)).cmp(&board.get(cell)));
        each.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        let row = if self.flips_rows { self.size.rows() - 1 - cell.row() } else { cell.row() };
        let col = if self.flips_cols { self.size.cols() - 1 - cell.col() } else { cell.col() };
        if self.transposes { Cell::at(col, row) } else { Cell::at(row, col) }
    }
}
