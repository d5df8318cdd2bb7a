//! The searches that a [`Table`](super::Table) or a [`Study`](super::Study) waits for. A face runs each where it will not hold up
//! the screen, on a thread or in a worker, so questions and answers are plain data.

use std::ops::ControlFlow;
use std::time::Duration;

use super::lines::Lines;
use super::overlay::Outcomes;
use super::report::{Reviewed, Side};
use super::walkthrough::Walkthrough;
use super::wire::{PosedGame, Written, shared, written};
use crate::engine::{self, Family};
use crate::players::pondering::Pondering;
use crate::{
    Assessment, Cell, Effort, Game, KeptEngine, Level, Limits, Player, Position, Progress, Solver,
    Swap2Reply,
};

/// A study's first turn is short, so that it has something to show at once.
const FIRST_TURN: Duration = Duration::from_millis(100);
const LATER_TURN: Duration = Duration::from_millis(500);
/// In moves' worth of thought.
const FOR_OUTCOMES: u32 = 3;
const FOR_A_REVIEW: u32 = 5;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Question {
    game: Written<PosedGame>,
    pub(super) topic: Topic,
    seed: u64,
    effort: Effort,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Topic {
    Reply(Written<Level>),
    Swap2,
    Hint,
    Outcomes,
    Review,
    /// Each turn at a position has its own number.
    Lines(u32),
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
        Lines(Box<Lines>),
    }

    pub struct Suggestion {
        pub cell: Written<Cell>,
        pub hint: String,
    }
}

impl Question {
    pub(super) fn new(game: Game, topic: Topic, seed: u64, effort: Effort) -> Question {
        Question { game: Written(PosedGame(game)), topic, seed, effort }
    }

    /// Where each move of the game's position leads.
    pub fn outcomes(game: Game) -> Question {
        Question::new(game, Topic::Outcomes, 0, Effort::default())
    }

    fn game(&self) -> &Game {
        &self.game.0.0
    }

    /// Whether it ends so soon that it is better waited for than stopped by force, which loses the tables.
    pub fn is_brief(&self) -> bool {
        matches!(self.topic, Topic::Lines(_))
    }

    /// The name of the weights that must be [supplied](Question::supply) first, if there are any.
    pub fn missing_weights(&self) -> Option<&'static str> {
        let is_by_rule = matches!(self.topic, Topic::Reply(Written(Level::Easy | Level::Hard)));
        let is_by_solver = self.effort.always_solves(self.game().rules().size());
        let is_missing = !is_by_rule && !is_by_solver && !engine::is_built_in(self.family());
        is_missing.then(|| self.family().name())
    }

    pub fn supply(&self, weights: &[u8]) -> Result<(), impl std::error::Error + use<>> {
        engine::supply(self.family(), weights)
    }

    fn family(&self) -> Family {
        Family::of(self.game().rules())
    }

    /// Searches until there is an answer, the time is up or the watcher breaks.
    pub fn answer(
        &self,
        kept: &KeptEngine,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Answer {
        let (game, position) = (self.game(), self.game().position());
        // A quick opponent is no reason for poor help.
        let think = self.effort.think.map(|think| think.max(Player::DEFAULT_THINK));
        let help = Effort { think, ..self.effort };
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
                let limits = help.limits(FOR_OUTCOMES);
                let Assessment { analysis, estimates } =
                    self.ponder(kept, limits, watcher, Pondering::outcomes);
                return Answer::Outcomes(Box::new(Outcomes::new(position, &analysis, &estimates)));
            }
            Topic::Lines(turn) => {
                let think = Some(if turn == 0 { FIRST_TURN } else { LATER_TURN });
                let limits =
                    Effort { think: think.filter(|_| help.nodes.is_none()), ..help }.limits(1);
                let thoughts = self.ponder(kept, limits, watcher, Pondering::think);
                return Answer::Lines(Box::new(Lines::new(position, thoughts)));
            }
            Topic::Review => {
                let usual = Limits::default().memory(help.memory.unwrap_or(Effort::DEFAULT_MEMORY));
                let limits = if help.nodes.is_some() { help.limits(FOR_A_REVIEW) } else { usual };
                let found = Solver::new(limits).watch(watcher).review(game);
                let (review, step) = (Reviewed::new(game, &found), found.key_move().unwrap_or(0));
                return Answer::Review(Box::new(Walkthrough { review, step, ahead: 0 }));
            }
        };
        let mut player = Player::new(level, self.seed).effort(effort).watch(watcher);
        let choice = player.with_kept(kept, position, |it| it.choose(position));
        Answer::Move(choice.map(|it| Suggestion { cell: Written(it.cell()), hint: it.hint() }))
    }

    fn ponder<T>(
        &self,
        kept: &KeptEngine,
        limits: Limits,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
        search: fn(&mut Pondering, &Position) -> T,
    ) -> T {
        let mut slot = kept.pondering();
        let pondering = slot.take().unwrap_or_default().ready(limits, watcher);
        search(slot.insert(pondering), self.game().position())
    }
}
