//! The hard level of the game exercise. It is meant to lose to a fork.

use super::choice::Basis;
use super::{Choice, Reason};
use crate::{Board, Line, Mark, Rules};

/// The moves that the first rule to apply allows, one for each cell.
/// None means the last rule: any empty cell.
pub(super) fn choices(board: &Board, rules: Rules, mark: Mark) -> Vec<Choice> {
    let one_short = rules.k() - 1;
    let count =
        |line: Line, mark| line.cells().filter(|&cell| board.get(cell) == Some(mark)).count();
    let lines: Vec<_> =
        rules.lines().map(|line| (line, count(line, mark), count(line, mark.other()))).collect();
    let rule = |applies: &dyn Fn(usize, usize) -> bool, reason: fn(Line) -> Reason| {
        let mut choices = Vec::new();
        for &(line, ..) in lines.iter().filter(|&&(_, own, theirs)| applies(own, theirs)) {
            let empty = line.cells().filter(|&cell| board.get(cell).is_none());
            choices.extend(empty.map(|cell| Choice {
                cell,
                reason: reason(line),
                basis: Basis::Rule,
            }));
        }
        choices.sort_by_key(Choice::cell);
        choices.dedup_by_key(|choice| choice.cell);
        Some(choices).filter(|choices| !choices.is_empty())
    };
    rule(&|own, _| own == one_short, Reason::Wins)
        .or_else(|| rule(&|_, theirs| theirs == one_short, Reason::Blocks))
        .or_else(|| rule(&|own, theirs| own > 0 && theirs == 0, Reason::Extends))
        .or_else(|| rule(&|own, _| own > 0, Reason::Extends))
        .unwrap_or_default()
}
