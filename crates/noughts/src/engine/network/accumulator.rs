//! Each cell's factors, and the sum of the features, kept up as marks are made and unmade.
//!
//! A mark gives each cell that it changes a new *version* on a stack, so unmaking it takes no
//! arithmetic. The accumulator catches up with the grid only when it is read, since many moves are
//! taken back unscored.

use super::Network;
use super::layout::{FEATURES, FIRST_RAY};
use super::simd::{self, Factors, Gain, LANES, Lanes, Simd};
use crate::engine::grid::{Grid, POINTS, Point, View, point_of};
use crate::engine::rays;

/// The version of every cell that is taken or off the board. Its factors are all 0.
const BLANK: u16 = 0;

#[derive(Clone, Copy, Default)]
struct Version {
    view: View,
    point: u16,
    /// The one that it replaced.
    previous: u16,
}

/// The state after one mark.
#[derive(Clone, Copy)]
struct Frame {
    sums: [i32; FEATURES],
    /// The top of the stack of versions.
    top: usize,
}

#[repr(align(64))]
struct Shown([Lanes; POINTS]);

pub(super) struct Accumulator {
    /// These three are stacks with room to spare, which the last frame's `top` ends. No board has 2^16
    /// versions: there is one for each cell, one for each mark, and one for each two cells in line.
    versions: Vec<Version>,
    factors: Vec<Factors>,
    shown_before: Vec<Lanes>,
    /// By point.
    current: Box<[u16; POINTS]>,
    shown: Box<Shown>,
    /// The first is for the empty board.
    frames: Vec<Frame>,
}

impl Accumulator {
    #[inline(always)]
    pub fn new(simd: impl Simd, empty: &Grid, network: &Network) -> Accumulator {
        debug_assert_eq!(empty.marks(), 0);
        let (mut versions, mut factors) = (vec![Version::default()], vec![Factors::ZERO]);
        let (mut current, mut shown) = (Box::new([BLANK; POINTS]), Box::new(Shown([[0; _]; _])));
        for point in empty.rules().size().cells().map(point_of) {
            let (view, mut sums) = (empty.view(point), Factors::ZERO);
            let rays = view.rays.into_iter().map(|ray| FIRST_RAY + usize::from(ray));
            for row in view.shape.into_iter().map(usize::from).chain(rays) {
                let row = network.embedding[row].0.as_flattened();
                sums.0.as_flattened_mut().iter_mut().zip(row).for_each(|(sum, it)| *sum += it);
            }
            current[point] = versions.len() as u16;
            shown.0[point] = simd::shown(simd, &sums);
            versions.push(Version { view, point: point as u16, previous: BLANK });
            factors.push(sums);
        }
        let top = versions.len();
        let (frames, shown_before) = (vec![Frame { sums: [0; _], top }], vec![[0; LANES]; top]);
        Accumulator { versions, factors, shown_before, current, shown, frames }
    }

    /// Forgets all but the first so many marks.
    #[inline]
    pub fn keep(&mut self, marks: usize) {
        if marks + 1 < self.frames.len() {
            let undone = self.frames[marks].top..self.last_frame().top;
            let versions = self.versions[undone.clone()].iter();
            for (version, shown) in versions.zip(&self.shown_before[undone]).rev() {
                let point = usize::from(version.point) % POINTS;
                (self.current[point], self.shown.0[point]) = (version.previous, *shown);
            }
            self.frames.truncate(marks + 1);
        }
    }

    /// Returns the sum of the features, less the empty board's.
    #[inline(always)]
    pub fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        network: &Network,
    ) -> &[i32; FEATURES] {
        debug_assert!(self.frames.len() <= grid.marks() + 1, "it is told of each undone mark");
        for index in self.frames.len() - 1..grid.marks() {
            self.add_mark(simd, grid, index, network);
        }
        &self.last_frame().sums
    }

    #[inline(always)]
    fn add_mark<S: Simd>(&mut self, simd: S, grid: &Grid, index: usize, network: &Network) {
        let ((taken, side, changes), mut top) = (grid.changes_by(index), self.last_frame().top);
        self.make_room(top + 1 + changes.len());
        let previous = std::mem::replace(&mut self.current[taken], BLANK);
        self.versions[top] = Version { view: View::default(), point: taken as u16, previous };
        self.shown_before[top] = std::mem::take(&mut self.shown.0[taken]);
        let mut gain = Gain::new(simd, &self.factors[usize::from(previous)]);
        top += 1;
        for change in changes {
            let point = usize::from(change.point) % POINTS;
            let previous = std::mem::replace(&mut self.current[point], top as u16);
            let view = self.versions[usize::from(previous)].view;
            let (direction, toward_mark) = (change.direction(), change.toward_mark());
            let (old_pair, old_ray) = (view.shape[direction], view.rays[toward_mark]);
            let new_ray = rays::with_mark(old_ray, side, change.distance());
            let version = &mut self.versions[top];
            *version = Version { view, point: point as u16, previous };
            (version.view.shape[direction], version.view.rays[toward_mark]) =
                (change.pair, new_ray);

            let lost = network.rows(old_pair, old_ray);
            let won = network.rows(change.pair, new_ray);
            let factors = gain.exchange(&self.factors[usize::from(previous)], lost, won);
            let shown = simd::shown(simd, &factors);
            self.factors[top] = factors;
            self.shown_before[top] = std::mem::replace(&mut self.shown.0[point], shown);
            top += 1;
        }
        self.frames.extend_from_within(self.frames.len() - 1..);
        let frame = self.frames.last_mut().expect("one was just added");
        gain.add_to(&mut frame.sums);
        frame.top = top;
    }

    #[inline(always)]
    fn make_room(&mut self, versions: usize) {
        if self.versions.len() < versions {
            self.versions.resize(versions, Version::default());
            self.factors.resize(versions, Factors::ZERO);
            self.shown_before.resize(versions, [0; LANES]);
        }
    }

    #[inline(always)]
    fn last_frame(&self) -> &Frame {
        self.frames.last().expect("the empty board's frame stays")
    }

    /// Of an empty cell.
    #[inline(always)]
    pub fn cell(&self, point: Point) -> (&View, &Factors) {
        let version = usize::from(self.current[point % POINTS]);
        (&self.versions[version].view, &self.factors[version])
    }

    /// What a cell shows to those in line with it. The point may be off the board, or wrap round.
    #[inline(always)]
    pub fn shown(&self, point: Point) -> &Lanes {
        &self.shown.0[point % POINTS]
    }
}

impl Network {
    #[inline(always)]
    fn rows(&self, pair: u8, ray: u8) -> [&Factors; 2] {
        [&self.embedding[usize::from(pair)], &self.embedding[FIRST_RAY + usize::from(ray)]]
    }
}
