//! Options that several commands share.

use std::time::Duration;

use noughts::{Effort, Level, PartialRules, Rows, Rule, Rules, RulesError, Size, classic};
use noughts_host::limits::{nodes, positive, seconds, strength};

use crate::setup::Look;

#[derive(clap::Args, Clone, Copy)]
pub struct RulesArgs {
    /// The board's size, each side from 1 to 26; 4 means 4x4
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<Size>,
    /// How many in a row win [default: the shorter side, kept between 3 and 5]
    #[arg(short, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=26))]
    pub k: Option<usize>,
    /// freestyle (k or more win), exact (only k; also called standard) or renju [default: freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
}

impl RulesArgs {
    pub fn named(self) -> PartialRules {
        PartialRules { size: self.size, k: self.k, rule: self.rule }
    }

    pub fn for_swap2(self, is_wanted: bool) -> RulesArgs {
        RulesArgs { size: self.named().for_swap2(is_wanted).size, ..self }
    }

    pub fn resolve(self) -> anyhow::Result<Rules> {
        self.named().resolve().map_err(|error| with_cure(error.into()))
    }
}

/// Names the options, if the error is that no such rules exist.
pub fn with_cure(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(RulesError::Renju { .. }) | None => error,
        Some(_) => anyhow::anyhow!("{error}. Give another -k or --size"),
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct ThinkArgs {
    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The longest that the expert takes over a move [default: 1, or no limit with --nodes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    think: Option<Duration>,
    /// The most positions that the expert looks at for a move, the same on any machine
    #[arg(long, value_name = "N", value_parser = nodes)]
    nodes: Option<u64>,
    /// How far the expert sees, from 1 to 10 [default: 10]
    #[arg(long, value_name = "1-10", value_parser = strength)]
    strength: Option<u8>,
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(clap::Args, Clone, Copy)]
pub struct LookArgs {
    /// Draw black and white stones on a grid, with row 1 at the bottom. X is black
    #[arg(long, conflicts_with = "rows")]
    stones: bool,
}

impl LookArgs {
    /// Stones bring their own order of rows, which then goes for files too.
    pub fn with_rows(self, rows: &mut Rows) -> Look {
        if self.stones {
            *rows = Rows::Bottom;
        }
        Look { rows: *rows, has_stones: self.stones }
    }
}

/// What the expert may use of the machine.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct ResourceArgs {
    /// How many threads the expert searches with, unless its nodes are counted [default: 1]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>,
    /// The most memory for remembering positions [default: 256]
    #[arg(long, value_name = "MIB", value_parser = positive)]
    memory: Option<usize>,
}

impl ResourceArgs {
    pub fn effort(self) -> Effort {
        Effort { threads: self.threads, memory: self.memory, ..Effort::default() }
    }
}

impl ThinkArgs {
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(classic::random_seed)
    }

    /// A strength is the expert's, and so needs no level beside it.
    pub fn level(self, level: Option<Level>) -> anyhow::Result<Option<Level>> {
        let is_expert = level.is_none_or(|level| level == Level::Expert);
        anyhow::ensure!(
            is_expert || self.strength.is_none(),
            "only the expert has a strength: leave out --level"
        );
        Ok(level.or(self.strength.map(|_| Level::Expert)))
    }

    pub fn effort(self) -> Effort {
        Effort {
            think: self.think,
            nodes: self.nodes,
            strength: self.strength,
            ..self.resources.effort()
        }
    }
}
