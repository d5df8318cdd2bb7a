//! The expert level: the solver where it finishes in time, and a lookahead where it does not.

use rand_chacha::ChaCha8Rng;

use super::choice::Basis;
use super::{Choice, Effort, Reason, tactics};
use crate::solver::Session;
use crate::{Analysis, Cell, Limits, MoveResult, Outcome, Position, engine};

/// So few empty cells take a millisecond or so. Ignoring the limits there keeps the expert
/// perfect on 3x3, however tight they are or busy the machine.
const TRIVIAL: usize = 10;

pub(super) fn limits(position: &Position, effort: Effort) -> Limits {
    let is_trivial = position.board().count_empty() <= TRIVIAL;
    if is_trivial { Limits::default().timeout(None) } else { effort.limits(1) }
}

/// The moves that are as good as each other, and better than the rest.
pub(super) fn choices(
    position: &Position,
    session: &mut Session,
    chance: &mut ChaCha8Rng,
) -> Option<Vec<Choice>> {
    let mover = position.to_move()?;
    let win = Some(Outcome::Win(mover));
    let proved = |cells: &[Cell], result, otherwise| {
        let reason = |cell| tactics::reason(position, cell).unwrap_or(otherwise);
        let choice = |&cell| Choice { cell, reason: reason(cell), basis: Basis::Proved(result) };
        Some(cells.iter().map(choice).collect())
    };
    let is_small = position.board().count_empty() <= Analysis::EXACT_DISTANCES;
    let run = session.until(0.15, |session| engine::forcing_run(position, session.meter()));
    if let Some(run) = run.as_ref().filter(|_| !is_small) {
        return proved(&run[..1], win, Reason::Forces);
    }
    if let Some(block) = tactics::needed_block(position).filter(|_| !is_small) {
        return proved(
            &[block],
            session.until(0.2, |session| session.solve(position)).result(),
            Reason::Resists,
        );
    }

    // The solver's second turn carries on from its first.
    let mut solution = session.until(0.3, |session| session.solve(position));
    let mut estimate = None;
    if solution.result().is_none() {
        let share = if position.board().count_empty() > 64 { 0.85 } else { 0.45 };
        estimate =
            session.until(share, |session| engine::estimate(position, session.meter(), chance));
        solution = session.until(0.97, |session| session.solve(position));
    }
    let (Some(result), Some(best)) = (solution.result(), solution.best()) else {
        if let Some(run) = run {
            return proved(&run[..1], win, Reason::Forces);
        }
        let reason = tactics::reason(position, estimate?).unwrap_or(Reason::Promising);
        return Some(vec![Choice { cell: estimate?, reason, basis: Basis::Estimated }]);
    };

    let analysis = session.until(0.75, |session| session.analyze(position));
    let keeping: Vec<_> =
        analysis.moves().iter().filter(|it| it.result() == Some(result)).copied().collect();
    let is_only = analysis.is_complete() && keeping.len() == 1 && analysis.moves().len() > 1;
    let or_best = |cells: Vec<Cell>| if cells.is_empty() { vec![best] } else { cells };
    if Some(result) == win {
        proved(
            &or_best(soonest(&keeping)),
            win,
            if is_only { Reason::OnlyWin } else { Reason::KeepsWin },
        )
    } else if result == Outcome::Draw {
        let trappy = session.until(0.97, |session| most_traps(position, &keeping, session));
        proved(
            &or_best(trappy),
            Some(result),
            if is_only { Reason::OnlyHold } else { Reason::Holds },
        )
    } else {
        let mut cells = latest(position, &keeping);
        if cells.is_empty() {
            cells.extend(estimate.or_else(|| {
                session.until(0.97, |session| engine::estimate(position, session.meter(), chance))
            }));
        }
        proved(&cells, Some(result), Reason::Resists)
    }
}

/// The winning moves that win soonest. An unknown distance counts as the longest.
pub(super) fn soonest(wins: &[MoveResult]) -> Vec<Cell> {
    all_greatest(wins.iter().map(|it| (it.cell(), it.plies().map(std::cmp::Reverse))))
}

/// The losing moves that lose latest; none unless every distance is known. Against two threats
/// all lose equally soon, but a person would still block one.
pub(super) fn latest(position: &Position, losses: &[MoveResult]) -> Vec<Cell> {
    let blocks = |cell| matches!(tactics::reason(position, cell), Some(Reason::Blocks(_)));
    let ranked: Option<Vec<_>> =
        losses.iter().map(|it| Some((it.cell(), (it.plies()?, blocks(it.cell()))))).collect();
    all_greatest(ranked.into_iter().flatten())
}

/// The drawing moves after which the most replies lose.
fn most_traps(position: &Position, draws: &[MoveResult], session: &mut Session) -> Vec<Cell> {
    let mut traps = |cell| {
        let Ok(next) = position.play(cell) else { return 0 };
        let loses = |reply: &Position| {
            session.solve(reply).result() == position.to_move().map(Outcome::Win)
        };
        next.legal_moves().flat_map(|reply| next.play(reply)).filter(loses).count()
    };
    all_greatest(
        draws.iter().map(|it| (it.cell(), if draws.len() > 1 { traps(it.cell()) } else { 0 })),
    )
}

fn all_greatest<T: Ord + Copy>(scored: impl Iterator<Item = (Cell, T)>) -> Vec<Cell> {
    let scored: Vec<_> = scored.collect();
    let greatest = scored.iter().map(|&(_, score)| score).max();
    scored.into_iter().filter(|&(_, score)| Some(score) == greatest).map(|(cell, _)| cell).collect()
}
