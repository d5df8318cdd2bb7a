//! The tables from move to move, for a face that makes a new [`Player`](super::Player) each time.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::pondering::Pondering;
use crate::engine::Engine;

#[derive(Default)]
#[doc(hidden)]
pub struct KeptEngine {
    for_moves: Mutex<Option<Engine>>,
    for_analysis: Mutex<Option<Pondering>>,
}

fn lock<T>(kept: &Mutex<T>) -> MutexGuard<'_, T> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}

impl KeptEngine {
    pub const fn new() -> KeptEngine {
        KeptEngine { for_moves: Mutex::new(None), for_analysis: Mutex::new(None) }
    }

    /// It is not locked meanwhile, so a second search at the same time finds none, and starts afresh.
    pub(super) fn take(&self) -> Option<Engine> {
        lock(&self.for_moves).take()
    }

    pub(super) fn keep(&self, engine: Engine) {
        *lock(&self.for_moves) = Some(engine);
    }

    /// This waits for the search before, which has been told to stop if it was of another position.
    pub(crate) fn pondering(&self) -> MutexGuard<'_, Option<Pondering>> {
        lock(&self.for_analysis)
    }
}

impl fmt::Debug for KeptEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeptEngine").finish_non_exhaustive()
    }
}
