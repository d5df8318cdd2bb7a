//! A long solve's file.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;

use anyhow::anyhow;
use noughts::{Checkpoint, CheckpointError, Solver, Split};

use super::own_file::{Kind, OwnFile, starts_with};

/// A place that holds a checkpoint, or nothing.
pub struct CheckpointFile(OwnFile);

impl CheckpointFile {
    pub fn claim(path: &Path) -> anyhow::Result<CheckpointFile> {
        let recognises = |it: &Path| starts_with(it, "noughts checkpoint ");
        OwnFile::claim(path, Kind { name: "checkpoint", recognises }).map(CheckpointFile)
    }

    /// Takes up what the file knows, and says whether there was anything. `memory` is what the face
    /// calls that limit.
    pub fn resume(
        &self,
        solver: &mut Solver,
        split: &mut Split,
        memory: &str,
    ) -> anyhow::Result<bool> {
        let path = self.0.path();
        if !path.metadata().is_ok_and(|it| it.len() > 0) {
            return Ok(false);
        }
        solver.resume(split, BufReader::new(File::open(path)?)).map_err(|error| {
            let cure = match error {
                CheckpointError::Memory(_) => format!("give at least that with {memory}"),
                _ => "choose another name".into(),
            };
            anyhow!("cannot carry on from {}: {error}. It is left alone; {cure}", path.display())
        })?;
        Ok(true)
    }

    pub fn save(&self, checkpoint: Checkpoint) -> anyhow::Result<()> {
        self.0.replace(|out| checkpoint.write(&mut BufWriter::with_capacity(1 << 16, out)))
    }
}
