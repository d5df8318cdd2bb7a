//! What pairs of games say about a difference in strength.
//!
//! The two games of an opening are not independent, so a pair is one observation, with five possible
//! scores. Both the interval and the sequential test compare the greatest likelihoods of those five
//! under a given mean. That assumes no bell curve, so it also holds when every game ends alike.

/// A's share of the points in a pair.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Half the 95% point of chi-squared with one degree of freedom.
const DROP: f64 = 1.9207;

/// How often each score came up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pairs(pub [f64; 5]);

pub(super) fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The point between two others where a test that holds at the first stops holding.
fn bisect(mut holds: f64, mut fails: f64, test: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = (holds + fails) / 2.0;
        if test(middle) { holds = middle } else { fails = middle }
    }
    (holds + fails) / 2.0
}

impl Pairs {
    pub fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.into_iter().zip(SCORES).filter(|&(count, _)| count > 0.0);
        seen.map(|(count, score)| count * term(score)).sum()
    }

    /// The log of the greatest likelihood with this mean, less that of the greatest with any. The
    /// likeliest distribution divides each frequency by `1 + tilt * (score - mean)`, for one tilt.
    fn log_likelihood(self, mean: f64) -> f64 {
        let slope = |tilt: f64| self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean)));
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) > 0.0);
        -self.sum(|score| (1.0 + tilt * (score - mean)).ln())
    }

    /// The 95% interval of the Elo difference. An end that the games do not bound is infinite.
    pub fn interval(self) -> (f64, f64) {
        let count = self.sum(|_| 1.0);
        let mean = self.sum(|score| score) / count;
        let end = |edge: f64| {
            let is_open = count == 0.0 || mean == edge;
            elo_of(if is_open {
                edge
            } else {
                bisect(mean, edge, |it| self.log_likelihood(it) > -DROP)
            })
        };
        (end(0.0), end(1.0))
    }

    /// The log of how much likelier the second Elo difference is than the first.
    pub fn log_likelihood_ratio(self, (low, high): (f64, f64)) -> f64 {
        self.log_likelihood(score_of(high)) - self.log_likelihood(score_of(low))
    }
}
