//! Writes out the steps that a win rests on, each after those that it cites.

use std::io::{self, Write};

use super::book::{Book, Entry, Ground, Sequel, StepId};
use crate::Size;
use crate::limits::Meter;
use crate::rules::bits::Bits;
use crate::solver::certificate::text::{Claim, Steps};
use crate::solver::state::PASS;

/// Steps are forgotten so many at a time, which keeps their citations short.
const FORGOTTEN_TOGETHER: usize = 64;
const STEPS_BETWEEN_LOOKS: u64 = 256;
const UNWRITTEN: u32 = u32::MAX;

/// What it needs for each step in the book.
#[derive(Clone, Copy)]
struct Use {
    /// In the proof.
    number: u32,
    /// How many entries that are still to be written cite it.
    citations: u32,
}

struct Writer<'a, 'w, const N: usize> {
    book: &'a Book,
    uses: Vec<Use>,
    steps: Steps<'a>,
    cells: Bits<N>,
    last_board: Option<Claim<N>>,
    /// The numbers of steps that nothing more will cite.
    spent: Vec<u64>,
    meter: &'a mut Meter<'w>,
}

/// Returns how many steps it has written.
pub fn write<const N: usize>(
    book: &Book,
    last: StepId,
    size: Size,
    out: &mut dyn Write,
    meter: &mut Meter,
) -> io::Result<u64> {
    let mut uses = vec![Use { number: UNWRITTEN, citations: 0 }; last as usize + 1];
    uses[last as usize].citations = 1;
    for step in (0..=last).rev() {
        if uses[step as usize].citations > 0 {
            cited_by(book, step).for_each(|cited| uses[cited as usize].citations += 1);
        }
    }
    let (steps, cells) = (Steps::new(size, out), (0..size.area()).collect());
    let mut writer =
        Writer::<N> { book, uses, steps, cells, last_board: None, spent: Vec::new(), meter };
    writer.write(last)?;
    Ok(writer.steps.count)
}

fn cited_by(book: &Book, step: StepId) -> impl DoubleEndedIterator<Item = StepId> {
    book.entries(step).filter_map(|entry| entry.sequel.ground.step())
}

impl<const N: usize> Writer<'_, '_, N> {
    fn write(&mut self, step: StepId) -> io::Result<()> {
        if self.uses[step as usize].number != UNWRITTEN {
            return Ok(());
        }
        cited_by(self.book, step).try_for_each(|cited| self.write(cited))?;
        if self.steps.count.is_multiple_of(STEPS_BETWEEN_LOOKS) && !self.meter.may_go_on() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let entries: Vec<Entry> = self.book.entries(step).collect();
        let number = match self.book.board(step) {
            Some(marks) => self.write_answers(marks, &entries)?,
            None => {
                let original = self.number_of(&entries[0]).expect("a mirror cites a step");
                self.steps.mirror(entries[0].defence.into(), original)?
            }
        };
        self.uses[step as usize].number = number as u32;
        self.release(step)
    }

    fn number_of(&self, entry: &Entry) -> Option<u64> {
        entry.sequel.ground.step().map(|step| self.uses[step as usize].number.into())
    }

    fn write_answers(&mut self, marks: [Bits<N>; 2], entries: &[Entry]) -> io::Result<u64> {
        let [prover, opponent] = marks;
        let board = Claim { prover, opponent, empty: self.cells - prover - opponent };
        self.steps.word("answers").board_after(self.last_board.replace(board), board);
        for alike in entries.chunk_by(|a, b| a.sequel == b.sequel && b.defence != PASS) {
            let cited = self.number_of(&alike[0]);
            let named = match alike[0].defence {
                PASS => self.steps.word(" *"),
                _ => self.steps.cells(alike.iter().map(|it| it.defence.into()), ','),
            };
            match alike[0].sequel {
                Sequel { played, ground: Ground::Fork(wins) } => named.fork(played, wins),
                Sequel { played, .. } => named.answer(played, cited),
            };
        }
        self.steps.finish()
    }

    /// Lets the checker forget the steps that this one was the last to cite.
    fn release(&mut self, step: StepId) -> io::Result<()> {
        for cited in cited_by(self.book, step) {
            let Use { number, citations } = &mut self.uses[cited as usize];
            *citations -= 1;
            if *citations == 0 {
                self.spent.push((*number).into());
            }
        }
        if self.spent.len() >= FORGOTTEN_TOGETHER {
            self.steps.forget(&std::mem::take(&mut self.spent))?;
        }
        Ok(())
    }
}
