//! What a mark in an empty cell would make, along one line and along all four.
//!
//! The names are those of five in a row, but each counts the marks still missing, and so suits any
//! `k`: a "four" is one short of a line, a "three" two short, and a "two" three short.

use crate::rules::Window;
use crate::{Cell, Mark, Position, Rules};

/// What a mark would make along one line. `*` is the cell, and `|` an edge or the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Pattern {
    /// `|..*.|`: there is no room for a line.
    Dead,
    /// `|*....`
    CrampedOne,
    /// `...*...`
    One,
    /// With other marks, but four or more short, as only a longer line can be.
    CrampedStart,
    Start,
    /// `|X*...`
    ClosedTwo,
    /// `.X..*.`, `..X.*..` and `...X*...`: up to two, three, and more ways to an open three.
    NarrowTwo,
    Two,
    WideTwo,
    /// `|XX*..`, and one with more than two ways to a four.
    ClosedThree,
    LooseThree,
    /// `.X.X*.` and `..XX*..`: one way to an open four, and several.
    Three,
    WideThree,
    /// `|XXX*.`
    Four,
    /// `.XXX*.`
    OpenFour,
    Five,
}

/// X's pattern in the low four bits, and O's in the high four. A cell that is taken has 0.
pub type PatternPair = u8;

/// A cell's pattern pairs: across, down, and along each diagonal.
pub type Shape = [PatternPair; 4];

pub(super) fn makes_four(pair: PatternPair, side: usize) -> bool {
    pair >> (4 * side) & 15 >= Pattern::Four as u8
}

/// Open or closed, or anything greater.
pub(super) fn makes_three(pair: PatternPair, side: usize) -> bool {
    pair >> (4 * side) & 15 >= Pattern::ClosedThree as u8
}

/// The same for a two.
pub(super) fn makes_two(pair: PatternPair, side: usize) -> bool {
    pair >> (4 * side) & 15 >= Pattern::ClosedTwo as u8
}

/// For a line that is so many short, the ways to go on towards an open four.
fn ways(window: Window, short_by: u32) -> u32 {
    let lines = window.gaps().filter(|gaps| gaps.count_ones() == short_by);
    let cells = lines.fold(0, |all, gaps| all | gaps);
    if short_by == 1 {
        // An open four has two cells that win.
        return cells.count_ones() / 2;
    }
    let each = (cells.trailing_zeros()..u64::BITS - cells.leading_zeros()).map(|bit| 1 << bit);
    let leads_on =
        |&cell: &u64| cells & cell != 0 && ways(window.with_mark(cell), short_by - 1) > 0;
    each.filter(leads_on).count() as u32
}

impl Pattern {
    fn of(window: Window, rules: Rules) -> Pattern {
        let Some(short_by) = window.gaps().map(u64::count_ones).min() else { return Pattern::Dead };
        let best_lines = window.gaps().filter(|gaps| gaps.count_ones() == short_by).count();
        let ways = if (1..=3).contains(&short_by) { ways(window, short_by) } else { 0 };
        let is_alone = short_by as usize + 1 == rules.k();
        let is_cramped = best_lines <= 2;
        match (short_by, ways) {
            (0, _) => Pattern::Five,
            (1, 0) => Pattern::Four,
            (1, _) => Pattern::OpenFour,
            (2, 0) if best_lines == 1 => Pattern::ClosedThree,
            (2, 0) => Pattern::LooseThree,
            (2, 1) => Pattern::Three,
            (2, _) => Pattern::WideThree,
            (3, 0) => Pattern::ClosedTwo,
            (3, 1 | 2) => Pattern::NarrowTwo,
            (3, 3) => Pattern::Two,
            (3, _) => Pattern::WideTwo,
            _ if is_alone && is_cramped => Pattern::CrampedOne,
            _ if is_alone => Pattern::One,
            _ if is_cramped => Pattern::CrampedStart,
            _ => Pattern::Start,
        }
    }
}

/// The patterns that a coach names, beside fours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rank {
    OpenTwo,
    OpenThree,
    Other,
}

/// What a mark in an empty cell would make along the line with that step of rows and columns.
pub(crate) fn rank_along(
    position: &Position,
    cell: Cell,
    mark: Mark,
    step: (isize, isize),
) -> Rank {
    let rules = position.rules();
    match Pattern::of(Window::around(rules, position.board(), cell, mark, step), rules) {
        Pattern::NarrowTwo | Pattern::Two | Pattern::WideTwo => Rank::OpenTwo,
        Pattern::Three | Pattern::WideThree => Rank::OpenThree,
        _ => Rank::Other,
    }
}

/// The pattern pair of each window, worked out when it is first met.
pub(super) struct Patterns {
    pub rules: Rules,
    /// Where the windows are few, each has its own place, and `keys` is empty.
    pairs: Vec<PatternPair>,
    keys: Vec<[u64; 2]>,
}

impl Patterns {
    /// Up to this reach, a place for every window takes 256 KiB or less.
    const FURTHEST_LISTED: usize = 4;
    const CACHE_BITS: u32 = 16;

    pub fn new(rules: Rules) -> Patterns {
        if rules.reach() <= Patterns::FURTHEST_LISTED {
            let width = 2 * rules.reach() + 1;
            Patterns { rules, pairs: vec![0; 1 << (2 * width)], keys: Vec::new() }
        } else {
            let places = 1 << Patterns::CACHE_BITS;
            Patterns { rules, pairs: vec![0; places], keys: vec![[0; 2]; places] }
        }
    }

    /// `free` has the cells of the window that X may use, and those that O may. Passing the rules'
    /// reach again lets a caller make it a constant.
    #[inline(always)]
    pub fn of(&mut self, free: [u64; 2], reach: usize) -> PatternPair {
        if reach <= Patterns::FURTHEST_LISTED {
            // Pairs are kept inverted, so that 0 can stand for one that is not yet known.
            let index = (free[0] << (2 * reach + 1) | free[1]) as usize;
            if self.pairs[index] == 0 {
                self.pairs[index] = !self.work_out(free);
            }
            return !self.pairs[index];
        }
        let hash = (free[0].rotate_left(32) ^ free[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (hash >> (64 - Patterns::CACHE_BITS)) as usize;
        if self.keys[index] != free {
            (self.keys[index], self.pairs[index]) = (free, self.work_out(free));
        }
        self.pairs[index]
    }

    #[cold]
    #[inline(never)]
    fn work_out(&self, free: [u64; 2]) -> PatternPair {
        let pattern = |mark| Pattern::of(Window::new(self.rules, mark, free), self.rules) as u8;
        pattern(Mark::X) | pattern(Mark::O) << 4
    }
}

/// What a mark would make along all four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    None,
    /// It joins another mark in a live line.
    Link,
    Three,
    DoubleThree,
    Four,
    /// A four that also builds on another line, and so may lead to more fours.
    BuildingFour,
    FourThree,
    /// Or two fours: either way, two cells that win.
    OpenFour,
    Five,
}

/// A cell's four patterns added up, X's in the low half and O's in the high.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(u32);

impl Tally {
    pub fn of(shape: Shape) -> Tally {
        Tally(shape.iter().map(|&pair| TALLIES[usize::from(pair)]).sum())
    }

    #[inline(always)]
    pub fn replace(&mut self, old: PatternPair, new: PatternPair) {
        self.0 = self.0 - TALLIES[usize::from(old)] + TALLIES[usize::from(new)];
    }

    /// X's and O's.
    #[inline(always)]
    pub fn threats(self) -> [u8; 2] {
        [self.0, self.0 >> 16].map(|tally| THREATS[tally as usize % THREATS.len()] as u8)
    }
}

// A side's four patterns add up to a tally in base 5, whose digits count these.
const LINK: u32 = 1;
const BUILD: u32 = 5;
const THREE: u32 = 25;
const FOUR: u32 = 125;
const FIVE: u32 = 1250;

/// For each pattern pair, X's tally and O's in the two halves.
static TALLIES: [u32; 256] = {
    const BY_PATTERN: [u32; 16] = [
        0,
        0,
        0,
        LINK,
        LINK,
        LINK,
        BUILD,
        BUILD,
        BUILD,
        BUILD,
        BUILD,
        THREE,
        THREE,
        FOUR,
        2 * FOUR,
        FIVE,
    ];
    let (mut tallies, mut pair) = ([0; 256], 0);
    while pair < 256 {
        tallies[pair] = BY_PATTERN[pair % 16] | BY_PATTERN[pair / 16] << 16;
        pair += 1;
    }
    tallies
};

static THREATS: [Threat; 8192] = {
    let (mut threats, mut tally) = ([Threat::Five; 8192], 0);
    while tally < FIVE {
        threats[tally as usize] = match (tally / FOUR, tally % FOUR / THREE, tally % THREE / BUILD)
        {
            (2.., ..) => Threat::OpenFour,
            (1, 1.., _) => Threat::FourThree,
            (1, _, 1..) => Threat::BuildingFour,
            (1, ..) => Threat::Four,
            (_, 2.., _) => Threat::DoubleThree,
            (_, 1, _) => Threat::Three,
            _ if tally > 0 => Threat::Link,
            _ => Threat::None,
        };
        tally += 1;
    }
    threats
};

/// In how many cells one side would make each threat from `DoubleThree` up, in 10 bits each.
#[derive(Clone, Copy, Default)]
pub(super) struct ThreatCounts(u64);

/// By threat, what one cell adds. Any byte may index it, so that no index needs a check.
static ONE_OF: [u64; 256] = {
    let (mut ones, mut threat) = ([0; 256], Threat::DoubleThree as usize);
    while threat <= Threat::Five as usize {
        ones[threat] = 1 << (10 * (threat - Threat::DoubleThree as usize));
        threat += 1;
    }
    ones
};

impl ThreatCounts {
    #[inline(always)]
    pub fn replace(&mut self, old: u8, new: u8) {
        self.0 = self.0 + ONE_OF[usize::from(new)] - ONE_OF[usize::from(old)];
    }

    #[inline]
    pub fn of(self, threat: Threat) -> usize {
        (self.0 >> (10 * (threat as usize - Threat::DoubleThree as usize)) & 1023) as usize
    }

    #[inline]
    pub fn reaches(self, least: Threat) -> bool {
        self.0 >= ONE_OF[least as usize]
    }
}
