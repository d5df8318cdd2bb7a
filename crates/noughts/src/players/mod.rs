//! The computer's moves and the reasons for them, reviews of games, and series of games.

mod choice;
mod comment;
mod decisive;
mod effort;
mod expert;
pub(crate) mod hard;
mod level;
mod mind;
mod player;
mod review;
mod reviewer;
mod series;
mod strength;
mod tactics;
mod traps;

pub use choice::{Choice, Reason};
pub use effort::Effort;
pub use level::Level;
pub(crate) use mind::Reach;
pub use player::Player;
pub use review::{Review, ReviewedMove};
pub use series::Series;
