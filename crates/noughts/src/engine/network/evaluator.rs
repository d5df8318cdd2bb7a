//! The network at work on one grid.

use std::sync::Arc;

use super::Network;
use super::accumulator::Accumulator;
use super::layout::{CONTENTION, FIRST_RAY, SCORE_SCALE, UNIT};
use super::simd::{Block, Context, Level, Simd, dispatch, dot};
use super::tables::{FINE_UNIT, GIST_VECTORS, Head};
use crate::engine::grid::{Grid, POINTS, Point, STEPS};
use crate::engine::score::LIKELY;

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
    /// Most searches of a position get to no move that is less likely than this.
    pub const BORDERLINE: Candidate = Candidate { point: 0, appeal: -6 * NAT as i16 };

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    pub score: i16,
    /// How far from that a short search is expected to end.
    pub doubt: i16,
}

/// It follows one grid, and must be [told](Evaluator::keep) when marks are taken off that.
pub struct Evaluator {
    network: Arc<Network>,
    pub(super) accumulator: Accumulator,
    pub(super) instructions: Level,
    /// The first layer's output, which the score and the policy share.
    gist: Block<GIST_VECTORS>,
    /// The hash of the position that the gist and the accumulator are for, if they agree.
    seen: Option<u64>,
    /// How many marks the accumulator may keep when it is next read.
    kept: usize,
}

impl Evaluator {
    pub fn new(empty: &Grid, network: Arc<Network>) -> Evaluator {
        let instructions = Level::new();
        let accumulator = dispatch!(instructions, simd => Accumulator::new(simd, empty, &network));
        Evaluator { network, accumulator, instructions, gist: Block::ZERO, seen: None, kept: 0 }
    }

    /// Forgets all but the first so many marks.
    #[inline]
    pub fn keep(&mut self, marks: usize) {
        self.kept = self.kept.min(marks);
    }

    /// For the side to move.
    #[inline(never)]
    pub fn guess(&mut self, grid: &Grid) -> Guess {
        self.look(grid);
        let (gist, head) = (&self.gist, &self.network.heads[grid.mover()]);
        let sums = dispatch!(self.instructions, simd => {
            let second = head.second.apply(simd, gist, 0);
            let score = dot(simd, gist, &head.score) + dot(simd, &second, &head.score);
            [score, dot(simd, gist, &head.doubt) + dot(simd, &second, &head.doubt)]
        });
        let [score, doubt] =
            sums.map(|sum| i64::from(sum) * i64::from(SCORE_SCALE) / i64::from(FINE_UNIT * UNIT));
        let most = i64::from(LIKELY);
        Guess { score: score.clamp(-most, most) as i16, doubt: doubt.clamp(0, most) as i16 }
    }

    /// Sets the appeal of each to the side to move.
    #[inline(never)]
    pub fn rate(&mut self, grid: &Grid, moves: &mut [Candidate]) {
        self.look(grid);
        let head = &self.network.heads[grid.mover()];
        dispatch!(self.instructions, simd => {
            rate(simd, grid, &self.accumulator, head, &self.gist, moves)
        });
    }

    /// Brings the accumulator and the gist up to date.
    #[inline(never)]
    fn look(&mut self, grid: &Grid) {
        if self.seen == Some(grid.hash()) && self.kept == grid.marks() {
            return;
        }
        self.gist = dispatch!(self.instructions, simd => {
            self.accumulator.keep(self.kept);
            let pooled = self.accumulator.catch_up(simd, grid, &self.network);
            self.network.heads[grid.mover()].first.apply(simd, &pooled, 0)
        });
        (self.seen, self.kept) = (Some(grid.hash()), grid.marks());
    }
}

#[inline(always)]
fn rate<S: Simd>(
    simd: S,
    grid: &Grid,
    accumulator: &Accumulator,
    head: &Head,
    gist: &Block<GIST_VECTORS>,
    moves: &mut [Candidate],
) {
    let weights = head.policy.apply(simd, gist, i16::MIN);
    let [near_last, near_before] = head.nearness(grid.recent());
    let mut best = i16::MIN;
    for it in moves.iter_mut() {
        let point = it.point() % POINTS;
        let by_features = dot(simd, accumulator.features(point), &weights) >> FINE_UNIT.ilog2();
        it.set_appeal(by_features + i32::from(near_last[point]) + i32::from(near_before[point]));
        best = best.max(it.appeal);
    }
    for it in moves {
        if i32::from(best - it.appeal) <= CONTENTION * NAT {
            let context = context(simd, grid, accumulator, head, it.point());
            it.set_appeal(i32::from(it.appeal) + (context.weigh(&weights) >> FINE_UNIT.ilog2()));
        }
    }
}

#[inline(always)]
fn context<S: Simd>(
    simd: S,
    grid: &Grid,
    accumulator: &Accumulator,
    head: &Head,
    point: Point,
) -> Context<S> {
    let (shape, rays) = (grid.shape(point), accumulator.rays(point));
    let shown = accumulator.shown_around(point);
    let mut context = Context::new(simd, &head.context_biases);
    let kernels = |direction: usize| {
        let of_ray = |at: usize| &head.kernels[FIRST_RAY + usize::from(rays[2 * direction + at])];
        (&head.kernels[usize::from(shape[direction])], [of_ray(0), of_ray(1)])
    };
    // Written out, so that each step is a constant.
    context.add_line(kernels(0), shown, STEPS[0]);
    context.add_line(kernels(1), shown, STEPS[1]);
    context.add_line(kernels(2), shown, STEPS[2]);
    context.add_line(kernels(3), shown, STEPS[3]);
    context
}
