//! Answers one question at a time: "can this side force a win?"
//!
//! # Contract
//!
//! An answer is proved. A search that runs out of nodes or time gives `None`. The table keeps its
//! progress, so asking again carries on.

use std::io::{self, Read, Write};

use super::certificate::Strategy;
use super::question::{Answer, Question};
use super::words::Words;
use crate::limits::Meter;
use crate::{Cell, Position};

/// A prover for bitboards of any width. A search gives `None` if `budget` nodes or the meter's limits
/// run out first.
pub(super) trait Prover: Send {
    fn prove(&mut self, question: Question, budget: u64, meter: &mut Meter) -> Option<Answer>;

    /// The line's first move keeps the position a draw. Fills the rest with both sides' moves that do so too,
    /// and returns how many there are in all before the game ends, or the meter runs out.
    fn play_out_draw(&mut self, position: &Position, line: &mut [Cell], meter: &mut Meter)
    -> usize;

    /// The fewest plies in which an attacker that is known to win can force it.
    fn plies_to_win(&mut self, question: Question, budget: u64, meter: &mut Meter)
    -> Option<usize>;

    /// The moves that have been searched, each with its nodes, the most first.
    fn hardest_moves(&mut self, question: Question) -> Vec<(Cell, u64)>;

    /// Whether the board is so open that the question is more likely to end in a win than a defence.
    fn expects_win(&mut self, question: Question) -> bool;

    /// Writes the steps of a proof, for a question that has been answered.
    fn write_strategy(
        &mut self,
        question: Question,
        out: &mut dyn Write,
        meter: &mut Meter,
    ) -> io::Result<Strategy>;

    fn save(&self, out: &mut Words<&mut dyn Write>) -> io::Result<()>;

    /// Returns the memory that it needs, as does the next.
    fn load_table(
        &mut self,
        saved: &mut Words<&mut dyn Read>,
        meter: &mut Meter,
    ) -> io::Result<usize>;

    /// What follows the table, from version 2 of a checkpoint on.
    fn load_attack(&mut self, saved: &mut Words<&mut dyn Read>) -> io::Result<usize>;
}
