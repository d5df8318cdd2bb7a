use std::sync::Arc;

use fearless_simd::Level;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::family::Family;
use super::file::{NetworkWeights, WeightsError};
use super::layout::{self, MOST_IN_A_KERNEL};
use super::{Candidate, Evaluator, Guess, Network, shipped};
use crate::engine::grid::{Grid, point_of};
use crate::{Cell, Position, Rules};

const BOARDS: [&str; 9] = [
    "3x3k3",
    "1x9k2",
    "6x7k4",
    "15x15k5",
    "9x12k5 exact",
    "15x15k5 renju",
    "26x8k6",
    "26x26k9",
    "26x26k26",
];

/// The score, and the appeal of each legal move.
fn read(evaluator: &mut Evaluator, grid: &Grid, cells: &[Cell]) -> (Guess, Vec<i16>) {
    let mut moves: Vec<_> = cells.iter().map(|&it| Candidate::at(point_of(it))).collect();
    evaluator.rate(grid, &mut moves);
    (evaluator.guess(grid), moves.iter().map(|it| it.appeal).collect())
}

/// Each position of a random game, with its marks in a huddle.
fn game(rules: Rules, chance: &mut ChaCha8Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let huddle = position.legal_moves().filter(|it| it.row().max(it.col()) < 9);
        position.play(huddle.choose(chance)?).ok().filter(|it| it.outcome().is_none())
    };
    std::iter::successors(Some(Position::new(rules)), next).take(40).collect()
}

fn read_afresh(position: &Position, network: &Arc<Network>, cells: &[Cell]) -> (Guess, Vec<i16>) {
    let mut grid = Grid::new(position.rules());
    let mut evaluator = Evaluator::new(&grid, network.clone());
    grid.set_up(position);
    read(&mut evaluator, &grid, cells)
}

/// The plain path, and each set of vector instructions that this processor has.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels.dedup_by_key(|it| std::mem::discriminant(it));
    levels
}

/// At the ends of their range, where a sum would overflow if any could.
fn extreme_weights(family: Family, chance: &mut ChaCha8Rng) -> NetworkWeights {
    let extreme = |index: usize| {
        let is_in_kernel =
            (layout::GATES..layout::CONTEXT_BIAS).contains(&(index % layout::LENGTH));
        let most = if is_in_kernel { MOST_IN_A_KERNEL } else { i8::MAX };
        if chance.random_bool(0.6) { most } else { -most }
    };
    NetworkWeights::new(family, (0..family.roles() * layout::LENGTH).map(extreme).collect())
        .unwrap()
}

#[test]
fn every_set_of_instructions_gives_the_plain_paths_numbers() {
    let mut chance = ChaCha8Rng::seed_from_u64(1);
    for rules in BOARDS.map(|it| it.parse::<Rules>().unwrap()) {
        let extreme = Network::new(&extreme_weights(Family::of(rules), &mut chance));
        for network in [shipped(Family::of(rules)), Arc::new(extreme)] {
            let mut grid = Grid::new(rules);
            let with = |instructions| {
                let mut evaluator = Evaluator::new(&grid, network.clone());
                evaluator.instructions = instructions;
                evaluator
            };
            let mut evaluators: Vec<_> = levels().into_iter().map(with).collect();
            for position in game(rules, &mut chance).iter().step_by(3) {
                grid.set_up(position);
                let cells: Vec<_> = position.legal_moves().collect();
                evaluators.iter_mut().for_each(|it| it.keep(0));
                let plain = read(&mut evaluators[0], &grid, &cells);
                for evaluator in &mut evaluators[1..] {
                    assert_eq!(read(evaluator, &grid, &cells), plain, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn marks_made_and_unmade_leave_each_cell_as_the_grid_sees_it() {
    let mut chance = ChaCha8Rng::seed_from_u64(2);
    for rules in BOARDS.map(|it| it.parse::<Rules>().unwrap()) {
        let (network, mut grid) = (shipped(Family::of(rules)), Grid::new(rules));
        let (mut evaluator, mut played) = (Evaluator::new(&grid, network.clone()), Vec::new());
        for _ in 0..300 {
            let empty: Vec<_> = rules.size().cells().filter(|it| !played.contains(it)).collect();
            if chance.random_bool(0.3) {
                let mut replayed = Grid::new(rules);
                let mut new = Evaluator::new(&replayed, network.clone());
                played.iter().for_each(|&it| replayed.play(point_of(it)));
                assert_eq!(read(&mut evaluator, &grid, &empty), read(&mut new, &replayed, &empty));
                for point in empty.iter().map(|&it| point_of(it)) {
                    assert_eq!(*evaluator.accumulator.rays(point), grid.view(point).rays);
                }
            }
            let huddle = empty.into_iter().filter(|it| it.row().max(it.col()) < 10);
            if let Some(cell) = huddle.choose(&mut chance).filter(|_| chance.random_bool(0.6)) {
                grid.play(point_of(cell));
                played.push(cell);
            } else if played.pop().is_some() {
                grid.undo();
                evaluator.keep(grid.marks());
            }
        }
    }
}

#[test]
fn a_turned_position_has_the_same_numbers() {
    let mut chance = ChaCha8Rng::seed_from_u64(3);
    for rules in ["6x7k4", "15x15k5 renju", "12x12k6"].map(|it| it.parse::<Rules>().unwrap()) {
        let (network, positions) = (shipped(Family::of(rules)), game(rules, &mut chance));
        let cells: Vec<_> = positions[positions.len() - 1].legal_moves().collect();
        let numbers = read_afresh(&positions[positions.len() - 1], &network, &cells);
        assert!(numbers.1.iter().any(|&it| it != numbers.1[0]));
        for symmetry in rules.size().symmetries() {
            let mut turned = Position::new(rules);
            for pair in positions.windows(2) {
                let is_new = |&it: &Cell| pair[0].board().get(it) != pair[1].board().get(it);
                let played = rules.size().cells().find(is_new).unwrap();
                turned = turned.play(symmetry.apply(played)).unwrap();
            }
            let cells: Vec<_> = cells.iter().map(|&it| symmetry.apply(it)).collect();
            assert_eq!(read_afresh(&turned, &network, &cells), numbers);
        }
    }
}

#[test]
fn a_file_is_read_back_whole_or_refused() {
    let weights = extreme_weights(Family::Renju, &mut ChaCha8Rng::seed_from_u64(4));
    let file = weights.to_file();
    let read = |file: &[u8]| NetworkWeights::read(Family::Renju, file);
    assert_eq!(read(&file), Ok(weights));
    assert!(matches!(NetworkWeights::read(Family::Exact, &file), Err(WeightsError::Heading(_))));
    assert!(matches!(read(b"noughts network 1\n"), Err(WeightsError::Heading(_))));
    assert!(matches!(read(&file[..file.len() - 1]), Err(WeightsError::Length { .. })));
    let (mut damaged, in_last_kernel) = (file.clone(), layout::LENGTH - layout::KERNELS);
    damaged[file.len() - in_last_kernel] = 100;
    assert_eq!(read(&damaged), Err(WeightsError::Range));
}
