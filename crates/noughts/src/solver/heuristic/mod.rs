//! Guesses that steer the search. A bad one costs time, and never changes a result.

mod fitted;
pub mod ordering;
pub mod threat_ordering;
pub mod weights;

use std::sync::{Arc, LazyLock};

use fitted::FITTED;
use weights::Weights;

impl Weights {
    pub fn fitted() -> Arc<Weights> {
        static SHARED: LazyLock<Arc<Weights>> = LazyLock::new(|| Arc::new(FITTED.clone()));
        SHARED.clone()
    }
}
