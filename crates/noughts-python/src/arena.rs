//! Audits and matches, whose players are Python's callables or what the command line takes.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use noughts::faces::arena::{Audited, Matched, Played, Rated};
use noughts::{Agent, Auditor, Effort, Game, NoMove, PartialRules, PlayedGame, Standing};
use noughts_host::entrant::{self, Entrant, Halt, Lineup, Seated};
use noughts_host::files::scoresheet::{self, Scoresheet};
use noughts_host::limits::PLAYER_TIMEOUT;
use pyo3::prelude::*;
use pyo3::types::PyString;
use pythonize::pythonize;

use crate::callable::Callable;
use crate::convert::{self, Whole};
use crate::errors::{self, invalid, wrong_type};
use crate::policy::Batched;
use crate::position::Position;
use crate::reading;
use crate::signals::{Interruption, PATIENCE};

fn failed(error: impl std::fmt::Display) -> PyErr {
    invalid(format!("{error:#}"))
}

enum Contestant {
    Named(Entrant),
    Callable(Arc<Py<PyAny>>),
}

impl FromPyObject<'_, '_> for Contestant {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Contestant> {
        if let Ok(name) = value.cast::<PyString>() {
            name.to_cow()?.parse().map(Contestant::Named).map_err(failed)
        } else if value.is_callable() {
            Ok(Contestant::Callable(Arc::new(value.to_owned().unbind())))
        } else {
            Err(wrong_type(
                "a player: a level such as 'hard', or a function from a Position to a cell",
                &value,
            ))
        }
    }
}

impl Contestant {
    fn named(&self) -> Option<&Entrant> {
        if let Contestant::Named(entrant) = self { Some(entrant) } else { None }
    }

    fn seat(&self, run: &Conditions) -> Seated {
        match self {
            Contestant::Named(entrant) => entrant.seat(&run.conditions),
            Contestant::Callable(function) => {
                Seated::new(Box::new(run.callable(function)), run.conditions.halt.clone())
            }
        }
    }
}

/// What holds for the players of one run.
#[pyclass(frozen)]
pub struct Conditions {
    conditions: entrant::Conditions,
    interruption: Interruption,
    rules: PartialRules,
    seed: u64,
}

#[pymethods]
impl Conditions {
    #[new]
    fn new(
        size: Option<&Bound<PyAny>>,
        k: Option<Whole>,
        rule: Option<&str>,
        seed: u64,
        think: Option<f64>,
        nodes: Option<Whole>,
        timeout: Option<f64>,
    ) -> PyResult<Conditions> {
        let interruption = Interruption::new();
        let watched = interruption.clone();
        let conditions = entrant::Conditions {
            effort: convert::effort(think, nodes)?,
            timeout: convert::timeout(timeout)?,
            halt: Halt::new(move || watched.has_come()),
        };
        Ok(Conditions {
            conditions,
            interruption,
            rules: convert::named_rules(size, k, rule)?,
            seed,
        })
    }

    /// The audit's fields, and its report for people. `in_batches` answers for the player, if it can.
    #[expect(clippy::too_many_arguments, reason = "they are the options of `audit`")]
    fn audit<'py>(
        &self,
        py: Python<'py>,
        player: Contestant,
        in_batches: Option<Py<PyAny>>,
        tries: Option<Whole>,
        sample: Option<Whole>,
        deterministic: bool,
        all_mistakes: bool,
        progress: Py<PyAny>,
    ) -> PyResult<(Bound<'py, PyAny>, String)> {
        let rules = Lineup::new(player.named(), self.rules).settle().map_err(failed)?;
        if deterministic && tries.is_some() {
            return Err(invalid("a deterministic player is asked once: leave out tries"));
        }
        let mut seated = match (&player, in_batches) {
            (Contestant::Callable(function), Some(policy)) => {
                let agent = Batched::new(policy.into(), self.callable(function));
                Seated::new(Box::new(agent), self.conditions.halt.clone())
            }
            _ => player.seat(self),
        };
        let auditor = Auditor::new(rules)
            .seed(self.seed)
            .deterministic(deterministic)
            .all_mistakes(all_mistakes);
        let auditor = auditor
            .tries(convert::positive("tries", tries)?)
            .sample(convert::positive("sample", sample)?);
        let mut shown = 0;
        let audit = py.detach(|| {
            auditor.audit_watched(&mut seated, |positions| {
                if positions.abs_diff(shown) > shown / 100 {
                    shown = positions;
                    self.tell(&progress, positions, None);
                }
                self.interruption.flow()
            })
        });
        self.raise(py)?;
        let audit = audit.expect("only an error stops it");
        Ok((pythonize(py, &Audited::new(rules, &audit))?, audit.to_string()))
    }

    /// The fields of the match and of each game, and the report for people.
    #[expect(clippy::too_many_arguments, reason = "they are the options of `match`")]
    fn play<'py>(
        &self,
        py: Python<'py>,
        players: Vec<Contestant>,
        names: Vec<String>,
        games: Option<Whole>,
        openings: Option<Openings<'py>>,
        swap2: bool,
        sprt: Option<[f64; 2]>,
        threads: Option<Whole>,
        save: Option<PathBuf>,
        progress: Py<PyAny>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>, String)> {
        if sprt.is_some() && players.len() > 2 {
            return Err(invalid("sprt is a test between two players"));
        }
        let source =
            if let Some(Openings::File(path)) = &openings { Some(path.clone()) } else { None };
        if swap2 && openings.is_some() {
            return Err(invalid("give openings or swap2, not both"));
        }
        let rules = self.rules.for_swap2(swap2);
        let lineup = Lineup::new(players.iter().filter_map(Contestant::named), rules);
        let openings =
            openings.map(|it| it.read(py, lineup.rules)).transpose()?.unwrap_or_default();
        let sprt = sprt.map(|[low, high]| entrant::hypotheses(low, high)).transpose();
        let contest = lineup.plan(openings, sprt.map_err(invalid)?).map_err(failed)?;
        let contest = if swap2 { contest.swap2().map_err(invalid)? } else { contest };
        // A callable may keep state, and only on the caller's thread can it be stopped when it hangs.
        let is_python = players.iter().any(|it| it.named().is_none());
        let threads = convert::positive("threads", threads)?.or(is_python.then_some(1));
        let contest = contest.games(convert::positive("games", games)?);
        let contest = contest.seed(self.seed).threads(threads);

        let sheet = save.map(|path| Scoresheet::create(&path, source.as_deref()));
        let (mut sheet, mut played) = (sheet.transpose().map_err(failed)?, Vec::new());
        let total = players.len() * (players.len() - 1) / 2 * contest.most_games();
        let watcher = |game: &PlayedGame, _: &Standing| {
            played.push(Played::new(game));
            self.interruption
                .note(sheet.as_mut().map_or(Ok(()), |it| it.add(game).map_err(failed)));
            self.tell(&progress, played.len(), Some(total));
            self.interruption.flow()
        };
        let seat = |place: usize| players[place].seat(self);
        let (fields, report) = if players.len() == 2 {
            let standing =
                self.run(py, threads, || contest.play_watched(|| seat(0), || seat(1), watcher))?;
            (pythonize(py, &Matched::new(&standing))?, standing.to_string())
        } else {
            let ratings = self.run(py, threads, || contest.round_robin(&names, seat, watcher))?;
            (pythonize(py, &Rated::new(&ratings))?, ratings.to_string())
        };
        Ok((fields, pythonize(py, &played)?, report))
    }
}

impl Conditions {
    fn callable(&self, function: &Arc<Py<PyAny>>) -> Callable {
        Callable { function: function.clone(), interruption: self.interruption.clone() }
    }

    fn tell(&self, progress: &Py<PyAny>, done: usize, total: Option<usize>) {
        Python::attach(|py| self.interruption.note(progress.call1(py, (done, total))));
    }

    fn run<T: Send>(
        &self,
        py: Python,
        threads: Option<usize>,
        games: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let done = py.detach(|| if threads == Some(1) { games() } else { self.beside(games) });
        self.raise(py).map(|()| done)
    }

    /// Does the work on another thread, so that this one can look out for Ctrl-C.
    fn beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (sender, receiver) = std::sync::mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || sender.send(work()).is_ok());
            loop {
                match receiver.recv_timeout(PATIENCE) {
                    Err(std::sync::mpsc::RecvTimeoutError::Timeout) => {
                        _ = self.interruption.has_come()
                    }
                    done => return done.expect("the work does not panic"),
                }
            }
        })
    }

    fn raise(&self, py: Python) -> PyResult<()> {
        self.interruption.raise(py)?;
        self.conditions.halt.check().map_err(failed)
    }
}

#[derive(FromPyObject)]
enum Openings<'py> {
    File(PathBuf),
    Listed(Vec<Bound<'py, PyAny>>),
}

impl Openings<'_> {
    fn read(self, py: Python, rules: PartialRules) -> PyResult<Vec<Game>> {
        match self {
            Openings::File(path) => {
                let (openings, notes) =
                    scoresheet::openings(&path, rules, errors::keyword).map_err(failed)?;
                reading::warn(py, notes).map(|()| openings)
            }
            Openings::Listed(none) if none.is_empty() => {
                Err(invalid("there are no openings in the list"))
            }
            Openings::Listed(openings) => openings
                .iter()
                .map(|it| reading::opening(it, crate::position::known(it), rules))
                .collect(),
        }
    }
}

/// A named player that lasts from move to move, for an environment to play against.
#[pyclass]
pub struct Opponent(Mutex<Seated>, Halt);

#[pymethods]
impl Opponent {
    #[new]
    fn new(name: &str, start: &Position, nodes: u64) -> PyResult<Opponent> {
        let (entrant, halt) = (name.parse::<Entrant>().map_err(failed)?, Halt::new(|| false));
        entrant.check(start.0.rules()).map_err(failed)?;
        let effort = Effort { nodes: Some(nodes), ..Effort::default() };
        let conditions =
            entrant::Conditions { effort, timeout: Some(PLAYER_TIMEOUT), halt: halt.clone() };
        Ok(Opponent(entrant.seat(&conditions).into(), halt))
    }

    fn start(&mut self, seed: u64) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).start(seed);
    }

    fn __call__(&mut self, py: Python, position: &Position) -> PyResult<(usize, usize)> {
        let answer = py
            .detach(|| self.0.get_mut().unwrap_or_else(PoisonError::into_inner).play(&position.0));
        self.1.check().map_err(failed)?;
        answer.map(|cell| (cell.row(), cell.col())).map_err(|why| match why {
            NoMove::Forfeit(cause) => {
                invalid(format!("the opponent forfeits in {}: {cause}", position.0.board()))
            }
            _ => invalid("the opponent has stopped"),
        })
    }
}
