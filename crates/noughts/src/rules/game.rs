use super::{Cell, IllegalMove, Position, Rules};

/// The moves of a game, from X's first, and the position that they reach.
///
/// ```
/// use noughts::Game;
///
/// let mut game: Game = "b2 a1".parse()?;
/// game.play("c3".parse()?)?;
/// assert_eq!(game.to_string(), "3x3k3 b2 a1 c3");
/// game.undo();
/// assert_eq!(game.position().board().to_string(), "O../.X./...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    position: Position,
    moves: Vec<Cell>,
}

impl Game {
    /// A game with no moves yet.
    #[inline]
    pub fn new(rules: Rules) -> Game {
        Game { position: Position::new(rules), moves: Vec::with_capacity(rules.size().area()) }
    }

    /// The size and `k`.
    pub const fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// The position after the last move.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Makes a move for the side whose turn it is. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.position.advance(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.position.retreat(cell);
        Some(cell)
    }
}
