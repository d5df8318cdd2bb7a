use std::ops::ControlFlow;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::choice::Basis;
use super::{Choice, Effort, Level, Reason, expert, hard};
use crate::{Analysis, Board, Cell, Limits, Mark, Position, Progress, Solver};

/// The computer, at one level, for whichever side is to move. The expert's choice is also the
/// [hint](Choice::hint).
///
/// A seed gives the same moves on every machine, except where the expert runs out of time.
///
/// ```
/// use noughts::{Game, Level, Outcome, Player, Rules};
///
/// let (mut game, mut player) = (Game::new(Rules::CLASSIC), Player::new(Level::Expert, 7));
/// while let Some(choice) = player.choose(game.position()) {
///     game.play(choice.cell())?;
/// }
/// assert_eq!(game.position().outcome(), Some(Outcome::Draw));
/// # Ok::<(), noughts::IllegalMove>(())
/// ```
#[derive(Debug)]
pub struct Player {
    level: Level,
    chance: ChaCha8Rng,
    effort: Effort,
    memory: usize,
    solver: Solver,
}

impl Player {
    /// How long the expert thinks about a move, unless [told otherwise](Player::think).
    pub const DEFAULT_THINK: Duration = Effort::DEFAULT_THINK;

    /// A player whose random choices follow from the seed.
    pub fn new(level: Level, seed: u64) -> Player {
        Player {
            level,
            chance: ChaCha8Rng::seed_from_u64(seed),
            effort: Effort::default(),
            memory: 256,
            solver: Solver::new(Limits::default()),
        }
    }

    /// Sets the longest that the expert takes over a move.
    pub fn think(self, think: Duration) -> Player {
        Player { effort: Effort { think: Some(think), ..self.effort }, ..self }
    }

    /// Sets the most positions that the expert looks at for a move. Unless it is also given a
    /// [time](Player::think), it then has no clock, and its moves are the same on every machine.
    pub fn nodes(self, nodes: u64) -> Player {
        Player { effort: Effort { nodes: Some(nodes), ..self.effort }, ..self }
    }

    #[doc(hidden)]
    pub fn effort(self, effort: Effort) -> Player {
        Player { effort, ..self }
    }

    /// Sets the most that the expert's tables may grow to, in MiB; 256 by default.
    pub fn memory(self, mib: usize) -> Player {
        Player { memory: mib, ..self }
    }

    /// Has `watcher` called as [`Solver::watch`] does. If it breaks, the expert moves at once.
    pub fn watch(
        self,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Player {
        Player { solver: self.solver.watch(watcher), ..self }
    }

    /// How well it plays.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// A move for the side to move; `None` once the game is over.
    #[inline]
    pub fn choose(&mut self, position: &Position) -> Option<Choice> {
        let mark = position.to_move()?;
        match self.level {
            Level::Easy => self.any_cell(position.board()),
            Level::Hard => self.by_rule(position, mark),
            Level::Expert => self.by_search(position),
        }
    }

    /// Every move that it might choose; `None` where that depends on how far a search gets.
    pub(crate) fn shortlist(&mut self, position: &Position) -> Option<Vec<Cell>> {
        let choices = match self.level {
            Level::Easy => Vec::new(),
            Level::Hard => hard::choices(position.board(), position.rules(), position.to_move()?),
            // On a larger board it depends on what the solver remembers, too.
            Level::Expert if position.board().count_empty() > Analysis::EXACT_DISTANCES => {
                return None;
            }
            Level::Expert => Some(self.search(position)).filter(|(_, is_whole)| *is_whole)?.0,
        };
        let cells = choices.iter().map(Choice::cell);
        Some(if choices.is_empty() { position.legal_moves().collect() } else { cells.collect() })
    }

    /// Plays on as a new player with that seed would.
    pub(crate) fn restart(&mut self, seed: u64) {
        self.chance = ChaCha8Rng::seed_from_u64(seed);
        self.solver.clear();
    }

    fn by_search(&mut self, position: &Position) -> Option<Choice> {
        self.search(position).0.choose(&mut self.chance).copied()
    }

    /// The expert's equally good choices, and whether every search for them ran to its end.
    fn search(&mut self, position: &Position) -> (Vec<Choice>, bool) {
        let mut session = self.solver.session(position.rules());
        // More threads would make the moves depend on their timing.
        let limits = expert::limits(position, self.effort).threads(1).memory(self.memory);
        session.meter().set_limits(limits);
        let choices = expert::choices(position, &mut session, &mut self.chance);
        (choices.unwrap_or_default(), !session.meter().was_stopped)
    }

    pub(crate) fn by_rule(&mut self, position: &Position, mark: Mark) -> Option<Choice> {
        let choices = hard::choices(position.board(), position.rules(), mark);
        choices.choose(&mut self.chance).copied().or_else(|| self.any_cell(position.board()))
    }

    #[inline]
    fn any_cell(&mut self, board: &Board) -> Option<Choice> {
        let cell = board.random_empty(&mut self.chance)?;
        Some(Choice { cell, reason: Reason::Random, basis: Basis::Rule })
    }
}
