use std::fmt::{self, Write};

/// One letter names a column, so no side is longer than the alphabet.
pub(crate) const MAX_SIDE: usize = 26;

/// A place on a board, named as in a spreadsheet: `a1` is top left.
///
/// Cells sort in reading order.
///
/// ```
/// use noughts::Cell;
///
/// let cell: Cell = "c2".parse()?;
/// assert_eq!((cell.row(), cell.col()), (1, 2));
/// assert_eq!(Cell::new(1, 2), Some(cell));
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    col: u8,
}

impl Cell {
    /// The cell at a row and column counted from 0, or `None` beyond the largest board.
    pub const fn new(row: usize, col: usize) -> Option<Cell> {
        if row < MAX_SIDE && col < MAX_SIDE { Some(Cell::at(row, col)) } else { None }
    }

    /// For coordinates that already come from a board.
    pub(crate) const fn at(row: usize, col: usize) -> Cell {
        debug_assert!(row < MAX_SIDE && col < MAX_SIDE);
        Cell { row: row as u8, col: col as u8 }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> usize {
        self.col as usize
    }

    /// In steps across, down or diagonally, as a king moves.
    #[doc(hidden)]
    pub fn distance(self, other: Cell) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col)).into()
    }

    /// The letter that names the cell's column.
    pub const fn letter(self) -> char {
        (b'a' + self.col) as char
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())?;
        if self.row >= 9 {
            f.write_char(char::from(b'0' + (self.row + 1) / 10))?;
        }
        f.write_char(char::from(b'0' + (self.row + 1) % 10))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
