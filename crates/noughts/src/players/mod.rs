//! The computer's moves, and the reasons for them.

mod choice;
mod hard;
mod level;
mod player;

pub use choice::{Choice, Reason};
pub use level::Level;
pub use player::Player;
