//! The computer's moves and the reasons for them, reviews of games, and series of games.

mod analyst;
mod assessment;
mod choice;
mod comment;
mod decisive;
mod effort;
mod expert;
pub(crate) mod hard;
mod kept;
mod level;
mod player;
pub(crate) mod pondering;
mod reach;
mod review;
mod reviewer;
mod series;
mod shortlist;
mod strength;
mod swap2;
pub(crate) mod tactics;
mod traps;

pub use assessment::Assessment;
pub use choice::{Choice, Reason};
pub use effort::Effort;
pub use kept::KeptEngine;
pub use level::Level;
pub use player::Player;
pub(crate) use reach::Reach;
pub use review::{Review, ReviewedMove};
pub use series::{Series, SeriesMemory};
pub use swap2::{Swap2, Swap2Reply, Swap2Step};
