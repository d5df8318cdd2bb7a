use std::io::{self, Write};

use clap::CommandFactory;

use crate::args::Cli;
use crate::exit::Exit;

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(noughts completions bash)
  noughts completions fish > ~/.config/fish/completions/noughts.fish")]
pub struct Args {
    /// Which shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "noughts", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Answered)
}
