//! Threads that search beside the calling one, and stop when it does.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::Limits;
use crate::limits::{Meter, Watcher};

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

/// Runs `lead` here, and meanwhile `help` on a thread for each worker. The meter gets their nodes at the end.
pub(crate) fn with_helpers<W: Send, L, H: Send>(
    workers: impl ExactSizeIterator<Item = W>,
    meter: &mut Meter,
    lead: impl FnOnce(&mut Meter) -> L,
    help: impl Fn(W, &mut Meter) -> H + Sync,
) -> (L, Vec<H>) {
    if !cfg!(feature = "threads") || workers.len() == 0 {
        return (lead(meter), Vec::new());
    }
    let help = &|worker, mut watcher: Watcher| {
        let mut meter = Meter::start(Limits::default().timeout(None), Some(&mut watcher));
        (help(worker, &mut meter), meter.nodes)
    };
    thread::scope(|scope| {
        let recall = Recall(Arc::default());
        let start = |worker| {
            let watcher = recall.watcher();
            // If the system has no more threads to give, the search does without.
            thread::Builder::new().spawn_scoped(scope, move || help(worker, watcher)).ok()
        };
        let helpers: Vec<_> = workers.map_while(start).collect();
        let led = lead(meter);
        drop(recall);
        let join = |helper: thread::ScopedJoinHandle<(H, u64)>| {
            let (helped, nodes) = helper.join().expect("a helper does not panic");
            meter.nodes += nodes;
            helped
        };
        (led, helpers.into_iter().map(join).collect())
    })
}
