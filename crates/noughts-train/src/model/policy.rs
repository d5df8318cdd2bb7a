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
const NEGLIGIBLE: f32 = 8.0;

const TOP: f32 = layout::MOST_IN_CONTEXT as f32 / layout::UNIT as f32;

type Context = [f32; CONTEXT];

struct Rated {
    point: Point,
    /// Only a move in contention has one.
    context: Option<Context>,
    appeal: f32,
}

/// A cell on one of another's rays, and where the two kernels that weigh it start.
#[inline(always)]
fn neighbour(point: Point, view: View, mover: usize, index: usize) -> (Point, [usize; 2]) {
    let (ray, distance) = (index / RAY_LENGTH, index % RAY_LENGTH);
    let away = STEPS[ray / 2] * (distance + 1);
    let rows = [row_for(mover, view.shape[ray / 2]), FIRST_RAY + row_for(mover, view.rays[ray])];
    let kernel = |row: usize| layout::KERNELS + (row * RAY_LENGTH + distance) * CONTEXT;
    let other = if ray.is_multiple_of(2) { point + away } else { point.wrapping_sub(away) };
    (other, [kernel(rows[0]), kernel(rows[1])])
}

const NEIGHBOURS: usize = 2 * STEPS.len() * RAY_LENGTH;

#[inline(always)]
fn shown(features: &Features, mover: usize) -> Context {
    let halves: [[f32; SHOWN]; 2] =
        [*part(&features.0[mover], 0), *part(&features.0[mover ^ 1], 0)];
    *part(halves.as_flattened(), 0)
}

#[inline(always)]
fn nearness(point: Point, replay: &Replay) -> impl Iterator<Item = usize> {
    let index = move |(back, earlier): (usize, Option<Point>)| {
        Some(layout::NEARNESS + back * OFFSETS + offset(point, earlier?))
    };
    replay.recent().into_iter().enumerate().filter_map(index)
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
        let mut moves = Vec::new();
        replay.each_move(|point| moves.push(Rated { point, context: None, appeal: 0.0 }));
        for it in &mut moves {
            let features = &cells.at(it.point).features.0;
            it.appeal = dot(&features[mover], part(weights, 0))
                + dot(&features[mover ^ 1], part(weights, HALF))
                + nearness(it.point, replay).map(|index| self.weights[index]).sum::<f32>();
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
            nearness(it.point, replay).for_each(|index| self.gradient[index] += slope);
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
    fn kernel(&self, [pair, ray]: [usize; 2]) -> Context {
        let mut kernel = *part(self.weights, pair);
        add(&mut kernel, 1.0, part(self.weights, ray));
        kernel
    }

    #[inline(always)]
    fn context(&self, point: Point, mover: usize, cells: &mut Cells) -> Context {
        let (view, mut context) = (cells.at(point).view, *part(self.weights, layout::CONTEXT_BIAS));
        for index in 0..NEIGHBOURS {
            let (other, kernels) = neighbour(point, view, mover, index);
            let shown = shown(&cells.at(other).features, mover);
            add_products(&mut context, &self.kernel(kernels), &shown);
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
        for index in 0..NEIGHBOURS {
            let (other, kernels) = neighbour(point, view, mover, index);
            let (other, kernel) = (cells.at(other), self.kernel(kernels));
            let shown = shown(&other.features, mover);
            for start in kernels {
                add_products(part_mut(self.gradient, start), slopes, &shown);
            }
            for (side, start) in [(mover, 0), (mover ^ 1, SHOWN)] {
                let by_shown = part_mut::<SHOWN>(&mut other.slopes.0[side], 0);
                add_products(by_shown, part(slopes, start), part(&kernel, start));
            }
        }
    }
}
