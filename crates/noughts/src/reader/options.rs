use std::str::FromStr;

use super::token::{Marks, Token};
use crate::notation::parse::square_side;
use crate::{Board, Opener, ParseError, PartialRules, Position, Rows, Rule, Size};

/// What the text itself may not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board.
    pub size: Option<Size>,
    /// How many in a row win, where a game does not name it. It overrides a `k` field.
    pub k: Option<usize>,
    /// What becomes of an overline, where a game does not say. It overrides a `rule` field.
    pub rule: Option<Rule>,
    /// What stands for X, O and an empty cell.
    pub marks: Option<Marks>,
    /// Who moved first. It overrides a `to_move` field; with neither, X did.
    pub opener: Option<Opener>,
    /// The form of the whole input, which turns guessing off.
    pub format: Option<Format>,
    /// Games are wanted, so cells named after a board are moves and not labels.
    #[doc(hidden)]
    pub wants_games: bool,
    /// Openings are wanted, so pairs of numbers are moves.
    #[doc(hidden)]
    pub wants_openings: bool,
    /// Games are to be studied, so they keep their variations, and may start from any problem.
    #[doc(hidden)]
    pub is_for_study: bool,
    #[doc(hidden)]
    pub rows: Rows,
}

impl ReadOptions {
    /// Those that name these rules, and nothing else.
    #[doc(hidden)]
    pub fn under(PartialRules { size, k, rule }: PartialRules) -> ReadOptions {
        ReadOptions { size, k, rule, ..ReadOptions::default() }
    }

    /// The rules, as far as these name them.
    #[doc(hidden)]
    pub fn rules(&self) -> PartialRules {
        PartialRules { size: self.size, k: self.k, rule: self.rule }
    }

    /// Whether the referee would pass a board that states nothing.
    pub(super) fn allow(&self, board: Board) -> bool {
        Position::refereed(board, self.rules(), self.opener.unwrap_or_default()).is_ok()
    }

    #[inline]
    pub(super) fn token(&self, text: &str) -> Option<Token> {
        Token::of(text, self.marks.as_ref())
    }

    pub(super) fn is_mark(&self, text: &str) -> bool {
        self.token(text).is_some_and(Token::is_mark)
    }

    /// The size of the board that so many marks in a run stand for.
    pub(super) fn size_of_run(&self, marks: usize) -> Option<Size> {
        let square = || square_side(marks).and_then(|side| Size::new(side, side).ok());
        self.size.or_else(square).filter(|size| size.area() == marks)
    }
}

/// A form that boards or games are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Our own, with a board or a game on each line.
    Notation,
    /// Games as lists of moves, which may be numbered or joined.
    Moves,
    /// Boards drawn over several lines.
    Grid,
    /// JSON, or JSON Lines.
    Json,
    /// A board on each row, with commas, semicolons or tabs between the fields.
    Csv,
    /// Weka's tables.
    Arff,
    /// Piskvork's games.
    Psq,
    /// The Smart Game Format.
    Sgf,
    /// PlayOK's games.
    PlayOk,
    /// RenjuNet's database.
    Rif,
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Format, ParseError> {
        const CHOICES: &str =
            "a format: choose notation, moves, grid, json, csv, arff, psq, sgf, playok or rif";
        Ok(match text.to_ascii_lowercase().as_str() {
            "notation" => Format::Notation,
            "moves" => Format::Moves,
            "grid" => Format::Grid,
            "json" | "jsonl" => Format::Json,
            "csv" | "tsv" => Format::Csv,
            "arff" => Format::Arff,
            "psq" => Format::Psq,
            "sgf" => Format::Sgf,
            "playok" | "pgn" => Format::PlayOk,
            "rif" => Format::Rif,
            _ => return Err(ParseError::syntax(text, CHOICES)),
        })
    }
}
