//! An analysis board: a tree of variations, a place in it, and the engine's thoughts on that place.
//!
//! Like a [`Table`](super::Table), it never searches and never draws. A face passes on each [`Step`],
//! keeps a search running for each of the [questions](Study::questions), and hands back the answers.

use super::editor::{Editing, Editor};
use super::lines::Lines;
use super::listing::{self, ListedMove};
use super::question::{Answer, Question, Topic};
use super::record;
use super::report::Side;
use super::scene::Diagram;
use super::wire::{Written, shared};
use crate::rules::NodeId;
use crate::{Board, Cell, Effort, Game, Variations};

shared! {
    #[serde(rename_all = "camelCase")]
    pub enum Step {
        /// Plays these moves in turn. While a position is being set up, it paints the cells.
        Play(Vec<Written<Cell>>),
        PlayBest,
        Back,
        Forward,
        First,
        Last,
        /// To the moves that were tried in place of this one.
        EarlierVariation,
        LaterVariation,
        GoTo(usize),
        /// Makes this the main line.
        Promote,
        /// Takes out this move and all that follows, or while setting up, every mark.
        Delete,
        /// Brings back what the last deletion or set-up replaced.
        Restore,
        ToggleEngine,
        /// Comments on the line through this move.
        Review,
        BeginSetUp,
        Brush(Side),
        ToMove(Side),
        FinishSetUp,
        CancelSetUp,
    }

    /// All that a face needs in order to draw a study.
    #[serde(rename_all = "camelCase")]
    pub struct StudyScene {
        /// As far as the position on show.
        pub game: Written<Game>,
        pub board: Diagram,
        pub last: Option<Written<Cell>>,
        pub headline: String,
        /// Why the last step did nothing, or else the comment on the move.
        pub detail: String,
        pub moves: Vec<ListedMove>,
        pub current: usize,
        pub is_engine_on: bool,
        pub lines: Option<Lines>,
        pub editing: Option<Editing>,
        pub is_reviewing: bool,
        pub can_go_on: bool,
        pub can_promote: bool,
        pub can_restore: bool,
    }
}

pub struct Study {
    tree: Variations,
    current: NodeId,
    replaced: Option<(Variations, NodeId)>,
    editor: Option<Editor>,
    effort: Effort,
    is_engine_on: bool,
    /// What the engine has found in the current position, and in how many turns.
    lines: Option<Lines>,
    turns: u32,
    /// The game whose review is awaited.
    reviewing: Option<Game>,
    notice: Option<String>,
}

impl Study {
    /// At the end of the main line.
    pub fn new(tree: Variations, effort: Effort) -> Study {
        let end = tree.end_from(Variations::START);
        Study::at(tree, end, effort)
    }

    pub(super) fn at(tree: Variations, current: NodeId, effort: Effort) -> Study {
        let (replaced, editor, lines, turns, reviewing, notice) = Default::default();
        Study {
            tree,
            current,
            replaced,
            editor,
            effort,
            is_engine_on: true,
            lines,
            turns,
            reviewing,
            notice,
        }
    }

    /// `None` unless the text is a whole [record](Study::record).
    pub fn from_record(text: &str) -> Option<Study> {
        record::read(text).map(|(tree, current)| Study::at(tree, current, Effort::default()))
    }

    pub fn record(&self) -> String {
        record::write(&self.tree, self.current)
    }

    pub fn tree(&self) -> &Variations {
        &self.tree
    }

    /// As far as the current move.
    pub fn game(&self) -> Game {
        self.tree.game_to(self.current)
    }

    pub fn take(&mut self, step: Step) {
        self.notice = None;
        let position = *self.game().position();
        if self.editor.is_some() {
            self.edit(step);
        } else {
            self.navigate(step);
        }
        if *self.game().position() != position {
            (self.lines, self.turns) = (None, 0);
        }
    }

    fn navigate(&mut self, step: Step) {
        let (tree, current) = (&self.tree, self.current);
        let parent = tree.origin(current).map(|(parent, _)| parent);
        let siblings = parent.map_or(&[][..], |it| tree.children(it));
        let sibling = |by: isize| {
            let place = siblings.iter().position(|&it| it == current)?;
            siblings.get(place.checked_add_signed(by)?).copied()
        };
        let destination = match step {
            Step::Back => parent,
            Step::Forward => tree.children(current).first().copied(),
            Step::First => Some(Variations::START),
            Step::Last => Some(tree.end_from(current)),
            Step::EarlierVariation => sibling(-1),
            Step::LaterVariation => sibling(1),
            Step::GoTo(node) => tree.nodes().find(|&it| it == node),
            _ => return self.change(step),
        };
        self.current = destination.unwrap_or(current);
    }

    fn change(&mut self, step: Step) {
        match step {
            Step::Play(cells) => cells.into_iter().for_each(|Written(cell)| self.play(cell)),
            Step::PlayBest => {
                let best = self.lines.as_ref().and_then(|it| it.lines.first());
                best.map(|it| it.moves[0].0).into_iter().for_each(|cell| self.play(cell));
            }
            Step::Promote => self.tree.promote(self.current),
            Step::Delete => {
                if let Some((parent, _)) = self.tree.origin(self.current) {
                    let mut tree = self.tree.clone();
                    tree.remove(self.current);
                    self.replace(tree, parent);
                }
            }
            Step::Restore => {
                if let Some((tree, current)) = self.replaced.take() {
                    self.replace(tree, current);
                }
            }
            Step::ToggleEngine => self.is_engine_on = !self.is_engine_on,
            Step::Review => {
                let game = self.tree.game_to(self.tree.end_from(self.current));
                self.reviewing = Some(game).filter(|it| !it.moves().is_empty());
            }
            Step::BeginSetUp => self.editor = Some(Editor::new(self.game().position())),
            _ => {}
        }
    }

    /// A move that is refused stops those after it, which would otherwise fall to the wrong side.
    fn play(&mut self, cell: Cell) {
        if self.notice.is_some() {
            return;
        }
        let allowed = self.game().position().vet(cell);
        match allowed.and_then(|()| self.tree.play(self.current, cell)) {
            Ok(node) => self.current = node,
            Err(illegal) => self.notice = Some(format!("{illegal}.")),
        }
    }

    fn edit(&mut self, step: Step) {
        let Some(editor) = &mut self.editor else { return };
        match step {
            Step::Play(cells) => cells.into_iter().for_each(|Written(cell)| editor.paint(cell)),
            Step::Brush(side) => editor.brush = side.into(),
            Step::ToMove(side) => editor.to_move = side.into(),
            Step::Delete => editor.board = Board::new(editor.board.size()),
            Step::CancelSetUp => self.editor = None,
            Step::FinishSetUp => {
                let Ok(position) = editor.position() else { return };
                self.editor = None;
                if position != *self.game().position() {
                    self.replace(Variations::of(&Game::starting_at(position)), Variations::START);
                }
            }
            _ => {}
        }
    }

    /// The old tree is kept, so that this can be taken back.
    fn replace(&mut self, tree: Variations, current: NodeId) {
        self.replaced = Some((std::mem::replace(&mut self.tree, tree), self.current));
        (self.current, self.reviewing) = (current, None);
    }

    /// The searches that it waits for. Any other that is running can be ended.
    pub fn questions(&self) -> Vec<Question> {
        let ask = |game, topic| vec![Question::new(game, topic, 0, self.effort)];
        let game = self.game();
        let is_open = game.position().outcome().is_none()
            && self.lines.as_ref().is_none_or(|it| !it.is_final);
        match &self.reviewing {
            Some(reviewed) => ask(reviewed.clone(), Topic::Review),
            None if self.is_engine_on && self.editor.is_none() && is_open => {
                ask(game, Topic::Lines(self.turns))
            }
            None => Vec::new(),
        }
    }

    /// Takes in an answer, unless it is no longer wanted.
    pub fn hear(&mut self, question: &Question, answer: Answer) {
        match answer {
            _ if !self.questions().contains(question) => {}
            Answer::Lines(lines) => (self.lines, self.turns) = (Some(*lines), self.turns + 1),
            Answer::Review(walkthrough) => {
                self.reviewing = None;
                let key_move = walkthrough.annotate(&mut self.tree);
                self.take(Step::GoTo(key_move));
            }
            _ => {}
        }
    }

    pub fn scene(&self) -> StudyScene {
        let (game, editing) = (self.game(), self.editor.as_ref().map(Editor::editing));
        let board = self.editor.as_ref().map(|it| Diagram::of_board(&it.board, it.rules));
        let is_off_the_main_line = {
            let mut promoted = self.tree.clone();
            promoted.promote(self.current);
            promoted != self.tree
        };
        StudyScene {
            board: board.unwrap_or_else(|| Diagram::of_game(&game)),
            last: game.moves().last().copied().filter(|_| editing.is_none()).map(Written),
            headline: self.headline(&game),
            detail: self.detail(&game, editing.as_ref()),
            game: Written(game),
            moves: listing::list(&self.tree),
            current: self.current,
            is_engine_on: self.is_engine_on,
            lines: self.lines.clone().filter(|_| editing.is_none()),
            editing,
            is_reviewing: self.reviewing.is_some(),
            can_go_on: !self.tree.children(self.current).is_empty(),
            can_promote: is_off_the_main_line,
            can_restore: self.replaced.is_some(),
        }
    }

    fn headline(&self, game: &Game) -> String {
        match (&self.editor, game.position().to_move()) {
            (Some(_), _) => "Set up a position".into(),
            (None, Some(mover)) => format!("{mover} to move"),
            (None, None) => game.position().outcome().iter().map(ToString::to_string).collect(),
        }
    }

    fn detail(&self, game: &Game, editing: Option<&Editing>) -> String {
        let comment = &self.tree.annotation(self.current).comment;
        if let Some(editing) = editing {
            let advice = "Pick a cell to put the mark there, or to take it away.";
            editing.fault.clone().unwrap_or_else(|| advice.into())
        } else if let Some(notice) = &self.notice {
            notice.clone()
        } else if self.reviewing.is_some() {
            "Reviewing the game…".into()
        } else if !comment.is_empty() {
            comment.clone()
        } else if let Some(cell) = game.moves().last() {
            let played =
                game.position().board().get(*cell).map(|mark| format!("{mark} played {cell}"));
            game.position().foul_in_words().or(played).unwrap_or_default() + "."
        } else {
            format!("{}. Play both sides.", game.rules().goal())
        }
    }
}
