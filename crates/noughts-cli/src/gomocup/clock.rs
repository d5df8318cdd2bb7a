use std::time::Duration;

use noughts::Effort;

/// The match's remaining time is spread as if this many moves were to come.
const MOVES_TO_COME: u32 = 20;
/// The manager's clock also runs while the pipes and the system take their time, so this much is kept
/// back for every move that the game could still have.
const OVERHEAD: Duration = Duration::from_millis(8);

/// The limits that a manager has set.
#[derive(Default)]
pub struct Clock {
    pub turn: Option<Duration>,
    /// `None` for no limit.
    pub whole_match: Option<Duration>,
    pub left: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Clock {
    /// For a move with so many cells empty.
    pub fn effort(&self, empty: usize) -> Effort {
        let reserve = OVERHEAD * (empty as u32 / 2 + 10);
        let share =
            self.left.or(self.whole_match).map(|left| left.saturating_sub(reserve) / MOVES_TO_COME);
        // A manager that sets no limit may still say that weeks are left.
        let is_unlimited =
            self.turn.is_none() && self.whole_match.is_none() && self.nodes.is_none();
        let usual = Effort::default().time().filter(|_| is_unlimited);
        let allowed = [self.turn, share, usual].into_iter().flatten().min();
        let margin = |allowed: Duration| OVERHEAD + allowed / 20;
        Effort {
            think: allowed.map(|it| it.saturating_sub(margin(it))),
            nodes: self.nodes,
            ..Effort::default()
        }
    }

    /// For a manager that does not say how much is left.
    pub fn charge(&mut self, spent: Duration) {
        self.left = self.left.or(self.whole_match).map(|left| left.saturating_sub(spent));
    }
}
