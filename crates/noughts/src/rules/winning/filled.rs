//! The lines that a side has completed, found for all cells at once by shifting sets of bits.

use crate::rules::bits::{Bits, MAX_WORDS, by_width};
use crate::rules::{Board, Cell, Line, Mark, Rules};

impl Rules {
    /// Whether the mark has a winning line.
    #[inline]
    pub(crate) fn has_won(self, board: &Board, mark: Mark) -> bool {
        // Most boards have no run at all, and are spared the look at the flanks.
        let has_run = by_width!(self.size(), |N| any(self.starts_of_runs(board.bits::<N>(mark))));
        has_run && (!self.needs_exactly(mark) || self.has_exact_line(board, mark))
    }

    #[inline(never)]
    fn has_exact_line(self, board: &Board, mark: Mark) -> bool {
        by_width!(self.size(), |N| any(self.starts_of_wins::<N>(board, mark)))
    }

    /// The mark's winning lines, in the order of [`lines`](Rules::lines).
    #[doc(hidden)]
    pub fn lines_won(self, board: &Board, mark: Mark) -> Vec<Line> {
        let mut lines = Vec::new();
        by_width!(self.size(), |N| {
            let starts = self.starts_of_wins::<N>(board, mark);
            for (starts, &step) in starts.into_iter().zip(self.directions()) {
                let firsts = self.size().cells_in(starts);
                lines.extend(firsts.filter_map(|first| self.line_from(first, step)));
            }
        });
        lines
    }

    /// Every cell of those lines, in reading order.
    pub(in crate::rules) fn winning_cells(self, board: &Board, mark: Mark) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(2 * self.k());
        by_width!(self.size(), |N| {
            let starts = self.starts_of_wins::<N>(board, mark);
            cells.extend(self.size().cells_in(self.cells_of_lines(starts)));
        });
        cells
    }

    /// The cells that lie on all of the mark's winning lines, of which there must be some.
    pub(in crate::rules) fn common_to_wins(self, board: &Board, mark: Mark) -> Bits<MAX_WORDS> {
        by_width!(self.size(), |N| {
            let mut common = board.bits::<N>(mark);
            let starts = self.starts_of_wins::<N>(board, mark);
            for (starts, step) in starts.into_iter().zip(self.size().steps()) {
                for start in starts.iter() {
                    common &= Bits::<N>::one(start).run_cells(step, self.k());
                }
            }
            common.widened()
        })
    }

    /// Where those lines in one direction start that have one of the marks on a flank.
    pub(super) fn flanked_by<const N: usize>(self, marks: Bits<N>, step: usize) -> Bits<N> {
        marks << step | (0..self.k()).fold(marks, |marks, _| marks >> step)
    }

    /// Every cell of the lines that start at these, in each direction.
    #[inline]
    pub(super) fn cells_of_lines<const N: usize>(self, starts: [Bits<N>; 4]) -> Bits<N> {
        let directions = starts.into_iter().zip(self.size().steps());
        directions
            .fold(Bits::NONE, |cells, (starts, step)| cells | starts.run_cells(step, self.k()))
    }

    /// In each direction, the first cell of each of the mark's winning lines.
    #[inline]
    fn starts_of_wins<const N: usize>(self, board: &Board, mark: Mark) -> [Bits<N>; 4] {
        let marks = board.bits::<N>(mark);
        let starts = self.starts_of_runs(marks);
        if self.needs_exactly(mark) { self.unflanked(starts, marks) } else { starts }
    }

    /// The same for every run of `k` marks, whatever flanks it.
    #[inline]
    fn starts_of_runs<const N: usize>(self, marks: Bits<N>) -> [Bits<N>; 4] {
        let [across, down, right, left] = self.size().steps();
        // A run one longer starts at each mark that has a run starting next to it.
        (1..self.k()).fold([marks; 4], |[a, b, c, d], _| {
            [a >> across, b >> down, c >> right, d >> left].map(|starts| starts & marks)
        })
    }

    #[inline(never)]
    fn unflanked<const N: usize>(self, starts: [Bits<N>; 4], marks: Bits<N>) -> [Bits<N>; 4] {
        std::array::from_fn(|it| starts[it] - self.flanked_by(marks, self.size().steps()[it]))
    }
}

#[inline]
fn any<const N: usize>([across, down, right, left]: [Bits<N>; 4]) -> bool {
    (across | down | right | left).any()
}
