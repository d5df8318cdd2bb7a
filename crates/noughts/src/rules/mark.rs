use std::fmt;

/// A player, and what that player writes in a cell.
///
/// ```
/// use noughts::Mark;
///
/// assert_eq!(Mark::X.other(), Mark::O);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// Crosses, who open a game.
    X,
    /// Noughts.
    O,
}

impl Mark {
    /// The opponent.
    pub const fn other(self) -> Mark {
        match self {
            Mark::X => Mark::O,
            Mark::O => Mark::X,
        }
    }

    /// The name used in data: `x` or `o`.
    pub const fn name(self) -> &'static str {
        match self {
            Mark::X => "x",
            Mark::O => "o",
        }
    }

    /// The side's name for people: `Crosses` or `Noughts`.
    pub const fn side(self) -> &'static str {
        match self {
            Mark::X => "Crosses",
            Mark::O => "Noughts",
        }
    }

    /// What a board shows: `X` or `O`.
    pub const fn symbol(self) -> char {
        match self {
            Mark::X => 'X',
            Mark::O => 'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
