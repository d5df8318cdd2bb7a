//! One position's solve with its files, here or among a cluster's workers.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use noughts::faces::report::Solved;
use noughts::{Job, Solution};
use noughts_host::files::checkpoints::CheckpointFile;
use noughts_host::files::proofs::ProofFile;
use noughts_host::files::target_of;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

use crate::errors::invalid;
use crate::position::Position;
use crate::proofs::os_error;
use crate::search::Solver;

const SAVE_EVERY: Duration = Duration::from_secs(60);

/// A job is its id, its position, the attacker and the seconds that it gets.
#[pyclass]
pub struct Split {
    solver: Py<Solver>,
    position: noughts::Position,
    split: noughts::Split,
    proof: Option<ProofFile>,
    checkpoint: Option<CheckpointFile>,
    /// When the time that a cluster has spent was last counted.
    counted: Instant,
}

#[pymethods]
impl Split {
    #[new]
    fn new(
        py: Python,
        solver: Py<Solver>,
        position: &Position,
        job_seconds: f64,
        proof: Option<PathBuf>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Split> {
        if let (Some(proof), Some(checkpoint)) = (&proof, &checkpoint)
            && target_of(proof).map_err(os_error)? == target_of(checkpoint).map_err(os_error)?
        {
            return Err(invalid("proof and checkpoint need a file each"));
        }
        let proof = proof.as_deref().map(ProofFile::claim).transpose().map_err(os_error)?;
        let checkpoint = checkpoint.as_deref().map(CheckpointFile::claim);
        let checkpoint = checkpoint.transpose().map_err(os_error)?;
        let mut split = noughts::Split::new(position.0, Duration::from_secs_f64(job_seconds));
        if let Some(file) = &checkpoint {
            solver.get().run(py, |it| file.resume(it, &mut split, "memory="))?.map_err(os_error)?;
        }
        Ok(Split {
            solver,
            position: position.0,
            split,
            proof,
            checkpoint,
            counted: Instant::now(),
        })
    }

    /// Solves it on this machine.
    fn solve<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (solution, saved) = self.solver.get().run(py, |solver| match &self.checkpoint {
            Some(file) => solver.solve_saving(&mut self.split, SAVE_EVERY, |it| file.save(it)),
            None => (solver.solve(&self.position), Ok(())),
        })?;
        // A result is worth more than its checkpoint.
        if solution.result().is_none() {
            saved.map_err(os_error)?;
        }
        self.conclude(py, solution)
    }

    /// Readies it for a cluster, by putting what a checkpoint's table knows into jobs.
    fn share_out(&mut self, py: Python) -> PyResult<()> {
        if self.checkpoint.is_some() {
            self.solver.get().run(py, |solver| solver.hand_over(&mut self.split))??;
        }
        Ok(())
    }

    #[getter]
    fn wants_proofs(&self) -> bool {
        self.proof.is_some() || self.checkpoint.is_some()
    }

    fn wanted(&self, workers: usize) -> Vec<(usize, Position, String, f64)> {
        let job = |it: &Job| {
            (it.id, Position(it.position), it.attacker.to_string(), it.time.as_secs_f64())
        };
        self.split.wanted(workers).into_iter().map(job).collect()
    }

    fn unsettled(&self) -> Vec<usize> {
        self.split.unsettled()
    }

    fn learn(&mut self, py: Python, job: usize, report: &Bound<PyAny>) -> PyResult<()> {
        self.split.learn(job, depythonize(report)?);
        if self.counted.elapsed() >= SAVE_EVERY { self.save(py) } else { Ok(()) }
    }

    #[getter]
    fn nodes(&self) -> u64 {
        self.split.effort().nodes()
    }

    fn save(&mut self, py: Python) -> PyResult<()> {
        self.split.spend(std::mem::replace(&mut self.counted, Instant::now()).elapsed());
        let Some(file) = &self.checkpoint else { return Ok(()) };
        self.solver.get().run(py, |it| file.save(it.checkpoint(&self.split)))?.map_err(os_error)
    }

    /// What the cluster has found.
    fn finish<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.conclude(py, self.split.solution())
    }
}

impl Split {
    /// If there is a result, the proof is written too.
    fn conclude<'py>(&self, py: Python<'py>, solution: Solution) -> PyResult<Bound<'py, PyAny>> {
        if let (Some(proof), Some(_)) = (&self.proof, solution.result()) {
            let write = |solver: &mut noughts::Solver| {
                proof.replace(|file| solver.write_proof_of(&self.split, file))
            };
            self.solver.get().run(py, write)?.map_err(os_error)?;
        }
        Ok(pythonize(py, &Solved::new(&solution))?)
    }
}
