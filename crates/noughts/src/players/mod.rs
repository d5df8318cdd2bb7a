//! The computer's moves and the reasons for them, reviews of games, and series of games.

mod choice;
mod effort;
mod expert;
pub(crate) mod hard;
mod level;
mod player;
mod review;
mod reviewer;
mod series;
mod tactics;

pub use choice::{Choice, Reason};
pub use effort::Effort;
pub use level::Level;
pub use player::Player;
pub use review::{Review, ReviewedMove};
pub use series::Series;
