use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Game, Position, Rules};

/// After this many repeats in a row, the board has few positions left that chance would find.
const MOST_REPEATS: usize = 100_000;

impl Rules {
    /// Distinct unfinished positions, each from a random point of its own random game. They come to
    /// an end only on a board so small that no new one turns up.
    ///
    /// ```
    /// let rules: noughts::Rules = "9x9k5".parse()?;
    /// assert_eq!(rules.sample(7).take(100).count(), 100);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn sample(self, seed: u64) -> impl Iterator<Item = Position> + Send + Sync {
        let (mut chance, mut seen) = (ChaCha8Rng::seed_from_u64(seed), HashSet::new());
        std::iter::from_fn(move || {
            let mut drawn = (0..MOST_REPEATS).map(|_| self.random_position(&mut chance));
            drawn.find(|position| seen.insert(position.key()))
        })
    }

    fn random_position(self, chance: &mut ChaCha8Rng) -> Position {
        let mut game = Game::new(self);
        while let Some(cell) = game.position().board().random_empty(chance)
            && game.play(cell).is_ok()
        {}
        for _ in 0..chance.random_range(1..=game.moves().len() as u32) {
            game.undo();
        }
        *game.position()
    }
}
