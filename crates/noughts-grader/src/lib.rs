//! Tests students' solutions to noughts and crosses exercises on every position.
//!
//! This crate is the inside of `noughts grade`. The command is the promise; these items are not.
//!
//! An [`Exercise`] says what is asked, and a [`Judge`] makes a [`Report`] by talking to a [`Runner`].
//! None of that touches a process or a file. The `host` feature adds what does: finding each
//! student's work in a download, and running it in Python.

#[cfg(feature = "host")]
mod collect;
mod error;
mod exercise;
mod feedback;
#[cfg(feature = "host")]
mod host;
mod judge;
mod notebook;
mod report;
mod runner;
mod value;

#[cfg(feature = "host")]
pub use collect::{Submission, submissions_in};
pub use error::Error;
pub use exercise::{Exercise, Mistake};
pub use feedback::feedback_page;
#[cfg(feature = "host")]
pub use host::Grader;
pub use judge::{Judge, Listener, Runner};
pub use notebook::notebook_source;
pub use report::{Example, Fault, Report, Task, TaskStatus};
pub use runner::RUNNER;
