//! One position of a split solve, and the work on it.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::solver::certificate::Strategy;
use crate::solver::question::{Answer, Question};
use crate::solver::state::{Move, PASS};
use crate::solver::{Session, Solver};
use crate::{Cell, Mark, Position};

/// In nodes.
const FIRST_LOOK: u64 = 256;

/// Can the attacker force a win from this position?
#[derive(Clone)]
pub struct Job {
    pub id: usize,
    pub position: Position,
    pub attacker: Mark,
    pub time: Duration,
    pub nodes: u64,
}

/// What a worker makes of a job. Moves are cells' numbers. Checkpoints hold it as JSON.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub(super) nodes: u64,
    pub(super) finding: Finding,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Finding {
    /// Whether the side to move succeeds, by which move, and the steps that prove it if they are wanted.
    Proved { succeeds: bool, played: Move, steps: u64, text: String },
    /// It is to be split into its moves.
    Open { expects_success: bool, ranking: Vec<Move> },
    /// It is still a job.
    Unfinished,
}

impl Job {
    pub(super) fn question(&self) -> Question<'_> {
        Question { position: &self.position, attacker: self.attacker }
    }

    fn number(&self, cell: Option<Cell>) -> Move {
        cell.and_then(|it| self.position.rules().size().index(it)).map_or(PASS, |it| it as Move)
    }
}

impl Solver {
    /// Works on a job of a [`Split`](super::Split).
    #[doc(hidden)]
    pub fn work(&mut self, job: &Job, wants_proof: bool) -> io::Result<Report> {
        let mut session = self.session(job.position.rules());
        let limits = session.meter.limits;
        session.meter.set_limits(limits.timeout(None).nodes(job.nodes.min(limits.nodes)));
        let answer = session.attempt(job);
        let nodes = session.meter.nodes;
        let finding = match answer {
            Some(answer) => session.proved(job, answer, wants_proof)?,
            None => session.open(job),
        };
        Ok(Report { nodes, finding })
    }
}

impl Session<'_> {
    /// Searches for the job's time, within the session's limits.
    pub(super) fn attempt(&mut self, job: &Job) -> Option<Answer> {
        self.meter.forget_the_lead();
        // A first look is not on the job's clock, so a position that a rule settles is never split. No
        // job is then about a finished game.
        let mut answer = self.prover.prove(job.question(), FIRST_LOOK, &mut self.meter);
        let (whole, mut budget) = (self.meter.stop_within(job.time), FIRST_LOOK);
        while answer.is_none() && self.meter.may_go_on() {
            budget = budget.saturating_mul(2);
            answer = self.prover.prove(job.question(), budget, &mut self.meter);
        }
        self.meter.set_limits(whole);
        answer
    }

    pub(super) fn proved(
        &mut self,
        job: &Job,
        answer: Answer,
        wants_proof: bool,
    ) -> io::Result<Finding> {
        let first_move = if let Answer::Succeeds(cell) = answer { cell } else { None };
        let (mut strategy, mut text) = (Strategy { first_move, steps: 0 }, Vec::new());
        if wants_proof {
            let whole = self.meter.set_limits(self.meter.limits.timeout(None).nodes(None));
            let written = self.prover.write_strategy(job.question(), &mut text, &mut self.meter);
            self.meter.set_limits(whole);
            strategy = written?;
        }
        Ok(Finding::Proved {
            succeeds: answer != Answer::Fails,
            played: job.number(strategy.first_move),
            steps: strategy.steps,
            text: String::from_utf8(text).map_err(io::Error::other)?,
        })
    }

    pub(super) fn open(&mut self, job: &Job) -> Finding {
        let is_attackers_turn = job.position.to_move() == Some(job.attacker);
        let hardest = self.prover.hardest_moves(job.question());
        Finding::Open {
            expects_success: self.prover.expects_win(job.question()) == is_attackers_turn,
            ranking: hardest.into_iter().map(|(cell, _)| job.number(Some(cell))).collect(),
        }
    }
}
