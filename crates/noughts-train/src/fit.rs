use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use noughts::training::{SCORE_SCALE, Viewer, layout};
use noughts::{Cell, Game, Rules};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::model::{Model, Sample, sigmoid};
use crate::record::Record;
use crate::weights;

const BATCH: usize = 512;
/// A batch is shared out in parts of a fixed size, so that the result does not depend on the threads.
const PART: usize = 128;
/// A position's value is mostly the next one's, and the rest its own search's: TD(lambda).
const LAMBDA: f32 = 0.7;
/// One game in so many is kept out of the fitting, to measure it by.
const HELD_OUT: usize = 40;
/// Below this score, every move loses and the best says nothing.
const LOST: i32 = -20_000;

/// Fit the weights to games from `play`. With no games, this writes random weights
#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    out: PathBuf,
    games: Vec<PathBuf>,
    /// The weights to start from [default: random ones]
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// The first learning rate, which falls to nothing
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut chance = ChaCha8Rng::seed_from_u64(0);
    let random = || Ok((0..layout::LENGTH).map(|_| chance.random_range(-0.15..0.15)).collect());
    let mut weights = args.from.as_deref().map_or_else(random, weights::read)?;
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for path in &args.games {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot open {}", path.display()))?;
        let mut lines: Vec<_> = text.lines().collect();
        lines.sort_unstable();
        let games = lines.par_iter().map_init(HashMap::new, |viewers, line| samples(line, viewers));
        for (index, game) in games.collect::<anyhow::Result<Vec<_>>>()?.into_iter().enumerate() {
            if index % HELD_OUT == 0 { &mut held_out } else { &mut fitted }.extend(game);
        }
    }
    let (mut adam, steps) = (Adam::default(), args.epochs * fitted.len().div_ceil(BATCH));
    for epoch in 1..=args.epochs * usize::from(steps > 0) {
        fitted.shuffle(&mut chance);
        for batch in fitted.chunks(BATCH) {
            let (gradient, _) = gradient(&weights, batch);
            adam.step(
                &mut weights,
                &gradient,
                args.rate * (1.0 - adam.steps as f32 / steps as f32),
            );
        }
        let [value, policy] = gradient(&weights, &held_out).1.map(|it| it / held_out.len() as f32);
        eprintln!(
            "Epoch {epoch} on {} positions: held-out losses {value:.4} and {policy:.4}",
            fitted.len()
        );
    }
    weights::write(&args.out, &weights)
}

fn samples(line: &str, viewers: &mut HashMap<Rules, Viewer>) -> anyhow::Result<Vec<Sample>> {
    let record: Record = serde_json::from_str(line)?;
    let game: Game = record.game.parse()?;
    let inputs =
        viewers.entry(game.rules()).or_insert_with(|| Viewer::new(game.rules())).inputs(&game);
    let (mut samples, mut next) = (Vec::new(), None);
    for ((inputs, search), &played) in
        inputs.into_iter().zip(record.searches).zip(game.moves()).rev()
    {
        let Some((best, score)) = search else { break };
        let (best, own): (Cell, _) = (best.parse()?, sigmoid(score as f32 / SCORE_SCALE));
        // What followed a slip says nothing of the position before it, and a seen win needs no more said.
        let sequel = next.filter(|_| played == best && score.abs() < -LOST);
        let value = sequel.map_or(own, |next: f32| LAMBDA * (1.0 - next) + (1.0 - LAMBDA) * own);
        next = Some(value);
        let Some(mut inputs) = inputs else { continue };
        match inputs.moves.iter().position(|it| it.0 == best).filter(|_| score > LOST) {
            Some(index) => inputs.moves.swap(0, index),
            None => inputs.moves.clear(),
        }
        let moves = inputs.moves.into_iter().map(|(_, shape, offsets)| (shape, offsets)).collect();
        samples.push(Sample { shapes: inputs.shapes.into(), value, moves });
    }
    Ok(samples)
}

/// The gradient and the losses, each summed over the samples.
fn gradient(weights: &[f32], samples: &[Sample]) -> (Vec<f32>, [f32; 2]) {
    let of_part = |part: &[Sample]| {
        let mut gradient = vec![0.0; layout::LENGTH];
        let mut model = Model { weights, gradient: &mut gradient };
        let losses =
            part.iter().map(|it| model.learn(it)).fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        (gradient, losses)
    };
    let parts: Vec<_> = samples.par_chunks(PART).map(of_part).collect();
    let total = parts.into_iter().reduce(|(mut sum, a), (gradient, b)| {
        sum.iter_mut().zip(gradient).for_each(|(sum, it)| *sum += it);
        (sum, [a[0] + b[0], a[1] + b[1]])
    });
    total.unwrap_or_default()
}

/// Kingma and Ba's optimiser, with a little decay to draw weights that are never used towards 0.
#[derive(Default)]
struct Adam {
    steps: i32,
    /// The running means of each gradient, and of its square.
    moments: Vec<[f32; 2]>,
}

impl Adam {
    const MEMORY: [f32; 2] = [0.9, 0.999];
    const DECAY: f32 = 0.01;

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        self.moments.resize(weights.len(), [0.0; 2]);
        let warmed = Adam::MEMORY.map(|it| 1.0 - it.powi(self.steps));
        for ((weight, &slope), [mean, square]) in
            weights.iter_mut().zip(gradient).zip(&mut self.moments)
        {
            // Numbers that decay into the subnormal range are slow to work on.
            let slope = slope + 1e-12;
            *mean += (1.0 - Adam::MEMORY[0]) * (slope - *mean);
            *square += (1.0 - Adam::MEMORY[1]) * (slope * slope - *square);
            let step = *mean / warmed[0] / ((*square / warmed[1]).sqrt() + 1e-4);
            *weight -= rate * (step + Adam::DECAY * *weight);
        }
    }
}
