//! An analysis, saved as SGF.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::own_file::{Kind, OwnFile, starts_with};

/// It takes a name in the working folder that no file has, so that saving never costs another.
#[derive(Default)]
pub struct StudyFile(Option<OwnFile>);

impl StudyFile {
    pub fn save(&mut self, sgf: &str) -> anyhow::Result<&Path> {
        let kind = Kind { name: "SGF file", recognises: |it| starts_with(it, "(;") };
        let file = match self.0.take() {
            Some(file) => file,
            None => OwnFile::claim(&unused_name()?, kind)?,
        };
        let file = self.0.insert(file);
        file.replace(|out| out.write_all(sgf.as_bytes()))?;
        Ok(file.path())
    }
}

fn unused_name() -> anyhow::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("study-{number}.sgf"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => {
                return made
                    .with_context(|| format!("cannot write {}", path.display()))
                    .map(|_| path);
            }
        }
    }
}
