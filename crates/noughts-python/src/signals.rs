//! Ctrl-C, for work that runs without the GIL.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use noughts::Progress;
use pyo3::prelude::*;

/// Taking the GIL more often than this would slow Python's other threads.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Holds the exception that has ended the work, until it can be raised.
#[derive(Clone)]
pub struct Interruption {
    raised: Arc<OnceLock<PyErr>>,
    /// Python runs signal handlers on one thread only, which can be none that we have started.
    caller: ThreadId,
    asked: Arc<Mutex<Instant>>,
}

impl Interruption {
    pub fn new() -> Interruption {
        let asked = Arc::new(Mutex::new(Instant::now()));
        Interruption { raised: Arc::default(), caller: thread::current().id(), asked }
    }

    pub fn has_come(&self) -> bool {
        if thread::current().id() == self.caller && self.is_time_to_ask() {
            Python::try_attach(|py| self.note(py.check_signals()));
        }
        self.raised.get().is_some()
    }

    fn is_time_to_ask(&self) -> bool {
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        let is_time = asked.elapsed() > PATIENCE;
        if is_time {
            *asked = Instant::now();
        }
        is_time
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if self.has_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn watcher(&self) -> impl FnMut(Progress) -> ControlFlow<()> + Send + 'static {
        let interruption = self.clone();
        move |_| interruption.flow()
    }

    /// Ends the work if this is an error.
    pub fn note<T>(&self, result: PyResult<T>) {
        if let Err(error) = result {
            self.raised.get_or_init(|| error);
        }
    }

    pub fn raise(&self, py: Python) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}
