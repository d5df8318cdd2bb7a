use std::fmt;

use crate::{Cell, Line};

/// A move and the reason for it. It prints as `c3: blocks a1-c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(super) cell: Cell,
    pub(super) reason: Reason,
}

impl Choice {
    /// Where to play.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// Why.
    pub const fn reason(&self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.cell, self.reason)
    }
}

/// Why a move was chosen. It prints as words that follow the cell's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It completes this line.
    Wins(Line),
    /// The opponent would have completed this line.
    Blocks(Line),
    /// This line already has one of the player's marks.
    Extends(Line),
    /// Nothing but chance.
    Random,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Wins(line) => write!(f, "wins with {line}"),
            Reason::Blocks(line) => write!(f, "blocks {line}"),
            Reason::Extends(line) => write!(f, "adds to {line}"),
            Reason::Random => f.write_str("is picked at random"),
        }
    }
}
