//! Ratings for several players, each of which has had a match with each other.
//!
//! They are the Bradley-Terry strengths under which each player's expected points are its real ones. The
//! intervals are Rubin's Bayesian bootstrap: each pair of games gets a random weight, and the fit is repeated.

use std::fmt;
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::elo::{Pairs, SCORES};
use super::{Agent, Match, PlayedGame, Standing};
use crate::Mark;

const RESAMPLES: usize = 400;
/// Of those, so many lie beyond each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;
/// Each match is credited with one more pair of games, whose score may be any. So a clean sweep has a
/// finite rating, and a run of draws an interval.
const PRIOR: f64 = 1.0 / SCORES.len() as f64;
const MOST_PASSES: usize = 2000;
/// A fit ends when no strength changes by more than this share, which is a fiftieth of an Elo.
const SETTLED: f64 = 1e-4;

/// In the order in which the players were given. It prints as a table, with the best first.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Ratings(pub Vec<Rating>);

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Rating {
    pub player: String,
    /// The players' mean is 0.
    pub elo: f64,
    pub interval: (f64, f64),
    /// Its games, as if they were one match.
    pub standing: Standing,
}

/// Two players by their places, and the pairs of games between them as the first sees them.
type Meeting = ([usize; 2], Pairs);

impl Match {
    /// Plays this match between every two of the players. `seat` makes the one with that place, and
    /// `watcher` is shown each game with the standing of its match. If that breaks, they all end.
    #[doc(hidden)]
    pub fn round_robin<A: Agent>(
        &self,
        players: &[String],
        seat: impl Fn(usize) -> A + Sync,
        mut watcher: impl FnMut(&PlayedGame, &Standing) -> ControlFlow<()>,
    ) -> Ratings {
        let (mut standings, mut meetings) = (vec![Standing::default(); players.len()], Vec::new());
        for pair @ [a, b] in (1..players.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            let mut flow = ControlFlow::Continue(());
            let standing = self.play_watched(
                || seat(a),
                || seat(b),
                |played, standing| {
                    let side_of_b = played.side_of_a.other();
                    standings[a].add(played, false);
                    standings[b].add(&PlayedGame { side_of_a: side_of_b, ..played.clone() }, false);
                    flow = watcher(&PlayedGame { players: pair, ..played.clone() }, standing);
                    flow
                },
            );
            meetings.push((pair, standing.pairs()));
            if flow.is_break() || standing.games() < self.most_games() {
                break;
            }
        }
        let rating = |((player, standing), (elo, interval)): ((&String, _), _)| Rating {
            player: player.clone(),
            elo,
            interval,
            standing,
        };
        Ratings(
            players.iter().zip(standings).zip(rate(players.len(), &meetings)).map(rating).collect(),
        )
    }
}

/// Each player's Elo, with its 95% interval.
fn rate(players: usize, meetings: &[Meeting]) -> Vec<(f64, (f64, f64))> {
    let with_prior = |&(pair, Pairs(counts)): &Meeting| (pair, Pairs(counts.map(|it| it + PRIOR)));
    let mut chance = ChaCha8Rng::seed_from_u64(0);
    let mut refit = || {
        let again = meetings.iter().map(|&(pair, pairs)| (pair, reweigh(pairs, &mut chance)));
        fit(players, &Vec::from_iter(again))
    };
    let fits: Vec<Vec<f64>> = (0..RESAMPLES).map(|_| refit()).collect();
    let with_interval = |(player, elo): (usize, f64)| {
        let mut elos = Vec::from_iter(fits.iter().map(|fit| fit[player]));
        elos.sort_by(f64::total_cmp);
        (elo, (elos[TAIL].min(elo), elos[RESAMPLES - 1 - TAIL].max(elo)))
    };
    let elos = fit(players, &Vec::from_iter(meetings.iter().map(with_prior)));
    elos.into_iter().enumerate().map(with_interval).collect()
}

/// Gives each pair an exponential weight, and the credited pair a random score too.
fn reweigh(Pairs(counts): Pairs, chance: &mut ChaCha8Rng) -> Pairs {
    let mut weight = || -(1.0 - chance.random::<f64>()).ln();
    let mut weights = counts.map(|count| (0..count as usize).map(|_| weight()).sum());
    let (credited, score) = (weight(), chance.random::<f64>());
    let [lost, .., won] = &mut weights;
    *lost += credited * (1.0 - score);
    *won += credited * score;
    Pairs(weights)
}

/// Zermelo's iteration, in Newman's faster form. A player that has met nobody stays level.
fn fit(players: usize, meetings: &[Meeting]) -> Vec<f64> {
    let mut points = vec![vec![0.0; players]; players];
    for &([a, b], pairs) in meetings {
        (points[a][b], points[b][a]) = (pairs.sum(|score| score), pairs.sum(|score| 1.0 - score));
    }
    let mut strengths = vec![1.0_f64; players];
    for _ in 0..MOST_PASSES {
        let mut is_settled = true;
        for own in 0..players {
            let (mut gains, mut losses) = (0.0, 0.0);
            for other in 0..players {
                let together = strengths[own] + strengths[other];
                gains += points[own][other] * strengths[other] / together;
                losses += points[other][own] / together;
            }
            if losses > 0.0 {
                is_settled &= (gains / losses / strengths[own] - 1.0).abs() < SETTLED;
                strengths[own] = gains / losses;
            }
        }
        if is_settled {
            break;
        }
    }
    let elos = Vec::from_iter(strengths.into_iter().map(|it| 400.0 * it.log10()));
    let mean = elos.iter().sum::<f64>() / players as f64;
    elos.into_iter().map(|elo| elo - mean).collect()
}

/// A player's name in reports, by its place: A, B and so on.
pub fn letter_of(player: usize) -> String {
    let letters = std::iter::successors(Some(player), |&rest| (rest / 26).checked_sub(1));
    Vec::from_iter(letters).into_iter().rev().map(|it| char::from(b'A' + (it % 26) as u8)).collect()
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked: Vec<_> =
            self.0.iter().enumerate().filter(|(_, it)| it.standing.games() > 0).collect();
        ranked.sort_by(|(_, a), (_, b)| b.elo.total_cmp(&a.elo));
        writeln!(f, "  Elo    95% interval   Score    As X    As O   Games  Player")?;
        for (place, Rating { player, elo, interval: (low, high), standing }) in ranked {
            let percent =
                |score: Option<f64>| score.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it));
            let [score, as_x, as_o] =
                [Some(standing.score()), standing.score_as(Mark::X), standing.score_as(Mark::O)]
                    .map(percent);
            // Adding zero turns -0 into 0.
            let [elo, low, high] = [elo, low, high].map(|it| it.round() + 0.0);
            let (interval, games) = (format!("{low:+.0} to {high:+.0}"), standing.games());
            write!(
                f,
                "{elo:+5.0} {interval:>15} {score:>7} {as_x:>7} {as_o:>7} {games:>7}  {}: {player}",
                letter_of(place)
            )?;
            match standing.forfeits() {
                [0, _] => writeln!(f)?,
                [forfeits, _] => writeln!(f, ", which forfeited {forfeits}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_intervals_hold_the_true_ratings_about_19_times_in_20() {
        let (truth, mut chance) = ([-200.0, 30.0, 170.0], ChaCha8Rng::seed_from_u64(1));
        let mut held = 0;
        for _ in 0..100 {
            let meetings = [[0, 1], [0, 2], [1, 2]].map(|[a, b]: [usize; 2]| {
                let (mut pairs, odds) =
                    (Pairs::default(), 10_f64.powf((truth[b] - truth[a]) / 400.0));
                for _ in 0..50 {
                    pairs.0[(0..4).filter(|_| chance.random_bool(1.0 / (1.0 + odds))).count()] +=
                        1.0;
                }
                ([a, b], pairs)
            });
            let rated = rate(3, &meetings).into_iter().zip(truth);
            held += rated.filter(|((_, (low, high)), elo)| (low..=high).contains(&elo)).count();
        }
        assert!((265..=297).contains(&held), "{held} of 300");
    }

    #[test]
    fn a_sweep_is_finite_and_draws_leave_doubt() {
        let only =
            |score: usize| Pairs(std::array::from_fn(|it| if it == score { 50.0 } else { 0.0 }));
        let (elo, (low, high)) = rate(2, &[([0, 1], only(4))])[0];
        assert!(low > 200.0 && low < elo && elo + 100.0 < high && high.is_finite());
        let (elo, (low, high)) = rate(2, &[([0, 1], only(2))])[0];
        assert!(elo.abs() < 0.1 && low < 0.0 && high > 0.0);
    }
}
