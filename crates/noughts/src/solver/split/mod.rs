//! One solve as a graph of [jobs](job), which a checkpoint keeps. A cluster's workers may run them, which is
//! the caller's business, or [one machine](local).
//!
//! A position that a worker cannot finish in time is split into its moves. Where the side to move is
//! expected to fail, they are all wanted at once. Where it is expected to succeed, the one that looks
//! cheapest is wanted, and others only for workers that would be idle.

mod job;
mod local;
mod proof;

use std::io::{self, Read, Write};
use std::time::Duration;

use job::Finding;
pub use job::{Job, Report};

use super::Solution;
use super::inquiry::{self, Inquiry};
use super::main_line::MainLine;
use super::question::Answer;
use super::state::Move;
use super::words::Words;
use crate::{Cell, Mark, Position, Progress};

/// A position that is likely to be split anyway gets this much of a job's time, to rank its moves.
const PROBE: f64 = 0.05;
/// A move is given up for the next in rank once it has cost so many times as much.
const PATIENCE: f64 = 16.0;
/// The most moves that are pursued at once where one would do.
const WIDEST: usize = 3;

struct Node {
    job: Job,
    /// The nodes that have gone into it as a job.
    spent: u64,
    /// The last one on it, by its place in the journal.
    report: Option<usize>,
    /// Once it is split: one of each set of moves that a symmetry swaps, with its node, best first.
    children: Vec<(Cell, usize)>,
}

/// The top of a solve's tree, and the effort of the whole solve.
pub struct Split {
    pub(super) position: Position,
    job_time: Duration,
    /// The first of them are the position's own questions.
    nodes: Vec<Node>,
    questions: usize,
    /// Each report with its job, in order. The nodes follow from these alone.
    journal: Vec<(usize, Report)>,
    pub(super) effort: Progress,
}

impl Split {
    pub const JOB_TIME: Duration = Duration::from_secs(20);

    /// A position is split once a worker has spent `job_time` on it.
    pub fn new(position: Position, job_time: Duration) -> Split {
        let (nodes, journal, effort) = Default::default();
        let mut split = Split { position, job_time, nodes, questions: 0, journal, effort };
        for (attacker, known) in [Mark::X, Mark::O].into_iter().zip(Inquiry::new(position).can_win)
        {
            if known.is_none() {
                split.questions = 1 + split.add(position, attacker, PROBE);
            }
        }
        split
    }

    fn add(&mut self, position: Position, attacker: Mark, share: f64) -> usize {
        let (id, time) = (self.nodes.len(), self.job_time.mul_f64(share));
        let job = Job { id, position, attacker, time, nodes: u64::MAX };
        self.nodes.push(Node { job, spent: 0, report: None, children: Vec::new() });
        id
    }

    pub const fn effort(&self) -> Progress {
        self.effort
    }

    /// Counts time that has gone into the solve.
    pub fn spend(&mut self, time: Duration) {
        self.effort.elapsed = self.effort.elapsed.saturating_add(time);
    }

    /// Whether any job has been done, or else the position is still whole.
    pub(super) fn is_begun(&self) -> bool {
        !self.journal.is_empty()
    }

    fn finding(&self, id: usize) -> Option<&Finding> {
        self.nodes[id].report.map(|at| &self.journal[at].1.finding)
    }

    /// The jobs that are worth running now on so many workers, the most needed first. There are none
    /// once the result is known.
    pub fn wanted(&self, workers: usize) -> Vec<&Job> {
        let mut ids = self.jobs_within(1);
        for spare in (2..=WIDEST).flat_map(|width| self.jobs_within(width)) {
            if ids.len() < workers && !ids.contains(&spare) {
                ids.push(spare);
            }
        }
        ids.into_iter().map(|id| &self.nodes[id].job).collect()
    }

    /// The jobs whose answers could still matter, whether or not they are wanted now.
    pub fn unsettled(&self) -> Vec<usize> {
        self.jobs_within(usize::MAX)
    }

    /// With so many moves pursued where one would do.
    fn jobs_within(&self, width: usize) -> Vec<usize> {
        let mut jobs = Vec::new();
        if self.inquiry().result().is_none() {
            (0..self.questions).for_each(|id| self.gather(id, width, &mut jobs));
        }
        jobs
    }

    fn gather(&self, id: usize, width: usize, jobs: &mut Vec<usize>) {
        match self.finding(id) {
            None | Some(Finding::Unfinished) => jobs.push(id),
            Some(&Finding::Open { expects_success, .. }) if self.answer(id).is_none() => {
                let children = self.nodes[id].children.iter().map(|&(_, child)| child);
                let mut open: Vec<_> = children.filter(|&it| self.answer(it).is_none()).collect();
                if expects_success {
                    open = self.cheapest_first(id, open);
                    open.truncate(width);
                }
                open.into_iter().for_each(|child| self.gather(child, width, jobs));
            }
            Some(_) => {}
        }
    }

    /// A move is taken to need as much again as it has had, and more the lower its rank.
    fn cheapest_first(&self, parent: usize, ranked: Vec<usize>) -> Vec<usize> {
        let least = self.nodes[parent].spent.max(1);
        let price =
            |(rank, child)| ((least + self.cost(child)) as f64 * PATIENCE.powi(rank), child);
        let mut priced: Vec<_> = (0..).zip(ranked).map(price).collect();
        priced.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        priced.into_iter().map(|(_, child)| child).collect()
    }

    fn cost(&self, id: usize) -> u64 {
        let node = &self.nodes[id];
        node.spent + node.children.iter().map(|&(_, child)| self.cost(child)).sum::<u64>()
    }

    pub fn learn(&mut self, id: usize, report: Report) {
        self.effort.nodes += report.nodes;
        if let Finding::Open { expects_success, ranking } = &report.finding {
            self.split(id, ranking, if *expects_success { PROBE } else { 1.0 });
        }
        self.nodes[id].spent += report.nodes;
        self.nodes[id].report = Some(self.journal.len());
        self.journal.push((id, report));
    }

    fn split(&mut self, id: usize, ranking: &[Move], share: f64) {
        let Job { position, attacker, .. } = self.nodes[id].job;
        let ranked = ranking.iter().filter_map(|&it| position.rules().size().cell(it.into()));
        let mut listed = Vec::new();
        for cell in ranked.chain(position.legal_moves()) {
            if let Ok(after) = position.play(cell)
                && after.foul().is_none()
                && !listed.contains(&cell)
            {
                listed.extend(inquiry::symmetries(&position).map(|(_, it)| it.apply(cell)));
                let child = self.add(after, attacker, share);
                self.nodes[id].children.push((cell, child));
            }
        }
    }

    fn answer(&self, id: usize) -> Option<Answer> {
        match self.finding(id)? {
            Finding::Unfinished => return None,
            Finding::Proved { succeeds: false, .. } => return Some(Answer::Fails),
            &Finding::Proved { played, .. } => {
                return Some(Answer::Succeeds(self.position.rules().size().cell(played.into())));
            }
            Finding::Open { .. } => {}
        }
        let mut answer = Some(Answer::Fails);
        for &(cell, child) in &self.nodes[id].children {
            match self.answer(child) {
                Some(Answer::Fails) => return Some(Answer::Succeeds(Some(cell))),
                Some(_) => {}
                None => answer = None,
            }
        }
        answer
    }

    fn inquiry(&self) -> Inquiry {
        let mut inquiry = Inquiry::new(self.position);
        for id in 0..self.questions {
            if let (Some(answer), None) = (self.answer(id), inquiry.result()) {
                inquiry.learn(self.nodes[id].job.attacker, answer);
            }
        }
        inquiry
    }

    /// What is known so far. Its main line is the best move alone.
    pub fn solution(&self) -> Solution {
        let solution = self.inquiry().solution(self.effort);
        Solution { line: solution.best.map_or(MainLine::NONE, MainLine::of), ..solution }
    }

    pub(super) fn save(&self, words: &mut Words<&mut dyn Write>) -> io::Result<()> {
        words.write(&[self.journal.len() as u64])?;
        self.journal.iter().try_for_each(|entry| words.write_bytes(&serde_json::to_vec(entry)?))
    }

    pub(super) fn load(&mut self, words: &mut Words<&mut dyn Read>) -> io::Result<()> {
        let [length] = words.read()?;
        for _ in 0..length {
            let (id, report) = serde_json::from_slice(&words.read_bytes()?)?;
            if id >= self.nodes.len() {
                return Err(io::ErrorKind::InvalidData.into());
            }
            self.learn(id, report);
        }
        Ok(())
    }
}
