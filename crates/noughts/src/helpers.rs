//! Threads that search beside the calling one, and stop when it does.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::Limits;
use crate::limits::{Meter, Watcher};

/// A search goes a few frames deep for each empty cell.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// Runs `lead` here, and meanwhile `help` on a thread for each worker. It waits for them all.
pub(crate) fn side_by_side<W: Send, L, H: Send>(
    workers: impl ExactSizeIterator<Item = W>,
    lead: impl FnOnce() -> L,
    help: impl Fn(W) -> H + Sync,
) -> (L, Vec<H>) {
    if !cfg!(feature = "threads") || workers.len() == 0 {
        return (lead(), Vec::new());
    }
    thread::scope(|scope| {
        // A thread that the system will not start is one helper fewer.
        let start = |worker| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || help(worker)).ok()
        };
        let helpers: Vec<_> = workers.map_while(start).collect();
        let join = |helper: thread::ScopedJoinHandle<H>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        (lead(), helpers.into_iter().map(join).collect())
    })
}

/// Tells the helpers to stop, even if the calling thread panics.
struct Recall<'a>(&'a AtomicBool);

impl Drop for Recall<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// The same, with a meter for each helper that stops when `lead` returns. Its meter gets their nodes at the end.
pub(crate) fn with_helpers<W: Send, L, H: Send>(
    workers: impl ExactSizeIterator<Item = W>,
    meter: &mut Meter,
    lead: impl FnOnce(&mut Meter) -> L,
    help: impl Fn(W, &mut Meter) -> H + Sync,
) -> (L, Vec<H>) {
    let is_over = Arc::<AtomicBool>::default();
    let lead = || {
        let _recall = Recall(&is_over);
        lead(meter)
    };
    let help = |worker| {
        let is_over = is_over.clone();
        let mut watcher: Watcher = Box::new(move |_| {
            if is_over.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut meter = Meter::start(Limits::default().timeout(None), Some(&mut watcher));
        (help(worker, &mut meter), meter.nodes)
    };
    let (led, helped) = side_by_side(workers, lead, help);
    meter.nodes += helped.iter().map(|(_, nodes)| nodes).sum::<u64>();
    (led, helped.into_iter().map(|(found, _)| found).collect())
}
