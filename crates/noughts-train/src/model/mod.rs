//! The engine's network in floating point, with its gradients.
//!
//! It learns a whole game at a time. A move changes few cells, so the [`cells`] work out each view's
//! features once, however many positions have it, and pass its slopes back once. That is several times
//! as fast as a general library's dense passes, and the same on any number of threads.

mod cells;
mod lines;
mod policy;
#[cfg(test)]
mod tests;

use cells::{Cells, Features};
use fearless_simd::{Level, dispatch};
use noughts::training::Replay;
use noughts::training::layout::{
    self, FEATURES, GIST, POLICY_DAMPING, POOLED, POOLING, TRAITS, UNIT,
};

use crate::lesson::{Lesson, Target};
use crate::vectors::{Aligned, add, clip, dot, part, part_mut, sigmoid, stop_at_clipped};

/// How much the loss on moves counts, beside that on values.
const POLICY_SHARE: f32 = 0.1;
/// The same for the loss on doubts.
const DOUBT_SHARE: f32 = 0.02;
/// For the doubt, log odds beyond this are all alike, and a score misses its search's by no more than that.
const SURE: f32 = 8.0;
const MOST_MISS: f32 = 3.0;

/// Of the first layer's inputs.
const SCALE: f32 = 1.0 / POOLING as f32;

/// Sums over positions. Each loss is how much more surprised the network is than it need be, in nats.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f32,
    pub doubt: f32,
    pub values: usize,
    pub policy: f32,
    pub policies: usize,
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.value += other.value;
        self.doubt += other.doubt;
        self.values += other.values;
        self.policy += other.policy;
        self.policies += other.policies;
    }
}

/// A family's weights, and the gradient of the loss by them, one role after another.
pub struct Model<'a> {
    weights: &'a [f32],
    pub gradient: Aligned,
    pub losses: Losses,
    rounding: Rounding,
}

/// The engine's integers round features down. Slopes pass back as if they did not.
#[derive(Clone, Copy, PartialEq)]
enum Rounding {
    Down,
    #[cfg(test)]
    Not,
}

impl Rounding {
    #[inline(always)]
    fn apply<const N: usize>(self, numbers: &mut [f32; N]) {
        if self == Rounding::Down {
            for number in numbers {
                *number = (*number * UNIT as f32).floor() / UNIT as f32;
            }
        }
    }
}

/// One side's part of a model.
struct Role<'a> {
    weights: &'a [f32],
    gradient: &'a mut [f32],
}

impl Model<'_> {
    pub fn new(weights: &[f32]) -> Model<'_> {
        Model {
            weights,
            gradient: Aligned::zeros(weights.len()),
            losses: Losses::default(),
            rounding: Rounding::Down,
        }
    }

    /// Adds the game's gradient and its losses.
    pub fn learn(&mut self, lesson: &Lesson, replay: &mut Replay) {
        dispatch!(Level::new(), _ => self.learn_game(lesson, replay));
    }

    #[inline(always)]
    fn learn_game(&mut self, lesson: &Lesson, replay: &mut Replay) {
        replay.restart();
        let mut cells = Cells::new(lesson, replay, self);
        for (index, &(point, target)) in lesson.moves.iter().enumerate() {
            if let Some(target) = target.filter(|_| replay.needs_the_network()) {
                let mover = index % 2;
                let losses = self.role(mover).learn_position(mover, target, replay, &mut cells);
                self.losses += losses;
            }
            cells.play(point, replay, self);
        }
        cells.pass_back(self);
    }

    #[inline(always)]
    fn role(&mut self, side: usize) -> Role<'_> {
        let start = side * layout::LENGTH % self.weights.len();
        Role { weights: &self.weights[start..], gradient: &mut self.gradient[start..] }
    }
}

impl Role<'_> {
    #[inline(always)]
    fn learn_position(
        &mut self,
        mover: usize,
        target: Target,
        replay: &Replay,
        cells: &mut Cells,
    ) -> Losses {
        let mut pooled = [0.0; POOLED];
        add(part_mut(&mut pooled, 0), SCALE, &cells.pooled().seen_by(mover));
        add(part_mut(&mut pooled, FEATURES), SCALE, &cells.lines.squares(mover));
        let mut gist: [f32; GIST] = self.layer(layout::FIRST_LAYER, &pooled);
        clip(&mut gist, f32::INFINITY);

        let (mut losses, mut by_gist) = self.learn_guess(&gist, target);
        if let Some(best) = target.best {
            let mut damped = [0.0; GIST];
            add(&mut damped, 1.0 / POLICY_DAMPING as f32, &gist);
            let weights: [f32; TRAITS] = self.layer(layout::POLICY_LAYER, &damped);
            if let Some((loss, slopes)) = self.learn_policy(mover, best, &weights, replay, cells) {
                let by_damped = self.pass_back(layout::POLICY_LAYER, &damped, &slopes);
                add(&mut by_gist, 1.0 / POLICY_DAMPING as f32, &by_damped);
                (losses.policy, losses.policies) = (loss, 1);
            }
        }

        stop_at_clipped(&mut by_gist, &gist, f32::INFINITY);
        let by_pooled = self.pass_back(layout::FIRST_LAYER, &pooled, &by_gist);
        cells.add_pooled_slopes(SCALE, &Features::from_view_of(mover, &by_pooled));
        cells.lines.add_slopes_of_squares(mover, SCALE, part(&by_pooled, FEATURES));
        losses
    }

    /// Returns the losses on the value and the doubt, and their slopes by the gist.
    #[inline(always)]
    fn learn_guess(&mut self, gist: &[f32; GIST], target: Target) -> (Losses, [f32; GIST]) {
        let mut second: [f32; GIST] = self.layer(layout::SECOND_LAYER, gist);
        clip(&mut second, f32::INFINITY);
        let mut both = second;
        add(&mut both, 1.0, gist);
        let log_odds = dot(&both, part(self.weights, layout::SCORE));
        let (guess, value) = (sigmoid(log_odds), target.value);
        let miss = log_odds.clamp(-SURE, SURE) - target.searched.clamp(-SURE, SURE);
        let excess_doubt =
            dot(&both, part(self.weights, layout::DOUBT)) - miss.abs().min(MOST_MISS);

        let mut by_gist = [0.0; GIST];
        for (output, slope) in
            [(layout::SCORE, guess - value), (layout::DOUBT, DOUBT_SHARE * excess_doubt)]
        {
            add(part_mut(self.gradient, output), slope, &both);
            add(&mut by_gist, slope, part(self.weights, output));
        }
        let mut by_second = by_gist;
        stop_at_clipped(&mut by_second, &second, f32::INFINITY);
        add(&mut by_gist, 1.0, &self.pass_back(layout::SECOND_LAYER, gist, &by_second));
        let value = divergence(value, guess) + divergence(1.0 - value, 1.0 - guess);
        let doubt = excess_doubt.powi(2) / 2.0;
        (Losses { value, doubt, values: 1, ..Losses::default() }, by_gist)
    }

    #[inline(always)]
    fn layer<const IN: usize, const OUT: usize>(
        &self,
        start: usize,
        inputs: &[f32; IN],
    ) -> [f32; OUT] {
        let mut outputs = *part(self.weights, start + IN * OUT);
        for (at, &input) in inputs.iter().enumerate() {
            add(&mut outputs, input, part(self.weights, start + at * OUT));
        }
        outputs
    }

    /// From the slopes by a layer's outputs to those by its inputs, adding to the gradient on the way.
    #[inline(always)]
    fn pass_back<const IN: usize, const OUT: usize>(
        &mut self,
        start: usize,
        inputs: &[f32; IN],
        slopes: &[f32; OUT],
    ) -> [f32; IN] {
        add(part_mut(self.gradient, start + IN * OUT), 1.0, slopes);
        let mut by_inputs = [0.0; IN];
        for at in 0..IN {
            add(part_mut(self.gradient, start + at * OUT), inputs[at], slopes);
            by_inputs[at] = dot(slopes, part(self.weights, start + at * OUT));
        }
        by_inputs
    }
}

/// One outcome's term of the Kullback-Leibler divergence.
fn divergence(truth: f32, guess: f32) -> f32 {
    const LEAST: f32 = 1e-7;
    truth * (truth.max(LEAST) / guess.max(LEAST)).ln()
}
