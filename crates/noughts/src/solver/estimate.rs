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
        succeed: [0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
        fail: [7.95, 2.59, 1.76, 0.00, -16.20, -0.90, -0.95, 0.00],
        appeal: [0.00, 0.00, 0.00, 0.00, 6.24, 6.72, 1.87, 0.00],
        patience: 0.18,
    },
    Weights {
        succeed: [6.01, 0.02, -0.36, 0.46, 2.14, 0.44, 2.67, 0.14],
        fail: [10.00, -0.03, 0.41, -0.25, -2.44, -0.50, -5.26, 0.13],
        appeal: [0.00, 0.00, 0.00, 0.00, 7.08, 0.04, 0.15, 0.00],
        patience: 3.62,
    },
];

/// The same for longer lines, where most small boards are draws.
const LONG_LINES: [Weights; 2] = [
    Weights {
        succeed: [0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00],
        fail: [7.95, 2.59, 1.76, 0.00, -16.20, -0.90, -0.95, 0.00],
        appeal: [0.00, 0.00, 0.00, 0.00, 6.24, 6.72, 1.87, 0.00],
        patience: 0.18,
    },
    Weights {
        succeed: [6.01, 0.02, -0.36, 0.46, 2.14, 0.44, 2.67, 0.14],
        fail: [10.00, -0.03, 0.41, -0.25, -2.44, -0.50, -5.26, 0.13],
        appeal: [0.00, 0.00, 0.00, 0.00, 7.08, 0.04, 0.15, 0.00],
        patience: 3.62,
    },
];

impl Weights {
    #[inline]
    pub fn of(attacking: bool, k: usize) -> &'static Weights {
        &(if k <= 4 { &SHORT_LINES } else { &LONG_LINES })[usize::from(attacking)]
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
