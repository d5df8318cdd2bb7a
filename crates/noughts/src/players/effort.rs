use std::time::Duration;

use super::strength::FULL;
use crate::{Limits, Size};

/// So few empty cells take a millisecond or so. Ignoring the limits there keeps the expert
/// perfect on 3x3, however tight they are or busy the machine.
pub(super) const TRIVIAL: usize = 10;

/// How hard the expert tries, as every face passes it on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[doc(hidden)]
pub struct Effort {
    pub think: Option<Duration>,
    pub nodes: Option<u64>,
    /// From 1 to 10; `None` for 10.
    pub strength: Option<u8>,
    /// `None` for one, but for a review or the results of all moves, which have one a core.
    pub threads: Option<usize>,
    /// In MiB.
    pub memory: Option<usize>,
}

impl Effort {
    pub(crate) const DEFAULT_THINK: Duration = Duration::from_secs(1);
    pub const DEFAULT_MEMORY: usize = 256;

    /// A count of nodes is there to make moves repeat, so no clock runs beside it unless asked for.
    pub fn time(self) -> Option<Duration> {
        self.think.or(self.nodes.is_none().then_some(Effort::DEFAULT_THINK))
    }

    /// Whether the solver decides every move on such a board.
    pub(crate) fn always_solves(self, size: Size) -> bool {
        size.area() <= TRIVIAL && self.strength.is_none_or(|it| it >= FULL)
    }

    /// The limits for so many moves' worth of thought. Threads race each other, so a count of nodes
    /// allows only one.
    pub(crate) fn limits(self, moves: u32) -> Limits {
        Limits::default()
            .timeout(self.time().map(|time| time.saturating_mul(moves)))
            .nodes(self.nodes.map(|nodes| nodes.saturating_mul(moves.into())))
            .threads(self.nodes.map(|_| 1).or(self.threads))
            .memory(self.memory.unwrap_or(Effort::DEFAULT_MEMORY))
    }
}
