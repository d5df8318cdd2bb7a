//! Finds the exercise that `--exercise` and `--show-exercise` name.

use std::fs;
use std::path::Path;

use anyhow::Context;
use noughts_grader::Exercise;

pub fn names() -> Vec<&'static str> {
    Exercise::built_in().map(|(name, _)| name).collect()
}

pub fn built_in(name: &str) -> Option<&'static str> {
    Exercise::built_in().find(|(it, _)| *it == name).map(|(_, text)| text)
}

/// The exercises that a submission may answer.
pub fn chosen(choice: Option<&Path>) -> anyhow::Result<Vec<Exercise>> {
    let Some(path) = choice else { return Ok(Exercise::all_built_in()) };
    let content = match path.to_str().and_then(built_in) {
        Some(text) => text.into(),
        None => fs::read(path).with_context(|| {
            let names = names().join(", ");
            format!(
                "the exercise {} is none of {names}, and cannot be opened as a file",
                path.display()
            )
        })?,
    };
    Ok(vec![Exercise::read(&content).with_context(|| path.display().to_string())?])
}
