//! What a short search of the engine's has to tell the tree of threats. It steers, and takes no part in a proof.
//!
//! The network alone often favours the wrong side in a sharp position, where a long win is likeliest.

use crate::Position;
use crate::engine::{Engine, Point, Scope, point_of};
use crate::limits::Meter;

/// Its tables get the memory divided by this, up to what its longest search can use.
const FOR_TABLES: usize = 16;
const MOST_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Adviser {
    engine: Option<Engine>,
    /// Both sides' questions about a position share it.
    latest: Option<Opinion>,
    /// The most that the engine's tables may take.
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Opinion {
    /// The position's, on the engine's grid.
    hash: u64,
    nodes: u64,
    best: Point,
    is_mover_ahead: bool,
}

impl Adviser {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// By a search of so many nodes. The position has that hash on the engine's grid.
    pub fn is_mover_ahead(
        &mut self,
        (position, hash): (&Position, u64),
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<bool> {
        self.latest.take_if(|it| it.hash != hash || it.nodes < nodes);
        if self.latest.is_none() {
            self.bytes = (meter.limits.bytes / FOR_TABLES).min(MOST_BYTES);
            let engine = Engine::of(&mut self.engine, position.rules());
            let search = |meter: &mut Meter| engine.estimates(position, Scope::BEST, meter);
            let estimates = meter.alone(self.bytes, |meter| meter.within(nodes, search));
            self.latest = estimates.first().map(|it| Opinion {
                hash,
                nodes,
                best: point_of(it.cell()),
                is_mover_ahead: it.score > 0,
            });
        }
        self.latest.map(|it| it.is_mover_ahead)
    }

    /// The engine's move in the position with that hash, if its search came by and found a good one.
    #[inline]
    pub fn good_move(&self, hash: u64) -> Option<Point> {
        let latest = self.latest?;
        if latest.hash == hash { Some(latest.best) } else { self.engine.as_ref()?.good_move(hash) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn after_a_position_that_needs_no_search_it_knows_no_other() {
        let (dead, mut adviser) = ("XOX/XOO/OX.".parse().unwrap(), Adviser::default());
        let mut meter = Meter::start(Limits::default(), None);
        assert_eq!(adviser.is_mover_ahead((&dead, 1), 100, &mut meter), Some(false));
        assert_eq!([1, 2].map(|hash| adviser.good_move(hash).is_some()), [true, false]);
    }
}
