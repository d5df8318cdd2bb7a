//! From random weights to strong ones, by generations of self-play and fitting.
//!
//! Each step's result is kept in a file, and follows from those before it alone. So a course that is
//! run again finds what is done, and ends as it would have with no interruption.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use noughts::training::{Family, Tuning};
use noughts::{Limits, Rules};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::duel::{self, Version};
use crate::lesson::{Lesson, Record};
use crate::parameters::{Networks, Parameters};
use crate::{files, fit, selfplay};

/// Generations that are alike.
#[derive(Clone, Copy)]
struct Stage {
    generations: usize,
    games: u32,
    /// For each move.
    nodes: u64,
    /// How many generations' games the weights are fitted to, the newest included.
    window: usize,
    epochs: usize,
    rate: f32,
    /// How far a position is judged by how its game went on, and not by its own search.
    lambda: f32,
}

/// Early weights gain most from being replaced often. Later ones gain from many games, which are then
/// played well enough to be trusted.
#[rustfmt::skip]
const STAGES: [Stage; 9] = [
    Stage { generations: 4, games: 600,   nodes: 200,  window: 1, epochs: 4, rate: 0.015, lambda: 0.7 },
    Stage { generations: 4, games: 2000,  nodes: 300,  window: 3, epochs: 2, rate: 0.012, lambda: 0.7 },
    Stage { generations: 3, games: 5000,  nodes: 400,  window: 3, epochs: 1, rate: 0.01,  lambda: 0.8 },
    Stage { generations: 4, games: 10000, nodes: 600,  window: 4, epochs: 1, rate: 0.008, lambda: 0.9 },
    Stage { generations: 3, games: 15000, nodes: 900,  window: 5, epochs: 1, rate: 0.006, lambda: 0.92 },
    Stage { generations: 1, games: 15000, nodes: 900,  window: 7, epochs: 3, rate: 0.004, lambda: 0.92 },
    Stage { generations: 1, games: 45000, nodes: 900,  window: 6, epochs: 3, rate: 0.004, lambda: 0.92 },
    Stage { generations: 1, games: 65000, nodes: 1000, window: 5, epochs: 1, rate: 0.004, lambda: 0.92 },
    Stage { generations: 1, games: 75000, nodes: 1000, window: 6, epochs: 3, rate: 0.004, lambda: 0.92 },
];
/// Each generation plays the one before, with its own nodes.
const MATCH_GAMES: usize = 100;
const MATCH_BOARD: &str = "15x15k5";
/// The losses are measured on so many new games, before those are fitted to.
const MEASURED_GAMES: usize = 1000;

/// Learn the engine's weights from nothing, or carry on doing so
#[derive(clap::Args)]
pub struct Args {
    /// Where the games, the log and each generation's weights are kept
    folder: PathBuf,
    /// Where to write the last generation's weights too
    #[arg(long, value_name = "FOLDER")]
    weights: Option<PathBuf>,
    /// Stop after so many
    #[arg(long)]
    generations: Option<usize>,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Generation {
    parameters: Parameters,
    /// Its line in the log.
    report: String,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let stages = STAGES.into_iter().flat_map(|stage| vec![stage; stage.generations]);
    let stages = stages.take(args.generations.unwrap_or(usize::MAX));
    let parameters = learn(&args.folder, stages)?;
    args.weights.map_or(Ok(()), |folder| files::write_weights(&folder, &parameters))
}

fn learn(folder: &Path, stages: impl Iterator<Item = Stage>) -> anyhow::Result<Parameters> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut parameters = Parameters::random(&mut ChaCha8Rng::seed_from_u64(0));
    let (mut by_generation, mut log) = (Vec::new(), String::new());
    for (number, stage) in (1..).zip(stages) {
        let networks = parameters.networks();
        let play = || Ok(selfplay::games(&networks, stage.games, stage.nodes, number));
        by_generation.push(files::kept(&files::path_of(folder, &format!("games-{number}")), play)?);

        let recent = &by_generation[by_generation.len().saturating_sub(stage.window)..];
        let breed = || next_generation(parameters, &networks, recent, stage, number);
        let next = files::kept(&files::path_of(folder, &format!("generation-{number}")), breed)?;
        println!("{}", next.report);
        log += &format!("{}\n", next.report);
        files::write(&folder.join("log.txt"), log.as_bytes())?;
        files::write_weights(&folder.join(format!("weights-{number}")), &next.parameters)?;
        parameters = next.parameters;
    }
    Ok(parameters)
}

/// The `networks` are the parameters' own, and played the last of the `recent` games.
fn next_generation(
    mut parameters: Parameters,
    networks: &Networks,
    recent: &[Vec<Record>],
    stage: Stage,
    number: u32,
) -> anyhow::Result<Generation> {
    let lessons_of = |records: &Vec<Record>| -> anyhow::Result<Vec<_>> {
        records.par_iter().map(|record| Lesson::new(record, stage.lambda)).collect()
    };
    let recent = recent.iter().map(lessons_of).collect::<Result<Vec<_>, _>>()?;
    let unseen = recent.last().into_iter().flatten().take(MEASURED_GAMES);
    let losses = fit::losses(&parameters, Family::Freestyle, &unseen.collect::<Vec<_>>());
    let lessons: Vec<_> = recent.iter().flatten().collect();
    let mut chance = ChaCha8Rng::seed_from_u64(number.into());
    fit::fit(&mut parameters, &lessons, stage.epochs, stage.rate, &mut chance);

    let rules: Rules = MATCH_BOARD.parse().expect("the board is well written");
    let version =
        |it: &Networks| Version { network: Some(it.of(rules)), tuning: Tuning::default() };
    let versions = [version(&parameters.networks()), version(networks)];
    let limits = Limits::default().nodes(stage.nodes).timeout(None);
    let contest = duel::contest(rules, &versions[1], MATCH_GAMES, number.into());
    let (standing, _) = duel::play(&contest, rules, &versions, limits);
    let report = format!(
        "Generation {number}: fitted to {} games. It won {}, drew {} and lost {} against the last, \
         whose losses on new games were {:.4} for values and {:.3} for moves.",
        lessons.len(),
        standing.wins(),
        standing.draws(),
        standing.losses(),
        losses.value / losses.values as f32,
        losses.policy / losses.policies as f32,
    );
    Ok(Generation { parameters, report })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: Stage = Stage {
        generations: 2,
        games: 12,
        nodes: 1,
        window: 2,
        epochs: 1,
        rate: 0.01,
        lambda: 0.7,
    };

    fn weights_after(folder: &Path, generations: usize, threads: usize) -> Vec<i8> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let learned = pool.install(|| learn(folder, vec![SHORT; generations].into_iter()));
        learned.unwrap().rounded(Family::Freestyle)
    }

    #[test]
    #[ignore = "slow"]
    fn a_course_ends_the_same_after_an_interruption_and_on_other_threads() {
        let [whole, broken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let expected = weights_after(whole.path(), 2, 1);
        assert_ne!(weights_after(broken.path(), 1, 3), expected);
        fs::write(files::path_of(broken.path(), "games-2").with_extension("unfinished"), "{")
            .unwrap();
        assert_eq!(weights_after(broken.path(), 2, 3), expected);
        let [whole, broken] =
            [whole, broken].map(|it| fs::read_to_string(it.path().join("log.txt")).unwrap());
        assert_eq!((whole.lines().count(), &whole), (2, &broken));
    }
}
