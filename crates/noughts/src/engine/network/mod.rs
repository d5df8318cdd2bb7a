//! The learned score and policy, in integers. `crates/noughts-train` learns the weights.
//!
//! ```text
//! an empty cell's 4 pattern pairs and 8 rays --embed, add, clip--> factors --multiply in twos--> its features
//!
//! some features of a line's cells --gate by their pairs in it, add, clip, square--> the line's features
//!
//! all cells' features and all lines' --first layer--> gist --second layer--> score and doubt
//!                                                      |
//! a cell's features, and its context ---dot with weights made from the gist--> its appeal
//!                             |
//!      some features of the 32 cells on its rays, weighted by what lies between
//! ```
//!
//! Half of the features see a cell as X does, and half as O does. A line's square grows where several of
//! its cells are promising, as an attack needs. Each sum leaves out the empty board's, which lets one
//! network serve every size, and no weight depends on a direction, so it is symmetric.
//!
//! - The [`layout`] says which weights there are, and a [`file`](mod@file) holds a [`family`]'s.
//! - The [`tables`] have them arranged for the kernels in [`simd`].
//! - The [`accumulator`] keeps the features up from move to move, and the [`evaluator`] reads them.

#![allow(missing_docs, reason = "what is public here is so only for the trainer")]

mod accumulator;
mod evaluator;
pub(super) mod family;
pub(super) mod file;
pub mod layout;
mod shipped;
mod simd;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use evaluator::Candidate;
pub(super) use evaluator::{Evaluator, Guess, NAT};
pub(super) use shipped::shipped;
pub(crate) use shipped::{is_built_in, supply};
pub use tables::Network;
