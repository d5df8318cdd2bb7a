//! First guesses at how hard each move will be to prove. They steer the search and prove nothing.
//!
//! Each guess is 2 to the power of a weighted sum of the move's [`Features`]. The weights were
//! fitted to lower the node counts of a sample of openings.

use super::table::Numbers;
use crate::rules::bits::Bits;
use crate::rules::geometry::{Geometry, Lines};

/// The sum of one side's line weights, over the board and through each cell. A live line weighs
/// 2^-(its empty cells), in units of [`Potential::ONE`].
pub(super) struct Potential<const N: usize> {
    pub total: u64,
    cells: [[u32; 64]; N],
}

impl<const N: usize> Potential<N> {
    pub const ONE: u64 = 1 << 26;

    #[inline]
    pub fn of<const K: usize>(geometry: &Geometry<N, K>, lines: &Lines<N>, empty: Bits<N>) -> Self {
        let mut potential = Potential { total: 0, cells: [[0; 64]; N] };
        for (direction, (starts, step)) in lines.starts.iter().zip(geometry.steps).enumerate() {
            for start in starts.iter() {
                let weight = Self::ONE >> (geometry.line(direction, start) & empty).len();
                potential.total += weight;
                for i in 0..geometry.k() {
                    potential.cells.as_flattened_mut()[start + i * step] += weight as u32;
                }
            }
        }
        potential
    }

    #[inline]
    pub fn at(&self, bit: usize) -> u64 {
        self.cells.as_flattened()[bit].into()
    }
}

/// In order:
///
/// - 1;
/// - the attacker's potential and the defender's, over the board;
/// - how many cells a pairing lacks;
/// - the same two potentials through the cell;
/// - whether the move makes a threat;
/// - how many groups of lines compete for the cell in a pairing.
pub(super) type Features = [f32; 8];

pub(super) struct Weights {
    /// For the [`Numbers`] of the state after the move.
    succeed: Features,
    fail: Features,
    /// A move that has less of this than the best stays behind it for longer.
    appeal: Features,
    /// How far past its runner-up a move is followed, which saves switching back and forth.
    pub patience: f32,
}

/// For the defender and the attacker, up to four in a row.
const SHORT_LINES: [Weights; 2] = [
    Weights {
        succeed: [-2.0, -0.43, 0.23, -0.08, 1.2, 2.1, -1.1, -0.34],
        fail: [4.4, 3.1, 2.1, 0.16, -16.3, -1.2, -2.4, 0.61],
        appeal: [0.00, 0.00, 0.00, 0.00, 6.7, 8.3, 0.79, -0.22],
        patience: 0.3,
    },
    Weights {
        succeed: [6.9, 0.25, 0.45, 0.49, 0.89, 0.06, 2.2, -0.43],
        fail: [11.6, 0.33, 0.27, -0.35, -3.0, 1.1, -5.9, -0.60],
        appeal: [0.00, 0.00, 0.00, 0.00, 10.8, 2.6, -0.55, 0.11],
        patience: 3.2,
    },
];

/// For longer lines, where most small boards are draws.
const LONG_LINES: [Weights; 2] = [
    Weights {
        succeed: [1.9, -0.47, 0.02, 0.56, -1.9, 0.24, -1.7, -0.18],
        fail: [6.0, 3.3, 1.4, 0.26, -14.5, 2.6, -2.9, -1.0],
        appeal: [0.00, 0.00, 0.00, 0.00, 5.6, 6.6, 2.2, -0.27],
        patience: 0.2,
    },
    Weights {
        succeed: [4.3, -0.21, 0.64, 0.73, -0.40, -0.23, 0.35, 0.52],
        fail: [11.8, -0.20, 0.84, 0.11, -3.1, -1.7, -3.9, -0.53],
        appeal: [0.00, 0.00, 0.00, 0.00, 7.5, 1.4, -0.37, -0.14],
        patience: 2.9,
    },
];

/// For over 100 cells, where sums over the whole board say little about one move.
const OPEN_BOARDS: [Weights; 2] = [
    Weights {
        succeed: [0.60, 0.00, 0.00, 0.00, 0.05, 0.52, -2.3, 0.00],
        fail: [10.8, 0.00, 0.00, 0.00, -8.5, 2.6, -0.05, 0.00],
        appeal: [0.00, 0.00, 0.00, 0.00, 7.8, 4.2, 2.7, 0.00],
        patience: 0.5,
    },
    Weights {
        succeed: [6.8, 0.00, 0.00, 0.00, 0.80, 0.10, -0.02, 0.00],
        fail: [8.7, 0.00, 0.00, 0.00, -8.0, -0.94, 0.85, 0.00],
        appeal: [0.00, 0.00, 0.00, 0.00, 11.7, 0.70, 0.45, 0.00],
        patience: 0.8,
    },
];

impl Weights {
    #[inline]
    pub fn of<const N: usize, const K: usize>(
        geometry: &Geometry<N, K>,
        attacking: bool,
    ) -> &'static Weights {
        let both = match geometry.k() {
            _ if N > 1 && geometry.size.area() > 100 => &OPEN_BOARDS,
            ..=4 => &SHORT_LINES,
            _ => &LONG_LINES,
        };
        &both[usize::from(attacking)]
    }

    /// The numbers after a move, and its appeal.
    #[inline]
    pub fn weigh(&self, features: Features) -> (Numbers, f32) {
        let sum = |weights: Features| {
            let [a, b, c, d, e, f, g, h] = std::array::from_fn(|i| weights[i] * features[i]);
            ((a + e) + (c + g)) + ((b + f) + (d + h))
        };
        let number = |weights| power_of_two(sum(weights), 20.0) as u32;
        (Numbers { succeed: number(self.succeed), fail: number(self.fail) }, sum(self.appeal))
    }
}

/// What a move's number is multiplied by, for having that much less appeal than the best.
#[inline]
pub(super) fn handicap(shortfall: f32) -> f32 {
    power_of_two(shortfall, 8.0)
}

/// Roughly 2^`exponent`, kept from 1 to 2^`most`, and the same on every machine.
#[inline]
fn power_of_two(exponent: f32, most: f32) -> f32 {
    f32::from_bits(((exponent.clamp(0.0, most) + 127.0) * (1 << 23) as f32) as i32 as u32)
}
