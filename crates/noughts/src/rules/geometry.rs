//! A board's lines, found for all cells at once by shifting sets of bits.

use super::Rules;
use super::bits::{Bits, MAX_WORDS};

type Cells = Bits<MAX_WORDS>;

#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    k: usize,
    steps: [usize; 4],
    /// In each direction, the line that starts at bit 0.
    shapes: [Cells; 4],
}

/// One side's live lines: those with none of the other side's marks.
pub(crate) struct Lines {
    /// In each direction, where those with two empty cells start.
    two_short: [Cells; 4],
    /// All their cells, marked or empty.
    pub cover: Cells,
    /// The empty cells that complete one.
    pub wins: Cells,
    /// The empty cells that leave one a single cell short.
    pub forcing: Cells,
}

/// A move that makes two threats at once.
pub(crate) struct Fork {
    pub bit: usize,
    /// The cells that stop every fork that the side has.
    pub stoppers: Cells,
}

impl Geometry {
    pub fn new(rules: Rules) -> Self {
        let (size, k) = (rules.size(), rules.k());
        let steps = size.steps();
        Geometry { k, steps, shapes: steps.map(|step| Bits::one(0).run_cells(step, k)) }
    }

    /// The line from `start`.
    fn line(&self, direction: usize, start: usize) -> Cells {
        self.shapes[direction].moved_up(start)
    }

    fn each_line(&self, starts: &[Cells; 4], mut visit: impl FnMut(Cells)) {
        for (direction, starts) in starts.iter().enumerate() {
            starts.iter().for_each(|start| visit(self.line(direction, start)));
        }
    }

    /// Every cell of the lines that start at these.
    fn cells_of(&self, starts: [Cells; 4]) -> Cells {
        (0..4).fold(Bits::NONE, |cells, d| cells | starts[d].run_cells(self.steps[d], self.k))
    }

    /// Where a line would have to start to pass through the cell.
    fn starts_through(&self, direction: usize, bit: usize) -> Cells {
        (1..self.k).fold(Bits::one(bit), |starts, _| starts | starts >> self.steps[direction])
    }

    pub fn lines(&self, own: Cells, empty: Cells) -> Lines {
        let open = own | empty;
        let [mut starts, mut one_short, mut two_short] = [[Bits::NONE; 4]; 3];
        for (d, step) in self.steps.into_iter().enumerate() {
            // Runs with no, one, two and any number of empty cells, grown a cell at a time.
            let (mut none, mut one, mut two, mut any) = (own, empty, Bits::NONE, open);
            for _ in 1..self.k {
                two = (two >> step & own) | (one >> step & empty);
                one = (one >> step & own) | (none >> step & empty);
                none = none >> step & own;
                any = any >> step & open;
            }
            (starts[d], one_short[d], two_short[d]) = (any, one, two);
        }
        let [cover, wins, forcing] =
            [starts, one_short, two_short].map(|starts| self.cells_of(starts));
        Lines { two_short, cover, wins: wins & empty, forcing: forcing & empty }
    }

    /// One of the side's forks, if it has any.
    pub fn fork(&self, lines: &Lines) -> Option<Fork> {
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        self.each_line(&lines.two_short, |line| {
            twice |= once & line;
            once |= line & lines.forcing;
        });
        let mut found: Option<Fork> = None;
        for bit in twice.iter() {
            let through = std::array::from_fn(|d| lines.two_short[d] & self.starts_through(d, bit));
            let cells = self.cells_of(through) & lines.forcing;
            // Taking one of three threatened cells still leaves two.
            let stoppers = match cells.len() {
                ..3 => continue,
                3 => cells,
                _ => Bits::one(bit),
            };
            found.get_or_insert(Fork { bit, stoppers }).stoppers &= stoppers;
        }
        found
    }
}
