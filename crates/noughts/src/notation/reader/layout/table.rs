//! One board a row. The first rows show what the columns are, and the rest stream.

use std::io::Read;

use super::super::decode::Lines;
use super::super::token::{self, Token};
use super::super::{Advice, ReadOptions};
use super::fields::{self, BAR, Separator};
use super::{Content, Found, Stated, cells, columns, frame, one_line, value};
use crate::Size;
use crate::rules::MAX_SIDE;

/// Enough lines to show that a table is taller than any grid.
const SAMPLE: usize = 32;

pub(super) struct Table {
    separator: Separator,
    width: usize,
    /// The header line, and the name that it gives each column; both empty without one.
    header: String,
    names: Vec<String>,
    board: BoardIn,
}

enum BoardIn {
    /// `blanks` says whether a blank field is this table's empty cell.
    Cells {
        columns: Vec<usize>,
        size: Size,
        blanks: bool,
    },
    OneField(usize),
}

pub(super) enum Start {
    Table { table: Table, header_lines: usize, note: Option<Advice> },
    Ambiguous { lines: usize, advice: Advice },
}

pub(super) enum Row {
    Board(Found<Content>),
    /// A rule, a comment, a blank row or the header again.
    Nothing,
    /// The table has ended.
    Foreign,
}

impl Table {
    /// Sees whether a table starts on the next line.
    pub fn find<R: Read>(lines: &mut Lines<R>, options: &ReadOptions) -> Option<Start> {
        if let Some(table) = Table::with_board_column(lines, options) {
            return Some(Start::Table { table, header_lines: 1, note: None });
        }
        // With the size known, one bare row is enough, and a pipe gets its answer at once.
        let first = lines.peek(0)?;
        let bare = options.size.is_some_and(|size| {
            let row = split(separator_of(first, options), first);
            row.len() == size.area()
                && marks_in(&row, options) == row.len()
                && !frame::is_rule(first)
        });
        if !bare && !lines.window(3).iter().any(|line| is_record(line, options)) {
            return None;
        }
        Table::of_cells(&lines.window(if bare { 1 } else { SAMPLE }), options)
    }

    /// A header that names a `board` column, above a row that has a board in it.
    fn with_board_column<R: Read>(lines: &mut Lines<R>, options: &ReadOptions) -> Option<Table> {
        let header = lines.peek(0)?.to_string();
        let separator =
            Some(Separator::of(&header)).filter(|it| matches!(it, Separator::Byte(_)))?;
        let names = split(separator, &header);
        let column = names.iter().position(|name| cells::names_a_board(name))?;
        let holds_board = |line: &&str| {
            let row = split(separator, line);
            let is_board =
                |text: &&str| text.len() > 1 && token::number(text).is_none_or(|_| text.len() == 9);
            row.len() == names.len()
                && !frame::is_rule(line)
                && row.get(column).is_some_and(|text| {
                    is_board(text) && one_line::read_field(text, options).is_ok()
                })
        };
        lines.window(SAMPLE).iter().skip(1).any(holds_board).then_some(())?;
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        Some(Table {
            separator,
            width: names.len(),
            header,
            names,
            board: BoardIn::OneField(column),
        })
    }

    fn of_cells(window: &[&str], options: &ReadOptions) -> Option<Start> {
        let block =
            &window[..window.iter().take_while(|line| !line.trim().is_empty()).count().max(1)];
        let barred = block.iter().take(2).any(|line| Separator::of(line) == BAR);
        let is_rule = |line: &str| barred && frame::is_rule(line);
        let lines: Vec<&str> = window.iter().copied().filter(|line| !is_rule(line)).collect();
        let model = lines.iter().take(2).find(|line| is_record(line, options))?;
        let separator = separator_of(model, options);
        let mut rows: Vec<Vec<&str>> = lines
            .iter()
            .filter(|line| is_record(line, options))
            .map(|line| split(separator, line))
            .collect();
        let count = |width: usize| rows.iter().filter(|row| row.len() == width).count();
        let width = rows.iter().rev().map(Vec::len).max_by_key(|&width| count(width))?;
        rows.retain(|row| row.len() == width);

        let mut names = split(separator, lines[0]);
        let axis =
            fields::axis(&names).filter(|labels| labels.len() > 2 || !is_record(lines[0], options));
        let lettered_axis = axis.is_some_and(|labels| token::number(labels[0]).is_none());
        let has_axis = axis.is_some();
        let has_header = !is_record(lines[0], options)
            && (has_axis || 2 * marks_in(&names, options) < names.len());
        if !has_header {
            names.clear();
        } else if names.len() + 1 == width {
            // pandas and R leave the index column out of the header.
            names.insert(0, "");
        } else if names.len() != width || separator == Separator::Nothing {
            return None;
        }

        let height = block
            .iter()
            .filter(|line| !is_rule(line))
            .count()
            .saturating_sub(usize::from(has_header));
        let rules = block.iter().filter(|line| is_rule(line)).count();
        let delimited = matches!(separator, Separator::Byte(_)) && separator != BAR;
        let ruled_like_a_grid = rules >= 2 && rules + 1 >= height && (has_axis || !has_header);
        if ruled_like_a_grid || (lettered_axis && !delimited) || is_spaced_grid(block) {
            return None;
        }

        let columns::Cells { columns, size, last_was_dropped } =
            columns::find(&rows, &names, options)?;
        let index_columns = usize::from(columns.start == 1 && columns::counts_up(&rows, 0));
        let only_marks = index_columns + columns.len() + usize::from(last_was_dropped) == width;
        let may_be_grid =
            options.size.is_none() && only_marks && height <= MAX_SIDE && (has_axis || !has_header);
        let wider_run = columns.len() != width && separator == Separator::Nothing;
        let wider_grid =
            may_be_grid && last_was_dropped && (!delimited || height == columns.len() + 1);
        if wider_run || wider_grid {
            return None;
        } else if may_be_grid && !last_was_dropped && height == columns.len() {
            let advice =
                Advice::new(format!("{height} lines of {height} marks can be read in two ways"))
                    .cure("each line is a board", "size", size)
                    .cure("they are one board", "size", format!("{height}x{height}"));
            return Some(Start::Ambiguous { lines: block.len(), advice });
        }

        let note = (last_was_dropped && names.is_empty()).then(|| {
            let note =
                Advice::new(format!("column {} was passed over as a label", columns.end + 1));
            let whole = format!("{height}x{}", columns.len() + 1);
            if may_be_grid { note.cure("the lines are one board", "size", whole) } else { note }
        });
        let is_blank = |row: &Vec<&str>| row[columns.clone()].iter().any(|cell| cell.is_empty());
        let blanks = rows.iter().any(is_blank);
        let board =
            BoardIn::Cells { blanks, columns: columns::in_reading_order(columns, &names), size };
        let header = if has_header { lines[0].to_string() } else { String::new() };
        let names = names.into_iter().map(String::from).collect();
        Some(Start::Table {
            table: Table { separator, width, header, names, board },
            header_lines: 0,
            note,
        })
    }

    pub fn read(&self, line: &str, number: usize, after_blank: bool, options: &ReadOptions) -> Row {
        if line == self.header {
            return Row::Nothing;
        }
        let row = split(self.separator, line);
        let fits = row.len() == self.width
            || (row.len() > self.width && self.may_overrun(&row[self.width..]));
        let content = match &self.board {
            _ if !fits => Err(self.wrong_width(row.len())),
            BoardIn::Cells { blanks, .. }
                if row.iter().all(|field| field.is_empty()) && !self.can_be_blank(*blanks) =>
            {
                return Row::Nothing;
            }
            BoardIn::Cells { columns, size, .. } => {
                cells::from_run(*size, columns.iter().map(|&column| row[column]), options)
            }
            BoardIn::OneField(column) => one_line::read_field(row[*column], options),
        };
        if content.is_err() {
            if row.iter().all(|field| field.is_empty())
                || fields::is_comment(line, options)
                || (self.separator != Separator::Nothing && frame::is_rule(line))
            {
                return Row::Nothing;
            }
            let unlike =
                Separator::of(line) != self.separator || self.separator == Separator::Nothing;
            let own_board = || {
                value::starts(line, options)
                    || one_line::read(line, options).is_some_and(|it| it.is_ok())
            };
            if !fits && unlike && (after_blank || own_board()) {
                return Row::Foreign;
            }
        }
        let mut stated = Stated::default();
        self.names.iter().zip(&row).for_each(|(name, value)| stated.read(name, value));
        Row::Board(Found { line: Some(number), content, stated })
    }

    /// A blank row is the empty board only where blanks are cells and there is nothing else.
    fn can_be_blank(&self, blanks: bool) -> bool {
        matches!(&self.board, BoardIn::Cells { columns, .. } if blanks && columns.len() == self.width)
    }

    /// Extra fields are harmless if they are blank, or more words of a closing label.
    fn may_overrun(&self, extra: &[&str]) -> bool {
        let ends_in_label = matches!(&self.board, BoardIn::Cells { columns, .. } if !columns.contains(&(self.width - 1)));
        let is_word = |field: &&str| field.len() > 1 && token::number(field).is_none();
        extra.iter().all(|field| field.is_empty())
            || (self.separator == Separator::Spaces && ends_in_label && extra.iter().all(is_word))
    }

    fn wrong_width(&self, found: usize) -> Advice {
        let unit = if self.separator == Separator::Nothing { "character" } else { "field" };
        let plural = if found == 1 { "" } else { "s" };
        let width = self.width;
        Advice::new(format!(
            "this row has {found} {unit}{plural} but the others have {width}: make them alike"
        ))
    }
}

/// As [`Separator::of`], but `XO  X O X` is nine cells, some of them spaces.
fn separator_of(line: &str, options: &ReadOptions) -> Separator {
    let is_run =
        cells::has_no_empty_mark(line) && cells::size_of_run(line.len(), options).is_some();
    if is_run { Separator::Nothing } else { Separator::of(line) }
}

fn split(separator: Separator, line: &str) -> Vec<&str> {
    match separator {
        BAR => separator.split(frame::inside_bars(line).unwrap_or(line)),
        Separator::Nothing
            if cells::has_no_empty_mark(line)
                && line.len() <= 25
                && cells::square_side(line.len()).is_some() =>
        {
            fields::characters(line)
        }
        _ => separator.split(line),
    }
}

fn marks_in(row: &[&str], options: &ReadOptions) -> usize {
    row.iter()
        .filter(|field| Token::of(field, options.marks.as_ref()).is_some_and(Token::is_mark))
        .count()
}

/// Whether the line has enough marks for a board, or nearly.
fn is_record(line: &str, options: &ReadOptions) -> bool {
    let row = split(separator_of(line, options), line);
    let area = options.size.map_or(9, Size::area);
    let blank_or_words = row
        .iter()
        .all(|field| Token::of(field, options.marks.as_ref()).is_none() || field.is_empty());
    let numbered = cells::size_of_run(row.len(), options).is_some()
        && row.iter().any(|field| field.eq_ignore_ascii_case("x"))
        && fields::mostly_cells(&row, options);
    row.len() >= area && !blank_or_words && (numbered || marks_in(&row, options) >= area - area / 4)
}

/// Five marks with a space between them are nine characters too.
fn is_spaced_grid(block: &[&str]) -> bool {
    let is_spaced =
        |line: &&str| line.len() == 9 && line.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    block.len() > 1 && block.iter().all(is_spaced)
}
