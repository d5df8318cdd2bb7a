//! The keys, along the bottom of the screen. Clicking one presses it.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Input;

#[derive(Default)]
pub struct KeyBar {
    places: Vec<(Rect, KeyCode)>,
    /// The window's width, and the most lines taken at it. Keeping them stops the board jumping.
    reserved: (u16, u16),
}

impl KeyBar {
    /// Draws each key with what it does, on as many lines as it takes. Returns the room above.
    pub fn draw(&mut self, frame: &mut Frame, keys: &[(&'static str, &'static str)]) -> Rect {
        const GAP: u16 = 2;
        let area = frame.area();
        let label = |&(key, action): &(&'static str, &'static str)| {
            Line::from(vec![key.bold(), " ".into(), action.dim()])
        };
        let width =
            |row: &[_]| row.iter().map(|key| label(key).width() as u16 + GAP).sum::<u16>() - GAP;
        let split = |lines| keys.chunks(keys.len().div_ceil(lines));
        let lines = (1..keys.len()).find(|&lines| split(lines).all(|row| width(row) <= area.width));
        let rows = split(lines.unwrap_or(keys.len()));
        let kept = if self.reserved.0 == area.width { self.reserved.1 } else { 0 };
        self.reserved = (area.width, kept.max(rows.len() as u16));
        self.places.clear();
        for (y, row) in (area.height.saturating_sub(rows.len() as u16)..).zip(rows) {
            let mut x = area.width.saturating_sub(width(row)) / 2;
            for key in row {
                let place = Rect::new(x, y, label(key).width() as u16, 1);
                frame.render_widget(label(key), place);
                self.places.extend(code_of(key.0).map(|code| (place, code)));
                x = place.right() + GAP;
            }
        }
        Rect { height: area.height.saturating_sub(self.reserved.1), ..area }
    }

    /// Turns a click on a key into that key.
    pub fn translate(&self, input: Input) -> Input {
        let Input::Click(point) = input else { return input };
        self.places
            .iter()
            .find(|(place, _)| place.contains(point))
            .map_or(input, |&(_, code)| Input::Key(code))
    }
}

fn code_of(key: &str) -> Option<KeyCode> {
    match key {
        "Enter" => Some(KeyCode::Enter),
        "Esc" => Some(KeyCode::Esc),
        "←" => Some(KeyCode::Left),
        "→" => Some(KeyCode::Right),
        "↓" => Some(KeyCode::Down),
        "Tab" => Some(KeyCode::Tab),
        "Del" => Some(KeyCode::Delete),
        "Space" => Some(KeyCode::Char(' ')),
        _ => key.parse().ok().map(KeyCode::Char),
    }
}
