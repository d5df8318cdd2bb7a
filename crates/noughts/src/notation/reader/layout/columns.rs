//! Which columns of a table hold the cells.

use std::ops::Range;

use super::super::ReadOptions;
use super::super::token::{self, Token};
use super::cells::size_of_run;
use crate::Size;

/// Headings of columns that hold no cell, though their values may look like marks.
const LABELS: [&str; 19] = [
    "class", "label", "winner", "result", "outcome", "target", "value", "score", "status", "win",
    "id", "index", "move", "best", "player", "turn", "to_move", "first", "k",
];

pub(super) struct Cells {
    pub columns: Range<usize>,
    pub size: Size,
    /// The next column looks like a cell too, and only its place says that it is a label.
    pub last_was_dropped: bool,
}

/// Finds the cells in a sample of rows of equal length. `names` is empty without a header.
pub(super) fn find(rows: &[Vec<&str>], names: &[&str], options: &ReadOptions) -> Option<Cells> {
    let width = rows.first()?.len();
    let found = |columns: &Range<usize>, last_was_dropped| {
        let size = size_of_run(columns.len(), options)?;
        Some(Cells { columns: columns.clone(), size, last_was_dropped })
    };
    let is_label = |column: usize| {
        names
            .get(column)
            .is_some_and(|name| LABELS.iter().any(|label| name.eq_ignore_ascii_case(label)))
    };
    if let Some(cells) = found(&(0..width), false).filter(|_| !(0..width).any(is_label)) {
        return Some(cells);
    }
    let alike = columns_of_marks(rows, options);
    let mut run = longest_run(width, |column| alike[column] && !is_label(column));
    let is_blank = |column: usize| rows.iter().all(|row| row[column].is_empty());
    let is_unnamed = |column: usize| names.get(column).is_some_and(|name| name.is_empty());
    while !run.is_empty() && found(&run, false).is_none() {
        if is_unnamed(run.start) || counts_up(rows, run.start) {
            run.start += 1;
        } else if is_blank(run.end - 1) {
            run.end -= 1;
        } else if is_blank(run.start) {
            run.start += 1;
        } else {
            return found(&(run.start..run.end - 1), true);
        }
    }
    found(&run, false)
}

/// The cells' columns in reading order. Headings such as `TL` or `top-left` say where each goes.
pub(super) fn in_reading_order(columns: Range<usize>, names: &[&str]) -> Vec<usize> {
    let place = |column: usize| {
        let name = names.get(column)?.to_ascii_lowercase();
        let (row, col) = name
            .split_once(['-', '_', ' '])
            .or(name.split_at_checked(1).filter(|_| name.len() == 2))?;
        let among = |initials: &str, word: &str| initials.find(word.chars().next()?);
        Some((among("tmb", row)?, among("lmr", col).or(among("lcr", col))?))
    };
    let mut ordered: Vec<usize> = columns.collect();
    if ordered.iter().all(|&column| place(column).is_some()) {
        ordered.sort_by_key(|&column| place(column));
    }
    ordered
}

/// For each column, whether most of it is marks of the table's main kind, letters or numbers.
fn columns_of_marks(rows: &[Vec<&str>], options: &ReadOptions) -> Vec<bool> {
    let token = |text: &str| Token::of(text, options.marks.as_ref());
    let all =
        || rows.iter().flatten().filter(|text| !text.is_empty()).filter_map(|text| token(text));
    let letters = all().filter(|token| matches!(token, Token::Cell(_))).count();
    let numeric = all().filter(|token| matches!(token, Token::Number(-1..=2))).count() > letters;
    let zero_for_o = !all().any(|token| token == Token::Cell(Some(crate::Mark::O)));
    let fits = |text: &str| match token(text) {
        Some(Token::Cell(mark)) => !numeric || mark.is_none(),
        Some(Token::Number(number)) => {
            (numeric && (-1..=2).contains(&number)) || (zero_for_o && number == 0)
        }
        None => false,
    };
    let mostly_fits =
        |column: usize| 2 * rows.iter().filter(|row| fits(row[column])).count() >= rows.len();
    (0..rows[0].len()).map(mostly_fits).collect()
}

fn longest_run(width: usize, belongs: impl Fn(usize) -> bool) -> Range<usize> {
    let (mut longest, mut start) = (0..0, 0);
    for column in 0..width {
        if !belongs(column) {
            start = column + 1;
        } else if column + 1 - start > longest.len() {
            longest = start..column + 1;
        }
    }
    longest
}

/// Whether the column numbers the rows.
pub(super) fn counts_up(rows: &[Vec<&str>], column: usize) -> bool {
    let numbers: Option<Vec<i32>> = rows.iter().map(|row| token::number(row[column])).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 1
            && numbers[0] >= 0
            && numbers.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]))
    })
}
