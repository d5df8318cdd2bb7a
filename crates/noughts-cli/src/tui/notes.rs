//! What is written in the empty cells.

use noughts::faces::{Diagram, Forms, NoteKind, Outcomes, Sketch, Written};
use noughts::{Cell, Mark, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::marks;

/// What a forbidden cell shows.
pub const FORBIDDEN: &str = "#";

/// The first that a cell is wide enough for.
pub fn fitting(texts: &[&str], width: usize) -> Option<String> {
    texts.iter().find(|text| text.chars().count() <= width).map(|&it| it.into())
}

/// The longest form in which every note fits a cell. Words for some and letters for others would look ragged.
pub fn form_for(outcomes: &Outcomes, width: usize) -> fn(&Forms) -> &String {
    let forms: [fn(&Forms) -> &String; 3] = [|it| &it.words, |it| &it.brief, |it| &it.letter];
    let fits = |form: &fn(&Forms) -> &String| {
        outcomes.notes.iter().all(|note| form(&note.forms).len() <= width)
    };
    forms.into_iter().find(fits).unwrap_or(forms[2])
}

pub fn of_position(
    board: &Diagram,
    outcomes: Option<&Outcomes>,
    cell: Cell,
    width: usize,
) -> Option<Span<'static>> {
    if board.forbidden.iter().any(|(it, _)| it.0 == cell) {
        return Some(FORBIDDEN.red().bold());
    }
    let Some(outcomes) = outcomes else {
        let size = board.to_move.and(Size::new(board.rows, board.cols).ok())?;
        return digit(size, cell).map(|digit| digit.to_string().dim());
    };
    let note = outcomes.of(cell)?;
    let style = match note.kind {
        NoteKind::Win => Style::new().green().bold(),
        NoteKind::Loss => Style::new().red(),
        NoteKind::Draw => Style::new(),
        NoteKind::Estimate => Style::new().cyan().bold(),
    };
    Some(Span::styled(form_for(outcomes, width)(&note.forms).clone(), style))
}

/// A step of a line is its side's mark, in lower case where there is no room for its number.
pub fn of_sketch(sketch: &Sketch, cell: Cell, width: usize) -> Option<Span<'static>> {
    if sketch.better.contains(&Written(cell)) {
        return Some("✓".green());
    }
    let (number, &(_, side)) = (1..).zip(&sketch.line).find(|(_, (it, _))| it.0 == cell)?;
    let mark = Mark::from(side);
    let text = fitting(&[&format!("{mark}{number}"), mark.name()], width)?;
    Some(Span::styled(text, marks::style(mark).not_bold()))
}

/// The key that plays a cell of the 3x3 board.
pub fn digit(size: Size, cell: Cell) -> Option<char> {
    char::from_digit((3 * cell.row() + cell.col() + 1) as u32, 10).filter(|_| size == Size::CLASSIC)
}
