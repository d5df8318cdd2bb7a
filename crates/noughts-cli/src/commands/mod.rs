//! One file for each command.

mod analyze;
mod audit;
mod check;
mod choose;
mod completions;
mod contest;
pub mod gomocup;
mod grade;
pub mod play;
mod positions;
mod review;
mod solve;
mod study;
mod verify;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Check(check::Args),
    Move(choose::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    Review(review::Args),
    Study(study::Args),
    Positions(positions::Args),
    Audit(audit::Args),
    Match(contest::Args),
    Gomocup(gomocup::Args),
    Grade(grade::Args),
    Completions(completions::Args),
}

/// `program` describes the whole command line.
pub fn run(command: Command, program: fn() -> clap::Command) -> anyhow::Result<Exit> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Check(args) => check::run(args),
        Command::Move(args) => choose::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Review(args) => review::run(args),
        Command::Study(args) => study::run(args),
        Command::Positions(args) => positions::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Match(args) => contest::run(args),
        Command::Gomocup(args) => gomocup::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Completions(args) => completions::run(args, program()),
    }
}
