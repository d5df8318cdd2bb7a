use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::encoding::Encoding;
use super::program::ProgramSpec;
use super::task::{Question, TaskSpec};
use crate::collect::Code;

const BUILT_IN: [(&str, &str); 3] = [
    ("game", include_str!("../../exercises/game.toml")),
    ("outcome", include_str!("../../exercises/outcome.toml")),
    ("cs50", include_str!("../../exercises/cs50.toml")),
];

/// Each version can say all that the one before could, in the same words.
const VERSIONS: [u32; 2] = [1, 2];

/// The functions that `play` is built from, whose parts the grader must be able to take.
const GAME: [&str; 6] =
    ["init_board", "print_board", "is_filled", "player_won", "update_board", "next_move"];

/// What students are asked to write, and the marks for it. It is read from TOML.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    version: Option<Spanned<u32>>,
    pub(crate) name: String,
    /// The marks that a person gives.
    #[serde(default)]
    pub(crate) style_marks: f64,
    #[serde(default)]
    pub(crate) wants_name_and_id: bool,
    /// Python that runs before each of the student's files.
    #[serde(default)]
    pub(crate) prelude: String,
    board: Option<Spanned<Encoding>>,
    /// The board, at each of its sizes.
    #[serde(skip)]
    encodings: Vec<Encoding>,
    program: Option<Spanned<ProgramSpec>>,
    #[serde(rename = "task")]
    tasks: Vec<Spanned<TaskSpec>>,
}

/// What is wrong with an exercise file.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    line: usize,
    cause: String,
}

impl Exercise {
    /// Whether a TOML file is meant as an exercise, sound or not, unlike a `pyproject.toml`.
    pub fn is_meant_by(content: &[u8]) -> bool {
        let has_our_keys = |it: toml::Table| it.contains_key("name") || it.contains_key("task");
        encoding_rs::UTF_8.decode(content).0.parse().map_or(true, has_our_keys)
    }
}

impl FromStr for Exercise {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Exercise, Mistake> {
        let at = |offset: usize, cause: &str| Mistake {
            line: 1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count(),
            cause: cause.into(),
        };
        let mut exercise: Exercise = toml::from_str(text)
            .map_err(|error| at(error.span().map_or(0, |it| it.start), error.message()))?;
        if let Some(version) =
            exercise.version.as_ref().filter(|it| !VERSIONS.contains(it.get_ref()))
        {
            return Err(at(
                version.span().start,
                "this program reads exercise files of versions 1 and 2",
            ));
        }
        let board = exercise.board.take().unwrap_or(Spanned::new(0..0, Encoding::default()));
        exercise.encodings =
            board.get_ref().sized().map_err(|cause| at(board.span().start, &cause))?;
        exercise.tasks.iter_mut().for_each(|task| task.get_mut().settle(board.get_ref()));
        if let Some(program) = &exercise.program {
            program
                .get_ref()
                .check(&exercise.encodings)
                .map_err(|cause| at(program.span().start, cause))?;
        }
        if !exercise.tasks().any(TaskSpec::is_function) {
            return Err(at(0, "there is no function to write: add a [[task]]"));
        }
        for (index, spanned) in exercise.tasks.iter().enumerate() {
            let (task, start) = (spanned.get_ref(), spanned.span().start);
            let end = exercise
                .tasks
                .get(index + 1)
                .map_or(text.len(), |next| next.span().start)
                .max(start);
            let key = |key: &str| {
                text[start..end].find(&format!("\n{key}")).map_or(start, |at| start + at + 1)
            };
            let checked = match exercise.program() {
                Some(program) => task.check_for_program(program, &exercise.encodings[0]),
                None => task.check(&exercise.encodings),
            };
            checked.map_err(|(name, cause)| at(key(name), &cause))?;
            let is_game = || GAME.iter().all(|name| exercise.tasks().any(|it| it.name == *name));
            if exercise.tasks().take(index).any(|earlier| earlier.name == task.name) {
                return Err(at(key("name"), "another task has this name"));
            } else if exercise.program.is_some()
                && task.question != Question::ApplyMove
                && exercise.tasks().take(index).any(|it| it.question == task.question)
            {
                return Err(at(key("question"), "another task asks this of the program"));
            } else if task.question == Question::Play && !is_game() {
                let cause = format!(
                    "play is for the game exercise, and needs the tasks {}",
                    GAME.join(", ")
                );
                return Err(at(key("question"), &cause));
            }
        }
        Ok(exercise)
    }
}

impl Exercise {
    /// Reads a file's content, in UTF-8 or as its byte order mark says.
    pub fn read(content: &[u8]) -> Result<Exercise, Mistake> {
        encoding_rs::UTF_8.decode(content).0.parse()
    }

    /// The name and the text of each exercise that is recognised without being asked for.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.into_iter()
    }

    /// Those exercises.
    pub fn all_built_in() -> Vec<Exercise> {
        BUILT_IN.map(|(_, text)| text.parse().expect("the built-in files are tested")).into()
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the tasks in its reports.
    pub fn task_names(&self) -> impl Iterator<Item = &str> {
        self.tasks().map(|task| task.name.as_str())
    }

    /// The files that a submission's work is in.
    pub fn code(&self) -> Code {
        self.program().map_or_else(Code::default, |it| Code::of_programs(it.extension()))
    }

    /// `None` for an exercise of Python functions.
    pub(crate) fn program(&self) -> Option<&ProgramSpec> {
        self.program.as_ref().map(Spanned::get_ref)
    }

    /// Smallest first.
    pub(crate) fn encodings(&self) -> &[Encoding] {
        &self.encodings
    }

    pub(crate) fn tasks(&self) -> impl Iterator<Item = &TaskSpec> + Clone {
        self.tasks.iter().map(Spanned::get_ref)
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &TaskSpec> + Clone {
        self.tasks().filter(|task| task.is_function())
    }
}
