//! What the game is: marks, cells, boards, legal positions and games.

pub(crate) mod bits;
mod board;
mod cell;
mod enumerate;
mod game;
mod illegal;
mod line;
mod mark;
mod position;
mod referee;
mod rule;
mod ruleset;
mod sample;
mod size;
mod status;
mod symmetry;
mod variations;
mod winning;

pub use board::Board;
pub use cell::Cell;
pub(crate) use cell::MAX_SIDE;
pub use game::Game;
pub use illegal::IllegalMove;
pub use line::Line;
pub use mark::Mark;
pub use position::Position;
pub use referee::{Impossible, Opener};
pub use rule::{Foul, Rule};
pub use ruleset::{PartialRules, Rules};
pub use size::{RulesError, Size};
pub use status::{Outcome, Status};
pub use symmetry::Symmetry;
pub use variations::{Annotation, NodeId, Variations};
pub(crate) use winning::{LiveLines, Ruling, Window};
