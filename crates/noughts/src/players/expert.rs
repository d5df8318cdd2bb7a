//! The expert at full strength: the solver where it can finish, and the engine where it cannot.

use super::choice::Basis;
use super::effort::TRIVIAL;
use super::mind::{Mind, Reach};
use super::{Choice, Effort, Reason, tactics, traps};
use crate::engine::Scope;
use crate::{Analysis, Cell, Estimate, Limits, MoveResult, Outcome, Position, Solution};

pub(super) fn limits(position: &Position, effort: Effort) -> Limits {
    let is_trivial = position.board().count_empty() <= TRIVIAL;
    if is_trivial { Limits::default().timeout(None) } else { effort.limits(1) }
}

/// The moves among which chance is to pick.
pub(super) enum Shortlist {
    Proved { cells: Vec<Cell>, result: Option<Outcome>, reason: Reason },
    Estimated(Vec<Estimate>),
}

impl Shortlist {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Shortlist::Proved { cells, .. } => cells.clone(),
            Shortlist::Estimated(estimates) => estimates.iter().map(Estimate::cell).collect(),
        }
    }

    /// The choice with that index, and the estimate that it rests on.
    pub fn take(self, index: usize, position: &Position) -> (Choice, Option<Estimate>) {
        match self {
            Shortlist::Proved { cells, result, reason } => {
                (Choice::searched(position, cells[index], reason, Basis::Proved(result)), None)
            }
            Shortlist::Estimated(mut estimates) => {
                let estimate = estimates.swap_remove(index);
                let basis = Basis::Estimated(estimate.score);
                (
                    Choice::searched(position, estimate.cell(), Reason::Promising, basis),
                    Some(estimate),
                )
            }
        }
    }
}

fn proved(cell: Cell, result: Option<Outcome>, reason: Reason) -> Option<Shortlist> {
    Some(Shortlist::Proved { cells: vec![cell], result, reason })
}

pub(super) fn shortlist(position: &Position, mind: &mut Mind) -> Option<Shortlist> {
    let (mover, reach) = (position.to_move()?, Reach::of(position));
    let [win, loss] = [mover, mover.other()].map(|mark| Some(Outcome::Win(mark)));
    // On a small board the solver finds the quickest win and the slowest loss, which need not be these.
    let is_small = position.board().count_empty() <= Analysis::EXACT_DISTANCES;
    let forcing_run = |mind: &mut Mind| mind.for_share(0.03, |mind| mind.forcing_run(position));
    if !is_small {
        if let Some(run) = forcing_run(mind) {
            return proved(run[0], win, Reason::Forces);
        }
        if let Some(block) = tactics::needed_block(position) {
            let after = position.play(block).ok()?;
            let result = mind.until(0.1, |mind| mind.forcing_run(&after)).and(loss);
            let solve = || {
                mind.until(if reach == Reach::Within { 0.2 } else { 0.0 }, |mind| {
                    mind.solve(position)
                })
            };
            return proved(block, result.or_else(solve), Reason::Resists);
        }
    }

    let (solvers_share, engines_end) = match reach {
        Reach::Within => (0.3, 0.5),
        Reach::AtOnce => (0.08, 0.98),
        Reach::Beyond => (0.0, 0.98),
    };
    let solution = mind.until(solvers_share, |mind| mind.session.solve(position));
    if solution.result().is_some() {
        return of_solution(position, solution, None, mind);
    }
    if let Some(run) = is_small.then(|| forcing_run(mind)).flatten() {
        return proved(run[0], win, Reason::Forces);
    }
    let estimate = mind.until(engines_end, |mind| mind.estimates(position, Scope::BEST)).pop()?;
    if reach == Reach::Within {
        // The solver's second turn carries on from its first.
        let solution = mind.until(0.97, |mind| mind.session.solve(position));
        if solution.result().is_some() {
            return of_solution(position, solution, Some(estimate), mind);
        }
    } else if estimate.wins_in().is_some() {
        // The engine stops early when it sees the end, which leaves time to prove it.
        let after = position.play(estimate.cell()).ok()?;
        if mind.for_share(0.3, |mind| mind.solve(&after)) == win {
            return proved(estimate.cell(), win, Reason::KeepsWin);
        }
    } else if estimate.loses_in().is_some()
        && mind.for_share(0.3, |mind| mind.solve(position)) == loss
    {
        return proved(estimate.cell(), loss, Reason::Resists);
    }
    Some(Shortlist::Estimated(estimate.twins(position)))
}

/// The best of the moves that keep a proved result.
fn of_solution(
    position: &Position,
    solution: Solution,
    estimate: Option<Estimate>,
    mind: &mut Mind,
) -> Option<Shortlist> {
    let (mover, result, best) = (position.to_move()?, solution.result()?, solution.best()?);
    let share = if Reach::of(position) == Reach::Within { 0.7 } else { 0.0 };
    let analysis = mind.until(share, |mind| mind.session.analyze(position));
    let keeping: Vec<_> =
        analysis.moves().iter().filter(|it| it.result() == Some(result)).copied().collect();
    let is_only = analysis.is_complete() && keeping.len() == 1 && analysis.moves().len() > 1;
    let (mut cells, reason) = match result.worth_to(mover) {
        1 => (soonest(&keeping), if is_only { Reason::OnlyWin } else { Reason::KeepsWin }),
        0 => {
            let draws: Vec<_> = keeping.iter().map(MoveResult::cell).collect();
            let trappy = mind.until(0.85, |mind| traps::trappiest(position, &draws, mind));
            (trappy, if is_only { Reason::OnlyHold } else { Reason::Holds })
        }
        _ => (latest(position, &keeping), Reason::Resists),
    };
    if cells.is_empty() {
        // The solver does not tell these moves apart, so the engine's will do if it keeps the result.
        let estimate = estimate
            .or_else(|| mind.for_share(0.25, |mind| mind.estimates(position, Scope::BEST).pop()))?;
        let after = position.play(estimate.cell()).ok()?;
        let keeps = reason == Reason::Resists
            || mind.until(0.97, |mind| mind.solve(&after)) == Some(result);
        cells.push(if keeps { estimate.cell() } else { best });
    }
    Some(Shortlist::Proved { cells, result: Some(result), reason })
}

/// The winning moves that win soonest. An unknown distance counts as the longest.
pub(super) fn soonest(wins: &[MoveResult]) -> Vec<Cell> {
    all_greatest(wins.iter().map(|it| (it.cell(), it.plies().map(std::cmp::Reverse))))
}

/// The losing moves that lose latest; none unless every distance is known. Against two threats
/// all lose equally soon, but a person would still block one.
pub(super) fn latest(position: &Position, losses: &[MoveResult]) -> Vec<Cell> {
    let blocks: Vec<_> =
        position.to_move().map_or(Vec::new(), |it| tactics::wins(position, it.other()).collect());
    let ranked: Option<Vec<_>> = losses
        .iter()
        .map(|it| Some((it.cell(), (it.plies()?, blocks.contains(&it.cell())))))
        .collect();
    all_greatest(ranked.into_iter().flatten())
}

fn all_greatest<T: Ord + Copy>(scored: impl Iterator<Item = (Cell, T)>) -> Vec<Cell> {
    let scored: Vec<_> = scored.collect();
    let greatest = scored.iter().map(|&(_, score)| score).max();
    scored.into_iter().filter(|&(_, score)| Some(score) == greatest).map(|(cell, _)| cell).collect()
}
