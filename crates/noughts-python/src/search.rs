//! Searches, which run without the GIL and answer with the library's own fields.

use std::sync::{Mutex, PoisonError};

use noughts::faces::report::{Analyzed, Chosen, Reviewed, Solved};
use noughts::{Analysis, Level, Limits, MoveResult, Player};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::convert::{self, Whole};
use crate::errors::{self, UnreadableError};
use crate::position::Position;
use crate::reading;
use crate::signals::Interruption;

#[pyfunction]
pub fn choose<'py>(
    py: Python<'py>,
    position: &Position,
    level: &str,
    seed: u64,
    think: Option<f64>,
    nodes: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut player =
        Player::new(convert::parse(level)?, seed).effort(convert::effort(think, nodes)?);
    let choice = if player.level() == Level::Expert {
        let interruption = Interruption::new();
        let choice = py.detach(|| player.watch(interruption.watcher()).choose(&position.0));
        interruption.raise(py).map(|()| choice)?
    } else {
        player.choose(&position.0)
    };
    Ok(pythonize(py, &choice.map(|_| Chosen::new(&position.0, choice)))?)
}

/// It remembers what it has proved from one call to the next.
#[pyclass(frozen)]
pub struct Solver(Mutex<noughts::Solver>);

impl Solver {
    fn run<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&mut noughts::Solver) -> T + Send,
    ) -> PyResult<T> {
        let interruption = Interruption::new();
        let found = py.detach(|| {
            let mut solver = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let unwatched =
                std::mem::replace(&mut *solver, noughts::Solver::new(Limits::default()));
            *solver = unwatched.watch(interruption.watcher());
            search(&mut solver)
        });
        interruption.raise(py).map(|()| found)
    }
}

fn unwrapped(positions: Vec<Bound<Position>>) -> Vec<noughts::Position> {
    positions.iter().map(|position| position.get().0).collect()
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (timeout, nodes, memory, threads, plies=true))]
    fn new(
        timeout: Option<f64>,
        nodes: Option<Whole>,
        memory: Whole,
        threads: Option<Whole>,
        plies: bool,
    ) -> PyResult<Solver> {
        let limits = Limits::default()
            .timeout(convert::timeout(timeout)?)
            .nodes(convert::nodes(nodes)?)
            .memory(memory.positive("memory")?)
            .threads(convert::positive("threads", threads)?)
            .plies(plies);
        Ok(Solver(noughts::Solver::new(limits).into()))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        positions: Vec<Bound<Position>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (positions, mut found) = (unwrapped(positions), Vec::new());
        self.run(py, |solver| solver.solve_each(&positions, |it| found.push(Solved::new(&it))))?;
        Ok(pythonize(py, &found)?)
    }

    /// Each analysis, and if wanted what a picture of it shows in each empty cell.
    fn analyze<'py>(
        &self,
        py: Python<'py>,
        positions: Vec<Bound<Position>>,
        with_briefs: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (positions, mut found) = (unwrapped(positions), Vec::new());
        self.run(py, |solver| solver.analyze_each(&positions, |it| found.push(it)))?;
        let briefs = |it: &Analysis| {
            it.moves().iter().filter(|_| with_briefs).map(MoveResult::brief).collect::<Vec<_>>()
        };
        Ok(pythonize(
            py,
            &found.iter().map(|it| (Analyzed::new(it), briefs(it))).collect::<Vec<_>>(),
        )?)
    }

    fn review<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        size: Option<&Bound<PyAny>>,
        k: Option<Whole>,
        marks: Option<&Bound<PyAny>>,
        first: Option<&str>,
        to_move: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut options) = (game.py(), reading::options(size, k, marks, first, to_move)?);
        options.wants_games = true;
        let entry = reading::entry(game, &options)?;
        let game = match (entry.game(), entry.position()) {
            (Some(game), _) => game.clone(),
            (None, Err(error)) if entry.board().is_none() => return Err(errors::unplayed(error)),
            (None, _) => {
                return Err(UnreadableError::new_err(
                    "a board does not show the order of its moves: give a game, such as 'b2 a1 c3'",
                ));
            }
        };
        let review = self.run(py, |solver| solver.review(&game))?;
        Ok(pythonize(py, &Reviewed::new(&game, &review))?)
    }
}
