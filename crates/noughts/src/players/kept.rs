//! The engine's table from move to move, for a face that makes a new [`Player`](super::Player) each time.

use std::sync::{Mutex, PoisonError};

use crate::engine::Engine;

#[derive(Debug, Default)]
#[doc(hidden)]
pub struct KeptEngine(Mutex<Option<Engine>>);

impl KeptEngine {
    pub const fn new() -> KeptEngine {
        KeptEngine(Mutex::new(None))
    }

    /// It is not locked meanwhile, so a second search at the same time finds none, and starts afresh.
    pub(super) fn take(&self) -> Option<Engine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(super) fn keep(&self, engine: Engine) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(engine);
    }
}
