//! What the command line, Python and the page share, and nobody else needs. None of it is a promise
//! in Rust, though the fields of a [`report`] are one in JSON, CSV and Python.

pub mod arena;
mod editor;
mod lines;
mod listing;
mod overlay;
mod question;
mod record;
pub mod report;
mod scene;
mod study;
mod table;
mod verdict;
mod walkthrough;
mod wire;

pub use editor::Editing;
pub use lines::{BestLine, Lines};
pub use listing::ListedMove;
pub use overlay::{Forms, Note, NoteKind, Outcomes};
pub use question::{Answer, Question, Suggestion};
pub use scene::{Diagram, Scene, Square};
pub use study::{Step, Study, StudyScene};
pub use table::{Action, Asides, Asked, Table, usual_strength};
pub use verdict::{Offer, Remark, Verdict, title};
pub use walkthrough::{Sketch, Walkthrough};
pub use wire::{PosedGame, Written};

pub use crate::notation::link::game_in as game_in_link;
