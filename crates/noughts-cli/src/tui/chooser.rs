//! A list of games, of which one is to be opened.

use std::io;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;
use ratatui::text::Line;

use super::Input;
use super::keys::KeyBar;
use super::screen::Screen;
use crate::{interrupt, style};

const KEYS: [(&str, &str); 3] = [("↑↓ PgUp PgDn", "choose"), ("Enter", "open"), ("q", "quit")];

/// Moves `chosen` as the person asks. Says whether they want that game, or else to leave.
pub fn choose(screen: &mut Screen, titles: &[String], chosen: &mut usize) -> io::Result<bool> {
    let (mut keys, last, mut page) = (KeyBar::default(), titles.len() - 1, 1);
    while !interrupt::happened() {
        screen.draw(|frame| {
            let room = keys.draw(frame, &KEYS);
            page = usize::from(room.height);
            for (index, row) in (*chosen / page * page..=last).zip(room.rows()) {
                let text = format!("{:>4}  {}", index + 1, style::harmless(&titles[index]));
                let style = if index == *chosen { Style::new().reversed() } else { Style::new() };
                frame.render_widget(Line::styled(text, style), row);
            }
        })?;
        match screen.input()?.map(|it| keys.translate(it)) {
            Some(Input::Click(point)) => {
                let clicked = *chosen / page * page + usize::from(point.y);
                if clicked <= last && usize::from(point.y) < page {
                    *chosen = clicked;
                    return Ok(true);
                }
            }
            Some(Input::Key(KeyCode::Enter)) => return Ok(true),
            Some(Input::Key(KeyCode::Esc | KeyCode::Char('q'))) => break,
            Some(Input::Key(KeyCode::Up)) => *chosen = chosen.saturating_sub(1),
            Some(Input::Key(KeyCode::Down)) => *chosen = last.min(*chosen + 1),
            Some(Input::Key(KeyCode::PageUp)) => *chosen = chosen.saturating_sub(page),
            Some(Input::Key(KeyCode::PageDown)) => *chosen = last.min(*chosen + page),
            Some(Input::Key(KeyCode::Home)) => *chosen = 0,
            Some(Input::Key(KeyCode::End)) => *chosen = last,
            _ => {}
        }
    }
    Ok(false)
}
