//! The lines that a side may yet complete, found for all cells at once by shifting sets of bits.

use crate::rules::bits::{Bits, MAX_WORDS, by_width};
use crate::rules::{Board, Cell, Mark, Rules};

type Cells = Bits<MAX_WORDS>;

/// One side's lines that have none of the other side's marks, and that its own have not spoilt.
pub(crate) struct LiveLines {
    rules: Rules,
    /// In each direction, where those with two empty cells start.
    two_short: [Cells; 4],
    /// All their empty cells.
    pub gaps: Cells,
    /// The empty cells that lie on several.
    pub crossings: Cells,
    /// The empty cells that complete one.
    pub wins: Cells,
    /// The empty cells that leave one a single cell short.
    forcing: Cells,
    /// The empty cells that the side may not play.
    forbidden: Cells,
}

/// A move that makes two threats at once.
pub(crate) struct Fork {
    pub cell: Cell,
    /// The cells that stop every fork that the side has.
    pub stoppers: Cells,
}

impl LiveLines {
    pub fn of(rules: Rules, board: &Board, mark: Mark) -> LiveLines {
        by_width!(rules.size(), |N| LiveLines::in_words::<N>(rules, board, mark))
    }

    fn in_words<const N: usize>(rules: Rules, board: &Board, mark: Mark) -> LiveLines {
        let (own, empty) = (board.bits::<N>(mark), board.empty_bits());
        let open = own | empty;
        let [mut live, mut one_short, mut two_short] = [[Bits::NONE; 4]; 3];
        for (direction, step) in rules.size().steps().into_iter().enumerate() {
            // Where runs start that have no, one, two and any number of empty cells. Each round makes
            // them one cell longer.
            let (mut none, mut one, mut two, mut any) = (own, empty, Bits::NONE, open);
            for _ in 1..rules.k() {
                two = (two >> step & own) | (one >> step & empty);
                one = (one >> step & own) | (none >> step & empty);
                none = none >> step & own;
                any = any >> step & open;
            }
            if rules.needs_exactly(mark) {
                let spoilt = rules.flanked_by(own, step);
                (any, one, two) = (any - spoilt, one - spoilt, two - spoilt);
            }
            (live[direction], one_short[direction], two_short[direction]) = (any, one, two);
        }
        let [gaps, wins, forcing] =
            [live, one_short, two_short].map(|it| (rules.cells_of_lines(it) & empty).widened());
        let two_short = two_short.map(Bits::widened);
        let crossings = (on_several(rules, live) & empty).widened();
        let forbidden = rules.forbidden(board, mark);
        LiveLines { rules, two_short, gaps, crossings, wins, forcing, forbidden }
    }

    /// The first of the side's forks, if it has any.
    pub fn fork(&self) -> Option<Fork> {
        let mut found: Option<Fork> = None;
        for bit in ((on_several(self.rules, self.two_short) & self.forcing) - self.forbidden).iter()
        {
            let through =
                std::array::from_fn(|it| self.two_short[it] & self.starts_through(it, bit));
            let threats = (self.rules.cells_of_lines(through) & self.forcing) - Bits::one(bit);
            let stoppers = match threats.len() {
                ..2 => continue,
                2 => threats | Bits::one(bit),
                // Taking one of three threatened cells still leaves two.
                _ => Bits::one(bit),
            };
            let cell = self.rules.size().cell_of(bit);
            found.get_or_insert(Fork { cell, stoppers }).stoppers &= stoppers;
        }
        found
    }

    /// Where a line would have to start to pass through the cell.
    fn starts_through(&self, direction: usize, bit: usize) -> Cells {
        let step = self.rules.size().steps()[direction];
        (1..self.rules.k()).fold(Bits::one(bit), |starts, _| starts | starts >> step)
    }
}

/// The cells that lie on more than one of the lines that start at these, in each direction.
#[inline]
fn on_several<const N: usize>(rules: Rules, starts: [Bits<N>; 4]) -> Bits<N> {
    let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
    for (mut cells, step) in starts.into_iter().zip(rules.size().steps()) {
        for _ in 0..rules.k() {
            twice |= once & cells;
            once |= cells;
            cells = cells << step;
        }
    }
    twice
}
