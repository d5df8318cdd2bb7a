//! The appeal of each move, and the gradient of the loss on the best one.

use noughts::training::layout::{
    self, CONTENTION, CONTEXT, FEATURES, FIRST_RAY, HALF, OFFSETS, RAY_LENGTH, SHOWN, TRAITS,
    offset,
};
use noughts::training::{Point, Replay, STEPS, View};

use super::cells::{Cells, Features, row_for};
use super::{POLICY_SHARE, Role};
use crate::vectors::{add, add_products, clip, dot, part, part_mut, stop_at_clipped};

/// A move so many nats behind the likeliest teaches too little to be worth passing back.
const NEGLIGIBLE: f32 = 7.0;

const TOP: f32 = layout::MOST_IN_CONTEXT as f32 / layout::UNIT as f32;

/// By distance and channel.
const KERNEL: usize = RAY_LENGTH * CONTEXT;

type Context = [f32; CONTEXT];

struct Rated {
    point: Point,
    /// Only a move in contention has one.
    context: Option<Context>,
    appeal: f32,
}

/// Where the kernels start that weigh a ray's cells: its line's pair's, and its own.
#[inline(always)]
fn kernels_of(view: &View, mover: usize, ray: usize) -> [usize; 2] {
    let start = |row: usize| layout::KERNELS + row * KERNEL;
    [start(row_for(mover, view.shape[ray / 2])), start(FIRST_RAY + row_for(mover, view.rays[ray]))]
}

/// Of a ray's cells, counting from 0. The point may be off the board, or wrap round.
#[inline(always)]
fn along(point: Point, ray: usize, index: usize) -> Point {
    let away = STEPS[ray / 2] * (index + 1);
    if ray.is_multiple_of(2) { point + away } else { point.wrapping_sub(away) }
}

#[inline(always)]
fn nearness(point: Point, recent: [Option<Point>; 2]) -> impl Iterator<Item = usize> {
    let index = move |(back, earlier): (usize, Option<Point>)| {
        Some(layout::NEARNESS + back * OFFSETS + offset(point, earlier?))
    };
    recent.into_iter().enumerate().filter_map(index)
}

fn greatest_appeal(moves: &[Rated]) -> f32 {
    moves.iter().map(|it| it.appeal).fold(f32::MIN, f32::max)
}

impl Role<'_> {
    /// Returns the loss, and its slopes by the weights of a cell's traits; `None` if the best move is
    /// not one that the search lists.
    #[inline(always)]
    pub(super) fn learn_policy(
        &mut self,
        mover: usize,
        best: Point,
        weights: &[f32; TRAITS],
        replay: &Replay,
        cells: &mut Cells,
    ) -> Option<(f32, [f32; TRAITS])> {
        let (mut moves, recent) = (Vec::new(), replay.recent());
        replay.each_move(|point| moves.push(Rated { point, context: None, appeal: 0.0 }));
        for it in &mut moves {
            let features = &cells.at(it.point).features.0;
            it.appeal = dot(&features[mover], part(weights, 0))
                + dot(&features[mover ^ 1], part(weights, HALF))
                + nearness(it.point, recent).map(|index| self.weights[index]).sum::<f32>();
        }
        let least_in_contention = greatest_appeal(&moves) - CONTENTION as f32;
        for it in &mut moves {
            if it.appeal >= least_in_contention {
                let context = it.context.insert(self.context(it.point, mover, cells));
                it.appeal += dot(context, part(weights, FEATURES));
            }
        }
        // They go before the softmax, since errors that did not add up to 0 would make all appeals drift.
        let most = greatest_appeal(&moves);
        moves.retain(|it| it.appeal > most - NEGLIGIBLE || it.point == best);
        let log_total = most + moves.iter().map(|it| (it.appeal - most).exp()).sum::<f32>().ln();
        let loss = log_total - moves.iter().find(|it| it.point == best)?.appeal;

        let (mut by_weights, by_features) = ([0.0; TRAITS], Features::from_view_of(mover, weights));
        for it in &moves {
            let error = (it.appeal - log_total).exp() - f32::from(it.point == best);
            let (slope, cell) = (POLICY_SHARE * error, cells.at(it.point));
            add(part_mut(&mut by_weights, 0), slope, &cell.features.0[mover]);
            add(part_mut(&mut by_weights, HALF), slope, &cell.features.0[mover ^ 1]);
            cell.slopes.add(slope, &by_features);
            nearness(it.point, recent).for_each(|index| self.gradient[index] += slope);
            let Some(context) = &it.context else { continue };
            add(part_mut(&mut by_weights, FEATURES), slope, context);
            let mut by_context = [0.0; CONTEXT];
            add(&mut by_context, slope, part(weights, FEATURES));
            stop_at_clipped(&mut by_context, context, TOP);
            self.pass_context_back(it.point, mover, &by_context, cells);
        }
        Some((loss, by_weights))
    }

    #[inline(always)]
    fn context(&self, point: Point, mover: usize, cells: &mut Cells) -> Context {
        let (view, mut context) = (cells.at(point).view, *part(self.weights, layout::CONTEXT_BIAS));
        for ray in 0..view.rays.len() {
            let kernel = self.kernel(kernels_of(&view, mover, ray));
            for index in 0..RAY_LENGTH {
                let features = &cells.at(along(point, ray, index)).features.0;
                for (side, start) in [(mover, 0), (mover ^ 1, SHOWN)] {
                    let weights = part::<SHOWN>(&kernel, index * CONTEXT + start);
                    add_products(
                        part_mut(&mut context, start),
                        weights,
                        part(&features[side % 2], 0),
                    );
                }
            }
        }
        clip(&mut context, TOP);
        context
    }

    #[inline(always)]
    fn pass_context_back(
        &mut self,
        point: Point,
        mover: usize,
        slopes: &Context,
        cells: &mut Cells,
    ) {
        add(part_mut(self.gradient, layout::CONTEXT_BIAS), 1.0, slopes);
        let view = cells.at(point).view;
        for ray in 0..view.rays.len() {
            let starts = kernels_of(&view, mover, ray);
            let (kernel, mut by_kernel) = (self.kernel(starts), [0.0; KERNEL]);
            for index in 0..RAY_LENGTH {
                let other = cells.at(along(point, ray, index));
                for (side, start) in [(mover % 2, 0), (1 - mover % 2, SHOWN)] {
                    let (slopes, at) = (part::<SHOWN>(slopes, start), index * CONTEXT + start);
                    add_products(
                        part_mut(&mut by_kernel, at),
                        slopes,
                        part(&other.features.0[side], 0),
                    );
                    add_products(part_mut(&mut other.slopes.0[side], 0), slopes, part(&kernel, at));
                }
            }
            for start in starts {
                add(part_mut(self.gradient, start), 1.0, &by_kernel);
            }
        }
    }

    #[inline(always)]
    fn kernel(&self, [pair, ray]: [usize; 2]) -> [f32; KERNEL] {
        let mut kernel = *part(self.weights, pair);
        add(&mut kernel, 1.0, part(self.weights, ray));
        kernel
    }
}
