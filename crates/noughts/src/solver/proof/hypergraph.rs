//! The game as a hypergraph: the empty cells, and the lines that still matter as sets of them. It is
//! kept up as moves are made and unmade.
//!
//! A side's line is live until the other side marks it. A live line is left out too if it needs all the
//! empty cells of its neighbour, since it can never be completed first:
//!
//! ```text
//! X . . . . .     for five in a row, the line on the right needs all four of the left one's gaps
//! ```
//!
//! What is left is all that decides the game, so boards that agree in it share a key.
//!
//! Where overlines do not win, a side's own mark can spoil its line, so the hypergraph is only ever set
//! up afresh, and is no key.

use std::sync::Arc;

use crate::Rules;
use crate::rules::bits::Bits;
use crate::solver::state::{Key, Move, State, cell_of};

/// Every line of a board, in order along each row, column and diagonal.
pub struct Layout<const N: usize> {
    pub rules: Rules,
    pub lines: Vec<Bits<N>>,
    /// For each line. There are none in freestyle, where they do not matter.
    pub flanks: Vec<Bits<N>>,
    directions: Vec<u8>,
    keys: Vec<Key>,
    /// For each symmetry but the identity, where it takes each cell.
    pub images: Vec<Vec<Move>>,
    /// Every cell, the most central first.
    from_centre: Vec<Move>,
}

impl<const N: usize> Layout<N> {
    pub fn new(rules: Rules) -> Self {
        let size = rules.size();
        let bit = |cell: crate::Cell| cell.row() * size.cols() + cell.col();
        let lines: Vec<_> = rules.lines_by_track().collect();
        let image =
            |it: crate::Symmetry| size.cells().map(|cell| bit(it.apply(cell)) as Move).collect();
        let flanked = lines.iter().filter(|_| !rules.rule().is_monotone());
        let mut from_centre = Vec::from_iter(size.cells());
        from_centre.sort_by_key(|&cell| size.distance_from_centre(cell));
        Layout {
            rules,
            directions: lines
                .iter()
                .map(|line| line.step())
                .map(|(down, across)| (down * (across + 2)) as u8)
                .collect(),
            flanks: flanked.map(|&line| rules.flanks(line).map(bit).collect()).collect(),
            keys: (0..lines.len()).map(|line| Key::SEED.mixed(line as u64, 0)).collect(),
            lines: lines.iter().map(|line| line.cells().map(bit).collect()).collect(),
            images: size.symmetries().skip(1).map(image).collect(),
            from_centre: from_centre.into_iter().map(|cell| bit(cell) as Move).collect(),
        }
    }

    pub fn centre_first(&self, cells: Bits<N>) -> impl Iterator<Item = Move> {
        self.from_centre.iter().copied().filter(move |&it| cells.has(it.into()))
    }
}

/// A line that matters.
#[derive(Clone, Copy, Default)]
pub struct LiveLine<const N: usize> {
    /// Its empty cells.
    pub gaps: Bits<N>,
    /// How many they are.
    pub short_by: u8,
    /// 0 across, 1 down to the left, 2 down, and 3 down to the right.
    pub direction: u8,
    index: u16,
}

/// What one side's lines add up to.
#[derive(Clone, Copy, Default)]
pub struct Side<const N: usize> {
    start: u32,
    end: u32,
    key: Key,
    /// The empty cells of them all.
    pub gaps: Bits<N>,
    /// Those that complete a line.
    pub wins: Bits<N>,
    /// Those of the lines that are two short, where a mark makes a threat.
    pub forcing: Bits<N>,
}

#[derive(Clone, Copy, Default)]
struct Ply<const N: usize> {
    state: State<N>,
    /// The side to move, and the other.
    own: Side<N>,
    theirs: Side<N>,
    /// How much of the store of lines is in use.
    used: usize,
}

pub struct Hypergraph<const N: usize> {
    pub layout: Arc<Layout<N>>,
    /// Those of every ply, one side's after another's.
    store: Vec<LiveLine<N>>,
    now: Ply<N>,
    earlier: Vec<Ply<N>>,
}

impl<const N: usize> Hypergraph<N> {
    pub fn new(layout: Arc<Layout<N>>) -> Self {
        Hypergraph { layout, store: Vec::new(), now: Ply::default(), earlier: Vec::new() }
    }

    pub fn set_up(&mut self, state: &State<N>) {
        // Each side's question about a position follows the other's, and has the same lines.
        let swapped = self.now.state.with_roles_swapped(self.layout.rules.rule());
        if self.earlier.is_empty() && (*state == self.now.state || *state == swapped) {
            self.now.state = *state;
            return;
        }
        self.earlier.clear();
        self.store.clear();
        let attacker = state.attackers_mark();
        let sides = [
            (attacker, state.attacker, state.defender),
            (attacker.other(), state.defender, state.attacker),
        ];
        let [attack, defence] = sides.map(|(mark, marks, obstacles)| {
            let (start, is_exact) = (self.store.len(), self.layout.rules.needs_exactly(mark));
            for (index, &line) in self.layout.lines.iter().enumerate() {
                let gaps = line & state.empty;
                if (line & obstacles).any()
                    || is_exact && self.layout.flanks[index].meets(marks)
                    || self.store[start..].last().is_some_and(|it| gaps.includes(it.gaps))
                {
                    continue;
                }
                while self.store[start..].last().is_some_and(|last| last.gaps.includes(gaps)) {
                    self.store.pop();
                }
                self.store.push(LiveLine {
                    gaps,
                    short_by: gaps.len() as u8,
                    direction: self.layout.directions[index],
                    index: index as u16,
                });
            }
            self.sum_up(start, self.store.len())
        });
        let (own, theirs) =
            if state.attacker_to_move { (attack, defence) } else { (defence, attack) };
        self.now = Ply { state: *state, own, theirs, used: self.store.len() };
    }

    #[inline]
    pub fn play(&mut self, played: Move) {
        debug_assert!(self.layout.rules.rule().is_monotone(), "no line is spoilt by its own side");
        self.earlier.push(self.now);
        let Ply { state, mut own, mut theirs, mut used } = self.now;
        let cell = cell_of(played);
        let needed = used + (own.end - own.start + theirs.end - theirs.start) as usize;
        if self.store.len() < needed {
            self.store.resize(needed, LiveLine::default());
        }
        if own.gaps.meets(cell) {
            let (before, after) = self.store.split_at_mut(used);
            let count = fill(&before[own.start as usize..own.end as usize], cell, after);
            own = self.sum_up(used, used + count);
            used += count;
        }
        if theirs.gaps.meets(cell) {
            let (before, after) = self.store.split_at_mut(used);
            let count = block(&before[theirs.start as usize..theirs.end as usize], cell, after);
            theirs = self.sum_up(used, used + count);
            used += count;
        }
        self.now = Ply { state: state.after(played), own: theirs, theirs: own, used };
    }

    /// Makes the other side the attacker, which changes neither side's lines.
    #[inline]
    pub fn swap_roles(&mut self) {
        self.now.state = self.now.state.with_roles_swapped(self.layout.rules.rule());
    }

    #[inline]
    pub fn undo(&mut self) {
        self.now = self.earlier.pop().expect("a move was made");
    }

    #[inline]
    fn sum_up(&self, start: usize, end: usize) -> Side<N> {
        let mut side = Side { start: start as u32, end: end as u32, ..Side::default() };
        for line in &self.store[start..end] {
            side.key = side.key.plus(self.layout.keys[usize::from(line.index)]);
            side.gaps |= line.gaps;
            side.wins |= line.gaps.only_if(line.short_by == 1);
            side.forcing |= line.gaps.only_if(line.short_by == 2);
        }
        side
    }

    #[inline]
    pub fn state(&self) -> &State<N> {
        &self.now.state
    }

    /// The side to move.
    #[inline]
    pub fn own(&self) -> &Side<N> {
        &self.now.own
    }

    /// The side that waits.
    #[inline]
    pub fn theirs(&self) -> &Side<N> {
        &self.now.theirs
    }

    #[inline]
    pub fn attack(&self) -> &Side<N> {
        if self.state().attacker_to_move { self.own() } else { self.theirs() }
    }

    #[inline]
    pub fn defence(&self) -> &Side<N> {
        if self.state().attacker_to_move { self.theirs() } else { self.own() }
    }

    #[inline]
    pub fn of(&self, side: &Side<N>) -> &[LiveLine<N>] {
        &self.store[side.start as usize..side.end as usize]
    }

    /// The empty cells that matter.
    #[inline]
    pub fn live(&self) -> Bits<N> {
        self.own().gaps | self.theirs().gaps
    }

    #[inline]
    pub fn key(&self) -> Key {
        let (Key([first, second]), turn) = (self.theirs().key, self.state().attacker_to_move);
        let lines = self.own().key.mixed(u64::from(turn), 0).mixed(first, second);
        lines.with_cells(self.own().gaps, self.theirs().gaps)
    }
}

/// Writes out a side's lines after its own mark in a cell, and returns how many are left.
#[inline]
fn fill<const N: usize>(lines: &[LiveLine<N>], cell: Bits<N>, after: &mut [LiveLine<N>]) -> usize {
    let (mut count, mut last) = (0, Bits::ALL);
    for line in lines {
        let (gaps, is_hit) = (line.gaps - cell, line.gaps.meets(cell));
        let (is_kept, replaces_last) = (!gaps.includes(last), count > 0 && last.includes(gaps));
        count -= usize::from(is_kept & replaces_last);
        after[count] = LiveLine { gaps, short_by: line.short_by - u8::from(is_hit), ..*line };
        count += usize::from(is_kept);
        last = if is_kept { gaps } else { last };
    }
    count
}

/// The same after the other side's mark.
#[inline]
fn block<const N: usize>(lines: &[LiveLine<N>], cell: Bits<N>, after: &mut [LiveLine<N>]) -> usize {
    // Writing regardless, and counting only what is kept, spares a branch that is hard to predict.
    lines.iter().fold(0, |count, line| {
        after[count] = *line;
        count + usize::from(!line.gaps.meets(cell))
    })
}
