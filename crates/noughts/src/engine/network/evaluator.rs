//! The network at work on one grid.

use std::sync::Arc;

use super::Network;
use super::accumulator::Accumulator;
use super::layout::{CONTENTION, FIRST_RAY, RAY_LENGTH, SCORE_SCALE, UNIT};
use super::simd::{
    Block, Context, FEATURE_UNIT, Lanes, Level, Simd, VECTORS, dispatch, dot, narrowed, weigh,
};
use super::tables::{FINE_UNIT, GIST_VECTORS, Head};
use crate::engine::grid::{Grid, Point, STEPS};
use crate::engine::score::Score;

/// The difference in appeal between two moves, one of which is e times as likely.
pub const NAT: i32 = UNIT;
/// Appeals stay within this, so that their differences fit in 16 bits too.
const MOST_APPEAL: i32 = 8000;

#[derive(Clone, Copy)]
pub struct Candidate {
    point: u16,
    /// The log of how likely the move is to be the best, in `NAT`s, up to a constant.
    pub appeal: i16,
}

impl Candidate {
    #[inline]
    pub fn at(point: Point) -> Candidate {
        Candidate { point: point as u16, appeal: 0 }
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        self.point.into()
    }

    #[inline(always)]
    fn set_appeal(&mut self, appeal: i32) {
        self.appeal = appeal.clamp(-MOST_APPEAL, MOST_APPEAL) as i16;
    }
}

/// It follows one grid, and must be [told](Evaluator::keep) when marks are taken off that.
pub struct Evaluator {
    network: Arc<Network>,
    pub(super) accumulator: Accumulator,
    pub(super) instructions: Level,
}

impl Evaluator {
    pub fn new(empty: &Grid, network: Arc<Network>) -> Evaluator {
        let instructions = Level::new();
        let accumulator = dispatch!(instructions, simd => Accumulator::new(simd, empty, &network));
        Evaluator { network, accumulator, instructions }
    }

    /// Forgets all but the first so many marks.
    #[inline]
    pub fn keep(&mut self, marks: usize) {
        self.accumulator.keep(marks);
    }

    /// For the side to move.
    #[inline(never)]
    pub fn score(&mut self, grid: &Grid) -> Score {
        let (gist, head) = (self.gist(grid), &self.network.heads[grid.mover()]);
        let sum = dispatch!(self.instructions, simd => {
            let second = head.second.apply(simd, &gist, 0);
            dot(simd, &gist, &head.output) + dot(simd, &second, &head.output)
        });
        (i64::from(sum) * i64::from(SCORE_SCALE) / i64::from(FINE_UNIT * UNIT)) as Score
    }

    /// Sets the appeal of each to the side to move.
    #[inline(never)]
    pub fn rate(&mut self, grid: &Grid, moves: &mut [Candidate]) {
        let (gist, head) = (self.gist(grid), &self.network.heads[grid.mover()]);
        dispatch!(self.instructions, simd => {
            rate(simd, &self.accumulator, head, &gist, grid.recent(), moves)
        });
    }

    #[inline(never)]
    fn gist(&mut self, grid: &Grid) -> Block<GIST_VECTORS> {
        dispatch!(self.instructions, simd => {
            let sums = self.accumulator.catch_up(simd, grid, &self.network);
            self.network.heads[grid.mover()].first.apply(simd, &narrowed(simd, sums), 0)
        })
    }
}

#[inline(always)]
fn rate<S: Simd>(
    simd: S,
    accumulator: &Accumulator,
    head: &Head,
    gist: &Block<GIST_VECTORS>,
    recent: [Option<Point>; 2],
    moves: &mut [Candidate],
) {
    let weights = head.policy.apply(simd, gist, i16::MIN);
    let mut best = i16::MIN;
    for it in moves.iter_mut() {
        let (_, factors) = accumulator.cell(it.point());
        let by_features = weigh(simd, factors, &weights.0) / (FINE_UNIT * FEATURE_UNIT / NAT);
        it.set_appeal(by_features + head.nearness(it.point(), recent));
        best = best.max(it.appeal);
    }
    for it in moves {
        if i32::from(best - it.appeal) <= CONTENTION * NAT {
            let context = context(simd, accumulator, head, it.point());
            it.set_appeal(i32::from(it.appeal) + context.weigh(&weights.0[VECTORS]) / FINE_UNIT);
        }
    }
}

#[inline(always)]
fn context<S: Simd>(simd: S, accumulator: &Accumulator, head: &Head, point: Point) -> Context<S> {
    let (view, _) = accumulator.cell(point);
    let mut context = Context::new(simd, &head.context_biases);
    for (direction, step) in STEPS.into_iter().enumerate() {
        let forward = &head.kernels[FIRST_RAY + usize::from(view.rays[2 * direction])];
        let backward = &head.kernels[FIRST_RAY + usize::from(view.rays[2 * direction + 1])];
        let rays = [
            (forward, shown_along(accumulator, point, step)),
            (backward, shown_along(accumulator, point, step.wrapping_neg())),
        ];
        context.add_line(&head.kernels[usize::from(view.shape[direction])], rays);
    }
    context
}

#[inline(always)]
fn shown_along(accumulator: &Accumulator, point: Point, step: usize) -> [&Lanes; RAY_LENGTH] {
    let at = |distance: usize| accumulator.shown(point.wrapping_add(step.wrapping_mul(distance)));
    [at(1), at(2), at(3), at(4)]
}
