use noughts::Board;

use crate::file_rules;

/// Which exercise a submission answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// The seven functions of the game.
    Game,
    /// `ttt_check`.
    Outcome,
}

impl Exercise {
    /// The name used in data: `game` or `outcome`.
    pub fn name(self) -> &'static str {
        if self == Exercise::Game { "game" } else { "outcome" }
    }

    /// The names of the tasks in its reports.
    pub fn tasks(self) -> Vec<&'static str> {
        let file = (self == Exercise::Outcome).then_some(file_rules::NAME);
        self.functions().iter().copied().chain(file).collect()
    }

    pub(crate) fn functions(self) -> &'static [&'static str] {
        match self {
            Exercise::Game => &[
                "init_board",
                "print_board",
                "is_filled",
                "player_won",
                "update_board",
                "next_move",
                "play",
            ],
            Exercise::Outcome => &["ttt_check"],
        }
    }
}

/// One submission's marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Which exercise it answers.
    pub exercise: Exercise,
    /// In the exercise's order.
    pub tasks: Vec<Task>,
    /// What a teacher may want to know, and costs no marks.
    pub remarks: Vec<String>,
}

impl Report {
    /// The marks earned.
    pub fn score(&self) -> f64 {
        self.tasks.iter().map(|task| task.score).sum()
    }

    /// The marks of the tasks that were marked.
    pub fn max_score(&self) -> f64 {
        self.tasks
            .iter()
            .filter(|task| task.status != TaskStatus::NotMarked)
            .map(|task| task.max_score)
            .sum()
    }

    /// The marks that a person must give: for style, and for a task that was not marked.
    pub fn left_to_mark(&self) -> f64 {
        let style = if self.exercise == Exercise::Game { 2.0 } else { 1.0 };
        style + self.tasks.iter().map(|task| task.max_score).sum::<f64>() - self.max_score()
    }
}

/// How one function did.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// The function's name, or `file` for the rules about the file.
    pub name: &'static str,
    /// Whether it was right in every case.
    pub status: TaskStatus,
    /// The marks earned, in quarters.
    pub score: f64,
    /// The marks on offer.
    pub max_score: f64,
    /// How many cases there are.
    pub cases: usize,
    /// How many of them failed.
    pub failures: usize,
    /// The simplest failure, or why the task was not marked.
    pub example: Option<Example>,
}

impl Task {
    /// `share` is from 0 to 1. Rounding down keeps full marks for work with no failure.
    pub(crate) fn new(
        name: &'static str,
        marks: u8,
        share: f64,
        cases: usize,
        failures: usize,
        example: Option<Example>,
    ) -> Task {
        let max_score = f64::from(marks);
        let (status, score) = match failures {
            0 => (TaskStatus::Passed, max_score),
            _ => (
                TaskStatus::Failed,
                ((4.0 * max_score * share + 1e-9).floor() / 4.0).clamp(0.0, max_score - 0.25),
            ),
        };
        Task { name, status, score, max_score, cases, failures, example }
    }

    /// A task of a few checks that count equally. The first to fail is the example.
    pub(crate) fn of_checks(name: &'static str, marks: u8, checks: Vec<Option<Example>>) -> Task {
        let (cases, failures) = (checks.len(), checks.iter().flatten().count());
        Task::new(
            name,
            marks,
            1.0 - failures as f64 / cases as f64,
            cases,
            failures,
            checks.into_iter().flatten().next(),
        )
    }
}

/// Whether a task was right in every case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskStatus {
    /// It was.
    Passed,
    /// It was not.
    Failed,
    /// The grader cannot tell, and leaves it to the teacher.
    NotMarked,
}

impl TaskStatus {
    /// The name used in data: `passed`, `failed` or `not_marked`.
    pub fn name(self) -> &'static str {
        match self {
            TaskStatus::Passed => "passed",
            TaskStatus::Failed => "failed",
            TaskStatus::NotMarked => "not_marked",
        }
    }
}

/// A failure that a student can reproduce.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The board that it happens on.
    pub board: Option<Board>,
    /// Python to paste.
    pub call: Option<String>,
    /// What happened.
    pub got: String,
    /// What was allowed, and why.
    pub expected: String,
}

impl Example {
    pub(crate) fn new(got: impl ToString, expected: impl ToString) -> Example {
        Example { board: None, call: None, got: got.to_string(), expected: expected.to_string() }
    }

    pub(crate) fn calling(self, call: impl ToString) -> Example {
        Example { call: Some(call.to_string()), ..self }
    }

    pub(crate) fn missing(name: &str) -> Example {
        Example::new(format!("{name} is not defined"), format!("a function named exactly {name}"))
    }
}
