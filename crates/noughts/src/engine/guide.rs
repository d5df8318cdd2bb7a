//! The engine's board with its network. The solver borrows one too, to look for wins by threats.

use std::sync::Arc;

use super::fours;
use super::grid::{Grid, Point};
use super::network::family::Family;
use super::network::layout::SCORE_SCALE;
use super::network::{Candidate, Evaluator, Guess, NAT, Network, shipped};
use super::ordering::normalise;
use crate::limits::Meter;
use crate::{Position, Rules};

pub(crate) struct Guide {
    /// Take marks off it only by [`Guide::undo`], unless the network has not looked since they were made.
    pub grid: Box<Grid>,
    evaluator: Evaluator,
    rated: Vec<Candidate>,
}

impl Guide {
    pub fn new(rules: Rules) -> Guide {
        Guide::with(rules, shipped(Family::of(rules)))
    }

    /// On a grid that is [lenient to O](Grid::lenient_to_o).
    pub fn lenient_to_o(rules: Rules) -> Guide {
        Guide::on(Grid::lenient_to_o(rules), shipped(Family::of(rules)))
    }

    pub(super) fn with(rules: Rules, network: Arc<Network>) -> Guide {
        Guide::on(Grid::new(rules), network)
    }

    fn on(grid: Box<Grid>, network: Arc<Network>) -> Guide {
        Guide { evaluator: Evaluator::new(&grid, network), grid, rated: Vec::new() }
    }

    pub fn set_up(&mut self, position: &Position) {
        self.grid.set_up(position);
        self.evaluator.keep(0);
    }

    pub fn undo(&mut self) {
        self.grid.undo();
        self.evaluator.keep(self.grid.marks());
    }

    /// Both sides' moves in a shortest win by fours for the side to move.
    pub fn forcing_run(&mut self, meter: &mut Meter) -> Option<Vec<Point>> {
        fours::shortest_run(&mut self.grid, meter)
    }

    pub fn start_of_quick_run(&mut self) -> Option<Point> {
        fours::start_of_quick_run(&mut self.grid)
    }

    /// For the side to move.
    pub(super) fn guess(&mut self) -> Guess {
        self.evaluator.guess(&self.grid)
    }

    /// The log of the odds that the side to move wins.
    pub fn log_odds(&mut self) -> f32 {
        f32::from(self.guess().score) / SCORE_SCALE as f32
    }

    /// The moves that are worth a look, in no order. Each appeal is the log of a probability.
    pub(super) fn candidates(&mut self) -> &[Candidate] {
        self.rated.clear();
        self.grid.each_move(|point| self.rated.push(Candidate::at(point)));
        self.evaluator.rate(&self.grid, &mut self.rated);
        normalise(&mut self.rated);
        &self.rated
    }

    /// The same, the likeliest first and in nats.
    pub fn likely_moves(&mut self) -> Vec<(Point, f32)> {
        self.candidates();
        self.rated.sort_by_key(|it| -it.appeal);
        self.rated.iter().map(|it| (it.point(), f32::from(it.appeal) / NAT as f32)).collect()
    }

    /// The log of how likely each move is, up to a constant.
    pub fn appeals(&mut self, points: impl Iterator<Item = Point>) -> impl Iterator<Item = f32> {
        self.rated.clear();
        self.rated.extend(points.map(Candidate::at));
        self.evaluator.rate(&self.grid, &mut self.rated);
        self.rated.iter().map(|it| f32::from(it.appeal) / NAT as f32)
    }
}
