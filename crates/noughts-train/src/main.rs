//! Learns the engine's weights from its own games, and tests changes by matches.
//! It also fits the solver's weights, by `scripts/tune`. `docs/training.md` explains both.

mod adam;
mod course;
mod duel;
mod files;
mod fit;
mod lesson;
mod model;
mod openings;
mod parameters;
mod problems;
mod selfplay;
mod tune;
mod vectors;

use clap::Parser;

#[derive(Parser)]
enum Command {
    Learn(course::Args),
    Duel(duel::Args),
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Learn(args) => course::run(args),
        Command::Duel(args) => duel::run(args),
        Command::Tune(args) => tune::run(args),
    }
}
