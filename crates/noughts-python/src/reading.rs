//! Boards from text, nested lists and arrays, all through the library's reader.

use std::ffi::CString;

use noughts::{Advice, Opener, ReadOptions, Reader};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple};

use crate::convert::{self, Whole};
use crate::errors::{self, NotationWarning, UnreadableError, invalid, wrong_type};
use crate::position::Position;

pub fn options(
    size: Option<&Bound<PyAny>>,
    k: Option<Whole>,
    marks: Option<&Bound<PyAny>>,
    first: Option<&str>,
    to_move: Option<&str>,
) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.size = size.map(convert::size).transpose()?;
    options.k = convert::k(k)?;
    options.marks = marks.map(|marks| convert::parse(&joined(marks)?)).transpose()?;
    options.opener = match (first, to_move) {
        (Some(_), Some(_)) => return Err(invalid("give first or to_move, not both")),
        (Some(mark), _) => Some(Opener::First(convert::parse(mark)?)),
        (_, mark) => mark.map(convert::parse).transpose()?.map(Opener::ToMove),
    };
    Ok(options)
}

/// `"1,-1,0"` or `(1, -1, 0)`.
fn joined(marks: &Bound<PyAny>) -> PyResult<String> {
    marks.extract().or_else(|_| {
        Ok(marks
            .try_iter()?
            .take(4)
            .map(|mark| Ok(mark?.to_string()))
            .collect::<PyResult<Vec<_>>>()?
            .join(","))
    })
}

#[pyfunction]
fn to_list<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.hasattr("tolist")? {
        value.call_method0("tolist")
    } else {
        Err(wrong_type("a mark", value))
    }
}

/// Lists, arrays and records with a `board`, as one line of JSON.
fn json(board: &Bound<PyAny>) -> PyResult<String> {
    let py = board.py();
    if !(board.is_instance_of::<PyDict>()
        || board.is_instance_of::<PyList>()
        || board.is_instance_of::<PyTuple>()
        || board.hasattr("tolist")?)
    {
        return Err(wrong_type("a board as text, nested lists or an array", board));
    }
    let arguments = [("default", wrap_pyfunction!(to_list, py)?)].into_py_dict(py)?;
    let text = py.import("json")?.call_method("dumps", (board,), Some(&arguments));
    let is_fine = |error: &PyErr| {
        error.is_instance_of::<PyTypeError>(py)
            || !error.is_instance_of::<pyo3::exceptions::PyException>(py)
    };
    text.map_err(|error| {
        if is_fine(&error) {
            error
        } else {
            UnreadableError::new_err("the lists are nested too deeply")
        }
    })?
    .extract()
}

fn warn(py: Python, notes: Vec<Advice>) -> PyResult<()> {
    let category = py.get_type::<NotationWarning>();
    notes
        .iter()
        .try_for_each(|note| PyErr::warn(py, &category, &CString::new(errors::spelled(note))?, 1))
}

pub fn read_one(
    board: &Bound<PyAny>,
    options: &ReadOptions,
    prefix: &str,
) -> PyResult<noughts::Position> {
    let text = if let Ok(position) = board.cast::<Position>() {
        let (position, mut options) = (position.get().0, options.clone());
        if options == ReadOptions::default() {
            return Ok(position);
        }
        options.k = options.k.or(Some(position.rules().k()));
        options.opener =
            options.opener.or(Some(position.to_move().map_or(Opener::Any, Opener::ToMove)));
        options.marks = None;
        return read_one(
            &PyString::new(board.py(), &position.board().to_string()),
            &options,
            prefix,
        );
    } else if let Ok(text) = board.cast::<PyString>() {
        text.to_string_lossy().into_owned()
    } else {
        json(board)?
    };
    let (entry, notes) = Reader::read_one(&text, options.clone());
    let position = entry.into_position().map_err(|error| errors::unread(prefix, &error))?;
    warn(board.py(), notes).map(|()| position)
}

/// Lists and arrays are read as one input, so that numbers mean the same in all of them.
#[pyfunction]
pub fn read_all(
    py: Python,
    boards: Vec<Bound<PyAny>>,
    size: Option<&Bound<PyAny>>,
    k: Option<Whole>,
    marks: Option<&Bound<PyAny>>,
    first: Option<&str>,
    to_move: Option<&str>,
) -> PyResult<Vec<Position>> {
    let options = options(size, k, marks, first, to_move)?;
    let is_nested = |board: &&Bound<PyAny>| {
        !board.is_instance_of::<Position>() && !board.is_instance_of::<PyString>()
    };
    let line = |board: &Bound<PyAny>| {
        let text = json(board)?;
        Ok(if board.is_instance_of::<PyDict>() {
            text + "\n"
        } else {
            format!("{{\"board\": {text}}}\n")
        })
    };
    let lines = boards.iter().filter(is_nested).map(line).collect::<PyResult<String>>()?;
    let mut reader = Reader::new(lines.as_bytes(), options.clone());
    let mut positions = Vec::with_capacity(boards.len());
    for (index, board) in boards.iter().enumerate() {
        py.check_signals()?;
        let prefix = format!("board {index}: ");
        let entry = is_nested(&board).then(|| reader.next()).flatten();
        positions.push(Position(match entry {
            Some(entry) => {
                entry.into_position().map_err(|error| errors::unread(&prefix, &error))?
            }
            None => read_one(board, &options, &prefix)?,
        }));
    }
    warn(py, reader.take_notes()).map(|()| positions)
}
