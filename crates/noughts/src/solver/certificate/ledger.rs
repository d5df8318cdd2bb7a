//! The steps that a walk may still cite. It forgets the rest from time to time, so that neither the
//! writer nor the checker needs memory for a whole proof.

use std::collections::{HashMap, HashSet};
use std::io;

use super::answers::Step;
use super::text::Steps;
use crate::solver::state::Key;

/// A step that is forgotten may have to be written again. With this many kept, few are, and a checker
/// needs about 400 MiB on a board of up to 128 cells.
const MOST_KEPT: usize = 1 << 22;
/// A hash table is up to half empty, and has two copies while it grows.
const OVERHEAD: usize = 4;

pub struct Ledger<const N: usize> {
    written: HashMap<Key, Step<N>>,
    /// The steps that are not forgotten, and those of them that an unfinished step will cite.
    kept: Vec<u64>,
    awaited: Vec<u64>,
    room: usize,
    /// Version 1 has no way to say what is forgotten.
    tells_checker: bool,
}

/// How many steps were awaited when a step was begun.
pub struct Begun(usize);

impl<const N: usize> Ledger<N> {
    pub fn new(bytes: usize, tells_checker: bool) -> Self {
        let room = (bytes / OVERHEAD / size_of::<(Key, Step<N>)>()).min(MOST_KEPT / N.div_ceil(2));
        Ledger {
            written: HashMap::new(),
            kept: Vec::new(),
            awaited: Vec::new(),
            room,
            tells_checker,
        }
    }

    /// The step with that key, which is then kept until the step in hand is finished.
    pub fn recall(&mut self, key: Key) -> Option<Step<N>> {
        let step = *self.written.get(&key)?;
        self.awaited.push(step.number);
        Some(step)
    }

    pub fn begin(&self) -> Begun {
        Begun(self.awaited.len())
    }

    /// Notes a step that has just been written. Those that it cites are no longer awaited.
    pub fn finish(
        &mut self,
        begun: Begun,
        key: Key,
        step: Step<N>,
        steps: &mut Steps,
    ) -> io::Result<()> {
        self.written.insert(key, step);
        self.awaited.truncate(begun.0);
        self.keep(step.number, steps)
    }

    /// Notes a step that the one in hand will cite.
    pub fn keep(&mut self, step: u64, steps: &mut Steps) -> io::Result<()> {
        self.kept.push(step);
        self.awaited.push(step);
        if self.kept.len() <= self.room + 2 * self.awaited.len() {
            return Ok(());
        }
        let awaited: HashSet<u64> = self.awaited.iter().copied().collect();
        let older_half = ..self.kept.len() / 2;
        let forgotten =
            Vec::from_iter(self.kept.extract_if(older_half, |it| !awaited.contains(it)));
        self.written.retain(|_, it| forgotten.binary_search(&it.number).is_err());
        if self.tells_checker { steps.forget(&forgotten) } else { Ok(()) }
    }
}
