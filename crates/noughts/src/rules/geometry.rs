//! A board's lines, found for all cells at once by shifting sets of bits.

use super::bits::Bits;
use super::{Rules, Size};

/// `K` is `k` where that is known at compile time, which unrolls every loop here, and else 0.
#[derive(Clone, Copy)]
pub(crate) struct Geometry<const N: usize, const K: usize> {
    pub size: Size,
    k: usize,
    pub steps: [usize; 4],
    /// In each direction, the line that starts at bit 0.
    shapes: [Bits<N>; 4],
}

/// One side's live lines: those with none of the other side's marks.
pub(crate) struct Lines<const N: usize> {
    /// In each direction, where they start.
    pub starts: [Bits<N>; 4],
    /// The same, for those with two empty cells.
    two_short: [Bits<N>; 4],
    /// All their cells, marked or empty.
    pub cover: Bits<N>,
    /// The empty cells that complete one.
    pub wins: Bits<N>,
    /// The empty cells that leave one a single cell short.
    pub forcing: Bits<N>,
}

/// A move that makes two threats at once.
pub(crate) struct Fork<const N: usize> {
    pub bit: usize,
    /// Its own cell and the cells that it threatens.
    pub cells: Bits<N>,
    /// The cells that stop every fork that the side has.
    pub stoppers: Bits<N>,
}

impl<const N: usize, const K: usize> Geometry<N, K> {
    pub fn new(rules: Rules) -> Self {
        let (size, k) = (rules.size(), rules.k());
        let steps = size.steps();
        Geometry { size, k, steps, shapes: steps.map(|step| Bits::one(0).run_cells(step, k)) }
    }

    #[inline]
    pub fn k(&self) -> usize {
        if K == 0 { self.k } else { K }
    }

    /// The line from `start`.
    #[inline]
    pub fn line(&self, direction: usize, start: usize) -> Bits<N> {
        self.shapes[direction].moved_up(start)
    }

    #[inline]
    pub fn each_line(&self, starts: &[Bits<N>; 4], mut visit: impl FnMut(Bits<N>)) {
        for (direction, starts) in starts.iter().enumerate() {
            starts.iter().for_each(|start| visit(self.line(direction, start)));
        }
    }

    /// Every cell of the lines that start at these.
    #[inline]
    pub fn cells_of(&self, starts: [Bits<N>; 4]) -> Bits<N> {
        (0..4).fold(Bits::NONE, |cells, d| cells | starts[d].run_cells(self.steps[d], self.k()))
    }

    /// The starts of those of the lines that avoid a cell.
    #[inline]
    pub fn without(&self, starts: &[Bits<N>; 4], bit: usize) -> [Bits<N>; 4] {
        std::array::from_fn(|d| starts[d] - self.starts_through(d, bit))
    }

    /// Where a line would have to start to pass through the cell.
    #[inline]
    pub fn starts_through(&self, direction: usize, bit: usize) -> Bits<N> {
        self.starts_reaching(direction, Bits::one(bit))
    }

    #[inline]
    fn starts_reaching(&self, direction: usize, cells: Bits<N>) -> Bits<N> {
        (1..self.k()).fold(cells, |starts, _| starts | starts >> self.steps[direction])
    }

    #[inline]
    pub fn lines(&self, own: Bits<N>, empty: Bits<N>) -> Lines<N> {
        let open = own | empty;
        let [mut starts, mut one_short, mut two_short] = [[Bits::NONE; 4]; 3];
        for (d, step) in self.steps.into_iter().enumerate() {
            // Runs with no, one, two and any number of empty cells, grown a cell at a time.
            let (mut none, mut one, mut two, mut any) = (own, empty, Bits::NONE, open);
            for _ in 1..self.k() {
                two = (two >> step & own) | (one >> step & empty);
                one = (one >> step & own) | (none >> step & empty);
                none = none >> step & own;
                any = any >> step & open;
            }
            (starts[d], one_short[d], two_short[d]) = (any, one, two);
        }
        let [cover, wins, forcing] =
            [starts, one_short, two_short].map(|starts| self.cells_of(starts));
        Lines { starts, two_short, cover, wins: wins & empty, forcing: forcing & empty }
    }

    /// One of the side's forks, if it has any.
    #[inline]
    pub fn fork(&self, lines: &Lines<N>) -> Option<Fork<N>> {
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        self.each_line(&lines.two_short, |line| {
            twice |= once & line;
            once |= line & lines.forcing;
        });
        let mut found: Option<Fork<N>> = None;
        for bit in twice.iter() {
            let through = std::array::from_fn(|d| lines.two_short[d] & self.starts_through(d, bit));
            let cells = self.cells_of(through) & lines.forcing;
            // Taking one of three threatened cells still leaves two.
            let stoppers = match cells.len() {
                ..3 => continue,
                3 => cells,
                _ => Bits::one(bit),
            };
            found.get_or_insert(Fork { bit, cells, stoppers }).stoppers &= stoppers;
        }
        found
    }
}
