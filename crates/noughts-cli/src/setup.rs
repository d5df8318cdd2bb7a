use noughts::{Effort, Game, Level, Mark, Rows, Swap2};

/// How a board is drawn.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub rows: Rows,
    pub has_stones: bool,
}

/// Who plays what.
#[derive(Clone)]
pub struct Setup {
    pub game: Game,
    /// `None` until it has been asked for.
    pub level: Option<Level>,
    /// `None` when two people play.
    pub person: Option<Mark>,
    pub seed: u64,
    pub effort: Effort,
    pub look: Look,
    /// If each game begins so.
    pub swap2: Option<Swap2>,
}

impl Setup {
    /// The expert's, if that is the opponent and is below its full one.
    pub fn strength(&self) -> Option<u8> {
        self.effort.strength.filter(|&it| it < 10 && self.level == Some(Level::Expert))
    }
}
