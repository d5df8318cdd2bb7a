//! Kingma and Ba's optimiser, with a decay that draws seldom-used weights towards 0.

/// How much of the running mean of a slope each step keeps, and of its square.
const MEMORY: [f32; 2] = [0.9, 0.99];
/// Slopes much smaller than this move a weight little.
const EPSILON: f32 = 1e-2;
/// Added to each slope, since numbers that decay into the subnormal range are slow to work on.
const FLOOR: f32 = 1e-12;

#[derive(Clone, Default)]
pub struct Adam {
    steps: i32,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32, decay: f32) {
        self.steps += 1;
        self.means.resize(weights.len(), 0.0);
        self.squares.resize(weights.len(), 0.0);
        let unbiasing = MEMORY.map(|it| 1.0 / (1.0 - it.powi(self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = slope + FLOOR;
            *mean += (1.0 - MEMORY[0]) * (slope - *mean);
            *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
            let step = *mean * unbiasing[0] / ((*square * unbiasing[1]).sqrt() + EPSILON);
            *weight -= rate * (step + decay * *weight);
        }
    }
}
