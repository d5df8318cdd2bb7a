//! How far a long search has come, on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};
use noughts::Progress;

use crate::output;

/// A terminal gets a line that changes after this long.
const SOON: Duration = Duration::from_millis(400);
/// A log gets a new line after this long, and then twice as long each time up to the second.
const WAITS: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(600)];

#[derive(Clone, Default)]
pub struct Spinner(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    bar: Option<ProgressBar>,
    /// How far into this search the last line was logged.
    logged: Duration,
    is_writing: bool,
}

impl Spinner {
    pub fn show(&self, progress: Progress) {
        let (elapsed, mut shown) = (progress.elapsed(), self.shown());
        let is_writing = shown.is_writing;
        if elapsed < SOON {
            shown.logged = Duration::ZERO;
        } else if io::stderr().is_terminal() {
            let bar = shown.bar.get_or_insert_with(|| {
                let bar = ProgressBar::new_spinner();
                bar.enable_steady_tick(Duration::from_millis(100));
                bar
            });
            bar.set_message(format!("{}. Ctrl-C stops it.", describe(progress, is_writing)));
        } else if elapsed >= shown.logged + shown.logged.clamp(WAITS[0], WAITS[1]) {
            shown.logged = elapsed;
            output::remark(describe(progress, is_writing));
        }
    }

    /// From now on the solver is writing out what it has found.
    pub fn start_writing(&self) {
        self.shown().is_writing = true;
    }

    pub fn clear(&self) {
        if let Some(bar) = self.shown().bar.take() {
            bar.finish_and_clear();
        }
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn describe(progress: Progress, is_writing: bool) -> String {
    let time = humantime::format_duration(Duration::from_secs(progress.elapsed().as_secs()));
    if is_writing {
        return format!("Writing the proof: {time}");
    }
    let (nodes, percent) = (HumanCount(progress.nodes()), 100.0 * progress.done());
    if progress.is_short_of_memory() {
        return format!("Searching slowly, for want of a larger --memory: {time}, {nodes} nodes");
    }
    format!("Searching: {time}, {nodes} nodes, about {percent:.1}% of this proof")
}
