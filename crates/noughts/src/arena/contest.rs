//! Matches. (`match` is a keyword, and so no name for a module.)

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::fixture::Fixture;
use super::{Agent, Forfeit, Standing, openings};
use crate::helpers::STACK_BYTES;
use crate::{Game, Limits, Mark, Outcome, Rules, RulesError, Swap2};

/// Games between two [agents](Agent), A and B, with each opening played from both sides.
///
/// ```
/// use noughts::{Level, Match, Player, Rules};
///
/// let (expert, easy) = (|| Player::new(Level::Expert, 0), || Player::new(Level::Easy, 0));
/// let standing = Match::new(Rules::CLASSIC).games(50).play(expert, easy);
/// assert_eq!(standing.losses(), 0);
/// assert!(standing.elo_interval().0 > 0.0);
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    rules: Rules,
    games: Option<usize>,
    seed: u64,
    openings: Vec<Game>,
    threads: Option<usize>,
    hypotheses: Option<(f64, f64)>,
    swap2: Option<Swap2>,
}

/// One game of a [`Match`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    pub(super) game: Game,
    pub(super) side_of_a: Mark,
    pub(super) result: Outcome,
    pub(super) forfeit: Option<Forfeit>,
    pub(super) players: [usize; 2],
}

impl PlayedGame {
    /// In a round robin, the places of the two that were A and B in this game.
    #[doc(hidden)]
    pub const fn players(&self) -> [usize; 2] {
        self.players
    }

    /// Its moves, the opening's included.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The mark that A played.
    pub const fn side_of_a(&self) -> Mark {
        self.side_of_a
    }

    /// How it ended, on the board or by a forfeit.
    pub const fn result(&self) -> Outcome {
        self.result
    }

    /// The loser's forfeit, if there was one.
    pub const fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }
}

impl Match {
    /// A match from varied openings, on every core.
    pub const fn new(rules: Rules) -> Match {
        Match {
            rules,
            games: None,
            seed: 0,
            openings: Vec::new(),
            threads: None,
            hypotheses: None,
            swap2: None,
        }
    }

    /// Sets the number of games: by default 100, or at most 20,000 for a sequential test.
    pub fn games(self, games: impl Into<Option<usize>>) -> Match {
        Match { games: games.into(), ..self }
    }

    /// Sets the seed for the openings and the agents. The games do not depend on the threads.
    pub fn seed(self, seed: u64) -> Match {
        Match { seed, ..self }
    }

    /// Plays on from these games, under their own rules, in order and round again if need be.
    pub fn openings(self, openings: impl IntoIterator<Item = Game>) -> Match {
        Match { openings: openings.into_iter().collect(), ..self }
    }

    /// Begins each game with swap2 instead of an opening, A and B making the first offer by turns. The
    /// expert makes its own offers and choices, and the engine makes those of any other agent.
    pub fn swap2(self) -> Result<Match, RulesError> {
        Ok(Match { swap2: Some(Swap2::new(self.rules)?), ..self })
    }

    /// Sets how many games are played at once; `None` for one a core. With one, the agents play on
    /// the caller's thread.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Match {
        Match { threads: threads.into(), ..self }
    }

    /// Stops as soon as it is clear which of these two A's Elo difference is nearer. If it is
    /// at either, or beyond, the answer is wrong at most about one time in twenty.
    pub fn sprt(self, low: f64, high: f64) -> Match {
        Match { hypotheses: Some((low.min(high), low.max(high))), ..self }
    }

    /// The most games that it will play.
    #[doc(hidden)]
    pub fn most_games(&self) -> usize {
        self.games.unwrap_or(if self.hypotheses.is_some() { 20_000 } else { 100 })
    }

    /// Plays the match. Each thread makes its own two agents.
    pub fn play<A: Agent, B: Agent>(
        &self,
        a: impl Fn() -> A + Sync,
        b: impl Fn() -> B + Sync,
    ) -> Standing {
        self.play_watched(a, b, |_, _| ControlFlow::Continue(()))
    }

    /// The same, and shows `watcher` each game in order. If that breaks, the match ends.
    pub fn play_watched<A: Agent, B: Agent>(
        &self,
        a: impl Fn() -> A + Sync,
        b: impl Fn() -> B + Sync,
        mut watcher: impl FnMut(&PlayedGame, &Standing) -> ControlFlow<()>,
    ) -> Standing {
        let (mut standing, mut seen) = (Standing::new(self.hypotheses), HashSet::new());
        let mut record = |played: PlayedGame| {
            let hash = BuildHasher::hash_one(seen.hasher(), (&played.game, played.side_of_a));
            standing.add(&played, !seen.insert(hash));
            watcher(&played, &standing).is_continue() && standing.passed().is_none()
        };
        let (fixtures, is_over) = (Mutex::new(self.fixtures().enumerate()), AtomicBool::new(false));
        let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |deliver: &mut dyn FnMut(usize, PlayedGame) -> bool| {
            let (mut a, mut b) = (a(), b());
            while let Some((index, fixture)) = next() {
                if !fixture.play([&mut a, &mut b], &is_over).is_ok_and(|it| deliver(index, it)) {
                    return is_over.store(true, Ordering::Relaxed);
                }
            }
        };

        let threads = Limits::default().threads(self.threads).thread_count().min(self.most_games());
        if threads <= 1 {
            work(&mut |_, played| record(played));
            return standing;
        }
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; threads] {
                let work = move || work(&mut |index, played| sender.send((index, played)).is_ok());
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, work).expect("the system starts a thread");
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, played) in receiver {
                early.insert(index, played);
                while let Some(played) = early.remove(&due) {
                    if !record(played) {
                        return is_over.store(true, Ordering::Relaxed);
                    }
                    due += 1;
                }
            }
        });
        standing
    }

    fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        let mut chance = ChaCha8Rng::seed_from_u64(self.seed);
        let (rules, swap2, seed) = (self.rules, self.swap2, chance.random());
        let openings: Box<dyn Iterator<Item = Game> + Send> = match swap2 {
            Some(_) => Box::new(std::iter::repeat(Game::new(rules))),
            None => {
                Box::new(self.openings.iter().cloned().cycle().chain(openings::varied(rules, seed)))
            }
        };
        let games = openings.flat_map(|opening| [(opening.clone(), Mark::X), (opening, Mark::O)]);
        let fixture = move |(opening, side_of_a)| Fixture {
            opening,
            swap2,
            side_of_a,
            seeds: chance.random(),
        };
        games.map(fixture).take(self.most_games())
    }
}
