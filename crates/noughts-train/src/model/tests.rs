use std::sync::Arc;

use noughts::training::layout::{LENGTH, UNIT};
use noughts::training::{Family, Network, NetworkWeights, Trainee, Tuning, point_of};
use noughts::{Game, Position};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const MOVES: &str = "d4 e5 e4 c4 d5 d3 f3 c6 g2 h1 e3 b5";

fn random_weights(family: Family, seed: u64) -> Vec<i8> {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    (0..family.roles() * LENGTH).map(|_| chance.random_range(-10..=10)).collect()
}

fn floats(weights: &[i8]) -> Vec<f32> {
    weights.iter().map(|&it| f32::from(it) / UNIT as f32).collect()
}

/// Each move is the best, from that one on.
fn lesson(game: &Game, first_taught: usize) -> Lesson {
    let taught = |(index, &cell)| {
        // So far off that the miss is at its most, and does not change with the score.
        let target = Target { value: 0.9, searched: SURE, best: Some(point_of(cell)) };
        (point_of(cell), (index >= first_taught).then_some(target))
    };
    Lesson { rules: game.rules(), moves: game.moves().iter().enumerate().map(taught).collect() }
}

fn learn<'a>(weights: &'a [f32], lesson: &Lesson, replay: &mut Replay) -> Model<'a> {
    let mut model = Model::new(weights);
    model.learn(lesson, replay);
    model
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 1e-3;
    let game: Game = format!("9x9k5 renju {MOVES}").parse().unwrap();
    let (lesson, mut replay) = (lesson(&game, 5), Replay::new(game.rules()));
    // Whole numbers of units would put many sums on a kink.
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    let mut weights: Vec<f32> = (0..2 * LENGTH).map(|_| chance.random_range(-0.15..0.15)).collect();
    let mut unrounded = |weights: &[f32]| {
        let mut model = Model { rounding: Rounding::Not, ..Model::new(weights) };
        model.learn(&lesson, &mut replay);
        (model.gradient, model.losses)
    };
    let (gradient, _) = unrounded(&weights);
    let mut loss_with = |index: usize, step: f32| {
        let old = weights[index];
        weights[index] += step;
        let (_, losses) = unrounded(&weights);
        weights[index] = old;
        losses.value + POLICY_SHARE * losses.policy + DOUBT_SHARE * losses.doubt
    };
    let parts = [
        layout::EMBEDDING,
        layout::GATES,
        layout::KERNELS,
        layout::CONTEXT_BIAS,
        layout::FIRST_LAYER,
        layout::SECOND_LAYER,
        layout::POLICY_LAYER,
        layout::SCORE,
        layout::DOUBT,
        layout::NEARNESS,
        LENGTH,
    ];
    for (role, part) in (0..2).flat_map(|role| parts.windows(2).map(move |part| (role, part))) {
        let mut steepest: Vec<_> = (part[0]..part[1]).map(|it| role * LENGTH + it).collect();
        steepest.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        let is_near = |&&index: &&usize| {
            let slope = (loss_with(index, STEP) - loss_with(index, -STEP)) / (2.0 * STEP);
            (slope / gradient[index] - 1.0).abs() < 0.1
        };
        // A step may cross the kink of a clipped unit.
        let near = steepest[..5].iter().filter(is_near).count();
        assert!(near >= 4, "{near} in role {role}, from weight {}", part[0]);
    }
}

#[test]
fn the_engines_integers_agree_with_it() {
    for (seed, rules) in (0..).zip(["9x9k5", "9x9k5 renju", "8x10k6"]) {
        for count in [6, 7, 11, 12] {
            let moves: Vec<_> = MOVES.split(' ').take(count).collect();
            let game: Game = format!("{rules} {}", moves.join(" ")).parse().unwrap();
            let (rules, family) = (game.rules(), Family::of(game.rules()));
            let weights = random_weights(family, seed);
            let network = Network::new(&NetworkWeights::new(family, weights.clone()).unwrap());
            let mut engine = Trainee::new(rules, Some(Arc::new(network)), Tuning::default());
            // The engine is given a position, and so knows no recent moves.
            let mut weights = floats(&weights);
            weights.chunks_mut(LENGTH).for_each(|role| role[layout::NEARNESS..].fill(0.0));
            let losses = learn(&weights, &lesson(&game, count - 1), &mut Replay::new(rules)).losses;
            assert_eq!((losses.values, losses.policies), (1, 1), "{game}");

            let (&last, earlier) = game.moves().split_last().unwrap();
            let before =
                earlier.iter().fold(Position::new(rules), |it, &cell| it.play(cell).unwrap());
            let (guess, moves) = engine.glance(&before);
            let guess = sigmoid(guess as f32 / layout::SCORE_SCALE as f32);
            let value = divergence(0.9, guess) + divergence(0.1, 1.0 - guess);
            assert!((value - losses.value).abs() < 0.01, "{game}: {value}, {}", losses.value);
            let total: f32 = moves.iter().map(|it| it.1.exp()).sum();
            let policy = total.ln() - moves.iter().find(|it| it.0 == last).unwrap().1;
            assert!((policy - losses.policy).abs() < 0.04, "{game}: {policy}, {}", losses.policy);
        }
    }
}
