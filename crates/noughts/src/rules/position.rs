use super::bits::{Bits, MAX_WORDS};
use super::{Board, Cell, Foul, IllegalMove, Line, Mark, Outcome, Rules, Status};

/// A board that can arise in play, with its rules and whose turn it is.
///
/// ```
/// use noughts::{Mark, Position, Rules};
///
/// let position = Position::new(Rules::CLASSIC).play("b2".parse()?)?;
/// assert_eq!(position.to_move(), Some(Mark::O));
/// assert_eq!(position.legal_moves().count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    rules: Rules,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum State {
    ToMove(Mark),
    Over(Outcome),
    /// X has lost by this move.
    Fouled(Cell, Foul),
}

impl Position {
    /// The empty board, with X to move.
    #[inline]
    pub const fn new(rules: Rules) -> Position {
        Position { board: Board::new(rules.size()), rules, state: State::ToMove(Mark::X) }
    }

    pub(super) const fn in_state(board: Board, rules: Rules, state: State) -> Position {
        Position { board, rules, state }
    }

    /// Skips the referee, for the classic functions, which take any arrangement with an empty cell.
    pub(crate) const fn unrefereed(board: Board, rules: Rules, to_move: Mark) -> Position {
        Position::in_state(board, rules, State::ToMove(to_move))
    }

    /// A board with that side to move, whatever its counts; `None` if its game is over. A manager of
    /// engines may set up such a board, as for a handicap.
    #[doc(hidden)]
    pub fn set_up(board: Board, rules: Rules, to_move: Mark) -> Option<Position> {
        let has_line = [Mark::X, Mark::O].into_iter().any(|mark| rules.has_won(&board, mark));
        (!has_line && !board.is_full()).then(|| Position::unrefereed(board, rules, to_move))
    }

    /// For an image of the board, and the way in which its cells have moved.
    pub(super) fn moved(&self, board: Board, image: impl Fn(Cell) -> Cell) -> Position {
        let state = self.foul().map_or(self.state, |(cell, foul)| State::Fouled(image(cell), foul));
        Position { board, state, ..*self }
    }

    /// A number for tables of positions that share their rules. With up to 80 cells each position
    /// has its own, below 2 × 3^cells, and on larger boards it is a hash.
    ///
    /// The cells are digits in base 3, `a1` the lowest, with 1 for X and 2 for O. A further digit is
    /// 1 if O opened. A game that has ended in a foul has 2 added to that digit, and so passes the bound.
    ///
    /// ```
    /// assert_eq!("XO./.../...".parse::<noughts::Position>()?.key(), 1 + 2 * 3);
    /// # Ok::<(), noughts::ReadError>(())
    /// ```
    pub fn key(&self) -> u128 {
        let size = self.rules.size();
        let first = self.opener() as u128 + 2 * u128::from(self.foul().is_some());
        (0..size.rows()).rev().fold(first, |key, row| {
            let [crosses, noughts] = self.board.row(row);
            let digit = |col: usize| (crosses >> col & 1) + 2 * (noughts >> col & 1);
            (0..size.cols())
                .rev()
                .fold(key, |key, col| key.wrapping_mul(3).wrapping_add(digit(col).into()))
        })
    }

    /// The marks.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The size, `k` and the rule.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is; `None` once the game is over.
    pub const fn to_move(&self) -> Option<Mark> {
        match self.state {
            State::ToMove(mark) => Some(mark),
            State::Over(_) | State::Fouled(..) => None,
        }
    }

    /// How the game ended; `None` while it goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        match self.state {
            State::ToMove(_) => None,
            State::Over(outcome) => Some(outcome),
            State::Fouled(..) => Some(Outcome::Win(Mark::O)),
        }
    }

    /// The forbidden move by which X has lost, if it has.
    pub const fn foul(&self) -> Option<(Cell, Foul)> {
        if let State::Fouled(cell, foul) = self.state { Some((cell, foul)) } else { None }
    }

    /// The same, as a sentence with no full stop.
    #[doc(hidden)]
    pub fn foul_in_words(&self) -> Option<String> {
        self.foul().map(|(cell, foul)| format!("X's {cell} is {foul}, which is forbidden"))
    }

    /// Where the game stands, with the winning cells.
    pub fn status(&self) -> Status {
        match self.outcome() {
            None => Status::InProgress,
            Some(Outcome::Draw) => Status::Draw,
            Some(Outcome::Win(winner)) => {
                Status::Won { winner, line: self.rules.winning_cells(&self.board, winner) }
            }
        }
    }

    /// The winner's lines, which all pass through the last move; none unless the game is won.
    pub fn winning_lines(&self) -> Vec<Line> {
        match self.outcome() {
            Some(Outcome::Win(winner)) => self.rules.lines_won(&self.board, winner),
            _ => Vec::new(),
        }
    }

    /// The cells that can be played, in reading order; none once the game is over. They leave out those
    /// that are [forbidden](Position::forbidden), unless no other is left.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.rules.size().cells_in(self.legal_bits())
    }

    #[inline]
    pub(crate) fn legal_bits(&self) -> Bits<MAX_WORDS> {
        let Some(mover) = self.to_move() else { return Bits::NONE };
        let empty = self.board.empty_bits();
        let allowed = empty - self.rules.forbidden(&self.board, mover);
        if allowed.any() { allowed } else { empty }
    }

    /// The cells in which the side to move would make a foul, in reading order.
    ///
    /// ```
    /// use noughts::{Foul, Position};
    ///
    /// let position: Position = "15x15k5 renju f8 a1 g8 a3 h6 a5 h7 a7".parse()?;
    /// assert_eq!(Vec::from_iter(position.forbidden()), [("h8".parse()?, Foul::DoubleThree)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forbidden(&self) -> impl Iterator<Item = (Cell, Foul)> + Clone + '_ {
        let cells = self.to_move().map_or(Bits::NONE, |it| self.rules.forbidden(&self.board, it));
        self.rules
            .size()
            .cells_in(cells)
            .filter_map(|cell| Some((cell, self.foul_by(Mark::X, cell)?)))
    }

    /// The foul that a side would make in a cell, or has made there.
    #[inline]
    pub(crate) fn foul_by(&self, mark: Mark, cell: Cell) -> Option<Foul> {
        self.rules.ruling(&self.board, cell, mark).foul()
    }

    /// The same board as a game that X's mark in that cell has just lost, if it can be one.
    pub(crate) fn ended_by_foul_at(&self, cell: Cell) -> Option<Position> {
        let was_xs_move = self.to_move() == Some(Mark::O)
            || self.foul().is_some()
            || self.outcome() == Some(Outcome::Draw);
        let mut before = *self;
        (was_xs_move && self.board.get(cell)? == Mark::X).then(|| before.retreat(cell))?;
        before.play(cell).ok().filter(|after| after.foul().is_some())
    }

    /// Why a person should not be let make that move, in a game that is being played now.
    #[doc(hidden)]
    pub fn vet(&self, cell: Cell) -> Result<(), IllegalMove> {
        let foul = self.play(cell)?.foul().filter(|_| self.legal_moves().all(|it| it != cell));
        foul.map_or(Ok(()), |(cell, foul)| Err(IllegalMove::Forbidden { cell, foul }))
    }

    /// The position after the side to move marks a cell. A forbidden move is made, and loses.
    pub fn play(&self, cell: Cell) -> Result<Position, IllegalMove> {
        let mut next = *self;
        next.advance(cell)?;
        Ok(next)
    }

    /// The same, in place. An illegal move changes nothing.
    #[doc(hidden)]
    #[inline]
    pub fn advance(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mark = self.to_move().ok_or(IllegalMove::GameOver { cell })?;
        self.board.place(cell, mark)?;
        self.state = if self.rules.has_won(&self.board, mark) {
            State::Over(Outcome::Win(mark))
        } else if let Some(foul) = self.foul_by(mark, cell) {
            State::Fouled(cell, foul)
        } else if self.board.is_full() {
            State::Over(Outcome::Draw)
        } else {
            State::ToMove(mark.other())
        };
        Ok(())
    }

    /// Takes back the last move, which was in this cell.
    pub(crate) fn retreat(&mut self, cell: Cell) {
        if let Some(mark) = self.board.get(cell) {
            self.board.remove(cell, mark);
            self.state = State::ToMove(mark);
        }
    }
}
