//! `play`, whose prompts the exercise leaves open.
//!
//! The grader types one move in each usual way, until `next_move` is handed a board with that
//! move on it. If none works, the task is left to the teacher.

mod checks;
mod convention;
mod run;

use noughts::{Cell, Mark, classic};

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
    fatal: Option<crate::process::Fault>,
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
    let levels = LEVELS.iter().map(|[_, hard]| Some(*hard)).chain([None]);
    for (level, spelling) in levels.flat_map(|level| SPELLINGS.map(|spelling| (level, spelling))) {
        let guess = Convention { level, spelling, base: 0, is_column_first: false };
        let typed: Vec<_> =
            level.map(String::from).into_iter().chain(guess.spell((1, 2))).collect();
        let run = driver.run(&typed, &[])?;
        if let Some(fault) = &driver.fatal {
            return Ok(all_fail(Example::new(fault, WANTED)));
        }
        if let Some(convention) = recognise(guess, &run, typed.len()) {
            return Ok(Task::of_checks(NAME, MARKS, checks::all(driver, convention)?));
        }
    }
    let example = Example::new(
        "none of the usual ways of typing a level and a move reached next_move",
        "a game that a person marks by playing it",
    );
    Ok(Task {
        status: TaskStatus::NotMarked,
        score: 0.0,
        ..Task::new(NAME, MARKS, 0.0, 0, 0, Some(example.calling("play()")))
    })
}

/// The convention under which the typed move is where it landed.
fn recognise(guess: Convention, run: &Run, lines: usize) -> Option<Convention> {
    let &(landed, _) = run.turns.first().filter(|(_, typed)| *typed == lines)?;
    let prompts = run.prompts.concat().to_lowercase();
    let is_column_first =
        prompts.find("col").zip(prompts.find("row")).is_some_and(|(col, row)| col < row);
    [0, 1].into_iter().map(|base| Convention { base, is_column_first, ..guess }).find(
        |convention| {
            landed.size().cells().any(|cell| {
                let (place, mut board) =
                    ((cell.row() as isize, cell.col() as isize), classic::init_board());
                classic::update_board(&mut board, place.0, place.1, Mark::X)
                    && board == landed
                    && convention.spell(place) == guess.spell((1, 2))
            })
        },
    )
}
