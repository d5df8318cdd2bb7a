//! One solve, split into positions for workers elsewhere. Whoever runs them is the caller's business.
//!
//! A position that a worker cannot finish in time is split into its moves. Where the side to move is
//! expected to fail, they are all wanted at once; where it is expected to succeed, one at a time, the
//! most promising first.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::certificate::text::{Claim, Steps};
use super::certificate::{self, Strategy};
use super::inquiry::{self, Inquiry};
use super::main_line::MainLine;
use super::question::{Answer, Question};
use super::state::{Move, PASS, State};
use super::{Session, Solution, Solver};
use crate::rules::bits::MAX_WORDS;
use crate::{Cell, Mark, Position, Progress};

/// A position that is likely to be split anyway gets this much of a job's time, to rank its moves.
const PROBE: f64 = 0.05;
/// In nodes.
const FIRST_LOOK: u64 = 256;

/// Can the attacker force a win from this position?
pub struct Job {
    pub id: usize,
    pub position: Position,
    pub attacker: Mark,
    pub time: Duration,
    pub nodes: u64,
}

/// What a worker makes of a job. Moves are cells' numbers.
#[derive(Serialize, Deserialize)]
pub struct Report {
    nodes: u64,
    finding: Finding,
}

#[derive(Serialize, Deserialize)]
enum Finding {
    /// Whether the side to move succeeds, by which move, and the steps that prove it if they are wanted.
    Proved {
        succeeds: bool,
        played: Move,
        steps: u64,
        text: String,
    },
    Open {
        expects_success: bool,
        ranking: Vec<Move>,
    },
}

impl Solver {
    /// Works on a job of a [`Split`].
    #[doc(hidden)]
    pub fn work(&mut self, job: &Job, wants_proof: bool) -> io::Result<Report> {
        let (position, size) = (&job.position, job.position.rules().size());
        let question = Question { position, attacker: job.attacker };
        let Session { prover, mut meter } = self.session(position.rules());
        // A first look is not on the clock, so a position that a rule settles is never split. No job is
        // then about a finished game.
        meter.set_limits(meter.limits.timeout(None).nodes(job.nodes.min(meter.limits.nodes)));
        let (mut budget, mut answer) = (FIRST_LOOK, prover.prove(question, FIRST_LOOK, &mut meter));
        meter.set_limits(meter.limits.timeout(job.time));
        while answer.is_none() && meter.may_go_on() {
            budget = budget.saturating_mul(2);
            answer = prover.prove(question, budget, &mut meter);
        }
        let number =
            |cell: Option<Cell>| cell.and_then(|it| size.index(it)).map_or(PASS, |it| it as Move);
        let finding = match answer {
            None => Finding::Open {
                expects_success: prover.expects_win(question)
                    == (position.to_move() == Some(job.attacker)),
                ranking: prover
                    .hardest_moves(question)
                    .into_iter()
                    .map(|it| number(Some(it)))
                    .collect(),
            },
            Some(answer) => {
                let first_move = if let Answer::Succeeds(cell) = answer { cell } else { None };
                let (mut strategy, mut text) = (Strategy { first_move, steps: 0 }, Vec::new());
                if wants_proof {
                    meter.set_limits(meter.limits.timeout(None).nodes(None));
                    strategy = prover.write_strategy(question, &mut text, &mut meter)?;
                }
                let text = String::from_utf8(text).map_err(io::Error::other)?;
                let (succeeds, played) = (answer != Answer::Fails, number(strategy.first_move));
                Finding::Proved { succeeds, played, steps: strategy.steps, text }
            }
        };
        Ok(Report { nodes: meter.nodes, finding })
    }
}

struct Node {
    job: Job,
    finding: Option<Finding>,
    /// Once it is split: one of each set of moves that a symmetry swaps, with its node.
    children: Vec<(Cell, usize)>,
}

/// The top of a solve's tree.
pub struct Split {
    position: Position,
    job_time: Duration,
    /// The first of them are the position's own questions.
    nodes: Vec<Node>,
    questions: usize,
    searched: u64,
}

impl Split {
    /// A position is split once a worker has spent `job_time` on it.
    pub fn new(position: Position, job_time: Duration) -> Split {
        let mut split = Split { position, job_time, nodes: Vec::new(), questions: 0, searched: 0 };
        for (attacker, known) in [Mark::X, Mark::O].into_iter().zip(Inquiry::new(position).can_win)
        {
            if known.is_none() {
                split.questions = 1 + split.add(position, attacker, PROBE);
            }
        }
        split
    }

    fn add(&mut self, position: Position, attacker: Mark, share: f64) -> usize {
        let job = Job {
            id: self.nodes.len(),
            position,
            attacker,
            time: self.job_time.mul_f64(share),
            nodes: u64::MAX,
        };
        self.nodes.push(Node { job, finding: None, children: Vec::new() });
        self.nodes.len() - 1
    }

    /// The jobs that are worth running now. There are none once the result is known.
    pub fn wanted(&self) -> Vec<&Job> {
        let mut jobs = Vec::new();
        if self.inquiry().result().is_none() {
            (0..self.questions).for_each(|id| self.gather(id, &mut jobs));
        }
        jobs
    }

    fn gather<'a>(&'a self, id: usize, jobs: &mut Vec<&'a Job>) {
        let node = &self.nodes[id];
        match node.finding {
            None => jobs.push(&node.job),
            Some(Finding::Open { expects_success, .. }) if self.answer(id).is_none() => {
                let open = node.children.iter().filter(|(_, child)| self.answer(*child).is_none());
                let count = if expects_success { 1 } else { usize::MAX };
                open.take(count).for_each(|&(_, child)| self.gather(child, jobs));
            }
            Some(_) => {}
        }
    }

    pub fn learn(&mut self, id: usize, report: Report) {
        self.searched += report.nodes;
        if let Finding::Open { expects_success, ranking } = &report.finding {
            let Job { position, attacker, .. } = self.nodes[id].job;
            let ranked = ranking.iter().filter_map(|&it| position.rules().size().cell(it.into()));
            let mut listed = Vec::new();
            for cell in ranked.chain(position.legal_moves()) {
                if let Ok(after) = position.play(cell)
                    && after.foul().is_none()
                    && !listed.contains(&cell)
                {
                    listed.extend(inquiry::symmetries(&position).map(|(_, it)| it.apply(cell)));
                    let child =
                        self.add(after, attacker, if *expects_success { PROBE } else { 1.0 });
                    self.nodes[id].children.push((cell, child));
                }
            }
        }
        self.nodes[id].finding = Some(report.finding);
    }

    fn answer(&self, id: usize) -> Option<Answer> {
        let node = &self.nodes[id];
        if let &Finding::Proved { succeeds, played, .. } = node.finding.as_ref()? {
            let cell = self.position.rules().size().cell(played.into());
            return Some(if succeeds { Answer::Succeeds(cell) } else { Answer::Fails });
        }
        let mut answer = Some(Answer::Fails);
        for &(cell, child) in &node.children {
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
    pub fn solution(&self, elapsed: Duration) -> Solution {
        let solution = self.inquiry().solution(Progress { nodes: self.searched, elapsed, done: 0 });
        Solution { line: solution.best.map_or(MainLine::NONE, MainLine::of), ..solution }
    }

    /// Joins the workers' proofs into one. Nothing is written if the result is unknown.
    pub fn write_proof(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(result) = self.inquiry().result() else { return Ok(()) };
        certificate::write(&self.position, result, out, |question, out| {
            let size = self.position.rules().size();
            let id =
                (0..self.questions).find(|&it| self.nodes[it].job.attacker == question.attacker);
            let mut steps = Steps::new(size, out);
            let (played, _) = self.write(id.expect("the result rests on it"), &mut steps)?;
            Ok(Strategy { first_move: size.cell(played.into()), steps: steps.count })
        })
    }

    /// Writes the strategy of the side that gets its way. Returns its move, if it is to move, and the
    /// step that then holds, unless the move completes a line.
    fn write(&self, id: usize, steps: &mut Steps) -> io::Result<(Move, Option<u64>)> {
        let Node { job: Job { position, .. }, finding, children } = &self.nodes[id];
        if let Some(Finding::Proved { played, steps: count, text, .. }) = finding {
            steps.paste(text, *count)?;
            return Ok((*played, (*count > 0).then(|| steps.count - 1)));
        }
        let size = position.rules().size();
        let number = |cell: Cell| (cell.row() * size.cols() + cell.col()) as Move;
        if let Some(&(cell, child)) =
            children.iter().find(|it| self.answer(it.1) == Some(Answer::Fails))
        {
            return Ok((number(cell), self.write(child, steps)?.1));
        }
        let mut replies = Vec::new();
        for &(cell, child) in children {
            let (played, step) = self.write(child, steps)?;
            for (index, symmetry) in inquiry::symmetries(position) {
                let twin = number(symmetry.apply(cell));
                if replies.iter().all(|&(other, _, _)| other != twin) {
                    let answer =
                        size.cell(played.into()).map_or(PASS, |it| number(symmetry.apply(it)));
                    replies.push((
                        twin,
                        answer,
                        step.map(|it| steps.mirror(index, it)).transpose()?,
                    ));
                }
            }
        }
        let opponent = position.to_move().expect("a finished game is never split");
        let rule = if position.rules().rule().is_monotone() { "answers" } else { "plain" };
        steps.word(rule).board(Claim::against_mover(&State::<MAX_WORDS>::new(position, opponent)));
        for (cell, _) in position.forbidden() {
            steps.word(" ").cell(number(cell)).word(":ends");
        }
        for (cell, answer, step) in replies {
            steps.word(" ").cell(cell).answer(answer, step);
        }
        Ok((PASS, Some(steps.finish()?)))
    }
}
