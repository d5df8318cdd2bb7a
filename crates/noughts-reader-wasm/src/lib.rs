//! The reader as the page uses it. It is a third of the library, which a first game should not wait for.

use noughts::faces::Verdict;
use noughts::{Opener, ReadOptions};
use serde_json::{Value, from_str, to_string};
use wasm_bindgen::prelude::*;

/// `options` is a JSON object of the reader's options, each as the command line would take it.
#[wasm_bindgen]
pub fn check(text: &[u8], options: &str) -> Result<String, JsError> {
    let given: Value = from_str(options)?;
    let mut options = ReadOptions::default();
    options.size = given["size"].as_str().map(str::parse).transpose()?;
    options.k = given["k"].as_str().map(str::parse).transpose()?;
    options.rule = given["rule"].as_str().map(str::parse).transpose()?;
    options.marks = given["marks"].as_str().map(str::parse).transpose()?;
    options.opener = given["first"].as_str().map(str::parse).transpose()?.map(Opener::First);
    options.rows = given["rows"].as_str().map(str::parse).transpose()?.unwrap_or_default();
    Ok(to_string(&Verdict::on(text, options))?)
}
