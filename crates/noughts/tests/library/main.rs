//! The library's tests, in one program so that they link once.

mod audit;
mod classic;
mod engine;
mod expert;
mod games;
mod hard;
mod long_solves;
mod long_wins;
mod matches;
mod overline_proofs;
mod overlines;
mod proofs;
mod rash_proofs;
mod reader;
mod reader_accounts;
mod reader_damage;
mod reader_properties;
mod records;
mod reference;
mod review;
mod rules;
mod solver;
mod study;
mod support;
mod table;
