//! One thread's best-first search of the graph.
//!
//! # Contract
//!
//! [`Strategist::visit`] works on the field's state, and leaves the field there. It returns a proved win, or
//! a forecast whose cost is above the limit, or any forecast once its turn or the meter has run out.
//!
//! Forecasts and the engine only steer. A win is made of steps alone, each of which answers every move.
//! The graph is never locked during a search, so a node may have changed by the time that one returns.

use std::sync::Mutex;

use super::book::Ground;
use super::choice::{Choice, Try};
use super::draft::{Draft, Win};
use super::forecast::{Forecast, exp};
use super::graph::{Graph, Status};
use super::lock;
use super::mirror::Mirror;
use super::precedents::Slack;
use super::sequence::Budget;
use super::siege::Siege;
use super::tactician::{Desk, Tactician};
use crate::engine::{Among, Engine, Outlook, Scope, point_of};
use crate::rules::bits::Bits;
use crate::solver::field::Field;
use crate::solver::main_line::most_central;
use crate::solver::state::{Key, KeyKind, Move, PASS, cell_of};

/// The nodes for a threat sequence in a new position, and after a pass.
const FIRST_LOOK: Budget = Budget::each(300);
const AFTER_A_PASS: Budget = Budget::each(300);
/// A position in which the first look fails is expected to cost at least this.
const LEAST_FOR_A_CHOICE: f32 = 1500.0;
/// How many of the most likely moves the attacker tries, beside those that the engine prefers.
const WIDTH: usize = 8;
/// The percentages of a review that go to a longer threat sequence, and to the engine.
const FOR_A_SEQUENCE: u64 = 10;
const FOR_THE_ENGINE: u64 = 30;
/// In a review of this size or more, the engine gives so many moves a search each. By itself it keeps to
/// the first win that it has found, though another may be far easier to prove.
const THOROUGH_REVIEW: u64 = 100_000;
const RIVALS: usize = 2;

pub type Finding<const N: usize> = Result<Win<N>, Forecast>;

/// When a visit is to return: at a greater cost, or once the thread has done so much work.
#[derive(Clone, Copy)]
pub struct Turn {
    pub limit: f32,
    pub until: u64,
}

pub struct Strategist<'a, 'w, const N: usize> {
    pub tactician: &'a mut Tactician<N>,
    pub engine: &'a mut Option<Engine>,
    pub graph: &'a Mutex<Graph<N>>,
    pub desk: Desk<'a, 'w, N>,
    /// The meter's nodes that were the engine's.
    pub thought: u64,
}

/// What to do next at a node.
enum Task {
    Review(u64),
    Attack(Move, Turn),
    Refute(Move, Turn),
}

impl<const N: usize> Strategist<'_, '_, N> {
    fn field(&mut self) -> &mut Field<N> {
        &mut self.tactician.field
    }

    fn mirrors(&self) -> Vec<Mirror> {
        Mirror::all_of(&self.tactician.field.state, self.tactician.field.rules.size())
    }

    /// The engine's nodes are left out, or each review would bring on larger ones above it.
    pub fn work(&self) -> u64 {
        self.desk.meter.nodes.saturating_sub(self.thought)
    }

    pub fn visit(&mut self, turn: Turn) -> Finding<N> {
        let (key, mut counted) = (self.field().state.key(KeyKind::Threats), self.work());
        if lock(self.graph).get(key).is_none() {
            self.desk.meter.count_node();
            let status = if !self.field().state.attacker_to_move {
                self.besiege().ok_or(Forecast::HOPELESS)?
            } else if let Some(win) = self.tactician.win(FIRST_LOOK, Slack::None, &mut self.desk) {
                // Most positions end here, and would fill the graph.
                return Ok(win);
            } else {
                Status::Choice(self.choice())
            };
            lock(self.graph).add(key, status);
        }
        loop {
            let now = self.work();
            let work = now - std::mem::replace(&mut counted, now);
            match self.next_task(key, work, turn) {
                Ok(Task::Review(size)) => self.review(key, size),
                Ok(Task::Attack(played, turn)) => self.attack(key, played, turn),
                Ok(Task::Refute(played, turn)) => self.refute(key, played, turn),
                Err(finding) => return finding,
            }
        }
    }

    /// Adds the work that has just been done to the node's. It fails with what the visit is to return.
    fn next_task(&self, key: Key, work: u64, turn: Turn) -> Result<Task, Finding<N>> {
        let mut graph = lock(self.graph);
        let node = graph.node(key);
        node.work += work;
        let finding = node.finding();
        let is_affordable = finding.is_err_and(|forecast| forecast.cost <= turn.limit);
        if !is_affordable || self.desk.meter.stopped || self.work() >= turn.until {
            return Err(finding);
        }
        match &mut node.status {
            Status::Choice(choice) => {
                Ok(choice.take_review(node.work).map(Task::Review).unwrap_or_else(|| {
                    let (played, limit) = choice.select(turn.limit);
                    let until = turn.until.min(self.work() + choice.next_review - node.work);
                    Task::Attack(played, Turn { limit, until })
                }))
            }
            Status::Siege(siege) => {
                let (played, limit) = siege.enter(turn.limit).ok_or(finding)?;
                Ok(Task::Refute(played, Turn { limit, ..turn }))
            }
            Status::Won(_) => Err(finding),
        }
    }

    fn visit_after(&mut self, played: Move, turn: Turn) -> Finding<N> {
        // Even a visit that finds all it needs in the graph must bring the end of the turn nearer.
        self.desk.meter.count_node();
        self.field().play(played);
        let finding = self.visit(turn);
        self.field().undo();
        finding
    }

    /// The attacker's most likely moves, each expected to cost what the position does.
    fn choice(&mut self) -> Choice {
        let (mirrors, field) = (self.mirrors(), self.field());
        let cost = Forecast::from_odds(field.log_odds()).cost.max(LEAST_FOR_A_CHOICE);
        let mut moves = match field.guide.grid.outlook() {
            Outlook::Loses => Vec::new(),
            _ if field.guide.grid.marks() == 0 => {
                let position = field.position();
                let centre = most_central(&position, position.legal_moves());
                Vec::from_iter(centre.map(|cell| (point_of(cell), 0.0)))
            }
            _ => field.guide.likely_moves(),
        };
        moves.retain(|&(point, _)| Mirror::is_first(&mirrors, field.move_at(point)));
        let best = moves.first().map_or(0.0, |&(_, appeal)| appeal);
        let tries = moves.iter().take(WIDTH).map(|&(point, appeal)| Try {
            played: field.move_at(point),
            penalty: exp(best - appeal),
            forecast: Forecast::of(cost),
        });
        Choice::new(tries.collect())
    }

    fn attack(&mut self, key: Key, played: Move, turn: Turn) {
        match self.visit_after(played, turn) {
            Ok(win) => {
                lock(self.desk.precedents).note(&self.tactician.field.state, win.after(played));
                lock(self.graph).add(key, Status::Won(win.after(played)));
            }
            Err(forecast) => self.revise(key, |choice| choice.learn(played, forecast)),
        }
    }

    fn revise(&self, key: Key, change: impl FnOnce(&mut Choice)) {
        if let Status::Choice(choice) = &mut lock(self.graph).node(key).status {
            change(choice);
        }
    }

    /// Looks for a longer threat sequence, and failing that asks the engine for its move.
    fn review(&mut self, key: Key, size: u64) {
        let budget = Budget::each(size * FOR_A_SEQUENCE / 100);
        if let Some(win) = self.tactician.win(budget, Slack::None, &mut self.desk) {
            return lock(self.graph).add(key, Status::Won(win));
        }
        let (position, before) = (self.field().position(), self.desk.meter.nodes);
        let moves = if size >= THOROUGH_REVIEW { RIVALS } else { 1 };
        let scope = Scope { moves, among: Among::Distinct, ..Scope::BEST };
        let engine = Engine::of(self.engine, position.rules());
        let budget = moves as u64 * size * FOR_THE_ENGINE / 100;
        let estimates = self.desk.meter.within(budget, |it| engine.estimates(&position, scope, it));
        let thought = self.desk.meter.nodes - before;
        self.thought += thought;
        if self.desk.meter.stopped && thought < budget / 2 {
            // The tables keep what has been searched, so the rest can wait.
            self.revise(key, |choice| choice.unfinished_review = size - thought);
        } else if let Some(best) = estimates.first() {
            let played = self.field().move_at(point_of(best.cell()));
            self.revise(key, |choice| choice.prefer(played));
        }
    }

    /// Lets the defender pass. If a threat sequence then wins, only the moves in its zone are left.
    fn besiege(&mut self) -> Option<Status<N>> {
        if self.field().guide.grid.wins_at_once() {
            return None;
        }
        let (mut draft, mirrors) = (self.tactician.draft()?, self.mirrors());
        let desk = &mut self.desk;
        if let Some(win) = self.tactician.after(PASS, |it| it.win(AFTER_A_PASS, Slack::One, desk)) {
            self.answer(&mut draft, PASS, win, &mirrors);
        }
        if !draft.open.any() {
            return Some(Status::Won(self.tactician.finish(&draft, &self.desk)));
        }
        let open = draft.open.iter().map(|bit| bit as Move);
        let distinct = open.filter(|&played| Mirror::is_first(&mirrors, played));
        let defences = distinct.map(|played| (played, self.first_forecast(played)));
        Some(Status::Siege(Box::new(Siege::new(draft, defences))))
    }

    fn first_forecast(&mut self, played: Move) -> Forecast {
        self.desk.meter.count_node();
        self.tactician.after(played, |it| Forecast::from_odds(it.field.log_odds()))
    }

    fn refute(&mut self, key: Key, played: Move, turn: Turn) {
        let (finding, mirrors) = (self.visit_after(played, turn), self.mirrors());
        let mut graph = lock(self.graph);
        let Status::Siege(siege) = &mut graph.node(key).status else { return };
        if let Ok(win) = finding {
            self.answer(&mut siege.draft, played, win, &mirrors);
        }
        siege.leave(played, finding.err());
        if !siege.draft.open.any() {
            let win = self.tactician.finish(&siege.draft, &self.desk);
            graph.add(key, Status::Won(win));
        }
    }

    /// Has a win after that defence answer all that it can, and its images too.
    fn answer(&self, draft: &mut Draft<N>, played: Move, win: Win<N>, mirrors: &[Mirror]) {
        draft.add(cell_of(played), win);
        for mirror in mirrors {
            let twin: Bits<N> = cell_of(mirror.of_move(played));
            let mut image = Win { zones: mirror.of_zones(win.zones), ..win };
            if draft.open.meets(twin) || draft.others(twin, &image).any() {
                image.sequel.played = mirror.of_move(win.sequel.played);
                image.sequel.ground = match win.sequel.ground {
                    Ground::Line => Ground::Line,
                    Ground::Fork(wins) => Ground::Fork(wins.map(|it| mirror.of_move(it))),
                    Ground::Step(step) => {
                        Ground::Step(lock(self.desk.book).add_mirror(mirror.number, step))
                    }
                };
                draft.add(twin, image);
            }
        }
    }
}
