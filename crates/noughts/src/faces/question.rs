//! The searches that a [`Table`](super::Table) waits for. A face runs each where it will not hold up
//! the screen, on a thread or in a worker, so questions and answers are plain data.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::overlay::{Outcomes, best_few};
use super::report::{Reviewed, Side};
use super::wire::{Written, shared, written};
use crate::engine::{self, Family};
use crate::players::Reach;
use crate::{Cell, Effort, Game, KeptEngine, Level, Player, Progress, Solver, Swap2Reply};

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
    Swap2,
    Hint,
    Outcomes,
    Review,
}

shared! {
    #[serde(rename_all = "camelCase")]
    pub enum Answer {
        Move(Option<Suggestion>),
        /// These two are replies in swap2.
        Place(Vec<Written<Cell>>),
        Take(Side),
        Outcomes(Box<Outcomes>),
        Review(Box<Walkthrough>),
    }

    pub struct Suggestion {
        pub cell: Written<Cell>,
        pub hint: String,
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

    /// The name of the weights that must be [supplied](Question::supply) first, if there are any.
    pub fn missing_weights(&self) -> Option<&'static str> {
        let is_by_rule = matches!(self.topic, Topic::Reply(Written(Level::Easy | Level::Hard)));
        let is_by_solver = self.effort.always_solves(self.game.0.rules().size());
        let is_missing = !is_by_rule && !is_by_solver && !engine::is_built_in(self.family());
        is_missing.then(|| self.family().name())
    }

    pub fn supply(&self, weights: &[u8]) -> Result<(), impl std::error::Error + use<>> {
        engine::supply(self.family(), weights)
    }

    fn family(&self) -> Family {
        Family::of(self.game.0.rules())
    }

    /// Searches until there is an answer, the time is up or the watcher breaks.
    pub fn answer(
        &self,
        kept: &KeptEngine,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Answer {
        let (game, position) = (&self.game.0, self.game.0.position());
        // A quick opponent is no reason for poor help.
        let think = self.effort.think.map(|think| think.max(Player::DEFAULT_THINK));
        let help = Effort { think, ..self.effort };
        let limits = |moves| help.limits(moves);
        let (level, effort) = match self.topic {
            Topic::Reply(Written(level)) => (level, self.effort),
            Topic::Hint => (Level::Expert, Effort { strength: None, ..self.effort }),
            Topic::Swap2 => {
                let mut expert =
                    Player::new(Level::Expert, self.seed).effort(self.effort).watch(watcher);
                return match expert.swap2(position) {
                    Swap2Reply::Place(cells) => Answer::Place(written(&cells)),
                    Swap2Reply::Take(side) => Answer::Take(side.into()),
                };
            }
            Topic::Outcomes => {
                // Both searches end when the question is no longer wanted.
                let watcher = Arc::new(Mutex::new(watcher));
                let share = || {
                    let watcher = watcher.clone();
                    move |progress| {
                        watcher.lock().map_or(ControlFlow::Break(()), |mut it| it(progress))
                    }
                };
                let share_of_solver = if Reach::of(position) == Reach::Beyond { 0.25 } else { 1.0 };
                let analysis =
                    Solver::new(limits(2).part(share_of_solver)).watch(share()).analyze(position);
                let mut expert = Player::new(Level::Expert, 0)
                    .effort(Effort { strength: None, ..help })
                    .watch(share());
                let estimates =
                    expert.with_kept(kept, position, |it| best_few(position, &analysis, it));
                return Answer::Outcomes(Box::new(Outcomes::new(position, &analysis, &estimates)));
            }
            Topic::Review => {
                let found = Solver::new(limits(5)).watch(watcher).review(game);
                let (review, step) = (Reviewed::new(game, &found), found.key_move().unwrap_or(0));
                return Answer::Review(Box::new(Walkthrough { review, step }));
            }
        };
        let mut player = Player::new(level, self.seed).effort(effort).watch(watcher);
        let choice = player.with_kept(kept, position, |it| it.choose(position));
        Answer::Move(choice.map(|it| Suggestion { cell: Written(it.cell()), hint: it.hint() }))
    }
}
