use std::fmt;

use super::{Cell, Rules};

/// Across, down and the two diagonals, as steps of (rows, columns) in reading order.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Exactly `k` cells in a row: one way to win.
///
/// ```
/// use noughts::Rules;
///
/// let lines: Vec<String> = Rules::CLASSIC.lines().map(|line| line.to_string()).collect();
/// assert_eq!(lines.len(), 8);
/// assert!(lines.contains(&"a1-c3".to_string()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    first: Cell,
    last: Cell,
}

impl Line {
    /// Part of a line, to name it by.
    pub(crate) const fn between(first: Cell, last: Cell) -> Line {
        Line { first, last }
    }

    /// The rows and columns from each cell to the next.
    pub(crate) fn step(self) -> (isize, isize) {
        let sign = |from: usize, to: usize| (to as isize - from as isize).signum();
        (sign(self.first.row(), self.last.row()), sign(self.first.col(), self.last.col()))
    }

    /// The end that comes first in reading order.
    pub const fn first(self) -> Cell {
        self.first
    }

    /// The other end.
    pub const fn last(self) -> Cell {
        self.last
    }

    /// The cells from one end to the other.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (row, col) = (self.first.row() as isize, self.first.col() as isize);
        let (down, across) = (self.last.row() as isize - row, self.last.col() as isize - col);
        (0..=down.max(across.abs())).map(move |i| {
            Cell::at((row + i * down.signum()) as usize, (col + i * across.signum()) as usize)
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

impl Rules {
    /// Every line on the board, once each.
    pub fn lines(self) -> impl Iterator<Item = Line> + Clone {
        self.directions().iter().flat_map(move |&direction| {
            self.size().cells().filter_map(move |first| self.line_from(first, direction))
        })
    }

    /// The lines that hold a cell, in the same order.
    pub(crate) fn lines_through(self, cell: Cell) -> impl Iterator<Item = Line> {
        self.directions().iter().flat_map(move |&(down, across)| {
            let firsts = (0..self.k() as isize)
                .rev()
                .filter_map(move |back| self.size().offset(cell, -back * down, -back * across));
            firsts.filter_map(move |first| self.line_from(first, (down, across)))
        })
    }

    /// A line of one cell points nowhere, so it would otherwise count four times.
    pub(crate) fn directions(self) -> &'static [(isize, isize)] {
        if self.k() == 1 { &DIRECTIONS[..1] } else { &DIRECTIONS }
    }

    pub(crate) fn line_from(self, first: Cell, (down, across): (isize, isize)) -> Option<Line> {
        let steps = self.k() as isize - 1;
        let last = self.size().offset(first, down * steps, across * steps)?;
        Some(Line { first, last })
    }
}
