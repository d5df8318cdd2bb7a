//! The analysis board's screen: what keys and clicks mean there, and its file.

use std::io;

use noughts::faces::report::Side;
use noughts::faces::{Step, Study, StudyScene, Written};
use noughts::{Cell, Mark};
use noughts_host::files::studies::StudyFile;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;

use super::grid::{Grid, Scene};
use super::job::Searches;
use super::keys::KeyBar;
use super::screen::Screen;
use super::study_panel::StudyPanel;
use super::typing::Typing;
use super::{Input, Next, help, notes};
use crate::interrupt;
use crate::setup::Look;

/// Where the panel goes under the board.
const PANEL_HEIGHT: u16 = 10;

const HELP: &[(&str, &str)] = &[
    ("g7 Enter", "Play in a cell, for whichever side is to move. A click does that too"),
    ("Space", "Play the best move"),
    ("← → Home End", "Go through the moves. A click on a move goes there"),
    ("↑ ↓", "Go to another move that was tried in place of this one"),
    ("p", "Make this the main line"),
    ("Del", "Take out this move and all that follows"),
    ("u", "Bring back what was taken out, or what a set-up replaced"),
    ("Tab", "Stop the engine, or start it"),
    ("v", "Review this line, and add the comments to it"),
    ("s", "Set up a position"),
    ("w", "Save it all as SGF, in a new file in this folder"),
    ("q", "Quit"),
];

pub struct StudyDesk {
    study: Study,
    look: Look,
    /// Whether Esc has a screen to go back to.
    has_way_back: bool,
    typing: Typing,
    file: StudyFile,
    /// The SGF as it was opened or last saved, and what came of saving until the next key.
    saved: String,
    news: Option<String>,
    grid: Grid,
    keys: KeyBar,
    panel: StudyPanel,
}

impl StudyDesk {
    pub fn new(study: Study, look: Look, has_way_back: bool) -> StudyDesk {
        let saved = study.tree().to_sgf(look.rows);
        let (typing, file, news, grid, keys, panel) = Default::default();
        StudyDesk { study, look, has_way_back, typing, file, saved, news, grid, keys, panel }
    }

    pub fn unsaved(&self) -> Option<String> {
        Some(self.study.tree().to_sgf(self.look.rows)).filter(|sgf| *sgf != self.saved)
    }

    /// Until the person quits, or goes back.
    pub fn run(&mut self, screen: &mut Screen) -> io::Result<Next> {
        let mut searches = Searches::default();
        while !interrupt::happened() {
            for (question, answer) in searches.follow(self.study.questions()) {
                self.study.hear(&question, answer);
            }
            let scene = self.study.scene();
            screen.draw(|frame| self.draw(frame, &scene))?;
            match screen.input()?.map_or(Next::Stay, |input| self.take(input, &scene)) {
                Next::Stay => {}
                Next::Help => help::show(screen, HELP)?,
                next => return Ok(next),
            }
        }
        Ok(Next::Quit)
    }

    fn take(&mut self, input: Input, scene: &StudyScene) -> Next {
        self.news = None;
        let size = scene.game.0.rules().size();
        let (typed, waiting) = (self.typing.cell(), self.typing.waiting_key());
        match input {
            Input::Key(KeyCode::Char(letter)) if self.typing.take(letter, size) => {
                return Next::Stay;
            }
            Input::Key(KeyCode::Backspace) => {
                self.typing.rub_out();
                return Next::Stay;
            }
            _ => self.typing.clear(),
        }
        match (self.keys.translate(input), typed, waiting) {
            (Input::Key(KeyCode::Enter), Some(cell), _) => self.play(cell),
            (Input::Key(KeyCode::Enter), _, Some(key)) => {
                return self.press(KeyCode::Char(key), scene);
            }
            (Input::Key(key), ..) => return self.press(key, scene),
            (Input::Click(point), ..) => match self.grid.cell_at(point) {
                Some(cell) => self.play(cell),
                None => {
                    self.panel.step_at(point).into_iter().for_each(|step| self.study.take(step))
                }
            },
        }
        Next::Stay
    }

    fn play(&mut self, cell: Cell) {
        self.study.take(Step::Play(vec![Written(cell)]));
    }

    fn press(&mut self, key: KeyCode, scene: &StudyScene) -> Next {
        let other = |side: Side| Side::from(Mark::from(side).other());
        let size = scene.game.0.rules().size();
        let step = match (key, &scene.editing) {
            (KeyCode::Char('q'), _) => return Next::Quit,
            (KeyCode::Char('?'), _) => return Next::Help,
            (KeyCode::Char(digit @ '1'..='9'), _) => {
                let cells = size.cells().filter(|&cell| notes::digit(size, cell) == Some(digit));
                Step::Play(cells.map(Written).collect())
            }
            (KeyCode::Delete, _) => Step::Delete,
            (KeyCode::Tab, Some(editing)) => Step::Brush(other(editing.brush)),
            (KeyCode::Char('t'), Some(editing)) => Step::ToMove(other(editing.to_move)),
            (KeyCode::Char('s'), Some(_)) => Step::FinishSetUp,
            (KeyCode::Esc, Some(_)) => Step::CancelSetUp,
            (_, Some(_)) => return Next::Stay,
            (KeyCode::Esc, _) if self.has_way_back => return Next::Menu,
            (KeyCode::Char('w'), _) => {
                self.save();
                return Next::Stay;
            }
            (KeyCode::Left, _) => Step::Back,
            (KeyCode::Right, _) => Step::Forward,
            (KeyCode::Home, _) => Step::First,
            (KeyCode::End, _) => Step::Last,
            (KeyCode::Up, _) => Step::EarlierVariation,
            (KeyCode::Down, _) => Step::LaterVariation,
            (KeyCode::Tab, _) => Step::ToggleEngine,
            (KeyCode::Char(' '), _) => Step::PlayBest,
            (KeyCode::Char('p'), _) => Step::Promote,
            (KeyCode::Char('u'), _) => Step::Restore,
            (KeyCode::Char('v'), _) => Step::Review,
            (KeyCode::Char('s'), _) => Step::BeginSetUp,
            _ => return Next::Stay,
        };
        self.study.take(step);
        Next::Stay
    }

    fn save(&mut self) {
        let sgf = self.study.tree().to_sgf(self.look.rows);
        self.news = Some(match self.file.save(&sgf) {
            Ok(path) => {
                self.saved = sgf;
                format!("Saved as {}.", path.display())
            }
            Err(error) => format!("{error:#}."),
        });
    }

    fn draw(&mut self, frame: &mut Frame, scene: &StudyScene) {
        let room = self.keys.draw(frame, &self.keys_for(scene));
        let (size, last) = (scene.game.0.rules().size(), scene.last.map(|it| it.0));
        let cursor = self.typing.cell().filter(|&cell| size.contains(cell));
        let centre =
            Cell::new(size.rows() / 2, size.cols() / 2).expect("the centre is on the board");
        let focus = cursor.or(last).unwrap_or(centre);
        let (place, is_roomy) = self.grid.arrange(size, self.look, room, focus, PANEL_HEIGHT);
        let (board, outcomes) = (&scene.board, scene.lines.as_ref().map(|it| &it.outcomes));
        let note = &|cell, width| notes::of_position(board, outcomes, cell, width);
        self.grid.draw(&Scene { board, cursor, last, note }, frame.buffer_mut());
        let typed = Some(self.typing.text()).filter(|it| !it.is_empty());
        let news = typed.map(|it| format!("{it}  Type a cell, and Enter.")).or(self.news.clone());
        self.panel.draw(scene, news, place, is_roomy, frame.buffer_mut());
    }

    fn keys_for(&self, scene: &StudyScene) -> Vec<(&'static str, &'static str)> {
        if scene.editing.is_some() {
            return vec![
                ("Tab", "other mark"),
                ("t", "who moves"),
                ("Del", "clear"),
                ("s", "done"),
                ("Esc", "cancel"),
            ];
        }
        let engine = ("Tab", if scene.is_engine_on { "stop" } else { "start" });
        let mut keys = vec![
            ("a1", "play"),
            ("←", "back"),
            ("→", "on"),
            engine,
            ("v", "review"),
            ("s", "set up"),
            ("w", "save"),
        ];
        keys.extend(self.has_way_back.then_some(("Esc", "close")));
        keys.extend([("?", "help"), ("q", "quit")]);
        keys
    }
}
