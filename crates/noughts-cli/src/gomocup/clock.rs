use std::time::Duration;

use noughts::Effort;

/// The match's remaining time is spread as if this many moves were to come.
const MOVES_TO_COME: u32 = 20;

/// The limits that a manager has set.
#[derive(Default)]
pub struct Clock {
    pub strength: Option<u8>,
    pub turn: Option<Duration>,
    /// `None` for no limit.
    pub whole_match: Option<Duration>,
    pub left: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Clock {
    pub fn effort(&self) -> Effort {
        let share = self.left.or(self.whole_match).map(|left| left / MOVES_TO_COME);
        // A manager that sets no limit may still say that weeks are left.
        let is_unlimited =
            self.turn.is_none() && self.whole_match.is_none() && self.nodes.is_none();
        let usual = Effort::default().time().filter(|_| is_unlimited);
        let allowed = [self.turn, share, usual].into_iter().flatten().min();
        // The manager's clock also runs while the pipes and the system take their time.
        let margin = |allowed: Duration| Duration::from_millis(5) + allowed / 20;
        Effort {
            think: allowed.map(|it| it.saturating_sub(margin(it))),
            nodes: self.nodes,
            strength: self.strength,
        }
    }

    /// For a manager that does not say how much is left.
    pub fn charge(&mut self, spent: Duration) {
        self.left = self.left.or(self.whole_match).map(|left| left.saturating_sub(spent));
    }
}
