use std::ops::ControlFlow;

use noughts::{
    Agent, Cell, Game, Level, Mark, Match, NoMove, PlayedGame, Player, Position, Rules, Standing,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::rules;

fn games_of(contest: Match, a: Level, b: Level) -> (Vec<PlayedGame>, Standing) {
    let (mut games, player) = (Vec::new(), |level| move || Player::new(level, 0).nodes(300));
    let standing = contest.play_watched(player(a), player(b), |played, _| {
        games.push(played.clone());
        ControlFlow::Continue(())
    });
    (games, standing)
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads() {
    let contest = Match::new(rules("7x7k5")).games(11).seed(3);
    let play = |contest| games_of(contest, Level::Expert, Level::Hard);
    let (games, standing) = play(contest.clone().threads(1));
    assert_eq!((games.len(), standing.games(), standing.repeats()), (11, 11, 0));
    assert_eq!(play(contest.clone().threads(3)), (games.clone(), standing));
    assert_ne!(play(contest.seed(4)).0, games);
}

#[test]
fn each_opening_is_played_from_both_sides() {
    let openings: [Game; 2] = ["a1 b1", "4x4k3 b2"].map(|it| it.parse().unwrap());
    let contest = Match::new(Rules::CLASSIC).games(6).openings(openings.clone());
    for (index, played) in games_of(contest, Level::Easy, Level::Easy).0.iter().enumerate() {
        assert!(played.game().moves().starts_with(openings[index / 2 % 2].moves()));
        assert_eq!(played.side_of_a(), [Mark::X, Mark::O][index % 2]);
    }
}

#[test]
fn varied_openings_give_neither_side_a_win_and_suit_any_board() {
    let (_, standing) = games_of(Match::new(Rules::CLASSIC), Level::Expert, Level::Expert);
    let (low, high) = standing.elo_interval();
    assert!(standing.draws() == 100 && low < -5.0 && high > 5.0, "{standing}");
    for name in ["1x1k1", "5x5k1", "2x2k2", "1x26k3", "26x26k5"] {
        assert_eq!(games_of(Match::new(rules(name)).games(4), Level::Easy, Level::Easy).0.len(), 4);
    }
}

/// Wins on a board of one cell, unless it forfeits.
struct Coin(f64, ChaCha8Rng);

impl Agent for Coin {
    fn play(&mut self, _: &Position) -> Result<Cell, NoMove> {
        self.1
            .random_bool(self.0)
            .then(|| "a1".parse().unwrap())
            .ok_or(NoMove::Forfeit("tails".into()))
    }

    fn start(&mut self, seed: u64) {
        self.1 = ChaCha8Rng::seed_from_u64(seed);
    }
}

/// A match in which A wins each game with that probability.
fn tossed(contest: impl Fn(Match) -> Match, score: f64) -> Standing {
    let coin = |odds| move || Coin(odds, ChaCha8Rng::seed_from_u64(0));
    let board = Match::new(rules("1x1k1")).openings([Game::new(rules("1x1k1"))]).threads(1);
    contest(board).play(coin(score), coin(1.0 - score))
}

#[test]
fn the_interval_holds_the_truth_19_times_in_20() {
    for (score, elo) in [(0.5, 0.0), (0.76, 200.2)] {
        let holds = |&seed: &u64| {
            let (low, high) = tossed(|it| it.seed(seed).games(200), score).elo_interval();
            (low..high).contains(&elo)
        };
        let count = (0..400).filter(holds).count();
        assert!((368..=392).contains(&count), "{count}");
    }
    let sweep = tossed(|it| it.games(20), 1.0);
    let (low, high) = sweep.elo_interval();
    assert_eq!(
        (sweep.elo(), high, low.round(), sweep.forfeits()),
        (f64::INFINITY, f64::INFINITY, 270.0, [0, 10])
    );
}

#[test]
fn the_sequential_test_stops_early_and_seldom_errs() {
    for (score, is_stronger) in [(0.5, false), (0.64, true)] {
        let runs: Vec<_> =
            (0..100).map(|seed| tossed(|it| it.seed(seed).sprt(0.0, 100.0), score)).collect();
        assert!(runs.iter().filter(|it| it.passed() == Some(is_stronger)).count() >= 90);
        assert!(runs.iter().all(|it| it.games() < 1000 && it.games() % 2 == 0));
    }
}
