//! The board on the screen: how large its cells are, which of them show, and how they are drawn.

use std::ops::Range;

use noughts::faces::{Diagram, Written};
use noughts::{Cell, Mark, Rows, Size};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Position as Point, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{marks, stones};
use crate::setup::Look;

/// The columns that the row numbers take.
const NUMBERS: u16 = 3;
const TALLEST: u16 = 11;
const PANEL_WIDTH: u16 = 32;
const GAP: u16 = 3;

/// A board and what to pick out on it.
pub struct Scene<'a> {
    pub board: &'a Diagram,
    pub cursor: Option<Cell>,
    pub last: Option<Cell>,
    /// What to write in an empty cell that is so many columns wide.
    pub note: &'a dyn Fn(Cell, usize) -> Option<Span<'static>>,
}

#[derive(Clone, Default)]
pub struct Grid {
    /// The lines inside a ruled cell; 0 for a board with a character a cell and no rules.
    height: u16,
    rows: Range<usize>,
    cols: Range<usize>,
    area: Rect,
    look: Look,
}

impl Grid {
    /// Fits the board to the room, with a panel beside it or so many lines under it, whichever leaves the
    /// board larger. Returns the panel's place, and whether that is beside.
    pub fn arrange(
        &mut self,
        size: Size,
        look: Look,
        room: Rect,
        focus: Cell,
        panel_height: u16,
    ) -> (Rect, bool) {
        let left = Rect { width: room.width.saturating_sub(PANEL_WIDTH + GAP), ..room };
        let above = Rect { height: room.height.saturating_sub(panel_height), ..room };
        let [mut beside, under] = [left, above].map(|room| self.refit(size, look, room, focus));
        if left.width < 8
            || (under.cells_shown(), under.height) > (beside.cells_shown(), beside.height)
        {
            let rest = Rect { y: above.bottom(), height: panel_height, ..room };
            *self = under;
            return (rest.centered_horizontally(Constraint::Length(72)), false);
        }
        beside.area.x = (left.width - beside.area.width) / 2;
        let top = (beside.area.y + 1).min(room.height.saturating_sub(20));
        let place = Rect::new(beside.area.right() + GAP, top, PANEL_WIDTH, room.height - top);
        *self = beside;
        (place, true)
    }

    /// The largest that fits. If none does, it shows the part around `focus`, moving from where
    /// `self` was as little as it can.
    fn refit(&self, size: Size, look: Look, room: Rect, focus: Cell) -> Grid {
        let whole =
            |height| Grid { height, rows: 0..size.rows(), cols: 0..size.cols(), area: room, look };
        // A stone is a line high however large its cell.
        let tallest = if look.has_stones { 1 } else { TALLEST };
        let fits = |grid: &Grid| grid.extent().0 <= room.width && grid.extent().1 <= room.height;
        let mut grid = (0..=tallest).rev().map(whole).find(fits).unwrap_or_else(|| Grid {
            rows: window(&self.rows, size.rows(), room.height.saturating_sub(1), focus.row()),
            cols: window(
                &self.cols,
                size.cols(),
                room.width.saturating_sub(NUMBERS + 1) / 2,
                focus.col(),
            ),
            ..whole(0)
        });
        let (width, height) = grid.extent();
        grid.area = room.centered(Constraint::Length(width), Constraint::Length(height));
        grid
    }

    pub fn cell_width(&self) -> usize {
        usize::from(self.pitch().0) - 1
    }

    pub fn cells_shown(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let reaches = |inside: Rect| Rect { width: inside.width + 1, ..inside }.contains(point);
        self.cells().find(|&cell| reaches(self.inside(cell)))
    }

    fn is_ruled(&self) -> bool {
        self.height > 0
    }

    fn pitch(&self) -> (u16, u16) {
        (2 * self.height + 2, self.height + 1)
    }

    fn extent(&self) -> (u16, u16) {
        let (across, down) = self.pitch();
        (
            NUMBERS + 1 + across * self.cols.len() as u16,
            1 + u16::from(self.is_ruled()) + down * self.rows.len() as u16,
        )
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows
            .clone()
            .flat_map(|row| self.cols.clone().filter_map(move |col| Cell::new(row, col)))
    }

    fn inside(&self, cell: Cell) -> Rect {
        let (across, down) = self.pitch();
        let x = self.area.x + NUMBERS + 1 + across * (cell.col() - self.cols.start) as u16;
        let rows_above = match self.look.rows {
            Rows::Top => cell.row() - self.rows.start,
            Rows::Bottom => self.rows.end - 1 - cell.row(),
        };
        let y = self.area.y + 1 + u16::from(self.is_ruled()) + down * rows_above as u16;
        Rect::new(x, y, across - 1, self.height.max(1))
    }

    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer) {
        let has_frames = self.is_ruled() && !self.look.has_stones;
        if self.look.has_stones {
            let Rect { x, y, width, height } = self.area;
            buffer.set_style(
                Rect::new(x + NUMBERS, y + 1, width - NUMBERS, height - 1),
                stones::BOARD,
            );
        }
        for cell in self.cells() {
            if has_frames {
                let rules = Block::bordered()
                    .merge_borders(MergeStrategy::Exact)
                    .border_style(Style::new().dim());
                rules.render(self.inside(cell).outer(Margin::new(1, 1)), buffer);
            }
            self.draw_axes(cell, scene.cursor, buffer);
            if self.look.has_stones {
                self.draw_crossing(cell, scene, buffer);
            } else {
                self.draw_cell(cell, scene, buffer);
            }
        }
        if let Some(cursor) = self.cells().find(|&cell| Some(cell) == scene.cursor) {
            let frame = self.inside(cursor).outer(Margin::new(1, has_frames.into()));
            if has_frames {
                Block::bordered()
                    .merge_borders(MergeStrategy::Exact)
                    .border_type(BorderType::Thick)
                    .border_style(Style::new().not_dim().bold())
                    .render(frame, buffer);
            } else {
                flank(frame, "[".bold(), "]".bold(), buffer);
            }
        }
    }

    fn draw_axes(&self, cell: Cell, cursor: Option<Cell>, buffer: &mut Buffer) {
        let inside = self.inside(cell);
        let style = |is_cursors: fn(Cell, Cell) -> bool| match cursor {
            Some(cursor) if is_cursors(cursor, cell) => Style::new().bold(),
            _ => Style::new().dim(),
        };
        let letter = Span::styled(cell.letter().to_string(), style(|a, b| a.col() == b.col()));
        letter.render(Rect::new(inside.x + inside.width / 2, self.area.y, 1, 1), buffer);
        let number =
            Span::styled(format!("{:>2}", cell.row() + 1), style(|a, b| a.row() == b.row()));
        number.render(Rect::new(self.area.x, middle(inside).y, 2, 1), buffer);
    }

    fn draw_cell(&self, cell: Cell, scene: &Scene, buffer: &mut Buffer) {
        let inside = self.inside(cell);
        let Some(mark) = scene.square(cell).0 else {
            let blank = if self.is_ruled() { "" } else { "·" }.dim();
            let note = (scene.note)(cell, inside.width.into()).unwrap_or(blank);
            return Line::from(note).centered().render(middle(inside), buffer);
        };
        Text::from_iter(marks::picture(mark, self.height)).centered().render(inside, buffer);
        buffer.set_style(inside, marks::style(mark));
        if scene.is_winning(cell) {
            buffer.set_style(inside, Style::new().fg(Color::Green).reversed());
        } else if scene.last == Some(cell) && self.is_ruled() {
            flank(middle(inside), "▸".into(), "◂".into(), buffer);
        } else if scene.last == Some(cell) {
            buffer.set_style(inside, Style::new().reversed());
        }
    }

    fn draw_crossing(&self, cell: Cell, scene: &Scene, buffer: &mut Buffer) {
        let (inside, &Diagram { rows, cols, .. }) = (self.inside(cell), scene.board);
        let centre = inside.x + inside.width / 2;
        let from_top = if self.look.rows == Rows::Top { cell.row() } else { rows - 1 - cell.row() };
        let arms @ [_, down, left, right] =
            [from_top > 0, from_top + 1 < rows, cell.col() > 0, cell.col() + 1 < cols];
        let (first, last) =
            (if left { inside.x } else { centre }, if right { inside.right() } else { centre });
        (first..=last).for_each(|x| _ = buffer[(x, inside.y)].set_symbol("─"));
        buffer[(centre, inside.y)].set_symbol(stones::crossing(arms));
        if down && self.is_ruled() {
            buffer[(centre, inside.y + 1)].set_symbol("│");
        }
        let content = match scene.square(cell) {
            (Some(mark), number) => Some(stones::stone(mark, number, inside.width)),
            (None, _) => (scene.note)(cell, inside.width.into()).map(|it| it.style(stones::NOTE)),
        };
        let Some(mut content) = content else { return };
        if scene.is_winning(cell) || scene.last == Some(cell) {
            content = content.underlined().bold();
        }
        Line::from(content).centered().render(inside, buffer);
    }
}

impl Scene<'_> {
    /// A cell's mark, and the number of the move that made it.
    fn square(&self, cell: Cell) -> (Option<Mark>, Option<usize>) {
        let square = &self.board.cells[cell.row() * self.board.cols + cell.col()];
        (square.mark.map(Mark::from), square.number)
    }

    fn is_winning(&self, cell: Cell) -> bool {
        self.board.winning_cells.contains(&Written(cell))
    }
}

fn middle(area: Rect) -> Rect {
    Rect { y: area.y + (area.height - 1) / 2, height: 1, ..area }
}

fn flank(row: Rect, left: Span, right: Span, buffer: &mut Buffer) {
    left.render(Rect { width: 1, ..row }, buffer);
    right.render(Rect { x: row.right() - 1, width: 1, ..row }, buffer);
}

/// Up to `room` of `all` rows or columns, with the focus and its neighbours among them.
fn window(last: &Range<usize>, all: usize, room: u16, focus: usize) -> Range<usize> {
    let length = usize::from(room).clamp(1, all);
    let margin = 2.min((length - 1) / 2);
    let start = last
        .start
        .min(focus.saturating_sub(margin))
        .max((focus + margin + 1).saturating_sub(length));
    let start = start.min(all - length);
    start..start + length
}
