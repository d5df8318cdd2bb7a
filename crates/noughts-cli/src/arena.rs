//! What `audit` and `match` have in common.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use noughts::Effort;
use noughts_host::entrant::{Conditions, Halt};
use noughts_host::limits::{PLAYER_TIMEOUT, nodes, seconds};

use crate::interrupt;

pub const PLAYERS: &str = "\
A player is one of:
  easy, hard, expert    A level. The expert takes settings: expert:strength=4, expert:think=1,threads=2
  run:COMMAND           A program that reads a board a line (XO./.X./...) and prints a cell a line (c3)
  gomocup:COMMAND       An engine that speaks the Gomocup protocol, on 15x15 by default";

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct ConditionArgs {
    /// The time for a move of the expert or a Gomocup engine [default: 0.1, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    think: Option<Duration>,
    /// The most positions that those two look at for a move
    #[arg(long, value_name = "N", value_parser = nodes)]
    nodes: Option<u64>,
    /// A program forfeits after keeping us waiting this long; 0 for never [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl ConditionArgs {
    /// From here on, Ctrl-C stops the run.
    pub fn conditions(self) -> anyhow::Result<Conditions> {
        interrupt::take_note()?;
        Ok(Conditions {
            effort: Effort { think: self.think, nodes: self.nodes, ..Effort::default() },
            timeout: Some(self.timeout.unwrap_or(PLAYER_TIMEOUT))
                .filter(|timeout| !timeout.is_zero()),
            halt: Halt::new(interrupt::happened),
        })
    }
}

/// Shows on standard error, if that is a terminal.
pub fn progress_bar(length: Option<usize>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is ours");
    let bar = length
        .map_or_else(ProgressBar::no_length, |it| ProgressBar::new(it as u64))
        .with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
