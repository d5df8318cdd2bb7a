//! The engine's board and network, as the solver uses them to look for wins by threats.

use super::fours;
use super::grid::{Grid, Point};
use super::network::family::Family;
use super::network::layout::SCORE_SCALE;
use super::network::{Candidate, Evaluator, NAT, shipped};
use crate::limits::Meter;
use crate::{Position, Rules};

pub(crate) struct Guide {
    pub grid: Box<Grid>,
    evaluator: Evaluator,
    rated: Vec<Candidate>,
}

impl Guide {
    pub fn new(rules: Rules) -> Guide {
        let grid = Grid::new(rules);
        let evaluator = Evaluator::new(&grid, shipped(Family::of(rules)));
        Guide { grid, evaluator, rated: Vec::new() }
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

    /// The log of the odds that the side to move wins.
    pub fn log_odds(&mut self) -> f32 {
        f32::from(self.evaluator.guess(&self.grid).score) / SCORE_SCALE as f32
    }

    /// The log of how likely each move is, up to a constant.
    pub fn appeals(&mut self, points: impl Iterator<Item = Point>) -> impl Iterator<Item = f32> {
        self.rated.clear();
        self.rated.extend(points.map(Candidate::at));
        self.evaluator.rate(&self.grid, &mut self.rated);
        self.rated.iter().map(|it| f32::from(it.appeal) / NAT as f32)
    }
}
