//! The search's numbers. `noughts-train duel` plays one setting against another.

use super::network::{Candidate, NAT};

/// A ply of depth. Moves cost fractions of it.
pub(super) const PLY: i32 = 16;

/// Margins are set for a score with this doubt, and grow in proportion to it.
pub(super) const USUAL_DOUBT: i32 = 150;
/// Beyond this, a move's cost rises in a straight line.
const MOST_SURPRISE_SQUARED: i32 = 6 * NAT;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// The depth that any move costs, but for a forced block.
    pub base_cost: i32,
    /// What it costs more for each factor of e by which it is unlikely.
    pub cost_of_surprise: i32,
    /// The same for the square of that count of factors, up to a point.
    pub cost_of_squared_surprise: i32,
    /// The most that the first move costs: if it is the table's, and if not.
    pub table_move_cost: i32,
    pub first_cost: i32,
    /// The most that a later move costs when it has turned out well, and is searched again.
    pub full_cost: i32,
    /// What a forced block costs.
    pub block_cost: i32,
    /// A move is left out if it costs this much more than the depth that is left.
    pub overdraft: i32,
    /// The same where an open four is threatened.
    pub threatened_overdraft: i32,
    /// A position is not searched if its score is above beta by this, and this for each ply of depth.
    pub futility: i32,
    pub futility_per_ply: i32,
    /// The same below alpha, where only a run of fours is then looked for.
    pub razoring: i32,
    pub razoring_per_ply: i32,
    /// Whether the network's recent misses are added to its score.
    pub corrects: bool,
    /// The most that having refuted other moves adds to a move's appeal.
    pub history: i32,
    /// Half the width of the first window at the root.
    pub aspiration: i32,
    /// The plies of a run of fours at a leaf.
    pub leaf_run: u8,
    /// What it adds to a move's appeal to have been the last to refute one at the same ply.
    pub killer: i32,
    /// How much further a position is searched if an open four is threatened in it.
    pub threat_extension: i32,
    /// How much less deeply a node is searched if the table has no move for it.
    pub unknown_reduction: i32,
}

impl Tuning {
    /// The depth that the move takes up.
    #[inline]
    pub(super) fn cost(&self, it: Candidate) -> i32 {
        let surprise = -i32::from(it.appeal);
        let squared = surprise.min(MOST_SURPRISE_SQUARED).pow(2) >> NAT.ilog2();
        let for_surprise =
            surprise * self.cost_of_surprise + squared * self.cost_of_squared_surprise;
        self.base_cost + (for_surprise >> NAT.ilog2())
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            base_cost: 3,
            cost_of_surprise: 17,
            cost_of_squared_surprise: 1,
            table_move_cost: 11,
            first_cost: 14,
            full_cost: 24,
            block_cost: 8,
            overdraft: 31,
            threatened_overdraft: 47,
            futility: 28,
            futility_per_ply: 52,
            razoring: 155,
            razoring_per_ply: 115,
            corrects: true,
            history: 130,
            aspiration: 30,
            leaf_run: 21,
            killer: 35,
            threat_extension: 36,
            unknown_reduction: 12,
        }
    }
}
