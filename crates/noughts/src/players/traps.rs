//! In a drawn game, the moves most likely to catch a player who wins and blocks but sees no further.

use rustc_hash::FxHashMap;

use super::analyst::Analyst;
use super::effort::TRIVIAL;
use super::tactics;
use crate::{Cell, Mark, Position};

/// For variety, any move will do that is at least this likely to catch, beside the likeliest.
const NEARLY: f64 = 0.7;

/// Of these drawing moves, those that set the best traps. If none sets any, all will do where the game
/// is nearly over, and elsewhere there is no telling.
pub(super) fn trappiest(position: &Position, draws: &[Cell], analyst: &mut Analyst) -> Vec<Cell> {
    let Some(trapper) = position.to_move().filter(|_| draws.len() > 1) else {
        return draws.to_vec();
    };
    let empty = position.board().count_empty();
    // Following every guess to the end is quick only on a tiny board, and no clock runs in an endgame.
    let guesses = if position.rules().size().area() <= TRIVIAL { empty } else { 1 };
    let mut hunt = Hunt { trapper, analyst, known: FxHashMap::default() };
    let is_harmless = tactics::is_harmless(position, trapper);
    let rated = |&cell: &Cell| match is_harmless {
        true => Some((cell, 0.0)),
        false => Some((cell, hunt.chance(&position.play(cell).ok()?, guesses)?)),
    };
    let chances: Vec<_> = draws.iter().map_while(rated).collect();
    let best = chances.iter().map(|it| it.1).fold(0.0, f64::max);
    let is_good = |chance| {
        chance >= NEARLY * best && (best > 0.0 || empty <= crate::Analysis::EXACT_DISTANCES)
    };
    chances.into_iter().filter(|it| is_good(it.1)).map(|it| it.0).collect()
}

struct Hunt<'m, 'a> {
    trapper: Mark,
    analyst: &'m mut Analyst<'a>,
    known: FxHashMap<(u128, usize), f64>,
}

impl Hunt<'_, '_> {
    /// How likely the prey, to move in a drawn position, is to go wrong within so many moves that it has
    /// to guess. `None` if time runs out.
    fn chance(&mut self, position: &Position, guesses: usize) -> Option<f64> {
        let key = (position.key(), guesses);
        if let Some(&chance) = self.known.get(&key) {
            return Some(chance);
        }
        let (replies, left) = match tactics::needed_block(position) {
            Some(block) => (vec![block], guesses),
            None if guesses == 0 => return Some(0.0),
            None if tactics::is_harmless(position, self.trapper) => return Some(0.0),
            None if guesses == 1 && self.may_pass(position)? => return Some(0.0),
            None => (position.legal_moves().collect(), guesses - 1),
        };
        let mut sum = 0.0;
        for &reply in &replies {
            sum += self.best_chance(&position.play(reply).ok()?, left)?;
        }
        let chance = sum / replies.len().max(1) as f64;
        self.known.insert(key, chance);
        Some(chance)
    }

    /// The same with the trapper to move, who risks nothing.
    fn best_chance(&mut self, position: &Position, guesses: usize) -> Option<f64> {
        if tactics::is_harmless(position, self.trapper) {
            return Some(0.0);
        }
        if self.can_win(position, self.trapper)? {
            return Some(1.0);
        }
        let mut best = 0.0;
        for cell in position.legal_moves().take_while(|_| guesses > 0) {
            let next = position.play(cell).ok()?;
            if !self.can_win(&next, self.trapper.other())? {
                best = self.chance(&next, guesses)?.max(best);
            }
        }
        Some(best)
    }

    /// Whether the prey could miss its turn and not lose. No move is worse than that, where marks do no harm.
    fn may_pass(&mut self, position: &Position) -> Option<bool> {
        let passed = Position::unrefereed(*position.board(), position.rules(), self.trapper);
        let is_possible = position.rules().rule().is_monotone() && position.outcome().is_none();
        Some(is_possible && !self.can_win(&passed, self.trapper)?)
    }

    fn can_win(&mut self, position: &Position, mark: Mark) -> Option<bool> {
        let session = &mut self.analyst.session;
        session.meter().may_go_on().then(|| session.can_win(position, mark))?
    }
}
