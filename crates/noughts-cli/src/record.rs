//! An answer as named fields, from which both JSON and CSV are written.

use std::fmt::{Display, Write};

use noughts::{Cell, Entry, Mark, Outcome};
use serde::{Serialize, Serializer};

pub type Fields<'a> = Vec<(&'static str, Field<'a>)>;

pub enum Field<'a> {
    Null,
    Text(&'a str),
    Shown(&'a dyn Display),
    Count(u64),
    Number(f64),
    Flag(bool),
    Cell(Cell),
    Cells(&'a [Cell]),
    /// These three are for JSON alone.
    Texts(&'a [String]),
    Object(Fields<'a>),
    List(Vec<Fields<'a>>),
}

impl<'a, T: Into<Field<'a>>> From<Option<T>> for Field<'a> {
    fn from(value: Option<T>) -> Field<'a> {
        value.map_or(Field::Null, T::into)
    }
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Field<'a> {
        Field::Text(text)
    }
}

impl From<usize> for Field<'_> {
    fn from(count: usize) -> Self {
        Field::Count(count as u64)
    }
}

impl<'a> Field<'a> {
    pub fn shown(value: Option<&'a impl Display>) -> Field<'a> {
        value.map_or(Field::Null, |value| Field::Shown(value))
    }

    pub fn result(result: Option<Outcome>) -> Field<'a> {
        Field::Text(result.map_or("unknown", Outcome::name))
    }

    /// The field as a spreadsheet's cell, which must not be taken for a formula.
    pub fn write_csv(&self, cell: &mut String) -> std::fmt::Result {
        match self {
            Field::Null | Field::Texts(_) | Field::Object(_) | Field::List(_) => {}
            Field::Text(text) => cell.push_str(text),
            Field::Shown(value) => write!(cell, "{value}")?,
            Field::Count(count) => write!(cell, "{count}")?,
            Field::Number(number) => write!(cell, "{number}")?,
            Field::Flag(flag) => write!(cell, "{flag}")?,
            Field::Cell(name) => write!(cell, "{name}")?,
            Field::Cells(cells) => write!(cell, "{}", Spaced(cells))?,
        }
        if cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']) {
            cell.insert(0, '\'');
        }
        Ok(())
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Field::Null => serializer.serialize_none(),
            Field::Text(text) => serializer.serialize_str(text),
            Field::Shown(value) => serializer.collect_str(value),
            Field::Count(count) => serializer.serialize_u64(*count),
            Field::Number(number) => serializer.serialize_f64(*number),
            Field::Flag(flag) => serializer.serialize_bool(*flag),
            Field::Cell(cell) => serializer.collect_str(cell),
            Field::Cells(cells) => serializer.collect_seq(cells.iter().copied().map(Field::Cell)),
            Field::Texts(texts) => texts.serialize(serializer),
            Field::Object(fields) => Object(fields).serialize(serializer),
            Field::List(list) => serializer.collect_seq(list.iter().map(Object)),
        }
    }
}

pub struct Object<'a>(pub &'a Fields<'a>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, field)| (name, field)))
    }
}

/// The fields that every command which reads boards begins with.
pub fn of_entry(entry: &Entry) -> Fields<'_> {
    let mut fields = Vec::with_capacity(10);
    fields.extend([
        ("board", Field::shown(entry.board())),
        ("k", entry.k().into()),
        ("to_move", entry.to_move().map(Mark::name).into()),
    ]);
    fields
}

/// Cells' names with spaces between them.
pub struct Spaced<'a>(pub &'a [Cell]);

impl Display for Spaced<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, cell) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " " })?;
            cell.fmt(f)?;
        }
        Ok(())
    }
}
