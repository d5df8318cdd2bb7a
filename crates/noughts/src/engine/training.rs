//! What `noughts-train` needs of the engine. None of it is a promise.

use std::sync::Arc;

use super::grid::{Grid, cell_of};
pub use super::grid::{POINTS, Point, STEPS, View, point_of};
pub use super::network::family::Family;
pub use super::network::file::NetworkWeights;
use super::network::{Candidate, NAT, shipped};
pub use super::network::{Network, layout};
pub use super::score::SEEN;
use super::threats::Outlook;
pub use super::tuning::Tuning;
use super::{Engine, Scope};
use crate::limits::Meter;
use crate::{Cell, Limits, Position, Rules};

/// The engine alone, with weights and numbers that are on trial.
pub struct Trainee(Engine);

impl Trainee {
    /// With no network, it has the one that is built in.
    pub fn new(rules: Rules, network: Option<Arc<Network>>, tuning: Tuning) -> Trainee {
        let network = network.unwrap_or_else(|| shipped(Family::of(rules)));
        Trainee(Engine::with(rules, network, tuning))
    }

    pub fn forget(&mut self) {
        self.0.forget();
    }

    /// The best move, its score, and the nodes that it took.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Option<(Cell, i32, u64)> {
        let mut meter = Meter::start(limits, None);
        let best = self.0.estimates(position, Scope::BEST, &mut meter).pop()?;
        Some((best.cell(), best.score, meter.nodes))
    }

    /// With no search: the score, and each move that is worth a look with the log of its probability.
    pub fn glance(&mut self, position: &Position) -> (i32, Vec<(Cell, f32)>) {
        let worker = &mut self.0.workers[0];
        let rated = |it: Candidate| (cell_of(it.point()), f32::from(it.appeal) / NAT as f32);
        let moves = worker.take_up(position).into_iter().map(rated).collect();
        (worker.scout.guide.guess().score.into(), moves)
    }
}

/// A game as the network sees it, move by move.
pub struct Replay(Box<Grid>);

impl Replay {
    pub fn new(rules: Rules) -> Replay {
        Replay(Grid::new(rules))
    }

    pub fn restart(&mut self) {
        self.0.set_up(&Position::new(self.0.rules()));
    }

    /// Returns the empty cells whose views it may have changed.
    pub fn play(&mut self, point: Point) -> impl Iterator<Item = (Point, View)> {
        self.0.play(point);
        let (.., changes) = self.0.changes_by(self.0.marks() - 1);
        changes.iter().map(|it| (it.point.into(), self.0.view(it.point.into())))
    }

    pub fn view(&self, point: Point) -> View {
        self.0.view(point)
    }

    /// Whether the search would ask the network here, as it does not where threats decide.
    pub fn needs_the_network(&self) -> bool {
        matches!(self.0.outlook(), Outlook::Free | Outlook::MustDefend) && !self.0.wins_in_five()
    }

    /// Visits the moves that the search would list.
    pub fn each_move(&self, visit: impl FnMut(Point)) {
        self.0.each_move(visit);
    }

    /// The last move, and the one before.
    pub fn recent(&self) -> [Option<Point>; 2] {
        self.0.recent()
    }
}
