//! Every step that has been proved, in about 50 bytes each.
//!
//! A board is one mark more than an earlier board, so the steps along a line of play share their marks.

use std::io::{self, Read, Write};

use crate::rules::bits::Bits;
use crate::solver::state::{Move, PASS};
use crate::solver::words::Words;

/// A step's place in the book. It cites only steps before it.
pub type StepId = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BoardId(u32);

impl BoardId {
    pub const EMPTY: BoardId = BoardId(u32::MAX);
    /// What a mirror has for a board.
    const NONE: BoardId = BoardId(u32::MAX - 1);
}

/// Why a move of the attacker's wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// It completes a line.
    Line,
    /// It leaves two cells that would. Half of all steps would say just that.
    Fork([Move; 2]),
    Step(StepId),
}

impl Ground {
    /// A fork is packed as two cells of so many bits each, in the numbers that no step has.
    const CELL_BITS: u32 = 10;
    const FORKS: u32 = u32::MAX << (2 * Ground::CELL_BITS);
    const LINE: u32 = u32::MAX;

    pub fn step(self) -> Option<StepId> {
        if let Ground::Step(step) = self { Some(step) } else { None }
    }

    fn to_number(self) -> u32 {
        match self {
            Ground::Line => Ground::LINE,
            Ground::Fork([a, b]) => {
                Ground::FORKS | u32::from(a) << Ground::CELL_BITS | u32::from(b)
            }
            Ground::Step(step) => step,
        }
    }

    fn from_number(number: u32) -> Ground {
        let cell = |bits: u32| (bits % (1 << Ground::CELL_BITS)) as Move;
        match number {
            Ground::LINE => Ground::Line,
            Ground::FORKS.. => Ground::Fork([number >> Ground::CELL_BITS, number].map(cell)),
            step => Ground::Step(step),
        }
    }
}

/// The attacker's move, and why it wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sequel {
    pub played: Move,
    pub ground: Ground,
}

/// A move of the defender's, or a pass for all that are left, and how it is answered.
#[derive(Clone, Copy)]
pub struct Entry {
    pub defence: Move,
    pub sequel: Sequel,
}

/// Two moves, or numbers as small, and a place in one of the book's lists.
fn pack(first: Move, second: Move, place: u32) -> u64 {
    u64::from(first) << 48 | u64::from(second) << 32 | u64::from(place)
}

fn unpack(word: u64) -> (Move, Move, u32) {
    ((word >> 48) as Move, (word >> 32) as Move, word as u32)
}

impl Entry {
    pub fn to_word(self) -> u64 {
        pack(self.defence, self.sequel.played, self.sequel.ground.to_number())
    }

    pub fn from_word(word: u64) -> Entry {
        let (defence, played, number) = unpack(word);
        Entry { defence, sequel: Sequel { played, ground: Ground::from_number(number) } }
    }
}

/// The marks of the board that a thread filed last, each with the board that it made.
#[derive(Default)]
pub struct Trail(Vec<((Move, bool), BoardId)>);

impl Trail {
    /// Puts a board in the book, as far as its marks differ from the last one's.
    pub fn file(&mut self, marks: impl Iterator<Item = (Move, bool)>, book: &mut Book) -> BoardId {
        let mut board = BoardId::EMPTY;
        for (index, mark @ (cell, is_attackers)) in marks.enumerate() {
            if self.0.get(index).is_none_or(|&(filed, _)| filed != mark) {
                self.0.truncate(index);
                self.0.push((mark, book.add_mark(board, cell, is_attackers)));
            }
            board = self.0[index].1;
        }
        board
    }
}

#[derive(Default)]
pub struct Book {
    /// A cell, whether it is the attacker's, and the board without it.
    marks: Vec<u64>,
    /// A board in the high half, and the place of the first entry in the low.
    steps: Vec<u64>,
    entries: Vec<u64>,
}

impl Book {
    /// Its lists can be numbered in 32 bits, with room to spare, while it is no larger.
    pub const MOST_BYTES: u64 = 30 << 30;

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * (self.marks.len() + self.steps.len() + self.entries.len())
    }

    fn add_mark(&mut self, board: BoardId, cell: Move, is_attackers: bool) -> BoardId {
        self.marks.push(pack(cell, is_attackers.into(), board.0));
        BoardId(self.marks.len() as u32 - 1)
    }

    pub fn add_step(&mut self, board: BoardId, entries: impl Iterator<Item = Entry>) -> StepId {
        self.steps.push(u64::from(board.0) << 32 | self.entries.len() as u64);
        self.entries.extend(entries.map(Entry::to_word));
        self.steps.len() as StepId - 1
    }

    /// Its one entry has the symmetry's number in place of a defence.
    pub fn add_mirror(&mut self, symmetry: usize, step: StepId) -> StepId {
        let sequel = Sequel { played: PASS, ground: Ground::Step(step) };
        self.add_step(BoardId::NONE, [Entry { defence: symmetry as Move, sequel }].into_iter())
    }

    pub fn entries(&self, step: StepId) -> impl DoubleEndedIterator<Item = Entry> {
        let start = |step: usize| self.steps.get(step).map(|&word| word as u32 as usize);
        let [start, end] = [0, 1].map(|on| start(step as usize + on).unwrap_or(self.entries.len()));
        self.entries[start..end].iter().map(|&word| Entry::from_word(word))
    }

    /// The attacker's marks and the defender's; `None` for a mirror.
    pub fn board<const N: usize>(&self, step: StepId) -> Option<[Bits<N>; 2]> {
        let mut board = BoardId((self.steps[step as usize] >> 32) as u32);
        let mut marks = (board != BoardId::NONE).then_some([Bits::NONE; 2])?;
        while board != BoardId::EMPTY {
            let (cell, is_attackers, earlier) = unpack(self.marks[board.0 as usize]);
            marks[usize::from(is_attackers == 0)].insert(cell.into());
            board = BoardId(earlier);
        }
        Some(marks)
    }

    pub fn save(&self, words: &mut Words<&mut dyn Write>) -> io::Result<()> {
        [&self.marks, &self.steps, &self.entries].iter().try_for_each(|list| words.write_list(list))
    }

    pub fn load(words: &mut Words<&mut dyn Read>) -> io::Result<Book> {
        let (marks, steps, entries) = (words.read_list()?, words.read_list()?, words.read_list()?);
        Ok(Book { marks, steps, entries })
    }
}
