//! What a walk through a strategy asks of the search.

use std::io::{self, Write};
use std::sync::Arc;

use super::is_version_2;
use super::ledger::Ledger;
use super::text::Steps;
use crate::limits::Meter;
use crate::solver::driver::Driver;
use crate::solver::proof::hypergraph::Layout;
use crate::solver::state::Move;
use crate::solver::tree::Tree;
use crate::solver::value::{Proof, Value};

/// A table at its largest leaves the memory divided by this.
const SPARE_DIVISOR: usize = 5;

/// A tree at the state whose strategy is wanted, with its table, and where the steps are to go.
pub struct Oracle<'a, 'm, const N: usize, T> {
    pub layout: Arc<Layout<N>>,
    pub tree: &'a mut T,
    pub driver: &'a mut Driver<N>,
    pub out: &'a mut dyn Write,
    pub meter: &'a mut Meter<'m>,
}

/// The tree follows the walk move for move, to say what the search has found.
pub struct Findings<'a, 'm, const N: usize, T> {
    pub tree: &'a mut T,
    driver: &'a mut Driver<N>,
    pub meter: &'a mut Meter<'m>,
}

impl<'a, 'm, const N: usize, T> Oracle<'a, 'm, N, T> {
    pub fn into_parts(self) -> (Arc<Layout<N>>, Findings<'a, 'm, N, T>, Steps<'a>, Ledger<N>) {
        let Oracle { layout, tree, driver, out, meter } = self;
        let steps = Steps::new(layout.rules.size(), out);
        let ledger = Ledger::new(meter.limits.bytes / SPARE_DIVISOR, is_version_2(layout.rules));
        (layout, Findings { tree, driver, meter }, steps, ledger)
    }
}

impl<const N: usize, T: Tree<N>> Findings<'_, '_, N, T> {
    /// Whatever the table has lost is proved again.
    pub fn proof(&mut self) -> io::Result<Proof<N>> {
        let known = self.recall();
        let (driver, tree, meter) = (&mut *self.driver, &mut *self.tree, &mut *self.meter);
        let proof = known.or_else(|| driver.run(tree, u64::MAX, 1, meter, |it| it.prove()));
        proof.ok_or(io::ErrorKind::Interrupted.into())
    }

    pub fn recall(&self) -> Option<Proof<N>> {
        self.driver.recall(self.tree)
    }

    /// The proof that a move fails, if the table has one.
    pub fn refutation_of(&mut self, played: Move) -> Option<Proof<N>> {
        let proof = self.driver.table.get(self.tree.key_after(played)).and_then(Value::proof);
        proof.filter(|it| it.good_move.is_some())
    }

    /// To be called for each step.
    pub fn go_on(&mut self, steps: u64) -> io::Result<()> {
        const STEPS_BETWEEN_LOOKS: u64 = 256;
        let is_stopped = steps.is_multiple_of(STEPS_BETWEEN_LOOKS) && !self.meter.may_go_on();
        if is_stopped { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }
}

/// Only an unsound rule in the solver could lead here.
pub fn contradiction() -> io::Error {
    io::Error::other(
        "the solver contradicts itself, so do not trust its result. Please report this",
    )
}
