use std::cmp::Ordering;

use crate::{Rule, Rules};

/// Games that are played alike, and so share weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Fewer than five in a row, under any rule.
    Short,
    Freestyle,
    Exact,
    Renju,
    /// More than five.
    Long,
}

impl Family {
    pub const ALL: [Family; 5] =
        [Family::Short, Family::Freestyle, Family::Exact, Family::Renju, Family::Long];

    pub fn of(rules: Rules) -> Family {
        match (rules.k().cmp(&5), rules.rule()) {
            (Ordering::Less, _) => Family::Short,
            (Ordering::Equal, Rule::Freestyle) => Family::Freestyle,
            (Ordering::Equal, Rule::Exact) => Family::Exact,
            (Ordering::Equal, Rule::Renju) => Family::Renju,
            (Ordering::Greater, _) => Family::Long,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Family::Short => "short",
            Family::Freestyle => "freestyle",
            Family::Exact => "exact",
            Family::Renju => "renju",
            Family::Long => "long",
        }
    }

    /// How many lists of weights it has: one for both sides, or X's and O's where their rules differ.
    pub const fn roles(self) -> usize {
        if matches!(self, Family::Renju) { 2 } else { 1 }
    }
}
