//! The searches that a [`Table`](super::Table) waits for. A face runs each where it will not hold up
//! the screen, on a thread or in a worker, so questions and answers are plain data.

use std::ops::ControlFlow;

use super::report::Reviewed;
use super::wire::{Written, shared};
use crate::{Analysis, Cell, Effort, Game, Level, Mark, Outcome, Player, Progress, Solver};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Question {
    pub(super) game: Written<Game>,
    pub(super) topic: Topic,
    pub(super) seed: u64,
    pub(super) effort: Effort,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Topic {
    Reply(Written<Level>),
    Hint,
    Outcomes,
    Review,
}

shared! {
    #[serde(rename_all = "camelCase")]
    pub enum Answer {
        Move(Option<Suggestion>),
        Outcomes(Outcomes),
        Review(Box<Walkthrough>),
    }

    pub struct Suggestion {
        pub cell: Written<Cell>,
        pub hint: String,
    }

    pub struct Outcomes {
        /// The position's result in words, where it is proved.
        pub result: Option<String>,
        pub notes: Vec<Note>,
    }

    /// What to write in an empty cell: `words` where there is room, and else `brief`.
    pub struct Note {
        pub cell: Written<Cell>,
        pub kind: NoteKind,
        pub words: String,
        pub brief: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub enum NoteKind {
        Win,
        Draw,
        Loss,
        Unknown,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Walkthrough {
        pub review: Reviewed,
        /// The index of the move on show.
        pub step: usize,
    }
}

impl Question {
    /// Where each move of the game's position leads.
    pub fn outcomes(game: Game) -> Question {
        Question { game: Written(game), topic: Topic::Outcomes, seed: 0, effort: Effort::default() }
    }

    /// Searches until there is an answer, the time is up or the watcher breaks.
    pub fn answer(
        &self,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Answer {
        let (game, position) = (&self.game.0, self.game.0.position());
        // A quick opponent is no reason for poor help.
        let think = self.effort.think.map(|think| think.max(Player::DEFAULT_THINK));
        let solver = |moves| Solver::new(Effort { think, ..self.effort }.limits(moves).memory(128));
        let level = match self.topic {
            Topic::Reply(Written(level)) => level,
            Topic::Hint => Level::Expert,
            Topic::Outcomes => {
                let analysis = solver(2).watch(watcher).analyze(position);
                return Answer::Outcomes(Outcomes::new(&analysis, position.to_move()));
            }
            Topic::Review => {
                let found = solver(3).watch(watcher).review(game);
                let (review, step) = (Reviewed::new(game, &found), found.key_move().unwrap_or(0));
                return Answer::Review(Box::new(Walkthrough { review, step }));
            }
        };
        let choice =
            Player::new(level, self.seed).effort(self.effort).watch(watcher).choose(position);
        Answer::Move(choice.map(|it| Suggestion { cell: Written(it.cell()), hint: it.hint() }))
    }
}

impl Outcomes {
    fn new(analysis: &Analysis, mover: Option<Mark>) -> Outcomes {
        let notes = analysis.moves().iter().map(|it| Note {
            cell: Written(it.cell()),
            kind: match it.result() {
                Some(Outcome::Win(winner)) if Some(winner) == mover => NoteKind::Win,
                Some(Outcome::Win(_)) => NoteKind::Loss,
                Some(Outcome::Draw) => NoteKind::Draw,
                None => NoteKind::Unknown,
            },
            words: it.to_string(),
            brief: it.brief(),
        });
        Outcomes { result: analysis.result().map(|it| it.to_string()), notes: notes.collect() }
    }

    pub fn of(&self, cell: Cell) -> Option<&Note> {
        self.notes.iter().find(|note| note.cell.0 == cell)
    }
}
