//! The program's tests, in one program so that they link once.

mod boards;
mod dialogue;
mod solving;
mod support;
