//! Crosses and noughts at any size, drawn in quarter-character blocks.

use noughts::Mark;
use ratatui::style::{Color, Style};

pub fn style(mark: Mark) -> Style {
    Style::new().fg(if mark == Mark::X { Color::Blue } else { Color::Magenta }).bold()
}

/// The rows of a mark for a cell that is `height` characters high and `2 * height + 1` wide.
pub fn picture(mark: Mark, height: u16) -> Vec<String> {
    match (height, mark) {
        (..=1, _) => vec![mark.to_string()],
        (2, Mark::X) => vec!["▀▄▀".into(), "▄▀▄".into()],
        (2, Mark::O) => vec!["▞▀▚".into(), "▚▄▞".into()],
        _ => (0..height)
            .map(|row| (0..=2 * height).map(|col| block(mark, height, row, col)).collect())
            .collect(),
    }
}

fn block(mark: Mark, height: u16, row: u16, col: u16) -> char {
    const BLOCKS: [char; 16] =
        [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
    let half = f32::from(height);
    // Distances are in characters' widths, and a character is twice as high as wide.
    let is_inked = |quarter: u16| {
        let x = (f32::from(col) + 0.25 + 0.5 * f32::from(quarter % 2) - half - 0.5).abs();
        let y = (2.0 * f32::from(row) + 0.5 + f32::from(quarter / 2) - half).abs();
        let (reach, stroke) = (half - (half / 5.0).round(), 0.45 + half * 0.075);
        match mark {
            Mark::X => (x - y).abs() < stroke * 1.3 && y < reach,
            Mark::O => (reach + 0.15 - 2.0 * stroke..reach + 0.15).contains(&x.hypot(y)),
        }
    };
    BLOCKS[(0..4).filter(|&quarter| is_inked(quarter)).map(|quarter| 1 << quarter).sum::<usize>()]
}
