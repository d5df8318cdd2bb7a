//! The board that one thread works on: the engine's grid, and the same marks as sets of cells.

use super::book::{BoardId, Book};
use crate::engine::{Guide, Outlook, Point, Threat, point_of};
use crate::rules::bits::Bits;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Key, KeyKind, Move, PASS, State};
use crate::{Position, Rules};

/// The sides on the grid.
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// The log of the odds that stands for a win which the threats on the board decide.
const DECIDED: f32 = 20.0;

pub struct Field<const N: usize> {
    pub rules: Rules,
    pub guide: Guide,
    pub state: State<N>,
    /// The grid's point for each cell.
    points: Vec<Point>,
    /// Each move, with the state before it.
    path: Vec<(Move, State<N>)>,
    /// Every mark in order, and whether it is the attacker's.
    marks: Vec<(Move, bool)>,
    /// The boards after the first of those marks, as far as they are in the book.
    boards: Vec<BoardId>,
}

impl<const N: usize> Field<N> {
    pub fn new(rules: Rules) -> Self {
        let points = rules.size().cells().map(point_of).collect();
        let (state, path, marks, boards) = Default::default();
        Field { rules, guide: Guide::new(rules), state, points, path, marks, boards }
    }

    pub fn set_up(&mut self, state: &State<N>) {
        debug_assert!(self.path.is_empty(), "the last search took its moves back");
        self.state = *state;
        self.guide.set_up(&self.position());
        let marked = (state.attacker | state.defender).iter();
        self.marks = marked.map(|bit| (bit as Move, state.attacker.has(bit))).collect();
        self.boards.clear();
    }

    pub fn position(&self) -> Position {
        Position::unrefereed(self.state.board(self.rules.size()), self.rules, self.state.mover())
    }

    /// Whether a win serves on a board that lacks some of the defender's marks.
    pub fn may_imagine_marks(&self) -> bool {
        self.rules.rule().is_monotone()
    }

    pub fn key(&self) -> Key {
        self.state.key(KeyKind::Threats)
    }

    pub fn play(&mut self, played: Move) {
        self.path.push((played, self.state));
        if played == PASS {
            self.guide.grid.pass();
        } else {
            self.guide.grid.play(self.point(played));
            self.marks.push((played, self.state.attacker_to_move));
        }
        self.state = self.state.after(played);
    }

    pub fn undo(&mut self) {
        let (played, state) = self.path.pop().expect("a move was made");
        self.state = state;
        if played == PASS {
            self.guide.grid.pass();
        } else {
            self.guide.undo();
            self.marks.pop();
            self.boards.truncate(self.marks.len());
        }
    }

    pub fn point(&self, played: Move) -> Point {
        self.points[usize::from(played)]
    }

    pub fn move_at(&self, point: Point) -> Move {
        (point / 32 * self.rules.size().cols() + point % 32) as Move
    }

    /// The cells in which that side would complete a line.
    pub fn wins(&self, side: usize) -> impl Iterator<Item = Move> {
        self.guide.grid.making(side, Threat::Five).map(|point| self.move_at(point))
    }

    /// The cells of the defender's lines that are two short, and three.
    pub fn counterplay(&self) -> Zones<N> {
        let (grid, mut zones) = (&self.guide.grid, Zones::default());
        for point in grid.linking().filter(|&point| grid.makes_three(DEFENDER, point)) {
            let cell = Bits::one(self.move_at(point).into());
            zones.outer |= cell;
            zones.inner |= cell.only_if(grid.makes(DEFENDER, point, Threat::Four));
        }
        zones
    }

    /// The log of the odds that the attacker wins, once any forced blocks are made.
    pub fn log_odds(&mut self) -> f32 {
        let sign = if self.state.attacker_to_move { 1.0 } else { -1.0 };
        match self.guide.grid.outlook() {
            Outlook::Wins(_) => sign * DECIDED,
            Outlook::Loses => -sign * DECIDED,
            Outlook::MustBlock(block) => {
                self.play(self.move_at(block));
                let log_odds = self.log_odds();
                self.undo();
                log_odds
            }
            Outlook::MustDefend | Outlook::Free => sign * self.guide.log_odds(),
        }
    }

    /// Puts the board in the book, as far as it is not there.
    pub fn file(&mut self, book: &mut Book) -> BoardId {
        let mut board = self.boards.last().copied().unwrap_or(BoardId::EMPTY);
        for &(cell, is_attackers) in &self.marks[self.boards.len()..] {
            board = book.add_mark(board, cell, is_attackers);
            self.boards.push(board);
        }
        board
    }
}
