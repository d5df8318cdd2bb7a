//! The library's tests, in one program so that they link once.

mod classic;
mod hard;
mod reader;
mod reader_properties;
mod reference;
mod rules;
mod solver;
mod support;
