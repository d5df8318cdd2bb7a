//! Black and white stones on the crossings of a wooden board. X is black.

use noughts::Mark;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::style;

/// From the 256 colours, since a terminal's own black and white may be anything.
const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);
pub const BOARD: Style = Style::new().bg(Color::Indexed(179)).fg(Color::Indexed(94));
pub const NOTE: Style = Style::new().fg(Color::Indexed(18)).bold();
/// A number and its margin take so many columns.
pub const WIDTH: u16 = 3;

/// Whether a line goes on from the crossing upwards, downwards, leftwards and rightwards.
pub fn crossing([up, down, left, right]: [bool; 4]) -> &'static str {
    let place = |before, after| if before == after { 1 } else { 2 * usize::from(before) };
    [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][place(up, down)][place(left, right)]
}

/// With its move's number, where there is room for that.
pub fn stone(mark: Mark, number: Option<usize>, width: u16) -> Span<'static> {
    let (own, other) = if mark == Mark::X { (BLACK, WHITE) } else { (WHITE, BLACK) };
    let disc = if mark == Mark::X || style::wanted() { "●" } else { "○" };
    let number = number.map(|it| it.to_string()).unwrap_or_default();
    match (width >= WIDTH, style::wanted()) {
        (true, true) => Span::styled(format!("{number:^3}"), Style::new().bg(own).fg(other)),
        (true, false) if number.len() < 3 => Span::raw(format!("{disc}{number}")),
        _ => Span::styled(disc, Style::new().fg(own)),
    }
}
