//! A table of two seats: whose turn it is, what each action does, and what is being waited for.
//!
//! It never searches and never draws. A face passes on each [`Action`], keeps a search running for
//! each of the [questions](Table::questions), and hands back the answers.

use super::overlay::Outcomes;
use super::question::{Answer, Question, Suggestion, Topic};
use super::report::Side;
use super::study::Study;
use super::walkthrough::Walkthrough;
use super::wire::{Written, shared};
use crate::{
    Cell, Effort, Game, Level, Mark, Rules, Series, SeriesMemory, Swap2, Swap2Step, Variations,
};

shared! {
    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub enum Action {
        Play(Written<Cell>),
        /// These two are choices in swap2.
        Take(Side),
        AddTwo,
        Undo,
        Redo,
        Rematch,
        Hint,
        ToggleOutcomes,
        ToggleReview,
        /// Shows the reviewed move with this index.
        Show(usize),
        /// Shows so many moves of the line that follows it.
        LookAhead(usize),
        /// Goes back to play the move on show again, or to answer it if it was the computer's.
        Retry,
    }

    /// Something that takes a search.
    #[derive(Default)]
    #[serde(rename_all = "camelCase", tag = "is", content = "answer")]
    pub enum Asked<T> {
        #[default]
        Unwanted,
        Thinking,
        Ready(T),
    }

    /// What holds for the present position alone.
    #[derive(Default)]
    pub struct Asides {
        pub hint: Asked<Suggestion>,
        pub outcomes: Asked<Box<Outcomes>>,
        pub review: Asked<Box<Walkthrough>>,
        /// Why the last action did nothing.
        pub notice: Option<String>,
    }
}

/// The strength at which the expert is the first opponent to offer, on a board that is too large for
/// Hard: that ignores an open three, and loses in five moves.
pub fn usual_strength(rules: Rules) -> Option<u8> {
    const FOR_A_NEWCOMER: u8 = 2;
    (rules.size().area() > 4 * 4).then_some(FOR_A_NEWCOMER)
}

pub struct Table {
    series: Series,
    /// The series as it was, while an unfinished game that was given up can still be brought back.
    abandoned: Option<Series>,
    /// `None` when two people play.
    opponent: Option<Level>,
    seed: u64,
    effort: Effort,
    shows_outcomes: bool,
    asides: Asides,
}

impl Table {
    /// `seats` has the computer's level and the person's side. With `None`, two people play.
    pub fn new(game: Game, seats: Option<(Level, Mark)>, seed: u64, effort: Effort) -> Table {
        let (opponent, person) = seats.unzip();
        let (series, asides) = (Series::new(game, person), Asides::default());
        let mut table = Table {
            series,
            abandoned: None,
            opponent,
            seed,
            effort,
            shows_outcomes: false,
            asides,
        };
        table.change(|_| {});
        table
    }

    pub fn set_swap2(&mut self, swap2: Option<Swap2>) {
        self.change(|series| *series = series.clone().with_swap2(swap2));
    }

    pub fn recall(&mut self, memory: SeriesMemory) {
        self.change(|series| series.recall(memory));
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn asides(&self) -> &Asides {
        &self.asides
    }

    pub fn shows_outcomes(&self) -> bool {
        self.shows_outcomes
    }

    /// Whether a person is to put down a mark.
    pub fn is_persons_turn(&self) -> bool {
        let is_mark_due =
            self.series.game().position().to_move().is_some() && !self.series.waits_for_a_side();
        is_mark_due && !self.series.is_computers_turn()
    }

    /// The choices of swap2 that are open to a person now.
    pub fn choices(&self) -> Vec<Action> {
        match self.series.swap2_step() {
            Some(Swap2Step::Choose { may_add_two, .. }) if !self.series.is_computers_turn() => {
                let sides = [Side::X, Side::O].map(Action::Take);
                sides.into_iter().chain(may_add_two.then_some(Action::AddTwo)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The best move is no help with an offer, which should be even.
    pub fn can_hint(&self) -> bool {
        self.is_persons_turn() && self.series.swap2_step().is_none()
    }

    pub fn walkthrough(&self) -> Option<&Walkthrough> {
        if let Asked::Ready(it) = &self.asides.review { Some(it) } else { None }
    }

    /// The game as far as it is to be drawn, which a review takes back in time.
    pub fn on_show(&self) -> Game {
        let mut game = self.series.game().clone();
        while self.walkthrough().is_some_and(|it| game.moves().len() > it.step + 1) {
            game.undo();
        }
        game
    }

    /// The game for an analysis board, at the position on show, and with its review if that is open.
    pub fn study(&self) -> Study {
        let mut tree = Variations::of(self.series.game());
        let end = tree.end_from(Variations::START);
        let shown = self.walkthrough().map_or(end, |it| it.annotate(&mut tree));
        Study::at(tree, shown, self.effort)
    }

    /// Does what the person asks, if that can be done now.
    pub fn act(&mut self, action: Action) {
        self.asides.notice = None;
        let is_over = self.series.game().position().outcome().is_some();
        match action {
            Action::Play(Written(cell)) if self.is_persons_turn() => self.play(cell),
            Action::Take(side) if self.choices().contains(&action) => {
                self.change(|series| series.take(side.into()));
            }
            Action::AddTwo if self.choices().contains(&action) => self.change(Series::add_two),
            Action::Undo if self.series.can_undo() => self.change(Series::undo),
            Action::Undo => {
                if let Some(abandoned) = self.abandoned.take() {
                    self.change(|series| *series = abandoned);
                }
            }
            Action::Redo if self.series.can_redo() => self.change(Series::redo),
            Action::Rematch => self.rematch(),
            Action::Hint if self.can_hint() && self.asides.hint == Asked::Unwanted => {
                self.asides.hint = Asked::Thinking;
            }
            Action::ToggleOutcomes => {
                self.shows_outcomes = !self.shows_outcomes;
                self.ask_for_outcomes();
            }
            Action::ToggleReview => {
                let opens = is_over
                    && self.asides.review == Asked::Unwanted
                    && !self.series.game().moves().is_empty();
                self.asides.review = if opens { Asked::Thinking } else { Asked::Unwanted };
            }
            Action::Show(step) => {
                if let Asked::Ready(it) = &mut self.asides.review {
                    it.show(step);
                }
            }
            Action::LookAhead(moves) => {
                if let Asked::Ready(it) = &mut self.asides.review {
                    it.look_ahead(moves);
                }
            }
            Action::Retry => {
                if let Some(step) = self.walkthrough().map(|it| it.step) {
                    self.change(|series| series.retry(step));
                }
            }
            Action::Play(_) | Action::Take(_) | Action::AddTwo | Action::Redo | Action::Hint => {}
        }
    }

    /// The searches that it waits for. Any other that is running can be ended.
    pub fn questions(&self) -> Vec<Question> {
        let reply = self.opponent.filter(|_| self.series.is_computers_turn());
        let topics = [
            reply.map(|level| {
                self.series.swap2_step().map_or(Topic::Reply(Written(level)), |_| Topic::Swap2)
            }),
            (self.asides.hint == Asked::Thinking).then_some(Topic::Hint),
            (self.asides.outcomes == Asked::Thinking).then_some(Topic::Outcomes),
            (self.asides.review == Asked::Thinking).then_some(Topic::Review),
        ];
        let ask = |topic| Question::new(self.series.game().clone(), topic, self.seed, self.effort);
        topics.into_iter().flatten().map(ask).collect()
    }

    /// Takes in an answer, unless it comes too late to be about this position.
    pub fn hear(&mut self, question: &Question, answer: Answer) {
        match answer {
            _ if !self.questions().contains(question) => {}
            Answer::Move(Some(it)) if question.topic == Topic::Hint => {
                self.asides.hint = Asked::Ready(it)
            }
            Answer::Move(reply) => reply.into_iter().for_each(|it| self.play(it.cell.0)),
            Answer::Place(cells) => cells.into_iter().for_each(|it| self.play(it.0)),
            Answer::Take(side) => self.change(|series| series.take(side.into())),
            Answer::Outcomes(outcomes) => self.asides.outcomes = Asked::Ready(outcomes),
            Answer::Review(review) => self.asides.review = Asked::Ready(review),
            Answer::Lines(_) => {}
        }
    }

    fn rematch(&mut self) {
        if self.series.can_undo() {
            let is_unfinished = self.series.game().position().outcome().is_none();
            self.abandoned = is_unfinished.then(|| self.series.clone());
        }
        self.change(Series::rematch);
    }

    /// Whether Undo would bring back a game that was given up.
    pub fn can_bring_back(&self) -> bool {
        self.abandoned.is_some() && !self.series.can_undo()
    }

    fn play(&mut self, cell: Cell) {
        match self.series.play(cell) {
            Ok(()) => self.change(|_| {}),
            Err(illegal) => self.asides.notice = Some(format!("{illegal}.")),
        }
    }

    /// Every change of position comes through here, which forgets what was known of the old one.
    fn change(&mut self, change: impl FnOnce(&mut Series)) {
        change(&mut self.series);
        // Each reply has a seed of its own, so that the computer may answer a retried move anew.
        self.seed = self.seed.wrapping_add(self.series.is_computers_turn().into());
        self.asides = Asides::default();
        self.ask_for_outcomes();
    }

    fn ask_for_outcomes(&mut self) {
        let is_wanted = self.shows_outcomes && self.is_persons_turn();
        self.asides.outcomes = if is_wanted { Asked::Thinking } else { Asked::Unwanted };
    }
}
