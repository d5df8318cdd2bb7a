//! The game's screen: where things go, and what keys and clicks mean there.

use noughts::{Cell, Outcome, Size};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::grid::{Grid, Scene};
use super::keys::KeyBar;
use super::table::{Asked, Table};
use super::{Input, Next, panel};

const PANEL_WIDTH: u16 = 32;
const GAP: u16 = 3;
/// Where the panel goes under the board.
const PANEL_HEIGHT: u16 = 6;

#[derive(Default)]
pub struct View {
    grid: Grid,
    keys: KeyBar,
    /// The last move when the screen was last drawn.
    seen: Option<Cell>,
}

impl View {
    pub fn take(&mut self, input: Input, table: &mut Table) -> Next {
        let size = table.series().game().rules().size();
        let is_over = table.series().game().position().outcome().is_some();
        table.dismiss_notice();
        let key = match self.keys.translate(input) {
            Input::Key(key) => key,
            Input::Click(point) => {
                self.grid.cell_at(point).into_iter().for_each(|cell| table.play(cell));
                return Next::Stay;
            }
        };
        let mut nudge = |rows, cols| {
            table.point_at(size.offset(table.cursor(), rows, cols).unwrap_or(table.cursor()))
        };
        match key {
            KeyCode::Up => nudge(-1, 0),
            KeyCode::Down => nudge(1, 0),
            KeyCode::Left => nudge(0, -1),
            KeyCode::Right => nudge(0, 1),
            _ => {}
        }
        let is_reviewing = table.review().is_some();
        match key {
            KeyCode::Char('q') => return Next::Quit,
            KeyCode::Char('m') => return Next::Menu,
            KeyCode::Char('n') => table.rematch(),
            KeyCode::Char('v') => table.toggle_review(),
            KeyCode::Esc if is_reviewing => table.toggle_review(),
            KeyCode::Left if is_reviewing => table.step(-1),
            KeyCode::Right if is_reviewing => table.step(1),
            KeyCode::Char('t') => table.retry(),
            KeyCode::Char('u') if table.series().can_undo() => table.change(noughts::Series::undo),
            KeyCode::Char('r') if table.series().can_redo() => table.change(noughts::Series::redo),
            KeyCode::Char('h') => table.ask_for_hint(),
            KeyCode::Char('o') => table.toggle_outcomes(),
            KeyCode::Enter | KeyCode::Char(' ') if !is_over => table.play(table.cursor()),
            KeyCode::Char(typed) => size
                .cells()
                .filter(|&cell| digit(size, cell) == Some(typed))
                .for_each(|cell| table.play(cell)),
            _ => {}
        }
        Next::Stay
    }

    pub fn draw(&mut self, frame: &mut Frame, table: &mut Table) {
        let room = self.keys.draw(frame, &keys(table));
        let game = table.series().game();
        let (size, last) = (game.rules().size(), game.moves().last().copied());
        // On a board that scrolls, a reply must not go unseen.
        if let Some(cell) = last.filter(|_| {
            std::mem::replace(&mut self.seen, last) != last && self.grid.cells_shown() < size.area()
        }) {
            table.point_at(cell);
        }
        let focus = table.reviewed().map_or(table.cursor(), |(_, entry)| entry.cell());
        let (place, is_roomy) = self.arrange(size, room, focus);
        let note = |cell, width| note(table, cell, width);
        self.grid.draw(&scene(table, &note), frame.buffer_mut());
        let text = panel::text(table, is_roomy, self.grid.cells_shown() < size.area());
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), place);
    }

    /// Puts the panel beside the board or under it, whichever leaves the board larger.
    /// Returns the panel's place, and whether that is beside.
    fn arrange(&mut self, size: Size, room: Rect, focus: Cell) -> (Rect, bool) {
        let left = Rect { width: room.width.saturating_sub(PANEL_WIDTH + GAP), ..room };
        let above = Rect { height: room.height.saturating_sub(PANEL_HEIGHT), ..room };
        let [mut beside, under] = [left, above].map(|room| self.grid.refit(size, room, focus));
        if left.width < 8
            || (under.cells_shown(), under.height) > (beside.cells_shown(), beside.height)
        {
            let rest = Rect { y: above.bottom(), height: PANEL_HEIGHT, ..room };
            self.grid = under;
            return (rest.centered_horizontally(Constraint::Length(72)), false);
        }
        beside.shift_to((left.width - beside.area().width) / 2);
        let top = (beside.area().y + 1).min(room.height.saturating_sub(20));
        let place = Rect::new(beside.area().right() + GAP, top, PANEL_WIDTH, room.height - top);
        self.grid = beside;
        (place, true)
    }
}

fn keys(table: &Table) -> Vec<(&'static str, &'static str)> {
    let position = table.series().game().position();
    let mut keys = if table.review().is_some() {
        vec![("←", "back"), ("→", "on"), ("t", "try again from here"), ("Esc", "close")]
    } else if position.outcome().is_some() {
        vec![("v", "review"), ("u", "undo")]
    } else {
        let digits = (position.rules().size() == Size::CLASSIC).then_some(("1-9", "play"));
        let rest = [
            ("↑↓←→", "move"),
            ("Enter", "play"),
            ("h", "hint"),
            ("o", "outcomes"),
            ("u", "undo"),
            ("r", "redo"),
        ];
        digits.into_iter().chain(rest).collect()
    };
    keys.extend([("n", "new game"), ("m", "menu"), ("q", "quit")]);
    keys
}

fn scene<'a>(table: &Table, note: &'a dyn Fn(Cell, usize) -> Option<Span<'static>>) -> Scene<'a> {
    let game = table.series().game();
    let reviewed = table.reviewed().map(|(_, entry)| (*entry.next_position(), Some(entry.cell())));
    let (position, last) = reviewed.unwrap_or((*game.position(), game.moves().last().copied()));
    let cursor = game.position().to_move().map(|_| table.cursor());
    Scene {
        board: *position.board(),
        cursor,
        last,
        winning: position.status().line().to_vec(),
        note,
    }
}

/// What an empty cell says, in the longest words that fit.
fn note(table: &Table, cell: Cell, width: usize) -> Option<Span<'static>> {
    let fitting =
        |texts: &[String]| texts.iter().find(|text| text.chars().count() <= width).cloned();
    if let Some((_, entry)) = table.reviewed() {
        let step =
            entry.line().iter().position(|&it| it == cell).map(|index| (index + 1).to_string());
        return match step {
            Some(step) if entry.better().contains(&cell) => {
                fitting(&[format!("{step} ✓"), "✓".into()]).map(Stylize::green)
            }
            None if entry.better().contains(&cell) => Some("✓".green()),
            step => fitting(&[step?, "+".into()]).map(Stylize::bold),
        };
    }
    if matches!(table.hint(), Some(Asked::Ready(Some(choice))) if choice.cell() == cell) {
        return fitting(&["* hint *".into(), "*".into()]).map(|text| text.green().bold());
    }
    let position = table.series().game().position();
    if let Some(Asked::Ready(analysis)) = table.outcomes() {
        let entry = analysis.of(cell)?;
        let style = match entry.result() {
            Some(Outcome::Win(winner)) if Some(winner) == position.to_move() => {
                Style::new().green().bold()
            }
            Some(Outcome::Win(_)) => Style::new().red(),
            Some(Outcome::Draw) => Style::new(),
            None => Style::new().dim(),
        };
        // Words for some cells and letters for others would look ragged.
        let words = if width >= "loses in 8".len() { entry.to_string() } else { entry.brief() };
        return fitting(&[words, entry.brief(), entry.brief()[..1].into()])
            .map(|text| Span::styled(text, style));
    }
    position
        .to_move()
        .and(digit(position.rules().size(), cell))
        .map(|digit| digit.to_string().dim())
}

/// The key that plays a cell of the 3x3 board.
fn digit(size: Size, cell: Cell) -> Option<char> {
    char::from_digit((3 * cell.row() + cell.col() + 1) as u32, 10).filter(|_| size == Size::CLASSIC)
}
