//! Every key of a screen, with what it does.

use std::io;

use ratatui::layout::Constraint;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::screen::Screen;
use crate::interrupt;

const WIDEST: u16 = 76;

/// Until any key is pressed.
pub fn show(screen: &mut Screen, keys: &[(&str, &str)]) -> io::Result<()> {
    let width = keys.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
    let line = |&(key, deed): &(&str, &str)| {
        Line::from(vec![format!("{key:width$}  ").bold(), deed.to_string().into()])
    };
    let heading = [Line::from("The keys. Press any to go back.".dim()), Line::default()];
    let text = Vec::from_iter(heading.into_iter().chain(keys.iter().map(line)));
    while !interrupt::happened() && screen.input()?.is_none() {
        screen.draw(|frame| {
            let place = frame.area().centered_horizontally(Constraint::Length(WIDEST));
            frame.render_widget(Paragraph::new(text.clone()).wrap(Wrap { trim: false }), place);
        })?;
    }
    Ok(())
}
