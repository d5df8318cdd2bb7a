//! The network's sizes and scales, and where each part lies in one side's list of weights.
//!
//! The weights are written from that side's point of view. Its own pattern, or its own half of a ray,
//! is in the low bits of a row's number, and its own half of the features or of the context comes first.

use crate::Size;
use crate::engine::grid::Point;
pub use crate::engine::rays::RAY_LENGTH;

/// The features of a cell as one side sees it.
pub const HALF: usize = 32;
pub const FEATURES: usize = 2 * HALF;
/// Each is the product of two factors: a half's first `HALF` go with its second.
pub const HALF_FACTORS: usize = 2 * HALF;
/// How many of each half's features a cell shows to its lines, and to the cells on its rays.
pub const SHOWN: usize = 16;
pub const CONTEXT: usize = 2 * SHOWN;
/// What the policy knows of a cell: its features and then its context.
pub const TRAITS: usize = FEATURES + CONTEXT;
/// What the first layer knows of a position: the sum over its cells, and then that over its lines.
pub const POOLED: usize = FEATURES + CONTEXT;
pub const GIST: usize = 64;
/// A row for each pattern pair, and from here on one for each ray.
pub const FIRST_RAY: usize = 256;
pub const ROWS: usize = 2 * FIRST_RAY;
/// A move's distances in rows and columns from an earlier one each count up to this.
const FAR: usize = 5;
pub const OFFSETS: usize = (FAR + 1) * (FAR + 1);

/// A weight or a factor of 1, in integers.
pub const UNIT: i32 = 64;
/// Factors are clipped to between 0 and the first, and context to the second.
pub const MOST_IN_A_FACTOR: i16 = 127;
pub const MOST_IN_CONTEXT: i16 = 255;
/// Within this, a line's share of the context cannot overflow 16 bits. It bounds the gates too.
pub const MOST_IN_A_KERNEL: i8 = 63;
/// A line's sum is multiplied by this. Its 16 bits then have room for 8 times what is not clipped.
pub const LINE_GAIN: i32 = 2;
/// The sums are divided by this for the first layer, and the gist by that for the policy.
pub const POOLING: i32 = 16;
pub const POLICY_DAMPING: i32 = 4;
/// Most moves are plainly poor. Context is slow to gather, and counts only for those whose appeal is
/// within so many nats of the best without it.
pub const CONTENTION: i32 = 5;
/// The score for odds of e to 1.
pub const SCORE_SCALE: i32 = 200;

/// By row and factor.
pub const EMBEDDING: usize = 0;
/// By pair and feature: how much of what a cell shows goes to a line in which it has that pair.
pub const GATES: usize = EMBEDDING + ROWS * HALF_FACTORS;
/// By row, distance and channel. A cell on a ray is weighted by the ray's row plus its line's pair's.
pub const KERNELS: usize = GATES + FIRST_RAY * SHOWN;
pub const CONTEXT_BIAS: usize = KERNELS + ROWS * RAY_LENGTH * CONTEXT;
/// Each layer is by input and output, with the biases as one more input.
pub const FIRST_LAYER: usize = CONTEXT_BIAS + CONTEXT;
pub const SECOND_LAYER: usize = FIRST_LAYER + (POOLED + 1) * GIST;
pub const POLICY_LAYER: usize = SECOND_LAYER + (GIST + 1) * GIST;
/// These two weigh the gist plus the second layer's output.
pub const SCORE: usize = POLICY_LAYER + (GIST + 1) * TRAITS;
pub const DOUBT: usize = SCORE + GIST;
/// By [`offset`], from the last move and then from the one before.
pub const NEARNESS: usize = DOUBT + GIST;
pub const LENGTH: usize = NEARNESS + 2 * OFFSETS;

/// How many rows, columns and diagonals it has.
pub fn line_count(size: Size) -> usize {
    3 * (size.rows() + size.cols()) - 2
}

/// The numbers of the four that a point lies on.
pub fn lines_through(point: Point, size: Size) -> [u8; 4] {
    let (row, col, sides) = (point / 32, point % 32, size.rows() + size.cols());
    let (falling, rising) = (size.cols() - 1 + row - col, row + col);
    [row, size.rows() + col, sides + falling, 2 * sides - 1 + rising].map(|line| line as u8)
}

/// Its index among the `OFFSETS`, which is the same under every symmetry.
#[inline(always)]
pub fn offset(a: Point, b: Point) -> usize {
    let (rows, cols) = ((a / 32).abs_diff(b / 32).min(FAR), (a % 32).abs_diff(b % 32).min(FAR));
    rows.min(cols) * (FAR + 1) + rows.max(cols)
}
