//! Python's values as the library's, with errors that are only ever `TypeError` or `ValueError`.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use noughts::{Cell, Effort, PartialRules, Rules, Size};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyString, PyTuple};

use crate::errors::{IllegalMoveError, invalid, wrong_type};

/// Any integer. One beyond the machine's range stays at its edge, where it is just as wrong.
#[derive(Clone, Copy)]
pub struct Whole(pub isize);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Whole> {
        match value.extract::<isize>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                Ok(Whole(if value.gt(0)? { isize::MAX } else { isize::MIN }))
            }
            number => number.map(Whole),
        }
    }
}

impl Whole {
    pub fn positive(self, name: &str) -> PyResult<usize> {
        let number = usize::try_from(self.0).ok().filter(|&number| number > 0);
        number.ok_or_else(|| invalid(format!("{name} must be 1 or more, not {}", self.0)))
    }
}

pub fn positive(name: &str, number: Option<Whole>) -> PyResult<Option<usize>> {
    number.map(|number| number.positive(name)).transpose()
}

pub fn nodes(nodes: Option<Whole>) -> PyResult<Option<u64>> {
    Ok(positive("nodes", nodes)?.map(|nodes| nodes as u64))
}

/// None and 0 both mean no limit.
pub fn timeout(timeout: Option<f64>) -> PyResult<Option<Duration>> {
    Ok(timeout.map(|it| seconds("timeout", it)).transpose()?.filter(|it| !it.is_zero()))
}

/// As [`SearchLimits`](noughts_host::limits::SearchLimits) has it.
pub fn search_timeout(timeout: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    if timeout.cast::<PyString>().is_ok_and(|text| text == "auto") {
        return Ok(None);
    }
    let asked: Option<f64> = timeout.extract()?;
    seconds("timeout", asked.unwrap_or(0.0)).map(Some)
}

pub fn effort(think: Option<f64>, count: Option<Whole>) -> PyResult<Effort> {
    Ok(Effort {
        think: think.map(|it| seconds("think", it)).transpose()?,
        nodes: nodes(count)?,
        ..Effort::default()
    })
}

pub fn strength(strength: Option<Whole>) -> PyResult<Option<u8>> {
    let checked = |Whole(it)| {
        let wrong = || invalid(format!("strength must be from 1 to 10, not {it}"));
        (1..=10).contains(&it).then_some(it as u8).ok_or_else(wrong)
    };
    strength.map(checked).transpose()
}

pub fn named_rules(
    given: Option<&Bound<PyAny>>,
    k: Option<Whole>,
    rule: Option<&str>,
) -> PyResult<PartialRules> {
    Ok(PartialRules {
        size: given.map(size).transpose()?,
        k: positive("k", k)?,
        rule: rule.map(parse).transpose()?,
    })
}

/// With the defaults for what is left out.
pub fn rules(size: Option<&Bound<PyAny>>, k: Option<Whole>, rule: Option<&str>) -> PyResult<Rules> {
    named_rules(size, k, rule)?.resolve().map_err(invalid)
}

fn seconds(name: &str, seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Err(_) if seconds > 0.0 => Ok(Duration::MAX),
        duration => duration
            .map_err(|_| invalid(format!("{name} must be 0 or more seconds, not {seconds}"))),
    }
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(invalid)
}

fn pair(value: &Bound<PyAny>, wanted: &str) -> PyResult<[Whole; 2]> {
    value.extract().map_err(|_| wrong_type(wanted, value))
}

/// `4`, `(4, 5)` or `"4x5"`.
pub fn size(value: &Bound<PyAny>) -> PyResult<Size> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse(&text.to_cow()?);
    }
    let [rows, cols] = value
        .extract()
        .map(|side| [side; 2])
        .or_else(|_| pair(value, "a size, such as 4, (4, 5) or '4x5'"))?;
    Size::new(rows.positive("a side")?, cols.positive("a side")?).map_err(invalid)
}

/// `"c2"`, `(1, 2)`, the action `5`, or a result that has a `cell`. Only an action needs the size.
pub fn cell(value: &Bound<PyAny>, size: Size) -> PyResult<Cell> {
    if let Ok(text) = value.cast::<PyString>() {
        return text
            .to_cow()?
            .parse()
            .map_err(|error| IllegalMoveError::new_err(format!("{error}")));
    }
    let is_pair = value.is_instance_of::<PyTuple>();
    if !is_pair
        && !value.is_instance_of::<PyBool>()
        && let Ok(Whole(action)) = value.extract()
    {
        let cell = usize::try_from(action).ok().and_then(|index| size.cell(index));
        return cell.ok_or_else(|| IllegalMoveError::new_err(no_action(action, size)));
    }
    if !is_pair
        && let Some(name) = value.getattr_opt("cell")?.filter(|it| it.is_instance_of::<PyString>())
    {
        return cell(&name, size);
    }
    let [Whole(row), Whole(col)] = pair(value, "a cell, such as 'c2', (1, 2) or the action 5")?;
    let cell = usize::try_from(row)
        .ok()
        .zip(usize::try_from(col).ok())
        .and_then(|(row, col)| Cell::new(row, col));
    cell.ok_or_else(|| IllegalMoveError::new_err(format!("({row}, {col}) is off the board")))
}

pub fn no_action(action: impl Display, size: Size) -> String {
    format!("{action} is off the {size} board, whose actions are 0 to {}", size.area() - 1)
}

/// A cell's name. They are made once, since game loops ask for little else.
pub fn name(py: Python, cell: Cell) -> Py<PyString> {
    const SIDE: usize = 26;
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let cells = (0..SIDE * SIDE).filter_map(|index| Cell::new(index / SIDE, index % SIDE));
    let names = NAMES.get_or_init(py, || {
        cells.map(|cell| PyString::intern(py, &cell.to_string()).unbind()).collect()
    });
    names[cell.row() * SIDE + cell.col()].clone_ref(py)
}

pub fn names(py: Python, cells: impl IntoIterator<Item = Cell>) -> Vec<Py<PyString>> {
    cells.into_iter().map(|cell| name(py, cell)).collect()
}
