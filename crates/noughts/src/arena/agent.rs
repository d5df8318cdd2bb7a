use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::{Cell, Game, IllegalMove, Level, Player, Position, Swap2Reply};

/// Anything that chooses moves: a [`Player`], a closure from a position to a cell, or a type of
/// your own. One that panics or plays an illegal move forfeits.
pub trait Agent {
    /// Its move in a position whose game is not over.
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove>;

    /// Called before each game. An agent that takes its chance from the seed, and forgets the games
    /// before, makes a match repeatable.
    fn start(&mut self, _seed: u64) {}

    /// Every move that it might play here, if it can tell. An audit is then exact in spite of
    /// chance, and does not ask the agent again and again.
    fn possible_moves(&mut self, _position: &Position) -> Option<Vec<Cell>> {
        None
    }

    /// The same, with the chance of each, which add up to 1. An audit then also gives its chance of losing.
    fn chances(&mut self, _position: &Position) -> Option<Vec<(Cell, f64)>> {
        None
    }

    /// Called in an audit with the positions that it is about to be asked, for an agent that answers
    /// many at once.
    #[doc(hidden)]
    fn expect(&mut self, _positions: &[Position]) {}

    /// Whether its chances are alike in positions that are alike by symmetry.
    #[doc(hidden)]
    fn is_symmetric(&self) -> bool {
        false
    }

    /// Called in a match before it is asked anything, for an agent that needs the order of the moves.
    #[doc(hidden)]
    fn follow(&mut self, _game: &Game) {}

    /// Its reply at a step of swap2; `None` to have the engine reply for it.
    #[doc(hidden)]
    fn reply_in_swap2(&mut self, _position: &Position) -> Result<Option<Swap2Reply>, NoMove> {
        Ok(None)
    }
}

/// Why an [`Agent`] gives no move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoMove {
    /// It loses this game, and the run goes on. The reason reads as a clause: `it ran out of time`.
    Forfeit(String),
    /// The whole run is to end, as at Ctrl-C.
    Stop,
}

/// A game that was lost for want of a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub(super) position: Box<Position>,
    pub(super) reason: String,
}

impl Forfeit {
    pub(super) fn by_move(position: &Position, illegal: IllegalMove) -> Forfeit {
        Forfeit { position: Box::new(*position), reason: format!("its move {illegal}") }
    }

    /// The position in which the agent was to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What went wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in {}, {}", self.position.board(), self.reason)
    }
}

impl<F: FnMut(&Position) -> Cell> Agent for F {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        Ok(self(position))
    }
}

impl Agent for Player {
    fn play(&mut self, position: &Position) -> Result<Cell, NoMove> {
        let cell = self.choose(position).map(|choice| choice.cell());
        cell.ok_or_else(|| NoMove::Forfeit("the game is over".into()))
    }

    fn start(&mut self, seed: u64) {
        self.restart(seed);
    }

    fn possible_moves(&mut self, position: &Position) -> Option<Vec<Cell>> {
        self.shortlist(position)
    }

    fn chances(&mut self, position: &Position) -> Option<Vec<(Cell, f64)>> {
        let cells = self.shortlist(position)?;
        Some(cells.iter().map(|&cell| (cell, 1.0 / cells.len() as f64)).collect())
    }

    fn is_symmetric(&self) -> bool {
        !self.is_short_sighted()
    }

    fn reply_in_swap2(&mut self, position: &Position) -> Result<Option<Swap2Reply>, NoMove> {
        Ok((self.level() == Level::Expert).then(|| self.swap2(position)))
    }
}

/// The run was told to end.
pub(super) struct Stopped;

/// A legal move or a forfeit.
pub(super) fn ask(
    agent: &mut dyn Agent,
    position: &Position,
) -> Result<Result<Cell, Forfeit>, Stopped> {
    Ok(guarded(position, || agent.play(position))?.and_then(|cell| refereed(position, cell)))
}

/// An agent's answer to any question, or its forfeit.
pub(super) fn guarded<T>(
    position: &Position,
    question: impl FnOnce() -> Result<T, NoMove>,
) -> Result<Result<T, Forfeit>, Stopped> {
    let forfeit = |reason| Err(Forfeit { position: Box::new(*position), reason });
    Ok(match panic::catch_unwind(AssertUnwindSafe(question)) {
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(NoMove::Forfeit(reason))) => forfeit(reason),
        Ok(Err(NoMove::Stop)) => return Err(Stopped),
        Err(_) => forfeit("it panicked".into()),
    })
}

pub(super) fn refereed(position: &Position, cell: Cell) -> Result<Cell, Forfeit> {
    position.play(cell).map(|_| cell).map_err(|illegal| Forfeit::by_move(position, illegal))
}
