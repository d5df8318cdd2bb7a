//! Boards and games, to and from text.

mod draw;
mod parse;
mod reader;

pub use parse::ParseError;
pub(crate) use parse::quoted;
pub use reader::{Advice, Entry, Marks, ReadError, ReadOptions, Reader};
