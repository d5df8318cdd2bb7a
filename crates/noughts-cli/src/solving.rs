//! What the commands that search have in common: limits, a progress line and Ctrl-C.

use std::io;
use std::time::Duration;

use noughts::{Position, Solver};
use noughts_host::limits::{MEMORY_MIB, SearchLimits, nodes, positive, seconds};

use crate::exit::Exit;
use crate::feed::Feed;
use crate::interrupt;
use crate::item::Item;
use crate::output::Output;
use crate::spinner::Spinner;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Give up on a board or game after this long, such as 90, 10m or 24h; 0 for never [default: 60, or never for a review or with --nodes]
    #[arg(long, value_name = "TIME", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Give up after looking at this many positions, the same on any machine
    #[arg(long, value_name = "N", value_parser = nodes)]
    nodes: Option<u64>,
    /// How many threads to use [default: one for each core, or 1 with --nodes]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>,
    /// The most memory for remembering positions
    #[arg(long, value_name = "MIB", default_value_t = MEMORY_MIB, value_parser = positive)]
    memory: usize,
}

/// A solver that shows its progress, and stops at Ctrl-C.
pub fn solver(limits: SearchLimits) -> anyhow::Result<(Solver, Spinner)> {
    interrupt::take_note()?;
    let spinner = Spinner::default();
    let shown = spinner.clone();
    let solver = Solver::new(limits.for_solver()).watch(move |progress| {
        shown.show(progress);
        interrupt::flow()
    });
    Ok((solver, spinner))
}

impl LimitArgs {
    pub fn asked(self) -> SearchLimits {
        let LimitArgs { timeout, nodes, threads, memory } = self;
        SearchLimits { timeout, nodes, threads, memory }
    }

    /// Puts every board to `search`, a batch at a time, and has `answer` report each in order.
    pub fn answer_each<T>(
        self,
        feed: Feed,
        output: &mut Output,
        search: impl Fn(&mut Solver, &[Position], &mut dyn FnMut(T)),
        answer: impl Fn(&mut Output, &Item, &Position, T) -> io::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let (mut solver, spinner) = solver(self.asked())?;
        let mut positions = Vec::new();
        feed.answer_batches(output, |output, batch| {
            let is_legal = |item: &Item| item.entry.position().is_ok();
            let mut exit = Exit::Answered;
            for run in batch.chunk_by(|a, b| is_legal(a) && is_legal(b)) {
                if let Err(error) = run[0].entry.position() {
                    output.refusal(&run[0], error)?;
                    exit = Exit::Unanswered;
                    continue;
                }
                positions.clear();
                positions.extend(run.iter().flat_map(|it| it.entry.position()));
                let may_be_slow = positions.iter().any(may_be_slow);
                let (mut waiting, mut failure) = (run.iter().zip(&positions), None);
                let mut report = |found| -> io::Result<()> {
                    let Some((item, position)) = waiting.next() else { return Ok(()) };
                    spinner.clear();
                    exit = exit.max(answer(output, item, position, found)?);
                    if may_be_slow { output.flush() } else { Ok(()) }
                };
                search(&mut solver, &positions, &mut |found| {
                    if let Err(error) = report(found) {
                        failure = Some(error);
                        interrupt::pretend();
                    }
                });
                spinner.clear();
                failure.map_or(Ok(()), Err)?;
                if interrupt::happened() {
                    break;
                }
            }
            Ok(exit)
        })
    }
}

/// Among such positions, an answer should not wait in a buffer while the next is searched for.
pub fn may_be_slow(position: &Position) -> bool {
    position.rules().size().area() > 16
}
