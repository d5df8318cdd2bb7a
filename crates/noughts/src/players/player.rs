use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Choice, Level, Reason, hard};
use crate::{Board, Mark, Position};

/// The computer, at one level, for whichever side is to move.
///
/// A seed gives the same moves on every machine.
///
/// ```
/// use noughts::{Game, Level, Player, Rules};
///
/// let (mut game, mut player) = (Game::new(Rules::CLASSIC), Player::new(Level::Easy, 7));
/// while let Some(choice) = player.choose(game.position()) {
///     game.play(choice.cell())?;
/// }
/// assert!(game.position().outcome().is_some());
/// # Ok::<(), noughts::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    level: Level,
    chance: ChaCha8Rng,
}

impl Player {
    /// A player whose random choices follow from the seed.
    pub fn new(level: Level, seed: u64) -> Player {
        Player { level, chance: ChaCha8Rng::seed_from_u64(seed) }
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
        }
    }

    fn by_rule(&mut self, position: &Position, mark: Mark) -> Option<Choice> {
        let choices = hard::choices(position.board(), position.rules(), mark);
        choices.choose(&mut self.chance).copied().or_else(|| self.any_cell(position.board()))
    }

    #[inline]
    fn any_cell(&mut self, board: &Board) -> Option<Choice> {
        let cell =
            board.nth_empty(self.chance.random_range(0..board.count_empty() as u32) as usize)?;
        Some(Choice { cell, reason: Reason::Random })
    }
}
