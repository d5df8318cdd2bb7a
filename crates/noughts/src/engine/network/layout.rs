//! The network's sizes and scales, and where each part lies in one side's list of weights.
//!
//! The weights are written from that side's point of view. Its own pattern, or its own half of a ray,
//! is in the low bits of a row's number, and its own half of the features or of the context comes first.

use crate::engine::grid::Point;
pub use crate::engine::rays::RAY_LENGTH;

/// The features of a cell as one side sees it.
pub const HALF: usize = 32;
pub const FEATURES: usize = 2 * HALF;
/// Each is the product of two factors: a half's first `HALF` go with its second.
pub const HALF_FACTORS: usize = 2 * HALF;
/// How many of each half's features a cell shows to those on its rays.
pub const SHOWN: usize = 8;
pub const CONTEXT: usize = 2 * SHOWN;
/// What the policy knows of a cell: its features and then its context.
pub const TRAITS: usize = FEATURES + CONTEXT;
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
/// Within this, a line's share of the context cannot overflow 16 bits.
pub const MOST_IN_A_KERNEL: i8 = 63;
/// The sum of the features is divided by this for the first layer, and the gist by that for the policy.
pub const POOLING: i32 = 16;
pub const POLICY_DAMPING: i32 = 4;
/// Most moves are plainly poor. Context is slow to gather, and counts only for those whose appeal is
/// within so many nats of the best without it.
pub const CONTENTION: i32 = 5;
/// The score for odds of e to 1.
pub const SCORE_SCALE: i32 = 200;

/// By row and factor.
pub const EMBEDDING: usize = 0;
/// By row, distance and channel. A cell on a ray is weighted by the ray's row plus its line's pair's.
pub const KERNELS: usize = EMBEDDING + ROWS * HALF_FACTORS;
pub const CONTEXT_BIAS: usize = KERNELS + ROWS * RAY_LENGTH * CONTEXT;
/// Each layer is by input and output, with the biases as one more input.
pub const FIRST_LAYER: usize = CONTEXT_BIAS + CONTEXT;
pub const SECOND_LAYER: usize = FIRST_LAYER + (FEATURES + 1) * GIST;
pub const POLICY_LAYER: usize = SECOND_LAYER + (GIST + 1) * GIST;
/// The weights of the gist plus the second layer's output.
pub const OUTPUT: usize = POLICY_LAYER + (GIST + 1) * TRAITS;
/// By [`offset`], from the last move and then from the one before.
pub const NEARNESS: usize = OUTPUT + GIST;
pub const LENGTH: usize = NEARNESS + 2 * OFFSETS;

/// Its index among the `OFFSETS`, which is the same under every symmetry.
#[inline(always)]
pub fn offset(a: Point, b: Point) -> usize {
    let (rows, cols) = ((a / 32).abs_diff(b / 32).min(FAR), (a % 32).abs_diff(b % 32).min(FAR));
    rows.min(cols) * (FAR + 1) + rows.max(cols)
}
