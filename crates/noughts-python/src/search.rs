//! Searches, which run without the GIL and answer with the library's own fields.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use noughts::faces::Outcomes;
use noughts::faces::report::{Analyzed, BestPlay, Chosen, Reviewed, Solved};
use noughts::{Assessment, Effort, Job, KeptEngine, Level, Limits, Outcome, Player};
use noughts_host::limits::SearchLimits;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::convert::{self, Whole};
use crate::errors::{self, UnreadableError};
use crate::position::Position;
use crate::reading;
use crate::signals::Interruption;

/// Each call has a player of its own, and the table lasts from one to the next.
static KEPT: KeptEngine = KeptEngine::new();

#[pyfunction]
pub fn choose<'py>(
    py: Python<'py>,
    position: &Position,
    level: &str,
    seed: u64,
    think: Option<f64>,
    nodes: Option<Whole>,
    strength: Option<Whole>,
) -> PyResult<Bound<'py, PyAny>> {
    let effort =
        Effort { strength: convert::strength(strength)?, ..convert::effort(think, nodes)? };
    let mut player = Player::new(convert::parse(level)?, seed).effort(effort);
    let choice = if player.level() == Level::Expert {
        let interruption = Interruption::new();
        player = player.watch(interruption.watcher());
        let choice =
            py.detach(|| player.with_kept(&KEPT, &position.0, |it| it.choose(&position.0)));
        interruption.raise(py).map(|()| choice)?
    } else if effort.strength.is_some() {
        return Err(errors::invalid("only the expert has a strength"));
    } else {
        player.choose(&position.0)
    };
    Ok(pythonize(py, &choice.map(|_| Chosen::new(&position.0, choice, player.estimate())))?)
}

/// It remembers what it has proved from one call to the next.
#[pyclass(frozen)]
pub struct Solver {
    solver: Mutex<noughts::Solver>,
    limits: SearchLimits,
}

impl Solver {
    pub fn run<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&mut noughts::Solver) -> T + Send,
    ) -> PyResult<T> {
        let interruption = Interruption::new();
        let found = py.detach(|| {
            let mut solver = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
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
        timeout: &Bound<PyAny>,
        nodes: Option<Whole>,
        memory: Whole,
        threads: Option<Whole>,
        plies: bool,
    ) -> PyResult<Solver> {
        let limits = SearchLimits {
            timeout: convert::search_timeout(timeout)?,
            nodes: convert::nodes(nodes)?,
            threads: convert::positive("threads", threads)?,
            memory: memory.positive("memory")?,
        };
        Ok(Solver { solver: noughts::Solver::new(limits.for_solver().plies(plies)).into(), limits })
    }

    /// The seconds for one position, if they are limited.
    #[getter]
    fn seconds(&self) -> Option<f64> {
        self.limits.for_solver().time().map(|time| time.as_secs_f64())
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

    /// A job of a `Split`.
    fn work<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        attacker: &str,
        seconds: f64,
        nodes: Option<u64>,
        wants_proof: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let time = Duration::from_secs_f64(seconds);
        let (attacker, nodes) = (convert::parse(attacker)?, nodes.unwrap_or(u64::MAX));
        let job = Job { id: 0, position: position.0, attacker, time, nodes };
        Ok(pythonize(py, &self.run(py, |solver| solver.work(&job, wants_proof))??)?)
    }

    /// Copies each position's head for each of its moves, and fills that in. Making these rows costs more
    /// than solving a small board, so they share their strings.
    fn move_rows<'py>(
        &self,
        py: Python<'py>,
        positions: Vec<Bound<Position>>,
        heads: Vec<Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (positions, mut analyses, mut rows) = (unwrapped(positions), Vec::new(), Vec::new());
        self.run(py, |solver| solver.analyze_each(&positions, |it| analyses.push(it)))?;
        let mut names = HashMap::new();
        let mut name_of = |result: Option<Outcome>| {
            let named = || pythonize(py, &BestPlay::from(result)).expect("a result has a name");
            names.entry(result).or_insert_with(named).clone()
        };
        for (head, analysis) in heads.into_iter().zip(analyses) {
            let [cell, result, plies] =
                [intern!(py, "cell"), intern!(py, "result"), intern!(py, "plies")];
            [cell, result, plies].iter().try_for_each(|key| head.set_item(key, py.None()))?;
            head.set_item(intern!(py, "position_result"), name_of(analysis.result()))?;
            for entry in analysis.moves() {
                let row = head.copy()?;
                row.set_item(cell, entry.cell().to_string())?;
                row.set_item(result, name_of(entry.result()))?;
                row.set_item(plies, entry.plies())?;
                rows.push(row);
            }
            rows.extend(analysis.moves().is_empty().then_some(head));
        }
        Ok(rows)
    }

    /// An analysis with its estimates, and what a picture of it shows in each cell.
    fn analyze<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
        let position = position.0;
        let Assessment { analysis, estimates } = self.run(py, |solver| solver.assess(&position))?;
        let notes = Outcomes::new(&position, &analysis, &estimates).notes;
        let briefs: HashMap<_, _> =
            notes.into_iter().map(|it| (it.cell.0.to_string(), it.forms.brief)).collect();
        Ok(pythonize(py, &(Analyzed::new(&analysis, &estimates), briefs))?)
    }

    #[expect(clippy::too_many_arguments, reason = "they are the options of `Position`")]
    fn review<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        size: Option<&Bound<PyAny>>,
        k: Option<Whole>,
        rule: Option<&str>,
        marks: Option<&Bound<PyAny>>,
        first: Option<&str>,
        to_move: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut options) =
            (game.py(), reading::options(size, k, rule, marks, first, to_move)?);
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
        let review = self.run(py, |solver| solver.review_after(&game, entry.imposed()))?;
        Ok(pythonize(py, &Reviewed::new(&game, &review))?)
    }
}
