//! Lazy SMP: helpers search the same position as the calling thread, and share only the table with it.
//!
//! Each thread's passes are a different fraction of a ply deeper, so they soon part ways, and each finds
//! much of its work done by the others.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::root::RootMove;
use super::score::SEEN;
use super::search::Search;
use super::tuning::PLY;
use super::worker::Worker;
use super::{Engine, Scope, expected_nodes};
use crate::limits::{Meter, Watcher};
use crate::{Limits, Position};

/// Tells the helpers to stop, even if the calling thread panics.
struct Recall(Arc<AtomicBool>);

impl Recall {
    fn watcher(&self) -> Watcher {
        let is_over = self.0.clone();
        Box::new(move |_| {
            if is_over.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

impl Drop for Recall {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Engine {
    /// Hires a worker for each thread. The table gets half of the memory, and their notebooks share the rest.
    fn prepare(&mut self, limits: Limits) {
        let (threads, nodes, half) =
            (limits.thread_count(), expected_nodes(limits), limits.bytes / 2);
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
        self.prepare(meter.limits);
        let (table, tuning) = (&self.table, self.tuning);
        let deepen = |worker: &mut Worker, lead: i32, meter: &mut Meter| {
            let mut moves = moves.clone();
            Search::new(worker, table, tuning, meter, scope.horizon)
                .deepen(&mut moves, scope, lead);
            moves
        };
        let (first, others) = self.workers.split_first_mut().expect("there is a thread");
        if !cfg!(feature = "threads") || others.is_empty() {
            return deepen(first, 0, meter);
        }
        let help = |worker: &mut Worker, number: usize, mut watcher: Watcher| {
            let mut meter = Meter::start(Limits::default().timeout(None), Some(&mut watcher));
            worker.scout.set_up(position);
            (deepen(worker, PLY * number as i32 / threads as i32, &mut meter), meter.nodes)
        };
        thread::scope(|scope_of_threads| {
            let (recall, help) = (Recall(Arc::default()), &help);
            let start = |(worker, number)| {
                let watcher = recall.watcher();
                let work = move || help(worker, number, watcher);
                // If the system has no more threads to give, the search does without.
                thread::Builder::new().spawn_scoped(scope_of_threads, work).ok()
            };
            let helpers: Vec<_> = others.iter_mut().zip(1..).map_while(start).collect();
            let mut best = deepen(first, 0, meter);
            drop(recall);
            for helper in helpers {
                let (moves, nodes) = helper.join().expect("a helper does not panic");
                meter.nodes += nodes;
                if authority(&moves, scope) > authority(&best, scope) {
                    best = moves;
                }
            }
            best
        })
    }
}

/// A thread that has seen a win is believed, and otherwise the one that has looked deepest.
fn authority(moves: &[RootMove], scope: Scope) -> (i32, Option<i32>) {
    let win = moves.first().map_or(0, |best| if best.score >= SEEN { best.score } else { 0 });
    (win, moves.iter().take(scope.moves).map(|it| it.depth).min())
}
