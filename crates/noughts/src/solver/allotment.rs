//! How a question's nodes are shared between the tree of threats and the exact tree.
//!
//! The tree of threats finds wins quickly, and can show nothing else. The exact tree can show anything,
//! but only where few cells matter. So the shares follow how open the board is. A poor share costs
//! time, and never changes a result.

use crate::{Mark, Rules};

/// With this many live cells or fewer, the exact tree is done at once.
const FEW_CELLS: usize = 16;
/// With more than these, the exact tree is hopeless for four in a row, and for five.
const HOPELESS_FOR_FOUR: usize = 50;
const HOPELESS_FOR_FIVE: usize = 100;
/// There is room for long attacks beyond an 8x8 board, and beyond as much again for each mark over
/// five that a line needs.
const ROOMY_CELLS: usize = 64;

/// Where there is not, threats win soon or not at all. They get a sixteenth, until that is too many.
const CRAMPED_DIVISOR: u64 = 16;
const MOST_WHEN_CRAMPED: u64 = 2048;
/// On a small board, fewer nodes than these would not repay setting up the tree of threats, to search
/// it or to look for a run of fours.
const LEAST_TO_SEARCH: u64 = 64;
const LEAST_FOR_A_RUN: u64 = 256;

/// With a share of so many nodes on an open board, the tree of threats first gives the engine half as
/// many. Its nodes are far quicker.
const LEAST_FOR_ADVICE: u64 = 2048;
const MOST_ADVICE: u64 = 32_768;

/// The tree of threats is the quicker at the wins that end games, so the attack takes over only after this.
const BEFORE_AN_ATTACK: u64 = 300_000;

/// A win that took the tree of threats so many nodes may have a proof of many megabytes, and the attack's
/// is often a hundredth of that. So it gets a multiple of those nodes to find one.
const LEAST_TO_PROVE_AGAIN: u64 = 2048;
const FOR_PROVING_AGAIN: u64 = 16;

/// Whether the [attack](super::attack) may take over the share of the tree of threats. With four in a
/// row the wins are short, and with six there are few. It knows nothing of fouls.
pub(super) fn suits_attack(rules: Rules) -> bool {
    let has_fouls = rules.rule().restricts(Mark::X);
    !has_fouls && rules.k() == 5 && rules.size().area() > HOPELESS_FOR_FIVE
}

/// The attack's nodes for a win that is to be written out, and that took the tree of threats so many.
pub(super) fn for_a_smaller_proof(work: u64) -> Option<u64> {
    (work >= LEAST_TO_PROVE_AGAIN).then(|| work.saturating_mul(FOR_PROVING_AGAIN))
}

/// The attack's nodes and those of the tree of threats, if an attack is due once that tree has done so much
/// work. One that has begun elsewhere always is, since it may know the positions that follow.
pub(super) fn share_with_attack(nodes: u64, work: u64, has_begun: bool) -> Option<(u64, u64)> {
    match work {
        _ if nodes == 0 => None,
        BEFORE_AN_ATTACK.. => Some((nodes, 0)),
        _ if has_begun => Some((nodes.div_ceil(2), nodes)),
        _ => None,
    }
}

/// What the shares depend on.
#[derive(Clone, Copy)]
pub(super) struct Terrain {
    /// How many in a row win.
    pub line_length: usize,
    /// The empty cells that lie on a live line.
    pub live_cells: usize,
    /// Its sets of cells are narrow, so a node of the exact tree costs little.
    pub is_small: bool,
    /// The rule leaves only the plain tree, which is far slower to find a win than the exact one.
    pub is_plain: bool,
}

/// In nodes.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    pub threats: u64,
    pub exact: u64,
}

impl Terrain {
    /// Whether the question is more likely to end in a win than in a defence.
    pub fn is_open(self) -> bool {
        match self.line_length {
            4 => self.live_cells > HOPELESS_FOR_FOUR,
            5 => self.live_cells > HOPELESS_FOR_FIVE,
            _ => false,
        }
    }

    /// Whether the tree of threats is of any use. Where it is not, even setting it up would show.
    pub fn suits_threats(self) -> bool {
        self.line_length >= 4 && self.live_cells > FEW_CELLS
    }

    pub fn is_worth_a_run(self, budget: u64) -> bool {
        self.suits_threats() && (budget >= LEAST_FOR_A_RUN || !self.is_small)
    }

    pub fn allot(self, budget: u64) -> Allotment {
        if !self.suits_threats() {
            return Allotment { threats: 0, exact: budget };
        }
        if self.is_open() {
            // The exact tree keeps enough to see a pairing. Each of its nodes weighs every live cell.
            return Allotment { threats: budget, exact: budget / self.live_cells as u64 };
        }
        let share = if self.is_roomy() { budget / 2 } else { budget / CRAMPED_DIVISOR };
        let is_too_late = !self.is_roomy() && share > MOST_WHEN_CRAMPED;
        let is_too_little = self.is_small && share < LEAST_TO_SEARCH;
        Allotment { threats: if is_too_late || is_too_little { 0 } else { share }, exact: budget }
    }

    /// The engine's nodes, before the tree of threats has that share.
    pub fn advice(self, share: u64) -> Option<u64> {
        (self.is_open() && share >= LEAST_FOR_ADVICE).then_some((share / 2).min(MOST_ADVICE))
    }

    fn is_roomy(self) -> bool {
        self.is_plain || self.live_cells > ROOMY_CELLS * (1 + self.line_length.saturating_sub(5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(line_length: usize, live_cells: usize, budget: u64) -> (u64, u64) {
        let terrain =
            Terrain { line_length, live_cells, is_small: live_cells <= 128, is_plain: false };
        let Allotment { threats, exact } = terrain.allot(budget);
        (threats, exact)
    }

    #[test]
    fn threats_get_more_as_the_board_opens() {
        let by_cells = [16, 49, 81, 200].map(|cells| shares(5, cells, 16_000));
        assert_eq!(by_cells, [(0, 16_000), (1000, 16_000), (8000, 16_000), (16_000, 80)]);
    }

    #[test]
    fn a_cramped_board_tries_threats_only_in_the_middle_rounds() {
        assert_eq!([512, 1024, 32_768, 65_536].map(|it| shares(5, 64, it).0), [0, 64, 2048, 0]);
    }

    #[test]
    fn the_exact_tree_always_has_a_share_of_a_large_budget() {
        for (line_length, cells) in (1..=26).flat_map(|k| (1..=676).map(move |it| (k, it))) {
            assert!(shares(line_length, cells, 1024).1 > 0, "{cells} cells for {line_length}");
        }
    }
}
