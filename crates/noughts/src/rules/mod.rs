//! What the game is: marks, cells, boards, legal positions and games.

pub(crate) mod bits;
mod board;
mod cell;
mod enumerate;
mod game;
pub(crate) mod geometry;
mod line;
mod mark;
mod position;
mod referee;
mod sample;
mod size;
mod status;
mod symmetry;

pub use board::Board;
pub use cell::Cell;
pub use game::Game;
pub use line::Line;
pub use mark::Mark;
pub use position::{IllegalMove, Position};
pub use referee::{Impossible, Opener};
pub(crate) use size::MAX_SIDE;
pub use size::{Rules, RulesError, Size};
pub use status::{Outcome, Status};
pub use symmetry::Symmetry;
