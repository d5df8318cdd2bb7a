//! The exact forms of boards and games, to and from text. Nothing here guesses.

pub(crate) mod arff;
mod draw;
mod error;
pub(crate) mod game;
pub(crate) mod json;
pub(crate) mod link;
pub(crate) mod literal;
pub(crate) mod moves;
pub(crate) mod offsets;
pub(crate) mod own_output;
pub(crate) mod parse;
pub(crate) mod playok;
pub(crate) mod psq;
#[cfg(feature = "xml")]
pub(crate) mod rif;
mod rows;
pub(crate) mod sgf;
mod transcript;

pub use error::ParseError;
pub(crate) use error::quoted;
pub use rows::Rows;
pub(crate) use transcript::Transcript;
