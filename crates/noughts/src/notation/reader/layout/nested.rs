//! The boards in a nested value.

use std::collections::VecDeque;

use super::super::{Advice, ReadOptions};
use super::value::{Kind, Value};
use super::{Content, Found, Stated, cells, columns, fields, one_line};
use crate::rules::MAX_SIDE;

/// Adds the value's boards to `found`, or one failure if it has none. Returns a note on them.
pub(super) fn read(
    value: Result<Value, Advice>,
    line: usize,
    options: &ReadOptions,
    found: &mut VecDeque<Found<Content>>,
) -> Option<Advice> {
    let mut walk = Walk { first_line: line, options, found, note: None };
    let failure = match value {
        Ok(value) => {
            walk.visit(&value, Stated::default(), true);
            Advice::new("this value holds no board: give a list of rows, or a \"board\" field")
        }
        Err(advice) => advice,
    };
    if walk.found.is_empty() {
        walk.found.push_back(Found::at(line, Err(failure)));
    }
    walk.note
}

struct Walk<'a> {
    first_line: usize,
    options: &'a ReadOptions,
    found: &'a mut VecDeque<Found<Content>>,
    note: Option<Advice>,
}

fn texts(items: &[Value]) -> Option<Vec<&str>> {
    items.iter().map(Value::text).collect()
}

fn trimmed<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    texts.iter().map(|text| text.trim()).collect()
}

impl Walk<'_> {
    /// `expected` says that a board should be here, so that anything else is worth reporting.
    fn visit(&mut self, value: &Value, stated: Stated, expected: bool) {
        let content = match &value.kind {
            Kind::Text(text) if text.trim().contains('\n') => {
                let rows: Vec<&str> = text.lines().collect();
                self.row_strings(&rows)
            }
            Kind::Text(text) => one_line::read_field(text, self.options),
            Kind::Object(members) => match self.object(members, stated) {
                Some(content) => content,
                None => return,
            },
            Kind::List(items) => match self.list(items) {
                Some(content) => content,
                None => return self.visit_each(items, stated, expected),
            },
        };
        if expected || content.is_ok() {
            self.found.push_back(Found {
                line: Some(self.first_line + value.line),
                content,
                stated,
            });
        }
    }

    /// In a list where some records have a board, each one should.
    fn visit_each(&mut self, items: &[Value], stated: Stated, expected: bool) {
        let has_board = |item: &Value| match &item.kind {
            Kind::Object(members) => members.iter().any(|(name, _)| cells::names_a_board(name)),
            _ => false,
        };
        let records = items.iter().any(has_board);
        for item in items {
            let before = self.found.len();
            self.visit(item, stated, expected);
            if records && self.found.len() == before {
                let advice = Advice::new("this record has no board: give it a \"board\" field");
                self.found.push_back(Found::at(self.first_line + item.line, Err(advice)));
            }
        }
    }

    /// A record with a cell in each field is a board. Any other object is searched for boards.
    fn object(
        &mut self,
        members: &[(Box<str>, Value)],
        mut stated: Stated,
    ) -> Option<Result<Content, Advice>> {
        let (names, row): (Vec<&str>, Vec<&str>) = members
            .iter()
            .filter_map(|(name, value)| Some((&**name, value.text()?.trim())))
            .unzip();
        names.iter().zip(&row).for_each(|(name, value)| stated.read(name, value));
        let is_board = |value: &Value| {
            value.text().is_none_or(|text| {
                one_line::read_field(text, self.options).is_ok() && text.len() > 2
            })
        };
        let named = || members.iter().filter(|(name, _)| cells::names_a_board(name));
        let is_plainly_named = |name: &str| name.eq_ignore_ascii_case("board");
        let best = named()
            .find(|(name, _)| is_plainly_named(name))
            .or_else(|| named().find(|(_, value)| is_board(value)));
        if let Some((_, board)) = best {
            self.visit(board, stated, true);
            return None;
        }
        if fields::mostly_cells(&row, self.options)
            && let Some(found) = columns::find(std::slice::from_ref(&row), &names, self.options)
        {
            let run = columns::in_reading_order(found.columns, &names)
                .into_iter()
                .map(|column| row[column]);
            return Some(cells::from_run(found.size, run, self.options));
        }
        for (_, value) in members {
            if value.text().is_none_or(|text| {
                one_line::read(text, self.options).is_some() && text.contains('/')
            }) {
                self.visit(value, stated, false);
            }
        }
        None
    }

    /// The list as one board; `None` if it is a list of boards.
    fn list(&mut self, items: &[Value]) -> Option<Result<Content, Advice>> {
        if let Some(texts) = texts(items).filter(|texts| !texts.is_empty()) {
            return self.flat_list(&texts);
        }
        let row_of = |item: &'_ Value| -> Option<Vec<String>> {
            let Kind::List(cells) = &item.kind else { return None };
            Some(texts(cells)?.into_iter().map(|text| text.trim().to_string()).collect())
        };
        let owned: Vec<Vec<String>> = items.iter().map(row_of).collect::<Option<_>>()?;
        let rows: Vec<Vec<&str>> =
            owned.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
        let width = rows.first()?.len();
        if !fields::mostly_cells(&rows.concat(), self.options)
            && rows[0].iter().any(|cell| cell.chars().count() > 2)
        {
            return None;
        }
        if let Some(each) = cells::size_of_run(width, self.options) {
            if self.options.size.is_some() || rows.len() > MAX_SIDE {
                return None;
            }
            let note =
                Advice::new(format!("the lists were read as one {}x{width} board", rows.len()));
            self.note = (rows.len() != width).then(|| note.cure("each is a board", "size", each));
        }
        Some(cells::from_rows(&rows, self.options))
    }

    /// A list of marks, or of rows; `None` if it is a list of boards.
    fn flat_list(&self, texts: &[&str]) -> Option<Result<Content, Advice>> {
        let single = |text: &&str| {
            text.chars().count() <= 1
                || (!text.contains(' ') && fields::mostly_cells(&[text], self.options))
        };
        let zero_padded =
            |text: &&str| text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit());
        if texts.iter().all(single) && !texts.iter().all(zero_padded) {
            let run = trimmed(texts);
            return Some(match cells::size_of_run(run.len(), self.options) {
                Some(size) => cells::from_run(size, run, self.options),
                None => cells::from_rows(&[run], self.options),
            });
        }
        if texts.iter().all(|text| text.parse::<crate::Cell>().is_ok()) {
            return Some(one_line::read_field(&texts.join(" "), self.options));
        }
        let width = texts[0].chars().count();
        let runs = cells::size_of_run(width, self.options).is_some()
            && (texts.len() != width || self.options.size.is_some());
        let whole = |text: &&str| one_line::read(text, self.options).is_some();
        (!runs && !texts.iter().any(whole)).then(|| self.row_strings(texts))
    }

    fn row_strings(&self, rows: &[&str]) -> Result<Content, Advice> {
        let cols = self.options.size.map(|size| size.cols());
        cells::from_rows(&cells::split_rows(rows, cols), self.options)
    }
}
