//! A split solve on one machine, whose threads share a table and so need split nothing further.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use super::Split;
use super::job::{Finding, Job, Report};
use crate::solver::{Session, Solver};

/// What the table knows of a job is worth splitting it for, from so many nodes for each second that a
/// worker would have. That is a few percent of the worker's time.
const WORTH_KEEPING: f64 = 5000.0;

impl Session<'_> {
    /// Works on the jobs that are wanted most, until there is a result or the meter stops.
    pub(in crate::solver) fn work_through(&mut self, split: &mut Split) {
        while let Some(&job) = split.wanted(1).first().filter(|_| self.meter.may_go_on()) {
            let (job, before) = (job.clone(), self.meter.nodes);
            let finding = match self.attempt(&job).map(|answer| self.proved(&job, answer, true)) {
                Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => None,
                finding => finding.transpose().expect("the solver does not contradict itself"),
            };
            let nodes = self.meter.nodes - before;
            split.learn(job.id, Report { nodes, finding: finding.unwrap_or(Finding::Unfinished) });
        }
    }

    /// What the table already says of a job, if that is much.
    fn recollect(&mut self, job: &Job) -> io::Result<Option<Finding>> {
        if let Some(answer) = self.attempt(&Job { time: Duration::ZERO, ..job.clone() }) {
            return self.proved(job, answer, true).map(Some);
        }
        let work: u64 = self.prover.hardest_moves(job.question()).iter().map(|(_, it)| it).sum();
        let is_much = work as f64 >= WORTH_KEEPING * job.time.as_secs_f64();
        Ok((is_much && self.meter.may_go_on()).then(|| self.open(job)))
    }
}

impl Solver {
    /// Moves what it has found by itself into the graph, so that a cluster need not find it again.
    #[doc(hidden)]
    pub fn hand_over(&mut self, split: &mut Split) -> io::Result<()> {
        let mut session = self.session(split.position.rules());
        session.meter.set_limits(session.meter.limits.timeout(None).nodes(None));
        let mut unknown = Vec::new();
        while let Some(job) = split.wanted(1).into_iter().find(|it| !unknown.contains(&it.id)) {
            let job = Job { time: split.job_time, ..job.clone() };
            match session.recollect(&job)? {
                Some(finding) => split.learn(job.id, Report { nodes: 0, finding }),
                None => unknown.push(job.id),
            }
        }
        Ok(())
    }

    /// As [`write_proof`](Solver::write_proof), from the graph if that has the result.
    #[doc(hidden)]
    pub fn write_proof_of(&mut self, split: &Split, proof: impl Write) -> io::Result<()> {
        match split.inquiry().result() {
            Some(result) => split.write_proof(result, &mut BufWriter::new(proof)),
            None => self.write_proof(&split.position, proof),
        }
    }
}
