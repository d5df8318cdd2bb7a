use crate::{Rule, Rules};

/// Games that are played alike, and so share weights.
///
/// Lines longer than five go with five. Their own games are nearly all drawn, and weights that learn
/// from those see no danger until it is too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Fewer than five in a row, under any rule.
    Short,
    Freestyle,
    Exact,
    Renju,
}

impl Family {
    pub const ALL: [Family; 4] = [Family::Short, Family::Freestyle, Family::Exact, Family::Renju];

    pub fn of(rules: Rules) -> Family {
        match rules.rule() {
            _ if rules.k() < 5 => Family::Short,
            Rule::Freestyle => Family::Freestyle,
            Rule::Exact => Family::Exact,
            Rule::Renju => Family::Renju,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Family::Short => "short",
            Family::Freestyle => "freestyle",
            Family::Exact => "exact",
            Family::Renju => "renju",
        }
    }

    /// How many lists of weights it has: one for both sides, or X's and O's where their rules differ.
    pub const fn roles(self) -> usize {
        if matches!(self, Family::Renju) { 2 } else { 1 }
    }
}
