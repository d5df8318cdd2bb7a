//! The engine's best lines, as an analysis board shows them.

use super::overlay::{Forms, Note, NoteKind, Outcomes};
use super::wire::{Written, shared, written};
use crate::players::pondering::{self, Line, Thoughts};
use crate::{Cell, Mark, Outcome, Position};

shared! {
    #[serde(rename_all = "camelCase")]
    pub struct Lines {
        /// How far the search has got, or what it has proved.
        pub progress: String,
        pub lines: Vec<BestLine>,
        /// For the cells in which the lines start, or for all if everything is proved.
        pub outcomes: Outcomes,
        /// More thought would add nothing.
        pub is_final: bool,
    }

    #[serde(rename_all = "camelCase")]
    pub struct BestLine {
        /// Such as `X wins in 7`, `Draw` or `62% for X`.
        pub verdict: String,
        pub is_proved: bool,
        pub moves: Vec<Written<Cell>>,
    }
}

impl Lines {
    pub(super) fn new(position: &Position, Thoughts { found, lines, is_final }: Thoughts) -> Lines {
        let mover = position.to_move().unwrap_or(Mark::X);
        let depth = format!("Depth {}", pondering::depth(&found));
        let progress = match found.analysis.result() {
            Some(result) if is_final => format!("Solved: {result}"),
            Some(result) => format!("{depth}. Proved: {result}"),
            None => depth,
        };
        let mut outcomes = Outcomes::new(position, &found.analysis, &[]);
        if !is_final {
            let proved = std::mem::take(&mut outcomes.notes);
            outcomes.notes = (1..).zip(&lines).map(|(rank, it)| note(rank, it, &proved)).collect();
            outcomes.key = key(mover, &outcomes.notes);
        }
        let line = |it: &Line| BestLine {
            verdict: verdict(it, mover),
            is_proved: it.proved.result().is_some(),
            moves: written(&it.moves),
        };
        Lines { progress, lines: lines.iter().map(line).collect(), outcomes, is_final }
    }
}

fn verdict(line: &Line, mover: Mark) -> String {
    match (line.proved.result(), line.proved.plies(), line.likely_plies()) {
        (None, ..) => line.estimate.iter().map(|it| format!("{it} for {mover}")).collect(),
        (Some(Outcome::Draw), ..) => Outcome::Draw.to_string(),
        (Some(win), Some(plies), _) => format!("{win} in {plies}"),
        (Some(win), _, Some(plies)) => format!("{win} in about {plies}"),
        (Some(win), ..) => win.to_string(),
    }
}

fn note(rank: usize, line: &Line, proved: &[Note]) -> Note {
    let known = proved.iter().find(|it| it.cell.0 == line.moves[0]).cloned();
    let estimated = || line.estimate.as_ref().map(|it| Note::of_estimate(rank, it));
    known.or_else(estimated).expect("a line is proved or estimated")
}

fn key(mover: Mark, notes: &[Note]) -> Forms {
    let has_estimate = notes.iter().any(|it| it.kind == NoteKind::Estimate);
    let has_proof = notes.iter().any(|it| it.kind != NoteKind::Estimate);
    let key = |estimates: String| {
        let proofs = format!("W, D and L are proved: {mover} wins, draws or loses.");
        let parts = [has_estimate.then_some(estimates), has_proof.then_some(proofs)];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    };
    let chances = key(format!("A number is {mover}'s estimated chances after that move."));
    Forms {
        words: chances.clone(),
        brief: chances,
        letter: key("Digits rank the best moves.".into()),
    }
}
