//! A board's cells, lines and symmetries, and how they are written.

use crate::Checked;
use crate::cells::Cells;

pub struct Grid<const W: usize> {
    rows: usize,
    cols: usize,
    /// Every run of `k` cells across, down or along a diagonal.
    lines: Vec<Cells<W>>,
}

impl<const W: usize> Grid<W> {
    pub fn new(rows: usize, cols: usize, k: usize) -> Self {
        let line = |start: usize, (down, across): (usize, isize)| {
            let cell = |step: usize| {
                let row = start / cols + step * down;
                let col = (start % cols).checked_add_signed(step as isize * across)?;
                (row < rows && col < cols).then_some(row * cols + col)
            };
            (0..k).map(cell).collect::<Option<Cells<W>>>()
        };
        // Each row, column and diagonal is walked from its first cell, so overlapping lines come together.
        let mut lines = Vec::new();
        for way @ (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let mut starts: Vec<_> = (0..rows * cols).collect();
            starts.sort_by_key(|at| (at / cols) as isize * across - (at % cols * down) as isize);
            lines.extend(starts.into_iter().filter_map(|start| line(start, way)));
        }
        Grid { rows, cols, lines }
    }

    /// The lines that a side with these marks might yet complete, less each that needs all the empty
    /// cells of an overlapping one, and so can never be the first.
    pub fn live_lines(&self, marks: Cells<W>, empty: Cells<W>) -> Vec<Cells<W>> {
        let mut live: Vec<Cells<W>> = Vec::with_capacity(self.lines.len());
        let needs = |line: Cells<W>, other: Cells<W>| line.includes(other & empty);
        for &line in self.lines.iter().filter(|&&line| (marks | empty).includes(line)) {
            if !live.last().is_some_and(|&last| needs(line, last)) {
                while live.pop_if(|last| needs(*last, line)).is_some() {}
                live.push(line);
            }
        }
        live
    }

    pub fn has_line(&self, marks: Cells<W>) -> bool {
        self.lines.iter().any(|&line| marks.includes(line))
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

    /// Reads a name such as `b3`, for the second column and the third row from the top.
    pub fn cell(&self, name: &str) -> Checked<Cells<W>> {
        let cell = || {
            let col = usize::from(name.bytes().next()?.checked_sub(b'a')?);
            let row = name.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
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
        let number = word.parse::<u8>().ok().filter(|&number| number < count);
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
