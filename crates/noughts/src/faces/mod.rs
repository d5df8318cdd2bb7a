//! What the command line, Python and the page share, and nobody else needs. None of it is a promise
//! in Rust, though the fields of a [`report`] are one in JSON, CSV and Python.

pub mod arena;
mod overlay;
mod question;
pub mod report;
mod scene;
mod table;
mod wire;

pub use overlay::{Forms, Note, NoteKind, Outcomes, best_few};
pub use question::{Answer, Question, Suggestion, Walkthrough};
pub use scene::{Diagram, Remark, Scene, Square, Verdict};
pub use table::{Action, Asides, Asked, Table};
pub use wire::Written;
