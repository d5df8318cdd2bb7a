//! Options that several commands share.

use std::time::Duration;

use noughts::{Effort, Level, Rules, Size, classic};

#[derive(clap::Args, Clone, Copy)]
pub struct RulesArgs {
    /// The board's size, each side from 1 to 26; 4 means 4x4
    #[arg(long, value_name = "ROWSxCOLS")]
    pub size: Option<Size>,
    /// How many in a row win [default: the shorter side, kept between 3 and 5]
    #[arg(short, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=26))]
    pub k: Option<usize>,
}

impl RulesArgs {
    pub fn resolve(self) -> anyhow::Result<Rules> {
        Rules::new(self.size.unwrap_or(Size::CLASSIC), self.k)
            .map_err(|error| anyhow::anyhow!("{error}. Give another -k or --size"))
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
        Effort { think: self.think, nodes: self.nodes, strength: self.strength }
    }
}

pub fn strength(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|it| (1..=10).contains(it)).ok_or("write a whole number from 1 to 10")
}

pub fn nodes(text: &str) -> Result<u64, &'static str> {
    positive(text).map(|nodes| nodes as u64)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const CURE: &str =
        "write a number of seconds that is not negative, such as 0.5, or 90s, 10m or 24h";
    let Ok(seconds) = text.parse::<f64>() else {
        // A capital M would be months.
        return humantime::parse_duration(&text.to_lowercase()).map_err(|_| CURE);
    };
    let seconds = Some(seconds).filter(|&seconds| seconds >= 0.0).ok_or(CURE)?;
    Duration::try_from_secs_f64(seconds.abs()).map_err(|_| "that is too long: write fewer seconds")
}

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("write a whole number, 1 or more")
}
