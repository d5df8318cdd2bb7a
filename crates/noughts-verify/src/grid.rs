//! A board's cells, lines and symmetries, and how they are written.

use std::ops::BitOr;

use crate::cells::Cells;
use crate::{Checked, number};

/// The rows and columns from a cell to the next in a line.
pub type Way = (isize, isize);
pub const WAYS: [Way; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Freestyle,
    Exact,
    Renju,
}

pub struct Grid<const W: usize> {
    rows: usize,
    cols: usize,
    pub rule: Rule,
    /// Every run of `k` cells across, down or along a diagonal, and the cells just beyond its ends.
    lines: Vec<(Cells<W>, Cells<W>)>,
}

impl<const W: usize> Grid<W> {
    pub fn new(rows: usize, cols: usize, k: usize, rule: Rule) -> Self {
        let grid = Grid { rows, cols, rule, lines: Vec::new() };
        let line = |start: usize, way: Way| {
            let cell = |steps: isize| grid.step(start, way, steps);
            // A line of one cell points nowhere.
            let flanks = [-1, k as isize].into_iter().filter(|_| k > 1).filter_map(cell);
            Some(((0..k as isize).map(cell).collect::<Option<_>>()?, flanks.collect()))
        };
        // Each row, column and diagonal is walked from its first cell, so overlapping lines come together.
        let mut lines = Vec::new();
        for way @ (down, across) in WAYS {
            let mut starts: Vec<_> = (0..rows * cols).collect();
            starts.sort_by_key(|at| (at / cols) as isize * across - (at % cols) as isize * down);
            lines.extend(starts.into_iter().filter_map(|start| line(start, way)));
        }
        Grid { lines, ..grid }
    }

    /// The cell so many steps from this one, if that is on the board.
    pub fn step(&self, cell: usize, (down, across): Way, steps: isize) -> Option<usize> {
        let row = (cell / self.cols).checked_add_signed(steps * down)?;
        let col = (cell % self.cols).checked_add_signed(steps * across)?;
        (row < self.rows && col < self.cols).then_some(row * self.cols + col)
    }

    /// The lines that lie wholly in these cells, each with its flanks.
    pub fn open_lines(&self, cells: Cells<W>) -> impl Iterator<Item = (Cells<W>, Cells<W>)> {
        self.lines.iter().copied().filter(move |&(line, _)| cells.includes(line))
    }

    /// Whether an overline is no win for that side.
    pub fn is_exact(&self, is_x: bool) -> bool {
        self.rule == Rule::Exact || self.rule == Rule::Renju && is_x
    }

    /// The lines with which a side could win, if it had the empty cells too.
    fn winning_lines(
        &self,
        marks: Cells<W>,
        empty: Cells<W>,
        is_exact: bool,
    ) -> impl Iterator<Item = Cells<W>> {
        let lines = self.open_lines(marks | empty);
        lines.filter(move |(_, flanks)| !is_exact || !flanks.meets(marks)).map(|(line, _)| line)
    }

    /// The lines that a side with these marks might yet complete, less each that needs all the empty
    /// cells of another, and so can never be the first. Of lines that tie, the first is kept.
    pub fn live_lines(&self, marks: Cells<W>, empty: Cells<W>, is_exact: bool) -> Vec<Cells<W>> {
        let mut live: Vec<Cells<W>> = Vec::with_capacity(self.lines.len());
        let needs = |line: Cells<W>, other: Cells<W>| line.includes(other & empty);
        // Lines that share two cells or more are neighbours in the list.
        for line in self.winning_lines(marks, empty, is_exact) {
            if !live.last().is_some_and(|&last| needs(line, last)) {
                while live.pop_if(|last| needs(*last, line)).is_some() {}
                live.push(line);
            }
        }
        // Lines that cross share one cell, so there only a line with one empty cell can be needed.
        let lone_gap = |line: Cells<W>| Some(line & empty).filter(|gaps| gaps.len() == 1);
        let wins = live.iter().filter_map(|&line| lone_gap(line)).fold(Cells::NONE, BitOr::bitor);
        let mut seen = Cells::NONE;
        live.retain(|&line| {
            let Some(gap) = lone_gap(line) else { return !line.meets(wins) };
            let is_first = !seen.meets(gap);
            seen = seen | gap;
            is_first
        });
        live
    }

    pub fn has_line(&self, marks: Cells<W>, is_x: bool) -> bool {
        self.winning_lines(marks, Cells::NONE, self.is_exact(is_x)).next().is_some()
    }

    /// Reads rows joined by `/`, which may end the last too, and returns the cells that have each of the letters.
    pub fn board<const L: usize>(&self, text: &str, letters: &[u8; L]) -> Checked<[Cells<W>; L]> {
        let rows =
            || text.strip_suffix('/').unwrap_or(text).as_bytes().split(|&letter| letter == b'/');
        let fits = rows().count() == self.rows && rows().all(|row| row.len() == self.cols);
        ensure!(fits, "the board is not {} rows of {} cells", self.rows, self.cols);
        let mut sets = [Cells::NONE; L];
        for (cell, letter) in rows().flatten().enumerate() {
            let kind = letters.iter().position(|known| known == letter);
            let kind = kind.ok_or_else(|| format!("no cell is `{}`", letter.escape_ascii()))?;
            sets[kind] = sets[kind] | Cells::one(cell);
        }
        Ok(sets)
    }

    /// Reads changes such as `+b2-c3.a1`, each of which moves a cell to the set with that letter.
    pub fn changed<const L: usize>(
        &self,
        mut sets: [Cells<W>; L],
        changes: &str,
        letters: &[u8; L],
    ) -> Checked<[Cells<W>; L]> {
        let kind = |letter: char| letters.iter().position(|&known| char::from(known) == letter);
        let mut names = changes.split(|letter| kind(letter).is_some());
        ensure!(names.next() == Some(""), "a change starts with its cell's new letter");
        for (kind, name) in changes.chars().filter_map(kind).zip(names) {
            let cell = self.cell(name)?;
            sets = sets.map(|set| set - cell);
            sets[kind] = sets[kind] | cell;
        }
        Ok(sets)
    }

    /// Reads a name such as `b3`, for the second column and the third row from the top.
    pub fn cell(&self, name: &str) -> Checked<Cells<W>> {
        let cell = || {
            let col = usize::from(name.bytes().next()?.checked_sub(b'a')?);
            let row = number(name.get(1..)?)?.checked_sub(1)?;
            (row < self.rows && col < self.cols).then(|| Cells::one(row * self.cols + col))
        };
        cell().ok_or_else(|| format!("{name:.20?} is no cell of this board"))
    }

    pub fn names(&self, cells: Cells<W>) -> String {
        let name = |cell| {
            format!("{}{}", char::from(b'a' + (cell % self.cols) as u8), cell / self.cols + 1)
        };
        cells.iter().map(name).collect::<Vec<_>>().join(",")
    }

    /// The sum of 1 to swap top and bottom, 2 to swap left and right, and 4 to swap rows with
    /// columns after that.
    pub fn symmetry(&self, word: &str) -> Checked<impl Fn(Cells<W>) -> Cells<W>> {
        let count = if self.rows == self.cols { 8 } else { 4 };
        let number = number(word).filter(|&number| number < count);
        let number = number.ok_or_else(|| format!("{word:.20?} is no symmetry of this board"))?;
        let image = move |cell: usize| {
            let (row, col) = (cell / self.cols, cell % self.cols);
            let col = if number & 2 == 0 { col } else { self.cols - 1 - col };
            let row = if number & 1 == 0 { row } else { self.rows - 1 - row };
            if number & 4 == 0 { row * self.cols + col } else { col * self.cols + row }
        };
        Ok(move |cells: Cells<W>| cells.iter().map(image).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rule as `docs/proofs.md` words it.
    fn by_definition(grid: &Grid<1>, marks: Cells<1>, empty: Cells<1>) -> Vec<Cells<1>> {
        let open: Vec<_> = grid.open_lines(marks | empty).map(|(line, _)| line).collect();
        let is_kept = |&place: &usize| {
            let gaps = open[place] & empty;
            open.iter().map(|&other| other & empty).enumerate().all(|(other_place, other_gaps)| {
                !gaps.includes(other_gaps) || (gaps == other_gaps && place <= other_place)
            })
        };
        (0..open.len()).filter(is_kept).map(|place| open[place]).collect()
    }

    #[test]
    fn live_lines_follow_their_definition_on_every_small_board() {
        for (rows, cols, k) in [(3, 3, 3), (3, 3, 2), (2, 5, 3), (1, 9, 4), (2, 2, 1)] {
            let (grid, area) = (Grid::<1>::new(rows, cols, k, Rule::Freestyle), rows * cols);
            for board in 0..3_usize.pow(area as u32) {
                let with = |digit| {
                    (0..area)
                        .filter(|&cell| board / 3_usize.pow(cell as u32) % 3 == digit)
                        .collect()
                };
                let (marks, empty) = (with(0), with(1));
                let is_same =
                    grid.live_lines(marks, empty, false) == by_definition(&grid, marks, empty);
                assert!(is_same, "board {board} of {rows}x{cols} with k = {k}");
            }
        }
    }
}
