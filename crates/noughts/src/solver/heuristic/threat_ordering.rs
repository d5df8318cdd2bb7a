//! The first guesses in the tree of threats, which come from the engine's network.

use super::weights::{Guess, ThreatWeights, Weights, children_of, epsilon_of};
use crate::engine::{Guide, Point, Threat};
use crate::solver::state::{Move, PASS};
use crate::solver::tree::Child;

/// Beyond this, the network's log of the odds says no more.
const SURE: f32 = 6.0;
/// Nor does being less likely than the best move by this.
const MOST_SURPRISE: f32 = 12.0;
/// The move that the engine advises counts as more likely than the best by this.
const ADVICE: f32 = 2.0;
/// A success counts for nothing once there have been so many since.
const MEMORY: u32 = 64;

/// The part that the side to move has in the search.
pub struct Role {
    pub is_defender: bool,
    pub may_pass: bool,
    /// The defender has, somewhere above.
    pub has_passed: bool,
}

pub struct ThreatOrdering {
    /// For the attacker and the defender, like all the pairs here.
    weights: [ThreatWeights; 2],
    /// How many moves have succeeded, and what that count was when each last did.
    successes: [u32; 2],
    last_success: Vec<[u32; 2]>,
    moves: Vec<(Move, Point)>,
    appeals: Vec<f32>,
}

impl ThreatOrdering {
    pub fn new(weights: &Weights) -> Self {
        let last_success = vec![[0; 2]; usize::from(PASS) + 1];
        ThreatOrdering {
            weights: weights.threats,
            successes: [MEMORY; 2],
            last_success,
            moves: Vec::new(),
            appeals: Vec::new(),
        }
    }

    pub fn weigh(
        &mut self,
        guide: &mut Guide,
        moves: impl Iterator<Item = (Move, Point)>,
        role: Role,
        advised: Option<Point>,
        children: &mut Vec<Child>,
    ) {
        let Role { is_defender, may_pass, has_passed } = role;
        let (side, mover) = (usize::from(is_defender), guide.grid.mover());
        let weights = &self.weights[side];
        let mut whole = weights.score * guide.log_odds().clamp(-SURE, SURE);
        if has_passed {
            whole += weights.after_pass;
        }
        if may_pass {
            children_of([(PASS, whole + weights.pass)].into_iter(), children);
            whole += weights.quiet_reply;
        }
        self.moves.clear();
        self.moves.extend(moves);
        self.appeals.clear();
        self.appeals.extend(guide.appeals(self.moves.iter().map(|&(_, point)| point)));
        let best = self.appeals.iter().copied().fold(f32::MIN, f32::max);
        let guess = |(&(played, point), &appeal): (&(Move, Point), &f32)| -> (Move, Guess) {
            let makes = |threat| usize::from(guide.grid.makes(mover, point, threat));
            let kind = makes(Threat::Three) + makes(Threat::Four) + makes(Threat::BuildingFour);
            let age =
                self.successes[side].wrapping_sub(self.last_success[usize::from(played)][side]);
            let freshness = MEMORY.saturating_sub(age) as f32 / MEMORY as f32;
            let appeal = if advised == Some(point) { best + ADVICE } else { appeal };
            let surprise = weights.surprise * (best - appeal).min(MOST_SURPRISE);
            (played, whole + weights.kinds[kind] + surprise + weights.killer * freshness)
        };
        children_of(self.moves.iter().zip(&self.appeals).map(guess), children);
    }

    pub fn note_success(&mut self, side: usize, played: Move) {
        self.successes[side] = self.successes[side].wrapping_add(1);
        self.last_success[usize::from(played)][side] = self.successes[side];
    }

    pub fn epsilon(&self, side: usize) -> f32 {
        epsilon_of(self.weights[side].epsilon)
    }
}
