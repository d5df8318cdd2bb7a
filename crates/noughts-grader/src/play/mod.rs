//! `play`, whose prompts the exercise leaves open.
//!
//! The grader types one move in each usual way, until `next_move` is handed a board with that
//! move on it. If none works, the task is left to the teacher.

mod checks;
mod convention;
mod run;

use noughts::{Cell, Mark, classic};

use crate::process::Fault;
use crate::session::Session;
use crate::{Error, Example, Task, TaskStatus};
use convention::{Convention, LEVELS, SPELLINGS};
use run::Run;

const NAME: &str = "play";
const MARKS: u8 = 5;

struct Driver<'a, 'b> {
    session: &'a mut Session<'b>,
    /// The student's functions that the grader stands in for.
    replaced: Vec<&'static str>,
    /// After a hang there is no more running, since each would take as long.
    fatal: Option<Fault>,
}

impl Driver<'_, '_> {
    fn run(&mut self, typed: &[String], replies: &[Cell]) -> Result<Run, Error> {
        let run = run::run(self.session, &self.replaced, typed, replies)?;
        self.fatal = run.fault.clone().filter(|_| run.is_fatal).or(self.fatal.take());
        Ok(run)
    }
}

/// A fault in another function is charged to that function, so the library stands in for those
/// that failed. But a `play` may be built round its author's own mistakes, so it gets both chances.
pub fn mark(session: &mut Session, others: &[Task]) -> Result<Task, Error> {
    if !session.defines(NAME) {
        return Ok(all_fail(Example::missing(NAME)));
    }
    let replaced = others
        .iter()
        .filter(|task| task.failures > 0 || task.name == "next_move")
        .map(|task| task.name)
        .collect();
    let mut driver = Driver { session, replaced, fatal: None };
    let task = drive(&mut driver)?;
    if task.status == TaskStatus::Passed || driver.replaced.len() == 1 || driver.fatal.is_some() {
        return Ok(task);
    }
    driver.replaced = vec!["next_move"];
    let with_own = drive(&mut driver)?;
    let is_better = with_own.status == TaskStatus::Passed
        || task.status == TaskStatus::Failed && with_own.score > task.score;
    Ok(if is_better { with_own } else { task })
}

fn all_fail(example: Example) -> Task {
    Task::of_checks(NAME, MARKS, vec![Some(example.calling("play()")); checks::COUNT])
}

fn drive(driver: &mut Driver) -> Result<Task, Error> {
    const WANTED: &str = "ask for the level, then for the person's move";
    let start = driver.run(&[], &[])?;
    if start.prompts.is_empty()
        && (start.fault.is_some()
            || driver.replaced.len() == 1
            || start.screen.is_empty()
            || !start.turns.is_empty())
    {
        return Ok(all_fail(Example::new(
            start.fault.map_or("it asked for nothing".into(), |it| it.to_string()),
            WANTED,
        )));
    }
    let mut faults = Vec::new();
    for guess in guesses() {
        let typed = guess.script(&guess.spell((1, 2)));
        let run = driver.run(&typed, &[])?;
        if let Some(fault) = driver
            .fatal
            .as_ref()
            .or(run.fault.as_ref().filter(|fault| is_typo(fault, &typed, driver.session)))
        {
            return Ok(all_fail(Example::new(fault, WANTED)));
        }
        if let Some(convention) = recognise(driver, guess, &run, typed.len())? {
            return Ok(Task::of_checks(NAME, MARKS, checks::all(driver, convention)?));
        }
        faults.extend(run.fault);
    }
    // A ValueError is what an answer in the wrong form brings. Another may well be a bug.
    let fault = faults
        .iter()
        .find(|fault| !fault.text.starts_with("ValueError"))
        .map(|fault| format!("; one ended in {fault}"));
    let got = format!(
        "none of the usual ways of typing a level and a move reached next_move{}",
        fault.unwrap_or_default()
    );
    let example = Example::new(got, "a game that a person marks by playing it").calling("play()");
    Ok(Task {
        status: TaskStatus::NotMarked,
        score: 0.0,
        ..Task::new(NAME, MARKS, 0.0, 0, 0, Some(example))
    })
}

/// The commonest first.
fn guesses() -> impl Iterator<Item = Convention> {
    let openings =
        [false, true].into_iter().flat_map(|greets| LEVELS.map(|[_, hard]| (greets, Some(hard))));
    openings.chain([(false, None)]).flat_map(|(greets, level)| {
        SPELLINGS.map(|spelling| Convention {
            greets,
            level,
            spelling,
            base: 0,
            is_column_first: false,
        })
    })
}

/// Whether the fault is a name that no answer could have given a value.
fn is_typo(fault: &Fault, typed: &[String], session: &Session) -> bool {
    let name =
        fault.text.strip_prefix("NameError: name '").and_then(|rest| rest.split('\'').next());
    let mut known = session.files.iter().flat_map(|file| &file.bound).chain(typed);
    name.is_some_and(|name| !known.any(|it| it == name || it == "*"))
}

/// Once a guess has reached `next_move`: the counting by which three moves land where they should.
fn recognise(
    driver: &mut Driver,
    guess: Convention,
    run: &Run,
    lines: usize,
) -> Result<Option<Convention>, Error> {
    if run.turns.first().is_none_or(|&(_, typed)| typed != lines) {
        return Ok(None);
    }
    let prompts = run.prompts.concat().to_lowercase();
    let is_column_first =
        prompts.find("col").zip(prompts.find("row")).is_some_and(|(col, row)| col < row);
    for convention in [0, 1].map(|base| Convention { base, is_column_first, ..guess }) {
        let mut lands = |(row, col)| {
            let (mut board, typed) =
                (classic::init_board(), convention.script(&convention.spell((row, col))));
            classic::update_board(&mut board, row, col, Mark::X);
            driver.run(&typed, &[]).map(|run| run.turns == [(board, typed.len())])
        };
        if lands((1, 2))? && lands((0, 1))? && lands((2, 0))? {
            return Ok(Some(convention));
        }
    }
    Ok(None)
}
