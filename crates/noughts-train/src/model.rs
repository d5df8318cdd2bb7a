//! The engine's network in floating point, with its gradients.

use noughts::training::{CEILING, FEATURES, HALF, HIDDEN, OFFSETS, POOLING, Shape, UNIT, layout};

/// How much the loss on moves counts, beside that on scores.
const POLICY_SHARE: f32 = 0.1;
const TOP: f32 = CEILING as f32 / UNIT;

type Features = [f32; FEATURES];

pub struct Sample {
    pub shapes: Box<[(Shape, i16)]>,
    /// The mover's share of the points.
    pub value: f32,
    /// The moves with their offsets, the best first; none where any move was as good as another.
    pub moves: Box<[(Shape, [Option<u8>; 2])]>,
}

/// Weights, or the gradient of the loss by them, in the engine's layout.
pub struct Model<'a> {
    pub weights: &'a [f32],
    pub gradient: &'a mut [f32],
}

/// Where the two halves of a pattern pair's embedding start.
fn rows(pair: u8) -> [usize; 2] {
    [pair, pair.rotate_left(4)].map(|it| layout::EMBEDDING + usize::from(it) * HALF)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|it| sums[it] += a[it] * b[it]);
    }
    sums.iter().sum()
}

fn add(to: &mut [f32], scale: f32, from: &[f32]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += scale * from);
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Model<'_> {
    /// Adds the sample's gradient, and returns its cross-entropies: of the score, and of the move.
    pub fn learn(&mut self, sample: &Sample) -> [f32; 2] {
        [self.learn_value(sample), self.learn_policy(sample)]
    }

    fn features(&self, shape: Shape) -> Features {
        let mut sum = [0.0; FEATURES];
        for pair in shape {
            for (half, row) in sum.as_chunks_mut::<HALF>().0.iter_mut().zip(rows(pair)) {
                add(half, 1.0, &self.weights[row..][..HALF]);
            }
        }
        sum.map(|it| it.clamp(0.0, TOP))
    }

    /// Passes `scale * slopes` back from a cell's features to its embeddings.
    fn pass_back(&mut self, shape: Shape, features: &Features, scale: f32, slopes: &[f32]) {
        let mut passed = [0.0; FEATURES];
        for ((passed, &feature), slope) in passed.iter_mut().zip(features).zip(slopes) {
            *passed = if (feature > 0.0) & (feature < TOP) { scale * slope } else { 0.0 };
        }
        for pair in shape {
            for (half, row) in passed.as_chunks::<HALF>().0.iter().zip(rows(pair)) {
                add(&mut self.gradient[row..][..HALF], 1.0, half);
            }
        }
    }

    fn learn_value(&mut self, sample: &Sample) -> f32 {
        let weights = self.weights;
        let cells: Vec<_> = sample.shapes.iter().map(|&(shape, _)| self.features(shape)).collect();
        let mut pooled = [0.0; FEATURES];
        for (features, &(_, count)) in cells.iter().zip(&sample.shapes) {
            add(&mut pooled, POOLING * f32::from(count), features);
        }
        let row = |feature: usize| {
            layout::LAYER + feature * HIDDEN..layout::LAYER + (feature + 1) * HIDDEN
        };
        let mut hidden: [f32; HIDDEN] = std::array::from_fn(|it| weights[layout::BIAS + it]);
        (0..FEATURES).for_each(|it| add(&mut hidden, pooled[it], &weights[row(it)]));
        let hidden = hidden.map(|it| it.max(0.0));
        let guess = sigmoid(dot(&hidden, &weights[layout::OUTPUT..])).clamp(1e-6, 1.0 - 1e-6);

        let error = guess - sample.value;
        add(&mut self.gradient[layout::OUTPUT..], error, &hidden);
        let by_hidden: [f32; HIDDEN] = std::array::from_fn(|it| {
            if hidden[it] > 0.0 { error * weights[layout::OUTPUT + it] } else { 0.0 }
        });
        add(&mut self.gradient[layout::BIAS..], 1.0, &by_hidden);
        (0..FEATURES).for_each(|it| add(&mut self.gradient[row(it)], pooled[it], &by_hidden));
        let by_pooled: Features = std::array::from_fn(|it| dot(&by_hidden, &weights[row(it)]));
        for (features, &(shape, count)) in cells.iter().zip(&sample.shapes) {
            self.pass_back(shape, features, POOLING * f32::from(count), &by_pooled);
        }
        -sample.value * guess.ln() - (1.0 - sample.value) * (1.0 - guess).ln()
    }

    fn learn_policy(&mut self, sample: &Sample) -> f32 {
        let weights = self.weights;
        let policy = &weights[layout::POLICY..][..FEATURES];
        let nearness = |offsets: [Option<u8>; 2]| {
            (0..2).filter_map(move |back| {
                Some(layout::NEARNESS + back * OFFSETS + usize::from(offsets[back]?))
            })
        };
        let cells: Vec<_> = sample.moves.iter().map(|&(shape, _)| self.features(shape)).collect();
        let logit = |(features, it): (&Features, &(Shape, _))| {
            dot(features, policy) + nearness(it.1).map(|index| weights[index]).sum::<f32>()
        };
        let mut odds: Vec<_> = cells.iter().zip(&sample.moves).map(logit).collect();
        let most = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|it| *it = (*it - most).exp());
        let total: f32 = odds.iter().sum();
        for (index, (features, &(shape, offsets))) in cells.iter().zip(&sample.moves).enumerate() {
            let error = POLICY_SHARE * (odds[index] / total - f32::from(index == 0));
            add(&mut self.gradient[layout::POLICY..][..FEATURES], error, features);
            nearness(offsets).for_each(|index| self.gradient[index] += error);
            self.pass_back(shape, features, error, policy);
        }
        odds.first().map_or(0.0, |best| (total / best.max(1e-20)).ln())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        let mut weights: Vec<f32> =
            (0..layout::LENGTH).map(|_| chance.random_range(-0.4..0.4)).collect();
        let sample = Sample {
            shapes: (0..6).map(|_| (chance.random(), chance.random_range(-3..4))).collect(),
            value: 0.9,
            moves: (0..4).map(|it| (chance.random(), [Some(it), None])).collect(),
        };
        let learn = |weights: &[f32]| {
            let mut gradient = vec![0.0; layout::LENGTH];
            let [value, policy] = Model { weights, gradient: &mut gradient }.learn(&sample);
            (value + POLICY_SHARE * policy, gradient)
        };
        let (loss, gradient) = learn(&weights);
        let steep: Vec<_> = (0..layout::LENGTH).filter(|&it| gradient[it].abs() > 0.01).collect();
        let is_near = |&&index: &&usize| {
            weights[index] += 1e-3;
            let slope = (learn(&weights).0 - loss) / 1e-3;
            weights[index] -= 1e-3;
            (slope / gradient[index] - 1.0).abs() < 0.1
        };
        // A step may cross the kink of a clipped unit.
        let near = steep.iter().filter(is_near).count();
        assert!(steep.len() > 100 && near * 100 >= steep.len() * 98, "{near} of {}", steep.len());
    }
}
