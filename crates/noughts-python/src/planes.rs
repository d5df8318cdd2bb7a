//! Positions as learners see them, in PettingZoo's conventions.

use noughts::{Board, Mark, Position, Size};
use numpy::ndarray::{Dimension, IntoDimension};
use numpy::{Element, PyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::errors::{UnreadableError, invalid};

/// Without this, the first array would panic where NumPy is not installed.
pub fn need_numpy(py: Python) -> PyResult<()> {
    static FOUND: PyOnceLock<()> = PyOnceLock::new();
    FOUND.get_or_try_init(py, || py.import("numpy").map(drop)).copied()
}

/// A new array of zeros, which `fill` then writes in.
pub fn array<'py, T: Element, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    fill: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    need_numpy(py)?;
    let array = PyArray::zeros(py, shape, false);
    fill(array.readwrite().as_slice_mut()?);
    Ok(array)
}

/// Whose turn it is, or would be if the game went on.
pub fn next_side(position: &Position) -> Mark {
    let (board, opener) = (position.board(), position.opener());
    if board.count(Mark::X) == board.count(Mark::O) { opener } else { opener.other() }
}

/// Two numbers for each cell: whether the observer's mark is there, and whether the other's is.
pub fn write_observation(position: &Position, observer: Mark, planes: &mut [i8]) {
    for (cell, pair) in position.rules().size().cells().zip(planes.chunks_exact_mut(2)) {
        if let Some(mark) = position.board().get(cell) {
            pair[usize::from(mark != observer)] = 1;
        }
    }
}

/// The board with the observer's marks as X, and whether a mask, if there is one, lets it move.
pub fn read_observation(observation: &Bound<PyAny>) -> PyResult<(Board, bool)> {
    let unreadable = || {
        UnreadableError::new_err(
            "an observation has the shape (rows, columns, 2), and holds 0 or 1, with at most one 1 in a cell",
        )
    };
    let (planes, mask) = match observation.cast::<PyDict>() {
        Ok(dict) => {
            (dict.get_item("observation")?.ok_or_else(unreadable)?, dict.get_item("action_mask")?)
        }
        Err(_) => (observation.clone(), None),
    };
    let listed = |array: Bound<'_, PyAny>| array.call_method0("tolist").unwrap_or(array).unbind();
    let py = observation.py();
    let rows: Vec<Vec<[f64; 2]>> = listed(planes).extract(py).map_err(|_| unreadable())?;
    let mask: Option<Vec<f64>> = mask.map(|mask| listed(mask).extract(py)).transpose()?;
    let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len)).map_err(invalid)?;
    let marks = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    if !rows
        .iter()
        .all(|row| row.len() == size.cols() && row.iter().all(|pair| marks.contains(pair)))
    {
        return Err(unreadable());
    }
    let board = Board::from_fn(size, |cell| {
        let [own, other] = rows[cell.row()][cell.col()];
        (own != other).then_some(if own > other { Mark::X } else { Mark::O })
    });
    Ok((board, mask.is_none_or(|mask| mask.iter().any(|&it| it != 0.0))))
}
