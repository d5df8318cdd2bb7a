//! The strict notation of marks, cells, sizes, rules and games.

use std::str::FromStr;

use crate::{Cell, Game, IllegalMove, Mark, Rules, RulesError, Size};

/// Why some text is not the mark, cell, size, rules, game or level that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text has the wrong form.
    #[error("{} is not {expected}", quoted(text))]
    Syntax {
        /// The text.
        text: String,
        /// What it should have been, with an example.
        expected: &'static str,
    },
    /// The size or `k` is out of range.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A game has a move that is no cell's name.
    #[error("move {number}: {} is not {A_CELL}", quoted(text))]
    NotAMove {
        /// Which move, from 1.
        number: usize,
        /// What stands there.
        text: String,
    },
    /// A game has a move that breaks the rules.
    #[error("move {number}: {cause}")]
    IllegalMove {
        /// Which move, from 1.
        number: usize,
        /// What is wrong with it.
        cause: IllegalMove,
    },
}

const A_CELL: &str = "a cell: write its column letter and row number, such as b2";

impl ParseError {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> ParseError {
        ParseError::Syntax { text: text.to_string(), expected }
    }
}

/// Somebody's text as a message may show it: short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

/// Digits alone, where `str::parse` would also take a sign.
fn number(text: &str) -> Option<usize> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

impl FromStr for Mark {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Mark, ParseError> {
        match text {
            "x" | "X" => Ok(Mark::X),
            "o" | "O" => Ok(Mark::O),
            _ => Err(ParseError::syntax(text, "a mark: write X or O")),
        }
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Cell, ParseError> {
        let cell = || {
            let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
            let row = number(&text[1..])?.checked_sub(1)?;
            Cell::new(row, usize::from(letter.to_ascii_lowercase() - b'a'))
        };
        cell().ok_or_else(|| ParseError::syntax(text, A_CELL))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Size, ParseError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (number(rows), number(cols)) {
            (Some(rows), Some(cols)) => Ok(Size::new(rows, cols)?),
            _ => Err(ParseError::syntax(text, "a size: write rows by columns, such as 4x5")),
        }
    }
}

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rules, ParseError> {
        let (size, k) = size_and_k(text)?;
        Ok(Rules::new(size, k)?)
    }
}

fn size_and_k(text: &str) -> Result<(Size, Option<usize>), ParseError> {
    let malformed = || ParseError::syntax(text, "a size and k, such as 5x5k4");
    let (size, k) = match text.split_once(['k', 'K']) {
        Some((size, k)) => (size, Some(number(k).ok_or_else(malformed)?)),
        None => (text, None),
    };
    match size.parse() {
        Err(ParseError::Syntax { .. }) => Err(malformed()),
        size => Ok((size?, k)),
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Game, ParseError> {
        Game::parse_with(text, None, None)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '-' | '\u{feff}'))
        .filter(|word| !word.is_empty())
}

/// Whether the word starts like `7x7`.
fn names_rules(word: &str) -> bool {
    let digit = |c: char| c.is_ascii_digit();
    word.split_once(['x', 'X', '×'])
        .is_some_and(|(rows, rest)| number(rows).is_some() && rest.starts_with(digit))
}

impl Game {
    /// Parses a game, with a size and `k` to use where the text names none.
    ///
    /// ```
    /// use noughts::{Game, Size};
    ///
    /// let game = Game::parse_with("d4, a1", Some(Size::new(5, 5)?), Some(4))?;
    /// assert_eq!(game.to_string(), "5x5k4 d4 a1");
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn parse_with(
        text: &str,
        size: Option<Size>,
        k: Option<usize>,
    ) -> Result<Game, ParseError> {
        let mut words = words(text).peekable();
        if words.peek().is_none() {
            return Err(ParseError::syntax(text, "a game, such as 3x3k3 b2 a1 c3"));
        }
        let (size, own_k) = match words.next_if(|word| names_rules(word)) {
            Some(word) => size_and_k(word)?,
            None => (size.unwrap_or(Size::CLASSIC), None),
        };
        let mut game = Game::new(Rules::new(size, own_k.or(k))?);
        for (number, word) in (1..).zip(words) {
            let not_a_move = |_| ParseError::NotAMove { number, text: word.to_string() };
            let cell = word.parse().map_err(not_a_move)?;
            game.play(cell).map_err(|cause| ParseError::IllegalMove { number, cause })?;
        }
        Ok(game)
    }
}

/// Whether the text is meant as a game, legal or not.
pub(super) fn looks_like_game(text: &str) -> bool {
    let is_cell = |word: &str| word.parse::<Cell>().is_ok();
    let mut words = words(text);
    match words.next() {
        Some(first) if names_rules(first) => {
            let sized = !matches!(size_and_k(first), Err(ParseError::Syntax { .. }));
            sized && (first.contains(['k', 'K']) || words.all(is_cell))
        }
        Some(first) if is_cell(first) => {
            words.map(|word| if is_cell(word) { 1 } else { -1 }).sum::<isize>() >= 0
        }
        _ => false,
    }
}
