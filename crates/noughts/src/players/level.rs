use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// How well the computer plays.
///
/// ```
/// use noughts::Level;
///
/// assert_eq!("Hard".parse(), Ok(Level::Hard));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any empty cell, each as likely as the next.
    Easy,
    /// Wins, else blocks, else adds to a line of its own. A fork beats it.
    Hard,
    /// Perfect where the solver finishes in time, and a strong estimate elsewhere.
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[Level::Easy, Level::Hard, Level::Expert];

    /// The level's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name in any case, or its first letter; `e` is easy.
impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Level, ParseError> {
        let is = |name: &str| text.trim().eq_ignore_ascii_case(name);
        let level = Level::ALL.iter().find(|level| is(level.name()) || is(&level.name()[..1]));
        level
            .copied()
            .ok_or_else(|| ParseError::syntax(text, "a level: choose easy, hard or expert"))
    }
}
