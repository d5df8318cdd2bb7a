//! Each cell's features, and their sums over the board and along each line, kept up as marks are made
//! and unmade.
//!
//! A mark gives each cell that it changes a new *version* on a stack, so unmaking it takes no
//! arithmetic. The accumulator catches up with the grid only when it is read, since many moves are
//! taken back unscored.

use super::Network;
use super::layout::{FIRST_RAY, line_count, lines_through};
use super::simd::{
    self, Block, Factors, Features, MARGIN, Simd, Surroundings, Totals, VECTORS, Vector,
};
use crate::engine::grid::{Grid, POINTS, Point, point_of};
use crate::engine::rays::{self, Ray};

/// The version of every cell that is taken or off the board. Its features are all 0.
const BLANK: u16 = 0;
/// More than any board has, so that a line's number needs no check.
const LINES: usize = 256;

#[derive(Clone, Copy)]
struct Version {
    factors: Factors,
    features: Features,
    rays: [Ray; 8],
    point: u16,
    /// The one that it replaced.
    previous: u16,
}

const EMPTY: Version = Version {
    factors: Block::ZERO,
    features: Block::ZERO,
    rays: [0; 8],
    point: 0,
    previous: BLANK,
};

/// The state after one mark. Like the lines' sums, the totals leave out the empty board's.
#[derive(Clone, Copy)]
struct Frame {
    totals: Totals,
    /// The top of the stack of versions.
    top: usize,
}

pub(super) struct Accumulator {
    /// A stack with room to spare, which the last frame's `top` ends. No board has 2^16 versions: there
    /// is one for each cell, one for each mark, and one for each two cells in line.
    versions: Vec<Version>,
    /// The first is for the empty board.
    frames: Vec<Frame>,
    /// For each frame, the sum along each line; and then room to spare.
    line_sums: Vec<Vector>,
    line_count: usize,
    /// These three are by point, the last with a margin at each end.
    lines: Box<[[u8; 4]; POINTS]>,
    current: Box<[u16; POINTS]>,
    shown: Vec<Vector>,
}

impl Accumulator {
    #[inline(always)]
    pub fn new(simd: impl Simd, empty: &Grid, network: &Network) -> Accumulator {
        debug_assert_eq!(empty.marks(), 0);
        let size = empty.rules().size();
        let mut new = Accumulator {
            versions: vec![EMPTY],
            frames: vec![Frame { totals: Totals([[[0; _]; 2]; _]), top: 1 + size.area() }],
            line_sums: vec![Block::ZERO; LINES],
            line_count: line_count(size),
            lines: Box::new([[0; 4]; POINTS]),
            current: Box::new([BLANK; POINTS]),
            shown: vec![Block::ZERO; POINTS + 2 * MARGIN],
        };
        for point in size.cells().map(point_of) {
            let (view, mut factors) = (empty.view(point), Factors::ZERO);
            let rays = view.rays.into_iter().map(|ray| FIRST_RAY + usize::from(ray));
            for row in view.shape.into_iter().map(usize::from).chain(rays) {
                simd::add(simd, &mut factors, &network.embedding[row]);
            }
            let features = simd::features_of(simd, &factors);
            new.lines[point] = lines_through(point, size);
            new.current[point] = new.versions.len() as u16;
            new.shown[MARGIN + point] = features.first();
            new.versions.push(Version { factors, features, rays: view.rays, ..EMPTY });
        }
        new
    }

    /// Forgets all but the first so many marks.
    #[inline(always)]
    pub fn keep(&mut self, marks: usize) {
        if marks + 1 < self.frames.len() {
            let undone = self.frames[marks].top..self.last_frame().top;
            for &Version { point, previous, .. } in self.versions[undone].iter().rev() {
                let point = usize::from(point) % POINTS;
                self.current[point] = previous;
                self.shown[MARGIN + point] = self.versions[usize::from(previous)].features.first();
            }
            self.frames.truncate(marks + 1);
        }
    }

    /// Returns the first layer's inputs.
    #[inline(always)]
    pub fn catch_up(
        &mut self,
        simd: impl Simd,
        grid: &Grid,
        network: &Network,
    ) -> Block<{ VECTORS + 1 }> {
        debug_assert!(self.frames.len() <= grid.marks() + 1, "it is told of each undone mark");
        for index in self.frames.len() - 1..grid.marks() {
            self.add_mark(simd, grid, index, network);
        }
        simd::pooled(simd, &self.last_frame().totals, &self.last_line_sums()[..self.line_count])
    }

    #[inline(always)]
    fn add_mark(&mut self, simd: impl Simd, grid: &Grid, index: usize, network: &Network) {
        let (taken, side, shape, changes) = grid.changes_by(index);
        let Frame { mut totals, mut top } = *self.last_frame();
        self.make_room(top + 1 + changes.len());
        let (versions, shown) = (&mut self.versions[..], &mut self.shown[MARGIN..][..POINTS]);
        let (lines, current) = (&*self.lines, &mut *self.current);
        let (earlier, later) = self.line_sums.split_at_mut((index + 1) * self.line_count);
        later[..self.line_count].copy_from_slice(&earlier[index * self.line_count..]);
        let sums: &mut [Vector; LINES] = later.first_chunk_mut().expect("there is room");

        // The cell that is taken loses its features.
        let previous = std::mem::replace(&mut current[taken], BLANK);
        let mut gain =
            simd::difference(simd, &Block::ZERO, &versions[usize::from(previous)].features);
        for (&line, pair) in lines[taken].iter().zip(shape) {
            simd::add(
                simd,
                &mut sums[usize::from(line)],
                &simd::gated(simd, network.gate(pair), &gain.first()),
            );
        }
        (versions[top].point, versions[top].previous) = (taken as u16, previous);
        shown[taken] = Block::ZERO;
        top += 1;

        for change in changes {
            let point = usize::from(change.point) % POINTS;
            let previous = std::mem::replace(&mut current[point], top as u16);
            let (older, newer) = versions.split_at_mut(top);
            let (old, new) = (&older[usize::from(previous)], &mut newer[0]);
            top += 1;

            // One pair and one ray change.
            let (shape, direction) = (change.shape_before(), change.direction());
            let (old_pair, old_ray) = (shape[direction], old.rays[change.toward_mark()]);
            let new_ray = rays::with_mark(old_ray, side, change.distance());
            (new.point, new.previous, new.rays) = (point as u16, previous, old.rays);
            new.rays[change.toward_mark()] = new_ray;
            let (lost, won) = (network.rows(old_pair, old_ray), network.rows(change.pair, new_ray));
            let factors = simd::exchanged(simd, &old.factors, lost, won);
            let features = simd::features_of(simd, &factors);
            let own_gain = simd::difference(simd, &features, &old.features);
            (new.factors, new.features, shown[point]) = (factors, features, features.first());
            simd::add(simd, &mut gain, &own_gain);

            // Its gate changes only in the mark's line.
            let lost = simd::gated(simd, network.gate(old_pair), &old.features.first());
            let won = simd::gated(simd, network.gate(change.pair), &features.first());
            let line = |direction: usize| usize::from(lines[point][direction]);
            simd::add(simd, &mut sums[line(direction)], &simd::difference(simd, &won, &lost));
            for across in [direction ^ 1, direction ^ 2, direction ^ 3] {
                let gate = network.gate(shape[across]);
                simd::add(
                    simd,
                    &mut sums[line(across)],
                    &simd::gated(simd, gate, &own_gain.first()),
                );
            }
        }
        totals.add(simd, &gain);
        self.frames.push(Frame { totals, top });
    }

    /// For that many versions, and for one more frame.
    #[inline(always)]
    fn make_room(&mut self, versions: usize) {
        if self.versions.len() < versions {
            self.versions.resize(versions, EMPTY);
        }
        let line_sums = self.frames.len() * self.line_count + LINES;
        if self.line_sums.len() < line_sums {
            self.line_sums.resize(line_sums, Block::ZERO);
        }
    }

    #[inline(always)]
    fn last_frame(&self) -> &Frame {
        self.frames.last().expect("the empty board's frame stays")
    }

    #[inline(always)]
    fn last_line_sums(&self) -> &[Vector] {
        &self.line_sums[(self.frames.len() - 1) * self.line_count..]
    }

    #[inline(always)]
    fn version(&self, point: Point) -> &Version {
        &self.versions[usize::from(self.current[point % POINTS])]
    }

    #[inline(always)]
    pub fn features(&self, point: Point) -> &Features {
        &self.version(point).features
    }

    #[inline(always)]
    pub fn rays(&self, point: Point) -> &[Ray; 8] {
        &self.version(point).rays
    }

    #[inline(always)]
    pub fn shown_around(&self, point: Point) -> &Surroundings {
        self.shown[point..].first_chunk().expect("there are margins")
    }
}

impl Network {
    #[inline(always)]
    fn rows(&self, pair: u8, ray: u8) -> [&Factors; 2] {
        [&self.embedding[usize::from(pair)], &self.embedding[FIRST_RAY + usize::from(ray)]]
    }

    #[inline(always)]
    fn gate(&self, pair: u8) -> &Vector {
        &self.gates[usize::from(pair)]
    }
}
