//! How much work a proof seems to need. It steers the search, and takes no part in a proof.

/// The log of the nodes that an even position is expected to take.
const WHEN_EVEN: f32 = 14.0;
/// What that falls by for each nat of the attacker's odds.
const PER_NAT: f32 = 1.6;
const LEAST: f32 = 20.0;
/// Sums of such costs stay finite.
const GREATEST_LOG: f32 = 50.0;

#[derive(Clone, Copy)]
pub struct Forecast {
    /// In nodes.
    pub cost: f32,
    /// The share of the proof that is done.
    pub done: f32,
}

impl Forecast {
    pub const HOPELESS: Forecast = Forecast::of(f32::INFINITY);

    pub const fn of(cost: f32) -> Forecast {
        Forecast { cost, done: 0.0 }
    }

    /// About how much of the proof's work that is. The first part costs the most: it has the false starts,
    /// and leaves precedents for the rest. The square root fits the solves that were measured.
    pub fn share_of_work(self) -> f32 {
        self.done.sqrt()
    }

    /// From the network's log of the odds that the attacker wins.
    pub fn from_odds(log_odds: f32) -> Forecast {
        Forecast::of(LEAST + exp((WHEN_EVEN - PER_NAT * log_odds).min(GREATEST_LOG)))
    }
}

/// Roughly e^x. The system's own differs from machine to machine, and then so would the proofs.
pub fn exp(x: f32) -> f32 {
    const SQUARINGS: i32 = 10;
    (0..SQUARINGS).fold(1.0 + x / (1 << SQUARINGS) as f32, |power, _| power * power)
}
