//! Play, referee and solve noughts and crosses, on any board up to 26x26 with `k` in a row.
//!
//! - A [`Board`] is any arrangement of marks, a [`Position`] is one that play can reach, and a
//!   [`Game`] remembers its moves.
//! - A [`Reader`] finds boards in text as people write them.
//! - A [`Player`] chooses moves at a [`Level`], and says why.
//! - A [`Solver`] proves results, and [reviews](Solver::review) games.
//! - An [`Auditor`] plays every opponent against your own [`Agent`], and a [`Match`] rates two.
//! - [`classic`] has the functions of the two programming exercises.
//!
//! ```
//! use noughts::{Level, Player, Position};
//!
//! let position: Position = "X../.X./O..".parse()?;
//! let choice = Player::new(Level::Hard, 0).choose(&position).unwrap();
//! assert_eq!(choice.to_string(), "c3: blocks a1-c3");
//! # Ok::<(), noughts::ReadError>(())
//! ```

/// The README's Rust example is a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

mod arena;
pub mod classic;
mod engine;
#[doc(hidden)]
pub mod faces;
mod helpers;
mod limits;
mod notation;
mod players;
mod reader;
mod rules;
mod solver;
mod words;

/// What `noughts-train` needs. None of it is a promise.
#[doc(hidden)]
pub mod training {
    pub use crate::engine::training::*;
    pub use crate::solver::Weights;
}

pub use arena::{
    Agent, Audit, AuditedSide, Auditor, Forfeit, Match, Mistake, NoMove, PlayedGame, Standing,
};
#[doc(hidden)]
pub use arena::{Rating, Ratings, letter_of};
pub use engine::Estimate;
pub use limits::{Limits, Progress};
pub use notation::ParseError;
#[doc(hidden)]
pub use notation::Rows;
#[doc(hidden)]
pub use players::{Assessment, Effort, KeptEngine, SeriesMemory, Swap2, Swap2Reply, Swap2Step};
pub use players::{Choice, Level, Player, Reason, Review, ReviewedMove, Series};
pub use reader::{Advice, Entry, Format, Marks, ReadError, ReadOptions, Reader};
#[doc(hidden)]
pub use reader::{Typed, Value};
pub use rules::{
    Board, Cell, Foul, Game, IllegalMove, Impossible, Line, Mark, Opener, Outcome, Position, Rule,
    Rules, RulesError, Size, Status, Symmetry,
};
#[doc(hidden)]
pub use rules::{PartialRules, Variations};
pub use solver::{Analysis, MoveResult, Solution, Solver};
#[doc(hidden)]
pub use solver::{Checkpoint, CheckpointError, Job, Report, Split};
