//! A board or a game that has been found and not yet refereed, with the checks that every form shares.

use super::advice::{Advice, advice};
use super::encoding::{self, Encoding};
use super::field::Field;
use super::guess::fields::characters;
use super::options::ReadOptions;
use super::stated::Stated;
use super::token::{self, Token};
use crate::notation::own_output::Printed;
use crate::notation::{Transcript, quoted};
use crate::{Mark, Size};

pub const EXAMPLE: &str = "Write a board like XO./.X./O.X or a game like b2 a1 c3";

pub type Reading = Result<Draft, Advice>;

/// A reading, and the line where it starts.
pub type Found = (Option<usize>, Reading);

pub struct Draft {
    pub content: Content,
    pub stated: Stated,
    pub notes: Vec<Advice>,
}

pub enum Content {
    /// A token for each cell, in reading order.
    Cells(Size, Vec<Token>),
    Game(Box<Transcript>),
}

impl Draft {
    fn new(content: Content, notes: Vec<Advice>) -> Draft {
        Draft { content, stated: Stated::default(), notes }
    }

    pub fn of_game(game: Transcript) -> Draft {
        let notes = game.remarks.iter().map(Advice::new).collect();
        Draft::new(Content::Game(Box::new(game)), notes)
    }

    pub fn of_printed(printed: Printed, options: &ReadOptions) -> Reading {
        let draft = Draft::of_notation(&printed.board.to_string(), options)?;
        Ok(draft.stating(Stated::of(&printed)))
    }

    /// From a board that is known to be in our notation.
    pub fn of_notation(text: &str, options: &ReadOptions) -> Reading {
        Draft::of_rows(&Vec::from_iter(text.split_terminator('/').map(characters)), options)
    }

    /// `None` unless it is just as we write a board, such as `XO./.X./...`, and the options have no say in it.
    pub fn of_plain_board(text: &str, options: &ReadOptions) -> Option<Draft> {
        let cols = text.bytes().position(|it| it == b'/').filter(|&cols| cols > 1)?;
        let size = Size::new((text.len() + 1) / (cols + 1), cols).ok()?;
        if options.marks.is_some() || options.size.is_some_and(|given| given != size) {
            return None;
        }
        let mut tokens = Vec::with_capacity(size.area());
        for row in text.as_bytes().split(|&it| it == b'/') {
            if row.len() != cols || !row.iter().all(|it| b"XO.".contains(it)) {
                return None;
            }
            tokens.extend(row.iter().filter_map(|&it| Token::of_byte(it)));
        }
        Some(Draft::new(Content::Cells(size, tokens), Vec::new()))
    }

    /// From exactly as many cells as the size has.
    pub fn of_run<F: Field>(
        size: Size,
        cells: impl IntoIterator<Item = impl std::borrow::Borrow<F>>,
        options: &ReadOptions,
    ) -> Reading {
        let mut tokens = Vec::with_capacity(size.area());
        let (mut unused_marks, mut empty) = (options.marks.as_ref(), None::<F>);
        for (index, cell) in cells.into_iter().enumerate() {
            let cell: F = *cell.borrow();
            unused_marks = unused_marks.filter(|marks| marks.meaning(cell.text().trim()).is_none());
            let not_a_mark = |cure| {
                let (row, col) = (index / size.cols() + 1, index % size.cols() + 1);
                advice!("{} in row {row}, column {col} is {cure}", quoted(&cell.text()))
            };
            let token =
                cell.token(options).ok_or_else(|| not_a_mark("not a mark: write X, O or a dot"))?;
            if token == Token::Cell(None)
                && token::clash(&empty.get_or_insert(cell).text(), &cell.text())
            {
                return Err(not_a_mark("a second sign for an empty cell, so one may be a stone"));
            }
            tokens.push(token);
        }
        let note = unused_marks
            .map(|_| advice!("a board has none of the marks given, and was read as X and O"));
        Ok(Draft::new(Content::Cells(size, tokens), Vec::from_iter(note)))
    }

    pub fn of_rows<F: Field>(rows: &[Vec<F>], options: &ReadOptions) -> Reading {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            let (number, cells) = (odd + 1, rows[odd].len());
            return Err(advice!(
                "row {number} has {cells} cells but row 1 has {cols}: make the rows the same length"
            ));
        }
        let size = Size::new(rows.len(), cols).map_err(Advice::new)?;
        let reading = Draft::of_run::<F>(size, rows.iter().flatten(), options);
        match options.size.filter(|&given| given != size) {
            Some(given) => {
                let advice = advice!("the board is {size}, not {given}");
                Err(offer_size(advice, "that is right", [reading], options))
            }
            None if options.size.is_none() && are_pairs(rows) => {
                let advice = advice!(
                    "pairs of numbers may be moves or rows: write moves as cells, such as b2 a1"
                );
                Err(offer_size(advice, "they are the rows of a board", [reading], options))
            }
            None => reading.map_err(|advice| offer_marks(advice, size, rows, options)),
        }
    }

    /// From cells with nothing to show where their rows end.
    pub fn of_flat<F: Field>(cells: Vec<F>, options: &ReadOptions) -> Reading {
        let count = cells.len();
        if let Some(size) = options.size_of_run(count) {
            return Draft::of_run::<F>(size, cells, options);
        }
        let rows = (3..=count.isqrt()).rev().find(|&rows| count.is_multiple_of(rows));
        let size = rows.and_then(|rows| Size::new(rows, count / rows).ok());
        let folded = size.map(|size| Draft::of_run::<F>(size, &cells, options));
        let offer = |advice| offer_size(advice, "they are several rows", folded, options);
        match Draft::of_rows(&[cells], options) {
            Err(advice) if count > crate::rules::MAX_SIDE => Err(offer(advice)),
            Ok(draft) if count > 1 && options.size.is_none() => Ok(draft.noting(Some(offer(
                advice!("{count} marks in a run were read as a board of one row"),
            )))),
            reading => reading,
        }
    }

    #[inline]
    pub fn noting(mut self, note: Option<Advice>) -> Draft {
        if let Some(note) = note {
            self.notes.push(note);
        }
        self
    }

    /// Adds what is said further from the board, which what is said nearer overrides.
    #[inline]
    pub fn stating(mut self, stated: Stated) -> Draft {
        self.stated = self.stated.or(stated);
        self
    }

    /// Whether it is plainly a board or a game, and not a few marks or one cell's name.
    pub fn is_substantial(&self) -> bool {
        match &self.content {
            Content::Cells(size, _) => size.rows() > 1 && size.cols() > 1,
            Content::Game(game) => game.rules.k.is_some() || game.moves.len() > 1,
        }
    }

    /// Whether it is more than a grid of numbers that no encoding has.
    pub fn has_marks(&self) -> bool {
        let Content::Cells(_, tokens) = &self.content else { return true };
        tokens.iter().all(|token| token.is_mark()) || tokens.iter().any(|token| token.is_letter())
    }

    /// Whether it is moves with no rules before them, which might be any list of cells.
    pub fn is_bare_game(&self) -> bool {
        matches!(&self.content, Content::Game(game) if game.rules.size.is_none())
    }

    /// Whether the referee would pass it, taken by itself.
    pub fn could_arise(&self, options: &ReadOptions) -> bool {
        let Content::Cells(size, tokens) = &self.content else { return false };
        let numbered =
            || Encoding::shown_by(tokens).unwrap_or(Encoding::COUNTED).board(*size, tokens).ok();
        let board = encoding::lettered(*size, tokens, options.marks.is_some())
            .map_or_else(numbered, Result::ok);
        board.is_some_and(|board| options.allow(board))
    }
}

fn are_pairs<F: Field>(rows: &[Vec<F>]) -> bool {
    let is_pair =
        |row: &Vec<F>| row.len() == 2 && row.iter().all(|it| it.text().parse::<u8>().is_ok());
    rows.len() > 2 && rows.iter().all(is_pair)
}

/// Suggests the size of some other `readings` of the input, if every one of them could arise.
pub fn offer_size(
    advice: Advice,
    condition: &str,
    readings: impl IntoIterator<Item = Reading>,
    options: &ReadOptions,
) -> Advice {
    let size_of =
        |reading: Reading| match reading.ok().filter(|it| it.could_arise(options))?.content {
            Content::Cells(size, _) => Some(size),
            Content::Game(_) => None,
        };
    match readings.into_iter().map(size_of).collect::<Option<Vec<_>>>().as_deref() {
        Some([size, ..]) => advice.cure(condition, "size", size),
        _ => advice,
    }
}

/// For a board of three unknown signs, suggests meanings under which it could arise.
fn offer_marks<F: Field>(
    advice: Advice,
    size: Size,
    rows: &[Vec<F>],
    options: &ReadOptions,
) -> Advice {
    let mut signs: Vec<String> = rows.iter().flatten().map(|cell| cell.text().into()).collect();
    signs.sort();
    signs.dedup();
    let ([a, b, c], true) = (&signs[..], options.marks.is_none()) else { return advice };
    let orders = [[a, b, c], [a, c, b], [b, c, a], [b, a, c], [c, a, b], [c, b, a]];
    let works = |marks: &String| {
        let Ok(marks) = marks.parse() else { return false };
        let options = ReadOptions { marks: Some(marks), ..options.clone() };
        Draft::of_run::<F>(size, rows.iter().flatten(), &options)
            .is_ok_and(|it| it.could_arise(&options))
    };
    // A sign that has a meaning keeps it.
    let keeps = |order: &&[&String; 3]| {
        let meanings = [Some(Mark::X), Some(Mark::O), None].map(Token::Cell);
        let meaning = |sign: &str| options.token(sign).filter(|_| !token::may_be_stone(sign));
        order.iter().zip(meanings).all(|(sign, it)| meaning(sign).is_none_or(|own| own == it))
    };
    let is_short = signs.iter().all(|sign| sign.chars().count() <= 2 && !sign.contains(' '));
    let mut marks = orders
        .iter()
        .filter(|order| is_short && keeps(order))
        .map(|[x, o, empty]| format!("{x},{o},{empty}"));
    match marks.find(works) {
        Some(marks) => advice.cure("X, O and an empty cell are written so", "marks", marks),
        None => advice,
    }
}

pub fn not_a_board(text: &str) -> Advice {
    advice!("{} is not a board. {EXAMPLE}", quoted(text.trim()))
}
