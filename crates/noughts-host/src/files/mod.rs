//! The files that we write. None is left half written, and none replaces a file of another kind.

pub mod checkpoints;
mod own_file;
pub mod proofs;
pub mod saved;
pub mod scoresheet;
pub mod studies;

pub use own_file::{Kind, OwnFile, hold_exit, starts_with, target_of};
