//! Which moves to try first, and how likely each is to be the best.

use super::grid::{POINTS, Point};
use super::network::{Candidate, NAT};
use super::tuning::Tuning;

/// What the search has learned of the moves, to add to the network's view of them.
pub(super) struct Ordering {
    /// By side and point, from `-HISTORY` for a move that keeps failing to `HISTORY` for one that refutes.
    history: Box<[[i16; POINTS]; 2]>,
    /// By ply, the last move to refute its position.
    killers: [Point; KILLERS],
}

const HISTORY: i32 = 4096;
const KILLERS: usize = 128;

/// The entries of `DECAY` for each factor of e.
const STEPS_A_NAT: i32 = 8;
/// 2^20 times e to the minus n/8, with no help from the system's mathematics, which differ.
static DECAY: [u32; 128] = {
    let (mut decay, mut index) = ([1 << 20; 128], 1);
    while index < 128 {
        decay[index] = (decay[index - 1] as f64 * 0.882_496_9) as u32;
        index += 1;
    }
    decay
};

/// Those that pass the test, in their order. Returns how many they are.
#[inline]
pub(super) fn put_in_front(moves: &mut [Candidate], test: impl Fn(Candidate) -> bool) -> usize {
    let mut count = 0;
    for index in 0..moves.len() {
        // A swap that may be needless is quicker than a branch that the processor cannot foresee.
        let passes = test(moves[index]);
        moves.swap(index, count);
        count += usize::from(passes);
    }
    count
}

/// Makes each appeal the log of a probability: a softmax, with the log of the total read from the table.
pub(super) fn normalise(moves: &mut [Candidate]) {
    let Some(most) = moves.iter().map(|it| it.appeal).max() else { return };
    let behind = |it: &Candidate| (most - it.appeal) as usize / (NAT / STEPS_A_NAT) as usize;
    let total: u32 = moves.iter().map(|it| DECAY[behind(it).min(DECAY.len() - 1)]).sum();
    let share_of_best = ((1_u64 << 40) / u64::from(total)) as u32;
    let log_total = DECAY.partition_point(|&it| it > share_of_best) as i32 * NAT / STEPS_A_NAT;
    moves.iter_mut().for_each(|it| it.appeal -= most + log_total as i16);
}

impl Ordering {
    pub fn new() -> Ordering {
        Ordering { history: Box::new([[0; POINTS]; 2]), killers: [POINTS; KILLERS] }
    }

    /// Adds what it has learned to the appeals.
    pub fn adjust(&self, (side, ply): (usize, usize), tuning: &Tuning, moves: &mut [Candidate]) {
        let (history, killer) = (&self.history[side], self.killers[ply % KILLERS]);
        for it in moves {
            let by_history = i32::from(history[it.point() % POINTS]) * tuning.history / HISTORY;
            it.appeal += (by_history + i32::from(it.point() == killer) * tuning.killer) as i16;
        }
    }

    /// Notes a move that refuted its position, after others had failed to.
    pub fn learn(
        &mut self,
        (side, ply): (usize, usize),
        best: Point,
        failed: &[Candidate],
        bonus: i32,
    ) {
        self.killers[ply % KILLERS] = best;
        let mut nudge = |point: Point, by: i32| {
            let old = &mut self.history[side][point];
            *old += (by - i32::from(*old) * by.abs() / HISTORY) as i16;
        };
        let bonus = bonus.min(HISTORY / 4);
        nudge(best, bonus);
        failed.iter().for_each(|it| nudge(it.point(), -bonus));
    }
}
