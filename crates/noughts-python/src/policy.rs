//! A Python player that answers a whole batch of positions at once.

use std::collections::HashMap;
use std::sync::Arc;

use noughts::{Agent, Cell, NoMove, Position};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::callable::Callable;

/// What `noughts.Policy._answer` says of each position.
#[derive(FromPyObject)]
enum Answers {
    Actions(Vec<isize>),
    Probabilities(Vec<Vec<f64>>),
}

/// It is asked about a position alone only if it was not told to expect that one, or if it failed on the
/// whole batch. Then the fault is found in the position that has it.
pub struct Batched {
    policy: Arc<Py<PyAny>>,
    alone: Callable,
    expected: Vec<Position>,
    /// Each one's place among those, and how often it has been asked.
    asked: HashMap<Position, (usize, usize)>,
    /// The answers each time that it has been called on them all; `None` once that has failed.
    rounds: Option<Vec<Answers>>,
}

impl Batched {
    pub fn new(policy: Arc<Py<PyAny>>, alone: Callable) -> Batched {
        let (expected, asked, rounds) = Default::default();
        Batched { policy, alone, expected, asked, rounds }
    }

    fn round(&mut self, number: usize) -> Option<&Answers> {
        while self.rounds.as_ref()?.len() <= number {
            let answers = Python::attach(|py| {
                let batch = Batch::starting_at(self.expected.clone());
                let answers = self.policy.call1(py, (batch,)).and_then(|it| it.extract(py));
                answers.map_err(|error| self.alone.failure(py, error)).ok()
            });
            match answers {
                Some(answers) => self.rounds.as_mut()?.push(answers),
                None => self.rounds = None,
            }
        }
        self.rounds.as_ref()?.get(number)
    }
}

impl Agent for Batched {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let asked = self
            .asked
            .get_mut(position)
            .map(|(place, times)| (*place, std::mem::replace(times, *times + 1)));
        let cell = asked.and_then(|(place, times)| match self.round(times)? {
            Answers::Actions(actions) => {
                position.rules().size().cell(actions[place].try_into().ok()?)
            }
            Answers::Probabilities(_) => None,
        });
        cell.map_or_else(|| self.alone.play(position), Ok)
    }

    fn chances(&mut self, position: &Position) -> Option<Vec<(Cell, f64)>> {
        let is_answered = self.asked.contains_key(position) && self.round(0).is_some();
        if !is_answered && self.expected != [*position] {
            self.expect(&[*position]);
        }
        let (place, _) = self.asked[position];
        let Answers::Probabilities(rows) = self.round(0)? else { return None };
        let chances = position.rules().size().cells().zip(rows[place].iter().copied());
        Some(chances.filter(|&(_, chance)| chance > 0.0).collect())
    }

    fn expect(&mut self, positions: &[Position]) {
        self.asked = positions.iter().enumerate().map(|(place, &it)| (it, (place, 0))).collect();
        (self.expected, self.rounds) = (positions.into(), Some(Vec::new()));
    }
}
