use std::fmt;

use super::{Cell, MAX_SIDE};

/// The most cells whose positions can be listed. Each further one triples the count, and these
/// already give 85 million boards to referee.
pub(super) const MOST_LISTED_CELLS: usize = 18;

/// The rows and columns of a board, each from 1 to 26.
///
/// ```
/// use noughts::Size;
///
/// let size: Size = "4x7".parse()?;
/// assert_eq!((size.rows(), size.cols(), size.area()), (4, 7, 28));
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// Three rows of three.
    pub const CLASSIC: Size = Size { rows: 3, cols: 3 };

    /// The usual board for five in a row.
    pub(crate) const GOMOKU: Size = Size { rows: 15, cols: 15 };

    /// Checks that each side is from 1 to 26.
    pub fn new(rows: usize, cols: usize) -> Result<Size, RulesError> {
        if [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(Size { rows: rows as u8, cols: cols as u8 })
        } else {
            Err(RulesError::Size { rows, cols })
        }
    }

    /// How many rows there are.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many columns there are.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// How many cells there are.
    pub const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether the cell is on a board of this size.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.col() < self.cols()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::at(row, col)))
    }

    /// A cell's place in reading order, `row * cols + col`; `None` if it is off the board.
    #[inline]
    pub const fn index(self, cell: Cell) -> Option<usize> {
        if self.contains(cell) { Some(cell.row() * self.cols() + cell.col()) } else { None }
    }

    /// The cell with that [index](Size::index).
    #[inline]
    pub const fn cell(self, index: usize) -> Option<Cell> {
        if index < self.area() {
            Some(Cell::at(index / self.cols(), index % self.cols()))
        } else {
            None
        }
    }

    /// The cell so many rows and columns away, if that is still on the board.
    pub fn offset(self, cell: Cell, rows: isize, cols: isize) -> Option<Cell> {
        let row = cell.row().checked_add_signed(rows)?;
        let col = cell.col().checked_add_signed(cols)?;
        (row < self.rows() && col < self.cols()).then(|| Cell::at(row, col))
    }

    /// Only for comparing cells: it is four times the square of the distance.
    pub(crate) fn distance_from_centre(self, cell: Cell) -> usize {
        (2 * cell.row() + 1).abs_diff(self.rows()).pow(2)
            + (2 * cell.col() + 1).abs_diff(self.cols()).pow(2)
    }

    pub(crate) fn longest_side(self) -> usize {
        self.rows().max(self.cols())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Why a size, `k` or rule will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is 0 or over 26.
    #[error("a board cannot be {rows}x{cols}: each side must be from 1 to {MAX_SIDE}")]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// No line of that length fits on the board.
    #[error("{k} in a row does not fit on {size}, which has room for 1 to {}", size.longest_side())]
    K {
        /// The board's size.
        size: Size,
        /// The length asked for.
        k: usize,
    },
    /// The board has more positions than can be listed.
    #[error(
        "{size} has too many positions to list: take a sample, or choose a board of {MOST_LISTED_CELLS} cells or fewer"
    )]
    TooManyPositions {
        /// The board's size.
        size: Size,
    },
    /// Renju is asked for with lines of another length.
    #[error(
        "renju is five in a row, not {k}: choose five on a board that fits it, or the rule exact"
    )]
    Renju {
        /// The length asked for.
        k: usize,
    },
    /// Swap2 is asked for where its five stones could end the game.
    #[error("swap2 needs at least 4 in a row and 6 cells, and this is {rules}")]
    Swap2 {
        /// The rules asked for.
        rules: super::Rules,
    },
}
