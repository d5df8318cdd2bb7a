//! A review as a reader goes through it: move by move, and then along the line that punishes a move.

use super::report::{Reviewed, ReviewedMove, Side};
use super::wire::{Written, shared};
use crate::rules::Annotation;
use crate::{Cell, Mark, Variations};

shared! {
    pub struct Walkthrough {
        pub review: Reviewed,
        /// The index of the move on show.
        pub step: usize,
        /// How many moves of its line are on show too.
        pub ahead: usize,
    }

    /// What a review draws in the empty cells. It is the better moves or the line, never both.
    pub struct Sketch {
        pub better: Vec<Written<Cell>>,
        pub line: Vec<(Written<Cell>, Side)>,
        pub key: String,
    }
}

impl Walkthrough {
    pub fn shown(&self) -> &ReviewedMove {
        &self.review.moves[self.step]
    }

    pub(super) fn show(&mut self, step: usize) {
        (self.step, self.ahead) = (step.min(self.review.moves.len() - 1), 0);
    }

    pub(super) fn look_ahead(&mut self, moves: usize) {
        self.ahead = moves.min(self.shown().line.len());
    }

    pub fn sketch(&self) -> Sketch {
        let ReviewedMove { player, line, better, suggestion, .. } = self.shown();
        let player = Mark::from(*player);
        let sides = [player.other(), player].into_iter().cycle().map(Side::from);
        let steps: Vec<_> = line.iter().copied().zip(sides).take(self.ahead).collect();
        if let Some(&(Written(cell), side)) = steps.last() {
            let (count, side) = (line.len(), Mark::from(side));
            let key =
                format!("Step {} of {count} in how play could go on: {side} {cell}.", self.ahead);
            return Sketch { better: Vec::new(), line: steps, key };
        }
        let key = match (&better[..], suggestion) {
            ([], None) => String::new(),
            ([], Some(_)) => format!("✓ marks where {player} might have done better."),
            _ => format!("✓ marks where {player} would have done better."),
        };
        Sketch { better: better.iter().chain(suggestion).copied().collect(), line: steps, key }
    }

    /// Puts its comments in the tree, with a variation for each better move and each line that punishes
    /// a move. Returns the node of the move on show.
    pub(super) fn annotate(&self, tree: &mut Variations) -> usize {
        const LEGAL: &str = "a review has legal moves from the tree's start";
        let summary = Annotation { comment: self.review.summary.clone(), is_mistake: false };
        tree.annotate(Variations::START, &summary);
        let (mut before, mut shown) = (Variations::START, Variations::START);
        let mut variations = Vec::new();
        for (index, entry) in self.review.moves.iter().enumerate() {
            let node = tree.play(before, entry.cell.0).expect(LEGAL);
            let is_mistake = entry.mistake || self.review.decisive == Some(index + 1);
            tree.annotate(node, &Annotation { comment: entry.comment.clone(), is_mistake });
            variations.extend(
                entry.better.first().or(entry.suggestion.as_ref()).map(|&it| (before, vec![it])),
            );
            variations.push((node, entry.line.clone()));
            shown = if index == self.step { node } else { shown };
            before = node;
        }
        // A line after the last move would pass for more of the game.
        for (from, line) in variations.into_iter().filter(|&(from, _)| from != before) {
            line.into_iter().fold(from, |node, cell| tree.play(node, cell.0).expect(LEGAL));
        }
        shown
    }
}
