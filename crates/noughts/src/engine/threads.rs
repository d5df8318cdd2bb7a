//! Lazy SMP: helpers search the same position as the calling thread, and share only the table with it.
//!
//! Each thread's passes are a different fraction of a ply deeper, so they soon part ways, and each finds
//! much of its work done by the others.

use super::root::RootMove;
use super::score::SEEN;
use super::search::Search;
use super::tuning::PLY;
use super::worker::Worker;
use super::{Engine, Scope, expected_nodes};
use crate::helpers::with_helpers;
use crate::limits::Meter;
use crate::{Limits, Position};

impl Engine {
    /// Hires a worker for each thread. The table gets half of the memory, and their notebooks share the rest.
    fn prepare(&mut self, limits: Limits, scope: Scope) {
        let (threads, half) = (limits.thread_count(), limits.bytes / 2);
        let nodes = if scope.goes_on { u64::MAX } else { expected_nodes(limits) };
        self.workers.resize_with(threads, || Worker::new(self.rules, self.network.clone()));
        self.table.prepare(nodes.saturating_mul(threads as u64), half);
        for worker in &mut self.workers {
            worker.scout.notebook.prepare(nodes, half / threads);
        }
    }

    /// Searches the moves of the position that the first worker has set up, and returns them with the
    /// best in front. The meter bounds the calling thread, and the helpers stop when that does.
    pub(super) fn search(
        &mut self,
        position: &Position,
        moves: Vec<RootMove>,
        scope: Scope,
        meter: &mut Meter,
    ) -> Vec<RootMove> {
        let threads = meter.limits.thread_count();
        self.prepare(meter.limits, scope);
        let (table, tuning) = (&self.table, self.tuning);
        let deepen = |worker: &mut Worker, lead: i32, meter: &mut Meter| {
            let mut moves = moves.clone();
            Search::new(worker, table, tuning, meter, scope.horizon)
                .deepen(&mut moves, scope, lead);
            moves
        };
        let (first, others) = self.workers.split_first_mut().expect("there is a thread");
        let help = |(index, worker): (usize, &mut Worker), meter: &mut Meter| {
            worker.scout.set_up(position);
            deepen(worker, PLY * (index as i32 + 1) / threads as i32, meter)
        };
        let lead = |meter: &mut Meter| deepen(first, 0, meter);
        let (led, helped) = with_helpers(others.iter_mut().enumerate(), meter, lead, help);
        helped.into_iter().fold(led, |best, moves| {
            if authority(&moves, scope) > authority(&best, scope) { moves } else { best }
        })
    }
}

/// A thread that has seen a win is believed, and otherwise the one that has looked deepest.
fn authority(moves: &[RootMove], scope: Scope) -> (i32, Option<i32>) {
    let win = moves.first().map_or(0, |best| if best.score >= SEEN { best.score } else { 0 });
    (win, moves.iter().take(scope.moves).map(|it| it.depth).min())
}
