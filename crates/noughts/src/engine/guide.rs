//! The engine's board and network, as the solver uses them to look for wins by threats.

use std::sync::Arc;

use super::fours;
use super::grid::{Grid, POINTS, Point};
use super::network::{Accumulator, NAT, Network, SCORE_SCALE};
use super::pattern::Shape;
use crate::limits::Meter;
use crate::{Position, Rules};

pub(crate) struct Guide {
    pub grid: Box<Grid>,
    network: Arc<Network>,
    sums: Accumulator,
    /// By side and point, the appeal of the shape that was last seen there.
    appeals: Box<[[(Shape, i32); POINTS]; 2]>,
}

impl Guide {
    pub fn new(rules: Rules) -> Guide {
        let appeals = Box::new([[([0; 4], i32::MIN / 2); POINTS]; 2]);
        Guide {
            grid: Grid::new(rules),
            network: Network::learned(),
            sums: Accumulator::new(),
            appeals,
        }
    }

    pub fn set_up(&mut self, position: &Position) {
        self.grid.set_up(position);
        self.sums.keep(0);
    }

    pub fn undo(&mut self) {
        self.grid.undo();
        self.sums.keep(self.grid.marks());
    }

    /// Both sides' moves in a shortest win by fours for the side to move.
    pub fn forcing_run(&mut self, meter: &mut Meter) -> Option<Vec<Point>> {
        fours::shortest_run(&mut self.grid, meter)
    }

    /// The log of the odds that the side to move wins.
    pub fn log_odds(&mut self) -> f32 {
        self.sums.score(&self.grid, &self.network) as f32 / SCORE_SCALE
    }

    /// The log of how likely a move is, up to a constant. `recent` has the last two moves.
    #[inline]
    pub fn appeal(&mut self, point: Point, recent: [Option<Point>; 2]) -> f32 {
        let (side, shape) = (self.grid.mover() % 2, self.grid.shape(point));
        let known = &mut self.appeals[side][point % POINTS];
        if known.0 != shape {
            *known = (shape, self.network.appeal(shape, side));
        }
        (known.1 + self.network.nearness(point, recent)) as f32 / NAT as f32
    }
}
