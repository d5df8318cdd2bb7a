//! Which moves to try first, and how much of a surprise each would be.

use super::grid::{Grid, POINTS, Point};
use super::network::{NAT, Network};
use super::pattern::Shape;
use super::tuning::Tuning;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub point: u16,
    /// Minus the log of its probability, in `NAT`s.
    pub surprise: i16,
}

pub(super) struct Ordering {
    /// By side and point, the appeal of the shape that was last seen there.
    appeals: Box<[[(Shape, i32); POINTS]; 2]>,
    /// By side and point, from `-HISTORY` for a move that keeps failing to `HISTORY` for one that refutes.
    history: Box<[[i16; POINTS]; 2]>,
    /// By ply, the last move to refute its position.
    killers: [Point; KILLERS],
}

const HISTORY: i32 = 4096;
const KILLERS: usize = 128;

/// 2^20 times e to the minus n/8, with no help from the system's mathematics, which differ.
static DECAY: [u32; 128] = {
    let (mut decay, mut index) = ([1 << 20; 128], 1);
    while index < 128 {
        decay[index] = (decay[index - 1] as f64 * 0.882_496_9) as u32;
        index += 1;
    }
    decay
};

impl Ordering {
    pub fn new() -> Ordering {
        Ordering {
            appeals: Box::new([[([0; 4], 0); POINTS]; 2]),
            history: Box::new([[0; POINTS]; 2]),
            killers: [POINTS; KILLERS],
        }
    }

    /// Appends the moves that are worth a look, in no order. Given a ply, it heeds what it has learned.
    pub fn list(
        &mut self,
        grid: &Grid,
        network: &Network,
        heeded: Option<(&Tuning, usize)>,
        moves: &mut Vec<Candidate>,
    ) {
        let (history_weight, killer_bonus, killer) = heeded.map_or((0, 0, 0), |(tuning, ply)| {
            (tuning.history, tuning.killer, self.killers[ply % KILLERS])
        });
        let (side, recent, start) = (grid.mover() % 2, grid.recent(), moves.len());
        let mut most = i32::MIN;
        grid.each_move(|point| {
            let (known, shape) = (&mut self.appeals[side][point % POINTS], grid.shape(point));
            if known.0 != shape {
                *known = (shape, network.appeal(shape, side));
            }
            let history = i32::from(self.history[side][point % POINTS]) * history_weight / HISTORY;
            let learned = history + i32::from(point == killer) * killer_bonus;
            let appeal = (known.1 + network.nearness(point, recent) + learned).clamp(-8000, 8000);
            most = most.max(appeal);
            moves.push(Candidate { point: point as u16, surprise: -appeal as i16 });
        });
        // A softmax, with the log of the total read back from the table.
        let behind = |it: &Candidate| (most + i32::from(it.surprise)) as usize * 8 / NAT as usize;
        let total: u32 =
            moves[start..].iter().map(|it| DECAY[behind(it).min(DECAY.len() - 1)]).sum();
        let share = ((1_u64 << 40) / u64::from(total.max(1))) as u32;
        let least = DECAY.partition_point(|&it| it > share) as i32 * NAT / 8;
        moves[start..].iter_mut().for_each(|it| it.surprise += (most + least) as i16);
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
        failed.iter().for_each(|it| nudge(it.point.into(), -bonus));
    }
}
