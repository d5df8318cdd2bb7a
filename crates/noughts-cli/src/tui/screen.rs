//! Takes over the terminal, and gives it back however the program ends.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
    MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position as Point;
use ratatui::style::Color;
use ratatui::widgets::{Paragraph, Wrap};
use ratatui::{DefaultTerminal, Frame};

use super::Input;
use crate::{interrupt, style};

/// Waiting no longer than this lets answers and signals be noticed.
const FRAME: Duration = Duration::from_millis(30);
const LEAST_WIDTH: u16 = 30;
const LEAST_HEIGHT: u16 = 14;

pub struct Screen {
    terminal: DefaultTerminal,
    events: Receiver<io::Result<Event>>,
    /// Whether the last frame only asked for a larger window.
    is_too_small: bool,
}

impl Screen {
    pub fn open() -> io::Result<Screen> {
        // This has a panic restore the terminal before the message is printed.
        let screen =
            Screen { terminal: ratatui::try_init()?, events: listen(), is_too_small: false };
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    /// Waits for a frame at most.
    pub fn input(&self) -> io::Result<Option<Input>> {
        let input = self.events.recv_timeout(FRAME).ok().transpose()?.and_then(input_of);
        // Nobody can see what any other key would do.
        Ok(input.filter(|it| !self.is_too_small || matches!(it, Input::Key(KeyCode::Char('q')))))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let drawn = self.terminal.draw(|frame| {
            let area = frame.area();
            self.is_too_small = area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT;
            if self.is_too_small {
                let text = format!("The window is too small. Make it {LEAST_WIDTH}x{LEAST_HEIGHT} or more, or press q to quit.");
                frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
            } else {
                draw(frame);
            }
            if !style::wanted() {
                frame.buffer_mut().content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
            }
        });
        drawn.map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show);
        let _ = ratatui::try_restore();
    }
}

/// On a thread of its own, since reading never returns once the terminal has been closed.
fn listen() -> Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(64);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}

fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            if matches!(key.code, KeyCode::Char('c' | 'd')) {
                interrupt::pretend();
            }
            (key.code == KeyCode::Char('j')).then_some(Input::Key(KeyCode::Enter))
        }
        Event::Key(key) => Some(Input::Key(
            key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase())),
        )),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Input::Click(Point::new(mouse.column, mouse.row)))
        }
        _ => None,
    }
}
