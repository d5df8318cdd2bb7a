//! A solve that is saved as it goes, and carries on from its file.

use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use indicatif::{HumanCount, HumanDuration};
use noughts::{CheckpointError, Position, Progress, Solution, Solver};
use noughts_host::files::{Kind, OwnFile, starts_with};

use crate::output;

/// What is known, and whether it was saved. A result outlives a failure to save.
pub fn solve(
    solver: &mut Solver,
    position: &Position,
    path: &Path,
    every: Duration,
) -> anyhow::Result<(Solution, anyhow::Result<()>)> {
    let kind = Kind { name: "checkpoint", recognises: |it| starts_with(it, "noughts checkpoint ") };
    let (file, mut before) = (OwnFile::claim(path, kind)?, Progress::default());
    if path.metadata().is_ok_and(|it| it.len() > 0) {
        before = solver.resume(position, BufReader::new(File::open(path)?)).map_err(|error| {
            let cure = match error {
                CheckpointError::Memory(_) => "give at least that with --memory",
                _ => "choose another name",
            };
            anyhow!("cannot carry on from {}: {error}. It is left alone; {cure}", path.display())
        })?;
        let (nodes, time) = (HumanCount(before.nodes()), HumanDuration(before.elapsed()));
        output::remark(format_args!("note: carrying on from {nodes} nodes and {time}"));
    }
    Ok(solver.solve_saving(position, before, every, |checkpoint| {
        file.replace(|out| checkpoint.write(&mut BufWriter::with_capacity(1 << 16, out)))
    }))
}
