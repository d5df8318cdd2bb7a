//! The sum along each row, column and diagonal of what its cells show, and the slopes of the loss by those.

use noughts::Size;
use noughts::training::Point;
use noughts::training::layout::{self, CONTEXT, LINE_GAIN, SHOWN, line_count, lines_through};

use super::cells::{TOP, Viewed, row_for};
use super::{Model, Rounding};
use crate::vectors::{add, add_products, clip, part, part_mut, stop_at_clipped};

/// By side.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line {
    sums: [[f32; SHOWN]; 2],
    /// A running total, which a cell takes its share of as it comes and goes.
    slopes: [[f32; SHOWN]; 2],
}

pub(super) struct Lines {
    size: Size,
    rounding: Rounding,
    lines: Vec<Line>,
}

impl Lines {
    pub fn new(size: Size, rounding: Rounding) -> Lines {
        let line = Line { sums: [[0.0; _]; 2], slopes: [[0.0; _]; 2] };
        Lines { size, rounding, lines: vec![line; line_count(size)] }
    }

    /// With a `sign` of 1 as a cell comes, and of -1 as it goes.
    #[inline(always)]
    pub fn add(&mut self, sign: f32, point: Point, cell: &mut Viewed, model: &mut Model) {
        let gain = sign * LINE_GAIN as f32;
        for side in 0..2 {
            let (role, mut shown, mut by_shown) = (model.role(side), [0.0; SHOWN], [0.0; SHOWN]);
            add(&mut shown, gain, part(&cell.features.0[side], 0));
            for (line, pair) in lines_through(point, self.size).into_iter().zip(cell.view.shape) {
                let line = &mut self.lines[usize::from(line)];
                let start = layout::GATES + row_for(side, pair) * SHOWN;
                let (gate, mut slopes) = (part(role.weights, start), [0.0; SHOWN]);
                add_products(&mut line.sums[side], &shown, gate);
                add(&mut slopes, -1.0, &line.slopes[side]);
                add_products(part_mut(role.gradient, start), &slopes, &shown);
                add_products(&mut by_shown, &slopes, gate);
            }
            add(part_mut(&mut cell.slopes.0[side], 0), gain, &by_shown);
        }
    }

    /// Of the clipped sums, added up over the lines, with the mover's half first.
    #[inline(always)]
    pub fn squares(&self, mover: usize) -> [f32; CONTEXT] {
        let mut squares = [[0.0; SHOWN]; 2];
        for line in &self.lines {
            for (half, squares) in squares.iter_mut().enumerate() {
                let mut factors = line.sums[mover ^ half];
                clip(&mut factors, TOP);
                self.rounding.apply(&mut factors);
                let mut square = [0.0; SHOWN];
                add_products(&mut square, &factors, &factors);
                self.rounding.apply(&mut square);
                add(squares, 1.0, &square);
            }
        }
        *part(squares.as_flattened(), 0)
    }

    #[inline(always)]
    pub fn add_slopes_of_squares(&mut self, mover: usize, scale: f32, slopes: &[f32; CONTEXT]) {
        for line in &mut self.lines {
            for half in 0..2 {
                let (sums, mut by_sums) = (&line.sums[mover ^ half], [0.0; SHOWN]);
                add_products(&mut by_sums, sums, part(slopes, half * SHOWN));
                stop_at_clipped(&mut by_sums, sums, TOP);
                add(&mut line.slopes[mover ^ half], 2.0 * scale, &by_sums);
            }
        }
    }
}
