//! Positions to fit the solver's weights on.

use noughts::training::{Trainee, Tuning};
use noughts::{Game, Limits, Outcome, Position};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

/// The positions that one part of the weights serves.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Family {
    /// Up to four in a row
    ShortLines,
    /// Five in a row
    Five,
    /// Six or more
    LongLines,
    /// Wins on open boards
    Threats,
}

impl Family {
    pub fn name(self) -> &'static str {
        ["short_lines", "five", "long_lines", "threats"][self as usize]
    }

    fn boards(self) -> &'static [&'static str] {
        match self {
            Family::ShortLines => {
                &["4x8k4", "4x9k4", "4x10k4", "4x11k4", "4x12k4", "5x6k4", "5x7k4"]
            }
            Family::Five => &["7x8k5", "8x8k5", "7x9k5", "8x9k5", "6x10k5", "6x11k5", "5x13k5"],
            Family::LongLines => &["9x10k6", "10x10k6", "8x12k6", "10x11k6", "7x15k6", "11x11k7"],
            Family::Threats => &["15x15k5", "15x15k5", "13x13k5", "11x11k5"],
        }
    }

    pub fn position(self, chance: &mut ChaCha8Rng) -> Option<Position> {
        let mut game = Game::new(self.boards().choose(chance)?.parse().ok()?);
        let rules = game.position().rules();
        let random_moves = chance.random_range(4..=rules.k() + 3);
        for _ in 0..random_moves {
            // Of two random moves the more central is played, as it would be in a game.
            let (rows, cols) = (rules.size().rows(), rules.size().cols());
            let off_centre = |it: &noughts::Cell| {
                (2 * it.row() + 1).abs_diff(rows).max((2 * it.col() + 1).abs_diff(cols))
            };
            let cell = game
                .position()
                .legal_moves()
                .sample(chance, 2)
                .into_iter()
                .min_by_key(off_centre)?;
            game.play(cell).ok()?;
        }
        if let Family::Threats = self {
            // The engine plays on, and the position is one of the winner's, well before the end.
            let (mut engine, mut positions) =
                (Trainee::new(rules, None, Tuning::default()), Vec::new());
            while let Some((cell, ..)) =
                engine.search(game.position(), Limits::default().nodes(400))
            {
                positions.push(*game.position());
                game.play(cell).ok()?;
            }
            game.position().outcome().filter(|&it| it != Outcome::Draw)?;
            return positions.into_iter().rev().nth(2 * chance.random_range(4..12));
        }
        Some(*game.position())
    }
}
