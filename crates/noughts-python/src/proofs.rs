//! Proofs as files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use noughts_host::files::proofs::Verified;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::convert::Whole;
use crate::signals::Interruption;

pub fn os_error(error: impl std::fmt::Display) -> PyErr {
    PyOSError::new_err(format!("{error:#}"))
}

/// A file that Ctrl-C stops the reading of.
struct Watched(File, Interruption);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.has_come() { Ok(0) } else { self.0.read(buffer) }
    }
}

#[pyfunction]
pub fn verify(py: Python<'_>, path: PathBuf, memory: Whole) -> PyResult<Bound<'_, PyAny>> {
    let (memory, interruption) = (memory.positive("memory")?, Interruption::new());
    let proof = Watched(open(&path)?, interruption.clone());
    let verified = py.detach(|| Verified::new(proof, memory))?;
    interruption.raise(py)?;
    Ok(pythonize(py, &verified)?)
}

fn open(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|it| io::Error::new(it.kind(), format!("{}: {it}", path.display())))
}
