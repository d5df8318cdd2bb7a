//! What one cell's text can stand for.

use std::str::FromStr;

use crate::{Mark, ParseError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Cell(Option<Mark>),
    /// Its meaning depends on the rest of the board, or of the input.
    Number(i32),
}

/// A table, because a `match` on marks in no order is mispredicted at every other cell.
const OF_BYTE: [Option<Token>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0);
    while byte < 128_u8 {
        table[byte as usize] = match byte.to_ascii_lowercase() {
            b'x' => Some(Token::Cell(Some(Mark::X))),
            b'o' => Some(Token::Cell(Some(Mark::O))),
            b'.' | b'-' | b'_' | b'b' | b'e' => Some(Token::Cell(None)),
            b'0'..=b'9' => Some(Token::Number((byte - b'0') as i32)),
            _ => None,
        };
        byte += 1;
    }
    table
};

impl Token {
    /// Reads a cell's text, preferring the user's own marks.
    #[inline]
    pub fn of(text: &str, marks: Option<&Marks>) -> Option<Token> {
        match (marks.and_then(|marks| marks.meaning(text)), text.as_bytes()) {
            (Some(cell), _) => Some(Token::Cell(cell)),
            (None, &[byte]) => Token::of_byte(byte),
            (None, _) => Token::of_longer(text),
        }
    }

    #[inline]
    pub fn of_byte(byte: u8) -> Option<Token> {
        OF_BYTE[usize::from(byte)]
    }

    fn of_longer(text: &str) -> Option<Token> {
        let cell = match text {
            "" => None,
            "×" | "✕" | "✖" | "✗" | "✘" | "❌" | "❎" | "х" | "Х" => Some(Mark::X),
            "○" | "◯" | "⭕" | "🅾" | "о" | "О" => Some(Mark::O),
            "·" | "□" | "◻" | "◼" | "⬜" | "⬛" | "➖" | "🔲" | "🔳" => None,
            _ => match number(text) {
                Some(number) => return Some(Token::Number(number)),
                None => word(text)?,
            },
        };
        Some(Token::Cell(cell))
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Token::Cell(Some(_)))
    }

    /// Whether it could be a mark in some encoding, rather than a label or a cell's own number.
    pub fn is_mark(self) -> bool {
        matches!(self, Token::Cell(_) | Token::Number(-1..=2))
    }
}

/// `b` is a blank in many tables, but also Black. Squares of either colour are used both ways too.
pub fn may_be_stone(sign: &str) -> bool {
    ["b", "B", "◼", "⬛", "◻", "⬜"].contains(&sign)
}

/// Whether two signs cannot both be taken for the empty cell of one board.
#[inline]
pub fn clash(one: &str, other: &str) -> bool {
    // Nearly always they are one and the same byte.
    let is_same = matches!((one.as_bytes(), other.as_bytes()), ([a], [b]) if a == b);
    !is_same && clash_as_words(one, other)
}

#[inline(never)]
fn clash_as_words(one: &str, other: &str) -> bool {
    !one.eq_ignore_ascii_case(other) && (may_be_stone(one) || may_be_stone(other))
}

fn word(text: &str) -> Option<Option<Mark>> {
    const EMPTY: [&str; 6] = ["none", "null", "nil", "nan", "blank", "empty"];
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    if is("cross") {
        Some(Some(Mark::X))
    } else if is("nought") {
        Some(Some(Mark::O))
    } else {
        EMPTY.into_iter().any(is).then_some(None)
    }
}

/// A whole number, also as NumPy and spreadsheets print one: `1.`, `-1.0`, `1,00`, `1.0e+00`.
pub fn number(text: &str) -> Option<i32> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
        return None;
    }
    text.parse().ok().or_else(|| {
        let value: f64 = text.replace(',', ".").parse().ok()?;
        (value.fract() == 0.0 && value.abs() < 1e9).then_some(value as i32)
    })
}

/// What stands for X, for O and for an empty cell, written `X,O,EMPTY`.
///
/// ```
/// use noughts::{ReadOptions, Reader};
///
/// let mut options = ReadOptions::default();
/// options.marks = Some("1,-1,0".parse()?);
/// let (entry, _) = Reader::read_one("[[1, -1, 0], [0, 1, 0], [0, 0, 0]]", options);
/// assert_eq!(entry.board().unwrap().to_string(), "XO./.X./...");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks([(String, Option<i32>); 3]);

impl Marks {
    pub(super) fn meaning(&self, text: &str) -> Option<Option<Mark>> {
        let value = number(text);
        let exact = self.0.iter().position(|(own, _)| own == text);
        let index = exact.or_else(|| {
            self.0.iter().position(|(own, own_value)| {
                own.eq_ignore_ascii_case(text) || (value.is_some() && value == *own_value)
            })
        })?;
        Some([Some(Mark::X), Some(Mark::O), None][index])
    }
}

impl FromStr for Marks {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Marks, ParseError> {
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [x, o, empty]
                if !x.is_empty() && !o.is_empty() && x != o && x != empty && o != empty =>
            {
                Ok(Marks([x, o, empty].map(|mark| (mark.to_string(), number(mark)))))
            }
            _ => Err(ParseError::syntax(
                text,
                "three different marks: write X,O,EMPTY, as in 1,-1,0",
            )),
        }
    }
}

/// A label's place in its sequence: a number is itself, and `a` is 1.
pub fn ordinal(label: &str) -> Option<i32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(i32::from(letter & 0x1f)),
        _ => number(label).filter(|&number| number >= 0),
    }
}

/// 1 or -1, if two or more labels count up or down by that.
pub fn step_of(labels: &[i32]) -> Option<i32> {
    [1, -1]
        .into_iter()
        .find(|&step| labels.len() > 1 && labels.windows(2).all(|it| it[1] - it[0] == step))
}
