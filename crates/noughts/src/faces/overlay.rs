//! What to write in the empty cells: proved outcomes, estimates where there are none, and the key.

use super::wire::{Written, shared};
use crate::words::list;
use crate::{Analysis, Cell, Estimate, Mark, MoveResult, Position};

shared! {
    pub struct Outcomes {
        /// The position's result in words, where it is proved.
        pub result: Option<String>,
        pub notes: Vec<Note>,
        /// What the notes mean, in each of their forms.
        pub key: Forms,
    }

    pub struct Note {
        pub cell: Written<Cell>,
        pub kind: NoteKind,
        pub forms: Forms,
    }

    /// For a wide cell, a narrow one, and one of a single character.
    pub struct Forms {
        pub words: String,
        pub brief: String,
        pub letter: String,
    }

    #[derive(Copy)]
    #[serde(rename_all = "camelCase")]
    pub enum NoteKind {
        Win,
        Draw,
        Loss,
        Estimate,
    }
}

impl Note {
    pub(super) fn of_estimate(rank: usize, estimate: &Estimate) -> Note {
        let (words, letter) = (format!("about {estimate}"), rank.to_string());
        let forms = Forms { words, brief: estimate.to_string(), letter };
        Note { cell: Written(estimate.cell()), kind: NoteKind::Estimate, forms }
    }
}

impl Outcomes {
    pub fn new(position: &Position, analysis: &Analysis, estimates: &[Estimate]) -> Outcomes {
        let mover = position.to_move().unwrap_or(Mark::X);
        let proved = |it: &MoveResult| {
            let kind = [NoteKind::Loss, NoteKind::Draw, NoteKind::Win]
                [(it.result()?.worth_to(mover) + 1) as usize];
            let forms =
                Forms { words: it.to_string(), brief: it.brief(), letter: it.brief()[..1].into() };
            Some(Note { cell: Written(it.cell()), kind, forms })
        };
        let estimated = |(rank, it)| Note::of_estimate(rank, it);
        let notes: Vec<_> = analysis
            .moves()
            .iter()
            .filter_map(proved)
            .chain((1..).zip(estimates).map(estimated))
            .collect();
        let key = key(mover, analysis, estimates, &notes);
        Outcomes { result: analysis.result().map(|it| it.to_string()), notes, key }
    }

    pub fn of(&self, cell: Cell) -> Option<&Note> {
        self.notes.iter().find(|note| note.cell.0 == cell)
    }
}

/// It explains what is there, and nothing else.
fn key(mover: Mark, analysis: &Analysis, estimates: &[Estimate], notes: &[Note]) -> Forms {
    let has = |kind| notes.iter().any(|note| note.kind == kind);
    let letters =
        [(NoteKind::Win, "W wins"), (NoteKind::Draw, "D draws"), (NoteKind::Loss, "L loses")];
    let letters: Vec<_> = letters.into_iter().filter(|it| has(it.0)).map(|it| it.1).collect();
    let (spelled, lettered) = match letters[..] {
        [] => (None, None),
        _ => (
            Some(format!("These results for {mover} are proved.")),
            Some(format!("Proved for {mover}: {}.", letters.join(", "))),
        ),
    };
    let has_plies = analysis.moves().iter().any(|it| it.plies().is_some());
    let plies =
        has_plies.then(|| "A number counts both sides' moves until the game is won.".to_string());
    let shares = has(NoteKind::Estimate).then(|| {
        format!("A percentage is an estimate of {mover}'s chances after one of the best moves.")
    });
    let ranked: Vec<_> = estimates.iter().map(|it| format!("{} ({it})", it.cell())).collect();
    let ranks = has(NoteKind::Estimate).then(|| {
        format!(
            "Digits rank the best moves by {mover}'s estimated chances: {}.",
            list(&ranked, "and")
        )
    });
    let rest = (!analysis.is_complete()).then(|| {
        (if letters.is_empty() {
            "No move's result is proved."
        } else {
            "No other result is proved."
        })
        .to_string()
    });
    let joined = |parts: &[&Option<String>]| {
        parts.iter().filter_map(|it| it.as_deref()).collect::<Vec<_>>().join(" ")
    };
    let spelled = spelled.filter(|_| estimates.is_empty());
    Forms {
        words: joined(&[&spelled, &plies, &shares, &rest]),
        brief: joined(&[&lettered, &plies, &shares, &rest]),
        letter: joined(&[&lettered, &ranks, &rest]),
    }
}
