//! The engine's board: each empty cell's patterns and threats, kept up as moves are made and unmade.

use std::ops::Range;

use super::pattern::{
    PatternPair, Patterns, Shape, Tally, Threat, ThreatCounts, makes_three, makes_two,
};
use super::rays::{Ray, ray_of};
use crate::rules::{Ruling, Window};
use crate::{Cell, Mark, Position, Rule, Rules};

/// A cell as `32 * row + col`.
pub type Point = usize;
/// Every point is less.
pub const POINTS: usize = 1024;
/// From a point to the next across, down, and along each diagonal.
pub const STEPS: [usize; 4] = [1, 32, 33, 31];
/// From a cell to the next in the same directions, in rows and columns.
const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// By side.
const MARKS: [Mark; 2] = [Mark::X, Mark::O];
/// That of five in a row, in freestyle.
const USUAL_REACH: usize = 4;

/// The inverse of `cell_of`.
pub fn point_of(cell: Cell) -> Point {
    32 * cell.row() + cell.col()
}

pub(crate) fn cell_of(point: Point) -> Cell {
    Cell::at(point / 32, point % 32)
}

/// Which line in that direction a point lies on, and how far along it.
#[inline]
fn place_of(point: Point, direction: usize) -> (usize, usize) {
    let (row, col) = (point / 32 % 32, point % 32);
    [(row, col), (col, row), (31 + row - col, col), (row + col, row)][direction]
}

fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// All that the network knows of an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct View {
    /// Its pattern pairs.
    pub shape: Shape,
    /// Forward and backward in each direction.
    pub rays: [Ray; 8],
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Square {
    shape: Shape,
    tally: Tally,
}

/// What a move did to an empty cell within its reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    before: Square,
    threats: [u8; 2],
    pub point: u16,
    /// The new pair in the direction of the mark.
    pub pair: PatternPair,
    direction: u8,
    /// In steps from the mark.
    away: i8,
}

impl Change {
    #[inline(always)]
    pub fn shape_before(&self) -> &Shape {
        &self.before.shape
    }

    #[inline(always)]
    pub fn direction(&self) -> usize {
        usize::from(self.direction % 4)
    }

    /// Which of the cell's rays leads to the mark.
    #[inline(always)]
    pub fn toward_mark(&self) -> usize {
        2 * self.direction() + usize::from(self.away > 0)
    }

    #[inline(always)]
    pub fn distance(&self) -> usize {
        self.away.unsigned_abs().into()
    }
}

/// What it takes to undo a move.
struct Placed {
    point: Point,
    side: usize,
    square: Square,
    threats: [u8; 2],
    counts: [ThreatCounts; 2],
    changes: Range<usize>,
}

pub(crate) struct Grid {
    rules: Rules,
    patterns: Patterns,
    /// By direction and line, the cells that X may use and those that O may. An empty cell is in both.
    free: [[[u32; 2]; 64]; 4],
    squares: [Square; POINTS],
    /// By side and point. They are bytes, which can be searched many at a time.
    threats: [[u8; POINTS]; 2],
    counts: [ThreatCounts; 2],
    /// 0 for X and 1 for O.
    mover: usize,
    hash: u64,
    /// Each mark, with the first `set_up` from the position that was taken up.
    moves: Vec<Placed>,
    set_up: usize,
    changes: Vec<Change>,
}

impl Grid {
    pub fn new(rules: Rules) -> Box<Grid> {
        Grid::with(rules, Patterns::new(rules))
    }

    /// For five in a row, where O's overlines win whatever the rule.
    pub fn lenient_to_o(rules: Rules) -> Box<Grid> {
        // Renju has just those lines. Its fouls are no part of the patterns.
        let renju = rules.with_rule(Rule::Renju).expect("five in a row win");
        Grid::with(rules, Patterns::new(if rules.rule().is_monotone() { rules } else { renju }))
    }

    fn with(rules: Rules, patterns: Patterns) -> Box<Grid> {
        let mut grid = Box::new(Grid {
            rules,
            patterns,
            free: [[[0; 2]; 64]; 4],
            squares: [Square::default(); POINTS],
            threats: [[0; POINTS]; 2],
            counts: Default::default(),
            mover: 0,
            hash: 0,
            moves: Vec::new(),
            set_up: 0,
            changes: Vec::new(),
        });
        let (points, reach) = (rules.size().cells().map(point_of), rules.reach());
        for point in points.clone() {
            (0..2).for_each(|side| grid.toggle_free(point, side));
        }
        let mut counts = Default::default();
        for point in points {
            let shape = [0, 1, 2, 3].map(|direction| {
                let (line, along) = place_of(point, direction);
                grid.patterns.of(window(grid.free[direction][line], along, reach), reach)
            });
            grid.squares[point] = Square { shape, tally: Tally::of(shape) };
            grid.recount(point, &mut counts);
        }
        grid.counts = counts;
        grid
    }

    /// Takes up a position with the same rules, whose game is not over.
    pub fn set_up(&mut self, position: &Position) {
        while !self.moves.is_empty() {
            self.mover = self.moves[self.moves.len() - 1].side ^ 1;
            self.undo();
        }
        for cell in self.rules.size().cells() {
            if let Some(mark) = position.board().get(cell) {
                self.mover = mark as usize;
                self.play(point_of(cell));
            }
        }
        self.mover = usize::from(position.to_move() == Some(Mark::O));
        self.set_up = self.moves.len();
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn mover(&self) -> usize {
        self.mover
    }

    /// Of the marks and the side to move.
    pub fn hash(&self) -> u64 {
        self.hash ^ 0_u64.wrapping_sub(self.mover as u64)
    }

    pub fn marks(&self) -> usize {
        self.moves.len()
    }

    /// The last move, and the one before, where they were made since the position was set up.
    pub fn recent(&self) -> [Option<Point>; 2] {
        let mut played = self.moves[self.set_up..].iter().rev().map(|it| it.point);
        [played.next(), played.next()]
    }

    /// The point and side of the mark with that index, its cell's shape until then, and what it did to others.
    #[inline(always)]
    pub(super) fn changes_by(&self, index: usize) -> (Point, usize, Shape, &[Change]) {
        let Placed { point, side, square, changes, .. } = &self.moves[index];
        (point % POINTS, *side, square.shape, &self.changes[changes.clone()])
    }

    /// Of an empty cell. Its rays end where its reach does.
    pub fn view(&self, point: Point) -> View {
        let within_reach = (1 << self.rules.reach()) - 1;
        let ray = |index: usize| {
            let (line, along) = place_of(point, index / 2);
            ray_of(self.free[index / 2][line].map(|free| {
                let forward = free >> along;
                let backward = free.reverse_bits() >> (31 - along);
                [forward, backward][index % 2] >> 1 & within_reach
            }))
        };
        View { shape: self.shape(point), rays: std::array::from_fn(ray) }
    }

    #[inline]
    pub fn shape(&self, point: Point) -> Shape {
        self.squares[point % POINTS].shape
    }

    /// Whether the side would make that threat there, or a greater.
    #[inline]
    pub fn makes(&self, side: usize, point: Point, least: Threat) -> bool {
        self.threats[side % 2][point % POINTS] >= least as u8
    }

    /// In how many cells the side would make exactly that threat, which is at least a double three.
    #[inline]
    pub fn count(&self, side: usize, threat: Threat) -> usize {
        self.counts[side % 2].of(threat)
    }

    /// Whether the side can make such a threat, or a greater.
    #[inline]
    pub fn can_make(&self, side: usize, least: Threat) -> bool {
        self.counts[side % 2].reaches(least)
    }

    /// Where the side would make exactly such a threat, in reading order.
    #[inline]
    pub fn making(&self, side: usize, threat: Threat) -> impl Iterator<Item = Point> + '_ {
        let mut start = 0;
        (0..self.count(side, threat)).map_while(move |_| {
            start += memchr::memchr(threat as u8, &self.threats[side % 2][start..])? + 1;
            Some(start - 1)
        })
    }

    /// The cells in which either side would join a mark of its own.
    pub fn linking(&self) -> impl Iterator<Item = Point> + '_ {
        let [x, o] = self.threats.each_ref().map(|it| it.as_chunks::<8>().0);
        let eights = x.iter().zip(o).take(4 * self.rules.size().rows()).map(|(&x, &o)| {
            // Adding 127 sets the top bit of each byte but 0, and the product gathers those bits.
            let tops = ((u64::from_le_bytes(x) | u64::from_le_bytes(o)) + 0x7f7f_7f7f_7f7f_7f7f)
                & 0x8080_8080_8080_8080;
            (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        });
        let mut rows = [0; 32];
        eights.enumerate().for_each(|(index, eight)| rows[index / 4] |= eight << (8 * (index % 4)));
        (0..self.rules.size().rows())
            .flat_map(move |row| bits(rows[row]).map(move |col| 32 * row + col))
    }

    /// The empty cells that lie on a live line of either side's.
    pub fn live(&self) -> impl Iterator<Item = Point> + '_ {
        self.rules.size().cells().map(point_of).filter(|&point| self.shape(point) != [0; 4])
    }

    /// The empty cells that share a line in that direction with the point.
    #[inline]
    pub fn neighbours(
        &self,
        point: Point,
        direction: usize,
    ) -> impl Iterator<Item = Point> + use<> {
        let (line, along) = place_of(point, direction);
        let first = point.wrapping_sub(along * STEPS[direction]);
        bits(empty_near(self.free[direction][line], along, self.rules.reach()))
            .map(move |it| first.wrapping_add(it * STEPS[direction]))
    }

    /// Whether the side's mark there would leave a line two short, or fewer.
    #[inline]
    pub fn makes_three(&self, side: usize, point: Point) -> bool {
        self.shape(point).into_iter().any(|pair| makes_three(pair, side))
    }

    /// The same for three short.
    #[inline]
    pub fn makes_two(&self, side: usize, point: Point) -> bool {
        self.shape(point).into_iter().any(|pair| makes_two(pair, side))
    }

    /// The cells that would complete a line once the side had marked this one. They may repeat.
    pub fn completions(&self, side: usize, point: Point) -> impl Iterator<Item = Point> {
        let reach = self.rules.reach();
        (0..4).flat_map(move |direction| {
            let (line, along) = place_of(point, direction);
            let free = window(self.free[direction][line], along, reach);
            let lines = Window::new(self.patterns.rules, MARKS[side % 2], free).gaps();
            lines.filter(|gaps| gaps.is_power_of_two()).map(move |gap| {
                let away = (gap.trailing_zeros() as usize).wrapping_sub(reach);
                point.wrapping_add(away.wrapping_mul(STEPS[direction]))
            })
        })
    }

    /// Whether the side has forbidden moves.
    #[inline]
    pub fn is_restricted(&self, side: usize) -> bool {
        self.rules.rule().restricts(MARKS[side % 2])
    }

    #[inline]
    pub fn ruling(&self, side: usize, point: Point) -> Ruling {
        if self.is_restricted(side) { self.ruling_on_x(point) } else { Ruling::Allowed }
    }

    #[inline]
    pub fn may_play(&self, side: usize, point: Point) -> bool {
        self.ruling(side, point).foul().is_none()
    }

    #[inline(never)]
    fn ruling_on_x(&self, point: Point) -> Ruling {
        let reach = self.rules.reach();
        let free = |point, direction| {
            let (line, along) = place_of(point, direction);
            window(self.free[direction][line], along, reach)
        };
        // The patterns show threes and fours, but an overline only in that it takes many marks.
        let is_crowded = |direction| {
            let [x, o] = free(point, direction);
            (x & !o).count_ones() as usize >= self.rules.k()
        };
        let threat = self.threats[0][point % POINTS];
        let is_double =
            [Threat::DoubleThree, Threat::FourThree, Threat::OpenFour].map(|it| it as u8);
        if !is_double.contains(&threat) && !(0..WAYS.len()).any(is_crowded) {
            return Ruling::Allowed;
        }
        let view = |cell, way| {
            let direction =
                WAYS.iter().position(|&it| it == way).expect("a line runs one of four ways");
            Window::new(self.rules, Mark::X, free(point_of(cell), direction))
        };
        self.rules.ruling_on_x(&view, cell_of(point))
    }

    /// Hands the move to the other side. A second pass takes it back.
    pub fn pass(&mut self) {
        self.mover ^= 1;
    }

    /// Marks an empty cell for the side to move.
    pub fn play(&mut self, point: Point) {
        let point = point % POINTS;
        let (square, threats, before) = (self.squares[point], self.threats_at(point), self.counts);
        self.hash ^= zobrist(point, self.mover);
        self.mover ^= 1;
        self.toggle_free(point, self.mover);
        let start = self.moves.last().map_or(0, |it| it.changes.end);
        let end = match self.rules.reach() {
            // As a constant, it lets the compiler make a faster copy for the usual game.
            USUAL_REACH => self.spread(point, start, USUAL_REACH),
            reach => self.spread(point, start, reach),
        };
        let (side, changes) = (self.mover ^ 1, start..end);
        self.moves.push(Placed { point, side, square, threats, counts: before, changes });
    }

    /// Brings the cells round a new mark up to date, and logs their changes from `end` on. Returns the
    /// log's new end.
    #[inline(always)]
    fn spread(&mut self, point: Point, mut end: usize, reach: usize) -> usize {
        let most = end + 2 * reach * STEPS.len();
        if self.changes.len() < most {
            self.changes.resize(most, Change::default());
        }
        // Taken out for the while, so that the compiler knows that writing to it changes nothing else.
        let (mut log, mut counts) = (std::mem::take(&mut self.changes), self.counts);
        self.squares[point] = Square::default();
        self.recount(point, &mut counts);
        for (direction, step) in STEPS.into_iter().enumerate() {
            let (line, along) = place_of(point, direction);
            let (free, first) = (self.free[direction][line], point.wrapping_sub(along * step));
            for other in bits(empty_near(free, along, reach)) {
                let point = first.wrapping_add(other * step) % POINTS;
                let pair = self.patterns.of(window(free, other, reach), reach);
                log[end] = Change {
                    before: self.squares[point],
                    threats: self.threats_at(point),
                    point: point as u16,
                    pair,
                    direction: direction as u8,
                    away: other as i8 - along as i8,
                };
                end += 1;
                let Square { shape, tally } = &mut self.squares[point];
                tally.replace(std::mem::replace(&mut shape[direction], pair), pair);
                self.recount(point, &mut counts);
            }
        }
        self.changes = log;
        self.counts = counts;
        end
    }

    pub fn undo(&mut self) {
        let Placed { point, square, threats, counts, changes, .. } =
            self.moves.pop().expect("a move was made");
        let changed =
            self.changes[changes].iter().map(|it| (it.point.into(), it.before, it.threats));
        changed.chain([(point, square, threats)]).for_each(|(point, square, [x, o])| {
            let point = point % POINTS;
            (self.squares[point], self.threats[0][point], self.threats[1][point]) = (square, x, o);
        });
        self.counts = counts;
        self.toggle_free(point, self.mover);
        self.mover ^= 1;
        self.hash ^= zobrist(point, self.mover);
    }

    #[inline]
    fn toggle_free(&mut self, point: Point, side: usize) {
        for direction in 0..4 {
            let (line, along) = place_of(point, direction);
            self.free[direction][line][side % 2] ^= 1 << along;
        }
    }

    #[inline(always)]
    fn threats_at(&self, point: Point) -> [u8; 2] {
        [self.threats[0][point], self.threats[1][point]]
    }

    /// Brings a cell's threats into line with its tally.
    #[inline(always)]
    fn recount(&mut self, point: Point, counts: &mut [ThreatCounts; 2]) {
        for (side, threat) in self.squares[point].tally.threats().into_iter().enumerate() {
            counts[side].replace(std::mem::replace(&mut self.threats[side][point], threat), threat);
        }
    }
}

/// The other empty cells of a line that are within reach of this one.
#[inline]
fn empty_near([x, o]: [u32; 2], along: usize, reach: usize) -> u32 {
    let near = (2_u64 << (along + reach)) - (1 << along.saturating_sub(reach));
    x & o & near as u32 & !(1 << along)
}

/// The bits within reach of one place on a line. Beyond the edge, neither side is free to play.
#[inline]
fn window(free: [u32; 2], along: usize, reach: usize) -> [u64; 2] {
    free.map(|line| u64::from(line) << reach >> along & ((2 << (2 * reach)) - 1))
}

/// The [hash](Grid::hash) once the side has marked the point, or has taken that move back.
#[inline]
pub(crate) fn hash_after(hash: u64, point: Point, side: usize) -> u64 {
    !hash ^ zobrist(point, side)
}

/// SplitMix64's mixing, which spares a table of random numbers.
#[inline]
fn zobrist(point: Point, side: usize) -> u64 {
    let number = (2 * point + side + 1) as u64;
    let mixed = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
