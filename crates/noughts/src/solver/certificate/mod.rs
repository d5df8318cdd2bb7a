//! Writes proofs that `noughts-verify` can check. `docs/proofs.md` gives their format.
//!
//! The table records no reasons and loses entries. So the [`walk`] goes through the winner's strategy
//! afresh, with the table as its oracle, and has whatever is missing proved again. Under the
//! other rules than freestyle, the [`plain_walk`] does the same with fewer kinds of step.

mod answers;
mod ledger;
mod oracle;
mod plain_walk;
pub(super) mod text;
mod walk;

use std::io::{self, Write};

pub(super) use oracle::Oracle;
pub(super) use plain_walk::PlainWalk;
pub(super) use walk::Walk;

use super::question::{Question, allows_stealing};
use crate::{Cell, Mark, Outcome, Position, Rule, Rules};

/// How the steps that have been written for one question are entered.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    /// `None` if the prover is not to move, or needs no move.
    pub first_move: Option<Cell>,
    /// The last of them holds after that move. There are none if it completes a line.
    pub steps: u64,
}

/// Version 1 is written where it will do, so that any checker can read the proof. It has only freestyle,
/// and cannot forget steps, of which five in a row needs very many on a board larger than 8x8.
fn is_version_2(rules: Rules) -> bool {
    rules.rule() != Rule::Freestyle || rules.k() == 5 && rules.size().area() > 8 * 8
}

/// A whole proof of a result that is known. `strategy` writes the steps for one question.
pub(super) fn write(
    position: &Position,
    result: Outcome,
    out: &mut dyn Write,
    mut strategy: impl FnMut(Question, &mut dyn Write) -> io::Result<Strategy>,
) -> io::Result<()> {
    let (board, k) = (position.board(), position.rules().k());
    let to_move = position.to_move().map_or("none".to_string(), |mark| mark.to_string());
    let (rule, ending) = (position.rules().rule(), result.name());
    if !is_version_2(position.rules()) {
        writeln!(out, "noughts proof 1")?;
        writeln!(out, "position {board} k {k} to_move {to_move} result {ending}")?;
    } else {
        let foul = position.foul().map(|(cell, _)| format!(" foul {cell}")).unwrap_or_default();
        writeln!(out, "noughts proof 2")?;
        writeln!(
            out,
            "position {board} k {k} rule {rule} to_move {to_move} result {ending}{foul}"
        )?;
    }
    let mut show = |prover: Mark, attacker: Mark, out: &mut dyn Write| {
        if rule != Rule::Freestyle {
            writeln!(out, "prover {prover}")?;
        }
        let Strategy { first_move, steps } = strategy(Question { position, attacker }, out)?;
        let cited = if steps == 0 { "line" } else { "^1" };
        writeln!(out, "shows {prover} {} {cited}", text::answer(first_move))
    };
    match (position.to_move(), result) {
        (None, _) => {}
        (_, Outcome::Win(winner)) => show(winner, winner, out)?,
        (Some(mover), Outcome::Draw) => {
            show(mover.other(), mover, out)?;
            if allows_stealing(position) {
                // The first player passes, and steals the second's strategy.
                writeln!(out, "shows {mover} pass ^1")?;
            } else {
                show(mover, mover.other(), out)?;
            }
        }
    }
    writeln!(out, "end")?;
    out.flush()
}
