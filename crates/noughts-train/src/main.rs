//! Learns the engine's weights from its own games, and tests changes by matches.
//! It also fits the solver's weights, by `scripts/tune`.
//! `scripts/train` runs the whole course, and `docs/engine.md` explains it.

mod duel;
mod fit;
mod model;
mod openings;
mod problems;
mod record;
mod selfplay;
mod tune;
mod weights;

use clap::Parser;

#[derive(Parser)]
enum Command {
    Play(selfplay::Args),
    Fit(fit::Args),
    Duel(duel::Args),
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Play(args) => selfplay::run(args),
        Command::Fit(args) => fit::run(args),
        Command::Duel(args) => duel::run(args),
        Command::Tune(args) => tune::run(args),
    }
}
