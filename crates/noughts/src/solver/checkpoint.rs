//! Saving a long solve as it goes, and carrying on from what was saved.
//!
//! A checkpoint is two lines of text, for its version and its position, and then little-endian 64-bit
//! words: the nodes, milliseconds and keys so far, the table's entries, the attack if there is
//! one, the reports on any jobs, and a checksum of them all.

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use super::prover::Prover;
use super::state::Key;
use super::words::Words;
use super::{Solution, Solver, Split};
use crate::{Position, Progress, Rule};

/// Any change to what a key or an entry means needs a new version.
const VERSION: &str = "noughts checkpoint 2";
const VERSION_OF_TABLE_ALONE: &str = "noughts checkpoint 1";

/// Why a solve cannot carry on from a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    #[error("it is not a checkpoint")]
    Foreign,
    #[error("it is a checkpoint of another version of noughts")]
    Version,
    #[error("it is a checkpoint of another position, {0}")]
    Position(String),
    /// Carrying on would drop some of its work, and the next save would make that final.
    #[error("it needs {0} MiB of memory")]
    Memory(usize),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error(transparent)]
    Io(io::Error),
}

/// A solve between two of its turns.
pub struct Checkpoint<'a> {
    split: &'a Split,
    prover: &'a dyn Prover,
}

impl Checkpoint<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{VERSION}\n{}", name(&self.split.position))?;
        let mut words = Words::new(&mut *out as &mut dyn Write);
        let Progress { nodes, elapsed, .. } = self.split.effort;
        words.write(&[nodes, elapsed.as_millis() as u64])?;
        self.prover.save(&mut words)?;
        self.split.save(&mut words)?;
        let Key(checksum) = words.checksum;
        words.write(&checksum)?;
        out.flush()
    }
}

fn name(position: &Position) -> String {
    let to_move = position.to_move().map_or("nobody".to_string(), |mark| mark.to_string());
    let (k, rule) = (position.rules().k(), position.rules().rule());
    let rule = if rule == Rule::Freestyle { String::new() } else { format!(" under {rule}") };
    format!("{} with k = {k}{rule} and {to_move} to move", position.board())
}

impl Solver {
    /// Takes up what a checkpoint knows, into its table and into a split that is new.
    #[doc(hidden)]
    pub fn resume(
        &mut self,
        split: &mut Split,
        mut saved: impl BufRead,
    ) -> Result<(), CheckpointError> {
        let position = split.position;
        let mut line = || {
            let mut bytes = Vec::new();
            saved.by_ref().take(1024).read_until(b'\n', &mut bytes).map_err(CheckpointError::Io)?;
            Ok(String::from_utf8_lossy(&bytes).trim_end().to_string())
        };
        let (version, subject) = (line()?, line()?);
        if !version.starts_with("noughts checkpoint ") {
            return Err(CheckpointError::Foreign);
        } else if version != VERSION && version != VERSION_OF_TABLE_ALONE {
            return Err(CheckpointError::Version);
        } else if !subject.ends_with(" to move") {
            return Err(CheckpointError::Damaged);
        } else if subject != name(&position) {
            return Err(CheckpointError::Position(subject));
        }
        let (mut session, mut words) =
            (self.session(position.rules()), Words::new(&mut saved as &mut dyn Read));
        session.meter.set_limits(session.meter.limits.timeout(None));
        let (allowed, mut needed) = (session.meter.limits.bytes, 0);
        let mut load = || {
            let effort = words.read()?;
            needed = session.prover.load_table(&mut words, &mut session.meter)?;
            if version == VERSION {
                needed = needed.max(session.prover.load_attack(&mut words)?);
                split.load(&mut words)?;
            }
            let Key(checksum) = words.checksum;
            if words.read()? == checksum {
                Ok(effort)
            } else {
                Err(io::ErrorKind::InvalidData.into())
            }
        };
        let [nodes, milliseconds] = load().map_err(|error: io::Error| {
            self.clear();
            match error.kind() {
                io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidData => {
                    CheckpointError::Damaged
                }
                _ => CheckpointError::Io(error),
            }
        })?;
        if needed > allowed {
            self.clear();
            return Err(CheckpointError::Memory(needed.div_ceil(1 << 20)));
        }
        let elapsed = Duration::from_millis(milliseconds);
        split.effort = Progress { nodes, elapsed, ..Progress::default() };
        Ok(())
    }

    /// Of a split solve that others are working on.
    #[doc(hidden)]
    pub fn checkpoint<'a>(&'a mut self, split: &'a Split) -> Checkpoint<'a> {
        Checkpoint { split, prover: self.session(split.position.rules()).prover }
    }

    /// As [`solve`](Solver::solve), and hands `save` a checkpoint now and then, and at the end.
    /// The effort counts on from the split's; the limits do not. If a save fails, it stops with what it knows.
    #[doc(hidden)]
    pub fn solve_saving<E>(
        &mut self,
        split: &mut Split,
        every: Duration,
        mut save: impl FnMut(Checkpoint) -> Result<(), E>,
    ) -> (Solution, Result<(), E>) {
        let (position, before) = (split.position, split.effort);
        let (mut session, mut wait) = (self.session(position.rules()), every);
        loop {
            let (whole, start) = (session.meter.stop_within(wait), session.meter.nodes);
            let found = if split.is_begun() {
                session.work_through(split);
                split.solution()
            } else {
                session.solve(&position)
            };
            let Progress { nodes, elapsed, .. } = session.meter.progress();
            // A turn that is too short for the table to grow in would be repeated for ever.
            wait = if nodes == start { wait.saturating_mul(2) } else { every };
            split.effort.nodes = before.nodes.saturating_add(nodes);
            split.effort.elapsed = before.elapsed.saturating_add(elapsed);
            let saved = save(Checkpoint { split, prover: session.prover });
            session.meter.set_limits(whole);
            if found.result.is_some() || session.meter.stopped || saved.is_err() {
                let solution = Solution { effort: split.effort, ..found };
                return (session.with_line(&position, solution), saved);
            }
        }
    }
}
