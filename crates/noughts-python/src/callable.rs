//! A player that is a Python function.

use std::sync::Arc;

use noughts::{Agent, Cell, NoMove};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::convert;
use crate::errors::Hung;
use crate::position::Position;
use crate::signals::Interruption;

pub struct Callable {
    pub function: Arc<Py<PyAny>>,
    pub interruption: Interruption,
}

impl Callable {
    pub fn failure(&self, py: Python, error: PyErr) -> NoMove {
        if error.is_instance_of::<PyKeyboardInterrupt>(py) {
            self.interruption.note::<()>(Err(error));
            NoMove::Stop
        } else if error.is_instance_of::<Hung>(py) {
            NoMove::Forfeit(error.value(py).to_string())
        } else {
            NoMove::Forfeit(format!(
                "it raised {error}{}",
                place_of(py, &error).unwrap_or_default()
            ))
        }
    }
}

impl Agent for Callable {
    fn play(&mut self, position: &noughts::Position) -> Result<Cell, NoMove> {
        Python::attach(|py| match self.function.bind(py).call1((Position(*position),)) {
            Ok(answer) => convert::cell(&answer, position.rules().size()).map_err(|error| {
                NoMove::Forfeit(format!("its answer is no move: {}", error.value(py)))
            }),
            Err(error) => Err(self.failure(py, error)),
        })
    }
}

/// ` (line 12 of bot.py)`
fn place_of(py: Python, error: &PyErr) -> Option<String> {
    let frames =
        py.import("traceback").ok()?.call_method1("extract_tb", (error.traceback(py),)).ok()?;
    let last = frames.get_item(-1).ok()?;
    if last.getattr("name").ok()?.eq("guarded").ok()? {
        // The call itself failed, in our own wrapper.
        return None;
    }
    Some(format!(" (line {} of {})", last.getattr("lineno").ok()?, last.getattr("filename").ok()?))
}
