//! The words of a proof.

use std::io::{self, Write};

use crate::rules::bits::Bits;
use crate::solver::state::{Move, State};
use crate::{Cell, Size};

/// A board as the prover sees it. Any other cell is a wall.
#[derive(Clone, Copy)]
pub struct Claim<const N: usize> {
    pub prover: Bits<N>,
    pub opponent: Bits<N>,
    pub empty: Bits<N>,
}

impl<const N: usize> Claim<N> {
    /// The whole board, where the side to move is the opponent.
    pub fn against_mover(state: &State<N>) -> Self {
        let State { attacker, defender, empty, attacker_to_move, .. } = *state;
        let (prover, opponent) =
            if attacker_to_move { (defender, attacker) } else { (attacker, defender) };
        Claim { prover, opponent, empty }
    }
}

/// Puts a step together and writes it out.
pub struct Steps<'a> {
    size: Size,
    names: Vec<String>,
    line: String,
    out: &'a mut dyn Write,
    /// How many have been written, which is the number of the next.
    pub count: u64,
}

impl<'a> Steps<'a> {
    pub fn new(size: Size, out: &'a mut dyn Write) -> Self {
        let names = size.cells().map(|cell| cell.to_string()).collect();
        Steps { size, names, line: String::new(), out, count: 0 }
    }

    pub fn word(&mut self, word: &str) -> &mut Self {
        self.line.push_str(word);
        self
    }

    pub fn board<const N: usize>(
        &mut self,
        Claim { prover, opponent, empty }: Claim<N>,
    ) -> &mut Self {
        for row in 0..self.size.rows() {
            self.line.push(if row == 0 { ' ' } else { '/' });
            for bit in row * self.size.cols()..(row + 1) * self.size.cols() {
                let [a, b, c] = [prover, opponent, empty].map(|cells| usize::from(cells.has(bit)));
                self.line.push(char::from(b"#+-."[(a + 2 * b + 3 * c) % 4]));
            }
        }
        self
    }

    /// The same, as its differences from the last board that was written, where that is shorter.
    pub fn board_after<const N: usize>(
        &mut self,
        last: Option<Claim<N>>,
        new: Claim<N>,
    ) -> &mut Self {
        /// A sign and a cell's name.
        const LONGEST_CHANGE: usize = 4;
        let changes = |old: Claim<N>| {
            [
                ('+', new.prover - old.prover),
                ('-', new.opponent - old.opponent),
                ('.', new.empty - old.empty),
            ]
        };
        let is_short = |changes: &[(char, Bits<N>); 3]| {
            LONGEST_CHANGE * changes.iter().map(|(_, cells)| cells.len()).sum::<usize>()
                < self.size.area()
        };
        let Some(changes) = last.map(changes).filter(is_short) else { return self.board(new) };
        self.line.push_str(" =");
        for (sign, cells) in changes {
            for bit in cells.iter() {
                self.line.push(sign);
                self.line.push_str(&self.names[bit]);
            }
        }
        self
    }

    /// Tells the checker that these steps will not be cited again.
    pub fn forget(&mut self, steps: &[u64]) -> io::Result<()> {
        const MOST_ON_A_LINE: usize = 1000;
        steps.chunks(MOST_ON_A_LINE).try_for_each(|steps| {
            self.word("forget");
            steps.iter().for_each(|&step| _ = self.word(" ").cite(step));
            self.end_line()
        })
    }

    /// Starts a word with the names of some cells.
    pub fn cells(&mut self, bits: impl Iterator<Item = usize>, separator: char) -> &mut Self {
        let mut before = ' ';
        for bit in bits {
            self.line.push(std::mem::replace(&mut before, separator));
            self.line.push_str(&self.names[bit]);
        }
        self
    }

    pub fn cell(&mut self, played: Move) -> &mut Self {
        self.line.push_str(self.names.get(usize::from(played)).map_or("pass", String::as_str));
        self
    }

    /// The prover's answer, and the step that then holds. With none, the answer completes a line.
    pub fn answer(&mut self, played: Move, step: Option<u64>) -> &mut Self {
        self.word(":").cell(played).word(":");
        match step {
            Some(step) => self.cite(step),
            None => self.word("line"),
        }
    }

    /// The prover's answer, and two cells that then complete a line.
    pub fn fork(&mut self, played: Move, [first, second]: [Move; 2]) -> &mut Self {
        self.word(":").cell(played).word(":").cell(first).word("+").cell(second)
    }

    fn cite(&mut self, step: u64) -> &mut Self {
        let back = (self.count - step).to_string();
        self.word("^").word(&back)
    }

    /// The number of a step that is the image of this one. Symmetry 0 needs no new step.
    pub fn mirror(&mut self, symmetry: usize, step: u64) -> io::Result<u64> {
        if symmetry == 0 {
            Ok(step)
        } else {
            self.word(&format!("mirror {symmetry} ")).cite(step).finish()
        }
    }

    /// Returns the step's number.
    pub fn finish(&mut self) -> io::Result<u64> {
        self.end_line()?;
        self.count += 1;
        Ok(self.count - 1)
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.line.push('\n');
        self.out.write_all(self.line.as_bytes())?;
        self.line.clear();
        Ok(())
    }

    /// Takes in steps that were written elsewhere. Each cites others by distance, so none changes.
    pub fn paste(&mut self, text: &str, count: u64) -> io::Result<()> {
        self.count += count;
        self.out.write_all(text.as_bytes())
    }
}

pub fn answer(cell: Option<Cell>) -> String {
    cell.map_or("pass".to_string(), |cell| cell.to_string())
}
