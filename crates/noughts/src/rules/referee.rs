//! Which boards can arise in play.
//!
//! In freestyle the test is exact. Without a line, any order of the marks is a legal game, so the counts
//! decide. With one, the winner moved last, and taking that mark away must leave no line.
//!
//! Under the other rules those conditions still hold, but not every order is a legal game, and no order is
//! looked for. A board does not show in what order its threes and fours were made, so the only foul
//! that it can show is an overline.

use super::position::State;
use super::{Board, Cell, Foul, Line, Mark, Outcome, PartialRules, Position, Rules, RulesError};

/// What is known about who made the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opener {
    /// This side did.
    First(Mark),
    /// Either may have. Where both explain a board, X is taken to have opened.
    Any,
    /// Whichever side leaves this one to move. On a finished board, either.
    ToMove(Mark),
}

impl Default for Opener {
    fn default() -> Opener {
        Opener::First(Mark::X)
    }
}

/// Why a board cannot have arisen in play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// There is no such game, because `k` does not fit on the board.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The sides did not take turns.
    #[error("X has {x} {} and O has {o}, but {}", if *x == 1 { "mark" } else { "marks" }, turns(*opener))]
    Counts {
        /// How many crosses there are.
        x: usize,
        /// How many noughts there are.
        o: usize,
        /// What was assumed about the first move.
        opener: Opener,
    },
    /// The game would have stopped at the first of two lines.
    #[error("both sides have a line: X {x} and O {o}")]
    BothWon {
        /// One of X's lines.
        x: Line,
        /// One of O's lines.
        o: Line,
    },
    /// By the counts, the loser moved last.
    #[error("{} moved after {winner} had won with {line}", winner.other())]
    MoveAfterWin {
        /// The side with a line.
        winner: Mark,
        /// One of its lines.
        line: Line,
    },
    /// The winner's lines have no cell in common.
    #[error("no single last move could have made all of {winner}'s lines ({})", list(lines))]
    SeparateLines {
        /// The side with the lines.
        winner: Mark,
        /// All of them.
        lines: Vec<Line>,
    },
    /// Under renju, X has an overline that cannot have been the last move.
    #[error("play went on after X had lost by the overline through {cell}")]
    MoveAfterFoul {
        /// One of its cells.
        cell: Cell,
    },
}

fn turns(opener: Opener) -> String {
    match opener {
        Opener::First(mark) => {
            format!("{mark} opens and so has as many as {} or one more", mark.other())
        }
        Opener::Any => "taking turns keeps the counts within one".to_string(),
        Opener::ToMove(mark) => {
            format!("{mark} is to move and so has as many as {} or one fewer", mark.other())
        }
    }
}

fn list(lines: &[Line]) -> String {
    const SHOWN: usize = 4;
    let names: Vec<String> = lines.iter().take(SHOWN).map(Line::to_string).collect();
    names.join(", ") + if lines.len() > SHOWN { ", ..." } else { "" }
}

impl Position {
    /// Referees a board: the position it is, or why no game reaches it.
    /// Without a `k`, the [default](Rules::new) applies.
    ///
    /// ```
    /// use noughts::{Board, Opener, Position};
    ///
    /// let board: Board = "XXX/OO./.O.".parse()?;
    /// let why = Position::from_board(board, 3, Opener::default()).unwrap_err();
    /// assert_eq!(why.to_string(), "O moved after X had won with a1-c1");
    /// # Ok::<(), noughts::ReadError>(())
    /// ```
    pub fn from_board(
        board: Board,
        k: impl Into<Option<usize>>,
        opener: Opener,
    ) -> Result<Position, Impossible> {
        Position::refereed(board, PartialRules { k: k.into(), ..PartialRules::default() }, opener)
    }

    /// As [`from_board`](Position::from_board). The size is always the board's own.
    #[doc(hidden)]
    #[inline]
    pub fn refereed(
        board: Board,
        rules: impl Into<PartialRules>,
        opener: Opener,
    ) -> Result<Position, Impossible> {
        let rules = rules.into().on(board.size())?;
        let winner = sole_winner(&board, rules)?;
        let overline = rules.forbidden_overlines(&board);
        let ender = winner.or(overline.any().then_some(Mark::X));
        let over = ender.is_some() || board.is_full();
        let next = next_to_move(&board, opener, ender, over)?;
        let state = match winner {
            Some(winner) => {
                check_last_move(&board, rules, winner, next)?;
                State::Over(Outcome::Win(winner))
            }
            None if overline.any() => {
                let mut cells = board.size().cells_in(overline).filter(|_| next == Mark::O);
                let last = cells.find(|&cell| was_open_before(&board, rules, cell, Mark::X));
                State::Fouled(last.ok_or_else(|| after_foul(&board, rules))?, Foul::Overline)
            }
            None if over => State::Over(Outcome::Draw),
            None => State::ToMove(next),
        };
        Ok(Position::in_state(board, rules, state))
    }

    /// The side that made the first move, or that is about to.
    ///
    /// ```
    /// use noughts::{Mark, Opener, Position};
    ///
    /// let position = Position::from_board("OOO/XX./...".parse()?, 3, Opener::Any)?;
    /// assert_eq!(position.opener(), Mark::O);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn opener(&self) -> Mark {
        let [x, o] = [Mark::X, Mark::O].map(|mark| self.board().count(mark));
        match (self.to_move(), self.outcome()) {
            _ if x < o => Mark::O,
            (Some(mover), _) if x == o => mover,
            _ if x == o && self.foul().is_some() => Mark::O,
            (_, Some(Outcome::Win(winner))) if x == o => winner.other(),
            _ => Mark::X,
        }
    }
}

impl Position {
    /// A board as a problem is set: while its game goes on, the counts of its marks do not matter.
    pub(crate) fn posed(board: Board, rules: Rules, to_move: Mark) -> Result<Position, Impossible> {
        Position::refereed(board, rules, Opener::ToMove(to_move)).or_else(|fault| {
            let is_open = !rules.forbidden_overlines(&board).any();
            Position::set_up(board, rules, to_move).filter(|_| is_open).ok_or(fault)
        })
    }
}

fn sole_winner(board: &Board, rules: Rules) -> Result<Option<Mark>, Impossible> {
    let line = |mark| rules.lines_won(board, mark)[0];
    match [Mark::X, Mark::O].map(|mark| rules.has_won(board, mark)) {
        [true, true] => Err(Impossible::BothWon { x: line(Mark::X), o: line(Mark::O) }),
        [true, false] => Ok(Some(Mark::X)),
        [false, true] => Ok(Some(Mark::O)),
        [false, false] => Ok(None),
    }
}

/// The side that the counts would have move next, if the game went on. `ender` has ended it.
fn next_to_move(
    board: &Board,
    opener: Opener,
    ender: Option<Mark>,
    over: bool,
) -> Result<Mark, Impossible> {
    let (x, o) = (board.count(Mark::X), board.count(Mark::O));
    let ahead = if x > o { Mark::X } else { Mark::O };
    let opener = if over && matches!(opener, Opener::ToMove(_)) { Opener::Any } else { opener };
    match (x.abs_diff(o), opener) {
        (0, Opener::First(mark) | Opener::ToMove(mark)) => Ok(mark),
        (0, Opener::Any) => Ok(ender.map_or(Mark::X, Mark::other)),
        (1, Opener::First(mark)) if mark == ahead => Ok(ahead.other()),
        (1, Opener::ToMove(mark)) if mark != ahead => Ok(mark),
        (1, Opener::Any) => Ok(ahead.other()),
        _ => Err(Impossible::Counts { x, o, opener }),
    }
}

fn check_last_move(
    board: &Board,
    rules: Rules,
    winner: Mark,
    next: Mark,
) -> Result<(), Impossible> {
    let mut last = board.size().cells_in(rules.common_to_wins(board, winner));
    // In freestyle, taking a mark away can make no line.
    let was_last = |cell| rules.rule().is_monotone() || was_open_before(board, rules, cell, winner);
    if next == winner {
        Err(Impossible::MoveAfterWin { winner, line: rules.lines_won(board, winner)[0] })
    } else if last.any(was_last) {
        Ok(())
    } else if rules.forbidden_overlines(board).any() {
        Err(after_foul(board, rules))
    } else {
        Err(Impossible::SeparateLines { winner, lines: rules.lines_won(board, winner) })
    }
}

/// Whether the game would go on without the mark in that cell.
fn was_open_before(board: &Board, rules: Rules, cell: Cell, mark: Mark) -> bool {
    let mut before = *board;
    before.remove(cell, mark);
    !rules.has_won(&before, mark) && !rules.forbidden_overlines(&before).any()
}

fn after_foul(board: &Board, rules: Rules) -> Impossible {
    let bit = rules.forbidden_overlines(board).first().expect("there is an overline");
    Impossible::MoveAfterFoul { cell: board.size().cell_of(bit) }
}
