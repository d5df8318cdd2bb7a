//! The solver and the engine under one set of limits, as the expert and a review consult them.

use super::shortlist;
use crate::engine::{Engine, Scope};
use crate::solver::Session;
use crate::{Analysis, Cell, Estimate, Limits, Outcome, Position};

/// Enough for the engine to find a stubborn move where all lose.
const NODES_TO_RESIST: u64 = 2000;

pub(super) struct Analyst<'a> {
    pub session: Session<'a>,
    /// Made when it is first needed, which a solved position seldom brings about.
    pub engine: &'a mut Option<Engine>,
}

impl Analyst<'_> {
    pub fn estimates(&mut self, position: &Position, scope: Scope) -> Vec<Estimate> {
        Engine::of(self.engine, position.rules()).estimates(position, scope, self.session.meter())
    }

    /// The move that looks best.
    pub fn estimate(&mut self, position: &Position) -> Option<Estimate> {
        self.estimates(position, Scope::BEST).pop()
    }

    /// Both sides' moves in a win by fours for the side to move.
    pub fn forcing_run(&mut self, position: &Position) -> Option<Vec<Cell>> {
        Engine::of(self.engine, position.rules()).forcing_run(position, self.session.meter())
    }

    pub fn solve(&mut self, position: &Position) -> Option<Outcome> {
        self.session.solve(position).result()
    }

    /// A move that keeps the result. Where distances are known, the winner hurries and the loser delays.
    pub fn best_move(&mut self, position: &Position, budget: u64) -> Option<Cell> {
        let mover = position.to_move()?;
        if position.board().count_empty() <= Analysis::EXACT_DISTANCES {
            let analysis = self.session.analyze(position);
            let result = analysis.result()?;
            let keeping = analysis.moves_with(result);
            let is_lost = result == Outcome::Win(mover.other());
            let cells = if is_lost {
                shortlist::latest(position, &keeping)
            } else {
                shortlist::soonest(&keeping)
            };
            return cells.first().copied();
        }
        if let Some(run) = self.within(budget, |analyst| analyst.forcing_run(position)) {
            return Some(run[0]);
        }
        let solution = self.within(budget, |analyst| analyst.session.solve(position));
        if solution.result()? != Outcome::Win(mover.other()) {
            return solution.best();
        }
        // Every move loses, and the engine knows a stubborn one.
        self.within(NODES_TO_RESIST, |analyst| analyst.estimate(position)).map(|it| it.cell())
    }

    /// Stops `work` once that fraction of the whole time, or of all the nodes, has gone.
    pub fn until<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let part = self.session.meter().limits.part(fraction);
        self.under(part, work)
    }

    /// Stops `work` after that many more nodes.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let meter = self.session.meter();
        let limits = meter.limits.nodes(meter.nodes.saturating_add(nodes).min(meter.limits.nodes));
        self.under(limits, work)
    }

    /// Stops `work` after that much more of the whole.
    pub fn for_share<T>(&mut self, fraction: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let used = self.session.meter().used();
        self.until((used + fraction).min(1.0), work)
    }

    pub fn under<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.session.meter().set_limits(limits);
        let done = work(self);
        self.session.meter().set_limits(whole);
        done
    }
}
