//! Runs searches on one table: grows it as they need, and starts the threads.

use std::io::{self, Read, Write};

use super::search::Search;
use super::shared::Shared;
use super::state::Key;
use super::transposition::TranspositionTable;
use super::tree::Tree;
use super::value::{Proof, Value};
use super::words::Words;
use crate::helpers::side_by_side;
use crate::limits::Meter;

/// A smaller budget is a few milliseconds of work, which would not repay starting threads.
pub(super) const LEAST_FOR_THREADS: u64 = 4096;

pub(super) struct Driver<const N: usize> {
    pub table: TranspositionTable<N>,
    /// How many keys have been put in the table.
    pub stored: u64,
    /// How much of the memory limit is in use elsewhere.
    pub lent: usize,
    /// The system has refused more memory.
    is_refused_more: bool,
}

impl<const N: usize> Driver<N> {
    pub fn new() -> Self {
        Driver { table: TranspositionTable::new(), stored: 0, lent: 0, is_refused_more: false }
    }

    pub fn recall(&self, tree: &impl Tree<N>) -> Option<Proof<N>> {
        self.table.get(tree.key()).and_then(Value::proof)
    }

    /// The proof of the tree's state, unless `budget` nodes or the meter's limits run out first.
    pub fn prove(
        &mut self,
        tree: &mut impl Tree<N>,
        budget: u64,
        meter: &mut Meter,
    ) -> Option<Proof<N>> {
        let threads = if budget < LEAST_FOR_THREADS { 1 } else { meter.limits.thread_count() };
        self.recall(tree)
            .or_else(|| self.run(tree, budget, threads, meter, |search| search.prove()))
    }

    /// Grows the table if it is time to. Returns how many more keys it takes before it is time again.
    pub fn make_room(&mut self, meter: &mut Meter) -> u64 {
        while !self.is_refused_more
            && let Some(size) = self.table.next_size(meter.limits.bytes.saturating_sub(self.lent))
        {
            if self.table.room() > self.stored || meter.stopped {
                return self.table.room().saturating_sub(self.stored);
            }
            let has_grown = self.table.grow(size, || meter.may_go_on());
            self.is_refused_more = !has_grown && !meter.stopped;
        }
        u64::MAX
    }

    /// Runs `task` until it has an answer. It is stopped whenever the table should grow, and
    /// started again, which costs little since the table holds its progress.
    pub fn run<T: Tree<N>, A: Send>(
        &mut self,
        tree: &mut T,
        budget: u64,
        threads: usize,
        meter: &mut Meter,
        task: impl Fn(&mut Search<N, T>) -> Option<A> + Sync,
    ) -> Option<A> {
        let last_node = meter.nodes.saturating_add(budget).min(meter.limits.nodes);
        let is_leading = meter.takes_the_lead(budget);
        while meter.nodes < last_node {
            let room = self.make_room(meter);
            if meter.stopped {
                break;
            }
            let shared = Shared::new(last_node - meter.nodes, room, threads);
            let (table, before) = (&self.table, meter.nodes);
            let twins: Vec<T> = (1..threads).map(|_| tree.twin()).collect();
            let lead = || {
                let mut ask = |nodes, done| {
                    meter.nodes = before + nodes;
                    if is_leading {
                        meter.done = done;
                    }
                    meter.may_go_on()
                };
                Search::new(tree, table, &shared, &mut ask).finish(&task)
            };
            let help =
                |mut twin| Search::new(&mut twin, table, &shared, &mut |_, _| true).finish(&task);
            let (led, helped) = side_by_side(twins.into_iter(), lead, help);
            let answer = helped.into_iter().fold(led, Option::or);
            meter.nodes = before + shared.nodes();
            self.stored += shared.stored();
            if answer.is_some() {
                return answer;
            }
        }
        None
    }
}

impl<const N: usize> Driver<N> {
    /// An entry of zeros ends the list.
    pub fn save(&self, words: &mut Words<&mut dyn Write>) -> io::Result<()> {
        words.write(&[self.stored])?;
        let end = (Key::default(), 0, [[0; N]; 2]);
        self.table.entries().chain([end]).try_for_each(|(Key([first, second]), header, body)| {
            words.write(&[first, second, header])?;
            words.write(body.as_flattened())
        })
    }

    /// Returns the least memory that has room for them all.
    pub fn load(
        &mut self,
        words: &mut Words<&mut dyn Read>,
        meter: &mut Meter,
    ) -> io::Result<usize> {
        // Entries come in the order of their keys, so a table that grew as they came would overflow.
        [self.stored] = words.read()?;
        self.make_room(meter);
        let mut entries = 0;
        loop {
            let ([first, second, header], body) = (words.read()?, [words.read()?, words.read()?]);
            if header == 0 {
                return Ok(TranspositionTable::<N>::bytes_for(entries));
            }
            self.table.restore((Key([first, second]), header, body));
            entries += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::solver::Weights;
    use crate::solver::exact::ExactTree;
    use crate::solver::proof::hypergraph::Layout;
    use crate::solver::state::State;
    use crate::{Limits, Mark, Position};

    /// No thread starts its search until all are there, so even a short one is shared.
    fn x_wins(position: &Position, threads: usize) -> bool {
        let mut tree = ExactTree::<1>::new(Layout::new(position.rules()).into(), Weights::fitted());
        let state = State::new(position, Mark::X);
        tree.set_up(&state);
        let (mut meter, start) = (Meter::start(Limits::default(), None), Barrier::new(threads));
        let proof = Driver::new().run(&mut tree, u64::MAX, threads, &mut meter, |search| {
            start.wait();
            search.prove()
        });
        proof.unwrap().is_attack(&state)
    }

    #[test]
    fn threads_agree_with_one_from_the_first_node() {
        for name in ["5x5k4", "5x6k4", "4x7k4"] {
            let rules: crate::Rules = name.parse().unwrap();
            let is_early = |it: &Position| it.board().count(Mark::X) <= 3;
            for position in rules.sample(1).filter(is_early).take(40) {
                assert_eq!(x_wins(&position, 3), x_wins(&position, 1), "{position:?}");
            }
        }
    }
}
