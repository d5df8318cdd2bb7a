//! Wins by a run of fours, in which every reply is forced.

use std::collections::HashMap;

use super::grid::{Grid, Point};
use super::pattern::{Threat, makes_four};
use super::threats::{FOURS, Outlook};
use crate::limits::Meter;

/// On a board crowded with threes, the orders of fours would otherwise outlast the clock.
const MOST_QUICK_NODES: u64 = 600;

/// For the search's leaves: the plies to a win within `horizon`, if one is easy to find. After the first
/// four it tries only those that the last one made possible.
pub(super) fn quick_run(
    grid: &mut Grid,
    last: Option<Point>,
    horizon: usize,
    nodes: &mut u64,
) -> Option<usize> {
    let (own, mut fours, mut count) = (grid.mover(), [0_u16; 8], 0);
    let mut add = |point: Point| {
        if let Some(slot) = fours.get_mut(count) {
            (*slot, count) = (point as u16, count + 1);
        }
    };
    // Against a side with forbidden moves, a four that builds nothing may have no block.
    let may_trap = grid.is_restricted(own ^ 1);
    let least = if may_trap { Threat::Four } else { Threat::BuildingFour };
    let builds = |point| grid.makes(own, point, least);
    match (grid.outlook(), last) {
        (Outlook::Wins(plies), _) => return Some(plies),
        (Outlook::Loses, _) => return None,
        _ if horizon < 5 || *nodes > MOST_QUICK_NODES || !grid.can_make(own, least) => {
            return None;
        }
        (Outlook::MustBlock(block), _) => {
            Some(block).filter(|&it| grid.makes(own, it, Threat::Four)).into_iter().for_each(add)
        }
        _ if grid.wins_in_five() => return Some(5),
        (_, None) => {
            let kinds = &FOURS[1..if may_trap { 4 } else { 3 }];
            kinds.iter().for_each(|&threat| grid.making(own, threat).for_each(&mut add))
        }
        (_, Some(last)) => (0..4).for_each(|direction| {
            let follows = |&it: &Point| builds(it) && makes_four(grid.shape(it)[direction], own);
            grid.neighbours(last, direction).filter(follows).for_each(&mut add);
        }),
    }
    fours[..count].iter().find_map(|&four| {
        *nodes += 2;
        let go_on = |grid: &mut Grid| quick_run(grid, Some(four.into()), horizon - 2, nodes);
        match after_four(grid, four.into(), go_on) {
            Sequel::Forbidden => None,
            Sequel::Unblockable => Some(3),
            Sequel::Blocked(_, plies) => plies.map(|plies| plies + 2),
        }
    })
}

/// The first move of such a win, where the mover has no open four to make and no line to block.
pub(super) fn start_of_quick_run(grid: &mut Grid) -> Option<Point> {
    const HORIZON: usize = 13;
    let (own, mut nodes) = (grid.mover(), 0);
    if grid.wins_in_five() {
        let mut doubles = grid.making(own, Threat::FourThree);
        return doubles.next().or_else(|| grid.making(own, Threat::DoubleThree).next());
    }
    let fours = grid.making(own, Threat::FourThree).chain(grid.making(own, Threat::BuildingFour));
    Vec::from_iter(fours).into_iter().find(|&four| {
        let go_on = |grid: &mut Grid| quick_run(grid, Some(four), HORIZON, &mut nodes);
        matches!(after_four(grid, four, go_on), Sequel::Unblockable | Sequel::Blocked(_, Some(_)))
    })
}

/// What comes of a four.
enum Sequel<T> {
    Forbidden,
    /// Its block is forbidden.
    Unblockable,
    /// The block, and what was seen after it.
    Blocked(Point, T),
}

/// Plays a four and its block, looks, and takes both back.
#[inline]
fn after_four<T>(grid: &mut Grid, four: Point, look: impl FnOnce(&mut Grid) -> T) -> Sequel<T> {
    let own = grid.mover();
    if !grid.may_play(own, four) {
        return Sequel::Forbidden;
    }
    grid.play(four);
    let block = grid.making(own, Threat::Five).next().expect("a four leaves a cell that wins");
    let mut sequel = Sequel::Unblockable;
    if grid.may_play(own ^ 1, block) {
        grid.play(block);
        sequel = Sequel::Blocked(block, look(grid));
        grid.undo();
    }
    grid.undo();
    sequel
}

/// A shortest run, with both sides' moves. Every four is tried and every reply is forced, so it is a proof.
/// It ends with the line, or with a four whose block is forbidden.
pub(super) fn shortest_run(grid: &mut Grid, meter: &mut Meter) -> Option<Vec<Point>> {
    /// Runs this short are found however little time there is.
    const ALWAYS: usize = 2;
    let mut search =
        RunSearch { meter, failed: HashMap::new(), may_stop: false, was_cut_short: false };
    for fours in 0.. {
        (search.may_stop, search.was_cut_short) = (fours > ALWAYS, false);
        search.failed.clear();
        if let Some(mut run) = search.run(grid, fours) {
            run.reverse();
            return Some(run);
        }
        if !search.was_cut_short || search.is_stopped() {
            break;
        }
    }
    None
}

struct RunSearch<'m, 'w> {
    meter: &'m mut Meter<'w>,
    /// Positions with no run, and within how many fours.
    failed: HashMap<u64, usize>,
    may_stop: bool,
    /// A longer run may succeed where this search failed.
    was_cut_short: bool,
}

impl RunSearch<'_, '_> {
    const MOST_REMEMBERED: usize = 50_000;

    fn is_stopped(&mut self) -> bool {
        self.may_stop && !self.meter.count_node()
    }

    /// A win by that many fours or fewer, last move first.
    fn run(&mut self, grid: &mut Grid, fours: usize) -> Option<Vec<Point>> {
        let own = grid.mover();
        let moves: Vec<_> = match grid.outlook() {
            Outlook::Wins(1) => return Some(grid.making(own, Threat::Five).take(1).collect()),
            Outlook::Loses => return None,
            Outlook::MustBlock(block) => {
                Vec::from_iter((grid.makes(own, block, Threat::Four)).then_some(block))
            }
            _ => FOURS.into_iter().flat_map(|threat| grid.making(own, threat)).collect(),
        };
        self.was_cut_short |= fours == 0 && !moves.is_empty();
        let has_failed = self.failed.get(&grid.hash()).is_some_and(|&tried| tried >= fours);
        if fours == 0 || moves.is_empty() || has_failed || self.is_stopped() {
            return None;
        }
        for four in moves {
            match after_four(grid, four, |grid| self.run(grid, fours - 1)) {
                Sequel::Unblockable => return Some(vec![four]),
                Sequel::Blocked(block, Some(run)) => {
                    return Some([run, vec![block, four]].concat());
                }
                Sequel::Blocked(_, None) | Sequel::Forbidden => {}
            }
        }
        if self.failed.len() < RunSearch::MOST_REMEMBERED {
            self.failed.insert(grid.hash(), fours);
        }
        None
    }
}
