//! The limits that apply where a user sets none, and what those that a user does set mean.

use std::time::Duration;

use noughts::Limits;

/// For the solver's table, and for the checker's steps.
pub const MEMORY_MIB: usize = 1024;
/// A run makes thousands of moves, so the expert is quicker in an audit or a match than in a game.
pub const MATCH_THINK: Duration = Duration::from_millis(100);
/// How long a player's program may keep us waiting.
pub const PLAYER_TIMEOUT: Duration = Duration::from_secs(10);

/// What a user has asked of a search.
#[derive(Clone, Copy, Debug)]
pub struct SearchLimits {
    /// `None` for the usual one, and zero for no limit.
    pub timeout: Option<Duration>,
    pub nodes: Option<u64>,
    pub threads: Option<usize>,
    pub memory: usize,
}

impl SearchLimits {
    pub fn for_solver(self) -> Limits {
        let mut limits = Limits::default().memory(self.memory);
        if self.nodes.is_some() {
            // A clock, or threads that race each other, would keep the results from repeating.
            limits = limits.nodes(self.nodes).timeout(None).threads(1);
        }
        if self.timeout.is_some() {
            limits = limits.timeout(self.asked_time());
        }
        self.threads.map_or(limits, |threads| limits.threads(threads))
    }

    /// With no time limit, unless one was asked for.
    pub fn patient(self) -> SearchLimits {
        SearchLimits { timeout: self.timeout.or(Some(Duration::ZERO)), ..self }
    }

    fn asked_time(self) -> Option<Duration> {
        self.timeout.filter(|timeout| !timeout.is_zero())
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
