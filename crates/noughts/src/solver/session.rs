//! Several searches under one set of limits, each with a share of them.

use super::prover::Prover;
use super::{Analysis, Solution, inquiry};
use crate::limits::Meter;
use crate::{Limits, Position};

/// For positions of one set of rules.
pub(crate) struct Session<'a> {
    pub(super) prover: &'a mut dyn Prover,
    pub(super) meter: Meter<'a>,
}

impl<'a> Session<'a> {
    pub fn solve(&mut self, position: &Position) -> Solution {
        inquiry::solve(position, self.prover, &mut self.meter)
    }

    pub fn analyze(&mut self, position: &Position) -> Analysis {
        inquiry::analyze(position, self.prover, &mut self.meter)
    }

    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    /// Stops `work` once that fraction of the whole time, or of all the nodes, has gone.
    pub fn until<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.meter.limits;
        let timeout = whole.timeout.map(|timeout| timeout.mul_f64(fraction));
        self.under(whole.timeout(timeout).nodes((whole.nodes as f64 * fraction) as u64), work)
    }

    /// Stops `work` after that many more nodes.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.meter.limits;
        self.under(whole.nodes(self.meter.nodes.saturating_add(nodes).min(whole.nodes)), work)
    }

    fn under<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.meter.set_limits(limits);
        let done = work(self);
        self.meter.set_limits(whole);
        done
    }
}
