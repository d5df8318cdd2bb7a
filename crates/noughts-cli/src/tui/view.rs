//! The game's screen: where things go, and what keys and clicks mean there.

use noughts::faces::report::Side;
use noughts::faces::{Action, Asked, Diagram, Table, Written};
use noughts::{Cell, Rows, Size};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::desk::Desk;
use super::grid::{Grid, Scene};
use super::keys::KeyBar;
use super::{Input, Next, notes, panel};

/// Where the panel goes under the board.
const PANEL_HEIGHT: u16 = 6;

pub const HELP: &[(&str, &str)] = &[
    ("↑↓←→ Enter", "Choose a cell and play there. A click does that too, and 1 to 9 on 3x3"),
    ("g7 Enter", "Play in a cell by its name"),
    ("h", "Show the expert's move, and why"),
    ("o", "Show where every move leads"),
    ("u r", "Undo and redo"),
    ("v", "Review a finished game. Then ← and → go through its moves"),
    ("↓ ↑", "In a review, follow the line that punishes a move"),
    ("t", "In a review, try again from the move on show"),
    ("s", "Study the game on an analysis board"),
    ("n", "Start a new game. If the last was unfinished, u brings it back"),
    ("m", "Choose another opponent, side or board"),
    ("q", "Quit"),
];

#[derive(Default)]
pub struct View {
    grid: Grid,
    keys: KeyBar,
    /// The last move when the screen was last drawn.
    seen: Option<Cell>,
}

impl View {
    pub fn take(&mut self, input: Input, desk: &mut Desk) -> Next {
        let size = desk.setup().game.rules().size();
        let is_digit = matches!(input, Input::Key(KeyCode::Char('0'..='9') | KeyCode::Backspace));
        if let Some(key) = desk.typing.due_key(!is_digit) {
            View::press(KeyCode::Char(key), desk);
        }
        let is_typing = !desk.typing.text().is_empty();
        let may_type =
            desk.setup().game.position().outcome().is_none() && desk.table().choices().is_empty();
        match input {
            Input::Key(KeyCode::Char(typed)) if may_type && desk.typing.take(typed, size) => {}
            Input::Key(KeyCode::Backspace) => desk.typing.rub_out(),
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) if is_typing => {
                if let Some(cell) = desk.typing.cell().filter(|_| desk.table().is_persons_turn()) {
                    desk.typing.clear();
                    desk.act(Action::Play(Written(cell)));
                } else if let Some(key) = desk.typing.waiting_key() {
                    desk.typing.clear();
                    return View::press(KeyCode::Char(key), desk);
                }
            }
            _ => {
                desk.typing.clear();
                match self.keys.translate(input) {
                    Input::Key(key) => return View::press(key, desk),
                    Input::Click(point) => {
                        self.grid.cell_at(point).into_iter().for_each(|cell| play(desk, cell))
                    }
                }
            }
        }
        desk.cursor = desk.typing.cell().filter(|&cell| size.contains(cell)).unwrap_or(desk.cursor);
        Next::Stay
    }

    /// What happens with no input: a letter that no digit has followed acts as a key.
    pub fn wait(desk: &mut Desk) -> Next {
        desk.typing.due_key(false).map_or(Next::Stay, |key| View::press(KeyCode::Char(key), desk))
    }

    fn press(key: KeyCode, desk: &mut Desk) -> Next {
        let size = desk.setup().game.rules().size();
        let is_reviewing = desk.table().asides().review != Asked::Unwanted;
        let (step, ahead) = desk.table().walkthrough().map_or((0, 0), |it| (it.step, it.ahead));
        let down = if desk.setup().look.rows == Rows::Top { 1 } else { -1 };
        let is_pressed = |&choice: &Action| key.to_string() == key_for(choice).0;
        if let Some(choice) = desk.table().choices().into_iter().find(is_pressed) {
            desk.act(choice);
            return Next::Stay;
        }
        let mut nudge = |rows, cols| {
            desk.cursor = size.offset(desk.cursor, rows, cols).unwrap_or(desk.cursor);
        };
        match key {
            KeyCode::Char('q') => return Next::Quit,
            KeyCode::Char('m') => return Next::Menu,
            KeyCode::Char('s') => return Next::Study,
            KeyCode::Char('?') => return Next::Help,
            KeyCode::Esc if is_reviewing => desk.act(Action::ToggleReview),
            KeyCode::Left if is_reviewing => desk.act(Action::Show(step.saturating_sub(1))),
            KeyCode::Right if is_reviewing => desk.act(Action::Show(step + 1)),
            KeyCode::Up if is_reviewing => desk.act(Action::LookAhead(ahead.saturating_sub(1))),
            KeyCode::Down if is_reviewing => desk.act(Action::LookAhead(ahead + 1)),
            KeyCode::Up => nudge(-down, 0),
            KeyCode::Down => nudge(down, 0),
            KeyCode::Left => nudge(0, -1),
            KeyCode::Right => nudge(0, 1),
            KeyCode::Char('n') => desk.act(Action::Rematch),
            KeyCode::Char('v') => desk.act(Action::ToggleReview),
            KeyCode::Char('t') => desk.act(Action::Retry),
            KeyCode::Char('u') => desk.act(Action::Undo),
            KeyCode::Char('r') => desk.act(Action::Redo),
            KeyCode::Char('h') => desk.act(Action::Hint),
            KeyCode::Char('o') => desk.act(Action::ToggleOutcomes),
            KeyCode::Enter | KeyCode::Char(' ') => play(desk, desk.cursor),
            KeyCode::Char(typed) => size
                .cells()
                .filter(|&cell| notes::digit(size, cell) == Some(typed))
                .for_each(|cell| play(desk, cell)),
            _ => {}
        }
        Next::Stay
    }

    pub fn draw(&mut self, frame: &mut Frame, desk: &mut Desk) {
        let room = self.keys.draw(frame, &keys(desk.table()));
        let game = &desk.setup().game;
        let (size, last) = (game.rules().size(), game.moves().last().copied());
        // On a board that scrolls, a reply must not go unseen.
        if let Some(cell) = last.filter(|_| {
            std::mem::replace(&mut self.seen, last) != last && self.grid.cells_shown() < size.area()
        }) {
            desk.cursor = cell;
        }
        let (shown, sketch) =
            (desk.table().on_show(), desk.table().walkthrough().map(|it| it.sketch()));
        let (board, last) = (&Diagram::of_game(&shown), shown.moves().last().copied());
        let focus = sketch.as_ref().and_then(|it| it.line.last().map(|(cell, _)| cell.0).or(last));
        let (look, focus) = (desk.setup().look, focus.unwrap_or(desk.cursor));
        let (place, is_roomy) = self.grid.arrange(size, look, room, focus, PANEL_HEIGHT);
        let note = &|cell, width| match &sketch {
            Some(sketch) => notes::of_sketch(sketch, cell, width),
            None => note(desk.table(), board, cell, width),
        };
        let cursor = desk.setup().game.position().to_move().map(|_| desk.cursor);
        self.grid.draw(&Scene { board, cursor, last, note }, frame.buffer_mut());
        let text = panel::text(
            desk,
            self.grid.cell_width(),
            is_roomy,
            self.grid.cells_shown() < size.area(),
        );
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), place);
    }
}

fn play(desk: &mut Desk, cell: Cell) {
    desk.cursor = cell;
    desk.act(Action::Play(Written(cell)));
}

fn keys(table: &Table) -> Vec<(&'static str, &'static str)> {
    let position = table.series().game().position();
    let mut keys = if table.asides().review != Asked::Unwanted {
        vec![("←", "back"), ("→", "on"), ("↓", "follow the line"), ("t", "retry"), ("Esc", "close")]
    } else if !table.choices().is_empty() {
        table.choices().into_iter().map(key_for).collect()
    } else if position.outcome().is_some() {
        vec![("v", "review"), ("u", "undo")]
    } else {
        let digits = (position.rules().size() == Size::CLASSIC).then_some(("1-9", "play"));
        let rest = [
            (if digits.is_some() { "↑↓←→" } else { "↑↓←→ or a1" }, "move"),
            ("Enter", "play"),
            ("h", "hint"),
            ("o", "outcomes"),
            ("u", "undo"),
            ("r", "redo"),
        ];
        digits.into_iter().chain(rest).collect()
    };
    keys.extend([("s", "study"), ("n", "new game"), ("m", "menu"), ("?", "help"), ("q", "quit")]);
    keys
}

/// The key for a choice in swap2, and what it does.
fn key_for(choice: Action) -> (&'static str, &'static str) {
    match choice {
        Action::Take(Side::X) => ("x", "take X"),
        Action::Take(Side::O) => ("o", "take O"),
        _ => ("a", "add two"),
    }
}

/// What an empty cell says, in the longest words that fit.
fn note(table: &Table, board: &Diagram, cell: Cell, width: usize) -> Option<Span<'static>> {
    if matches!(&table.asides().hint, Asked::Ready(it) if it.cell.0 == cell) {
        return notes::fitting(&["* hint *", "*"], width).map(|text| text.green().bold());
    }
    let outcomes = if let Asked::Ready(it) = &table.asides().outcomes { Some(&**it) } else { None };
    notes::of_position(board, outcomes, cell, width)
}
