//! Many positions at once: each thread takes the next, and answers come out in order.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::Solver;
use crate::helpers::STACK_BYTES;
use crate::limits::Meter;
use crate::{Limits, Position};

/// How often the calling thread collects answers and asks the watcher.
const TICK: Duration = Duration::from_millis(2);

pub(super) fn run<T: Send>(
    solver: &mut Solver,
    positions: &[Position],
    job: fn(&mut Solver, &Position) -> T,
    mut each: impl FnMut(T),
) {
    let threads = solver.limits.thread_count();
    let unlimited = Limits::default().timeout(None);
    if threads == 1 || positions.len() < threads {
        for position in positions {
            each(job(solver, position));
            if !Meter::start(unlimited, solver.watcher.as_mut()).may_go_on() {
                break;
            }
        }
        return;
    }
    let mut share = solver.limits.threads(1);
    share.bytes /= threads;
    solver.prover = None;
    solver.workers.resize_with(threads, || Solver::new(share));

    let answers: Vec<Mutex<Option<T>>> = positions.iter().map(|_| Mutex::new(None)).collect();
    let answer = |index: usize| {
        answers.get(index).map(|it| it.lock().unwrap_or_else(PoisonError::into_inner))
    };
    let (next, cancelled, caller) =
        (AtomicUsize::new(0), Arc::new(AtomicBool::new(false)), thread::current());
    let (working, nodes) = (AtomicUsize::new(threads), Arc::new(AtomicU64::new(0)));
    let work = |worker: &mut Solver| {
        let (flag, nodes, mut counted) = (cancelled.clone(), nodes.clone(), 0);
        worker.watcher = Some(Box::new(move |progress| {
            // The count starts again with each position.
            nodes.fetch_add(progress.nodes.checked_sub(counted).unwrap_or(progress.nodes), Relaxed);
            counted = progress.nodes;
            if flag.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        while !cancelled.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(position) = positions.get(index) else { break };
            let found = job(worker, position);
            answer(index)
                .into_iter()
                .zip([found])
                .for_each(|(mut slot, found)| *slot = Some(found));
        }
        working.fetch_sub(1, Relaxed);
        caller.unpark();
    };
    let mut handed_over = 0;
    let mut hand_over = || {
        while let Some(found) = answer(handed_over).and_then(|mut slot| slot.take()) {
            each(found);
            handed_over += 1;
        }
    };
    let mut meter = Meter::start(unlimited, solver.watcher.as_mut());
    thread::scope(|scope| {
        let start = |worker| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, || work(worker)).expect("the system starts a thread")
        };
        let running: Vec<_> = solver.workers.iter_mut().map(start).collect();
        // A worker that has panicked never counts itself out.
        while working.load(Relaxed) > 0 && !running.iter().all(|worker| worker.is_finished()) {
            thread::park_timeout(TICK);
            hand_over();
            meter.nodes = nodes.load(Relaxed);
            meter.done = next.load(Relaxed).saturating_sub(threads) as f32 / positions.len() as f32;
            cancelled.store(!meter.may_go_on(), Relaxed);
        }
    });
    hand_over();
}
