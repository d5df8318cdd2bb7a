//! The weights, arranged for the search.
//!
//! Here the factors and features are X's and O's by turns, whoever is to move, so that a move need not swap them,
//! and so that those shown to other cells fill the first vector.

use super::file::NetworkWeights;
use super::layout::{
    self, CONTEXT, FEATURES, FIRST_RAY, GIST, HALF, HALF_FACTORS, OFFSETS, POLICY_DAMPING, POOLING,
    RAY_LENGTH, ROWS, SHOWN, TRAITS, UNIT,
};
use super::simd::{Block, Factors, Kernel, LANES, Layer, VECTORS, Vector};
use crate::engine::grid::{POINTS, Point};

/// A layer's output of 1, in integers.
pub(super) const FINE_UNIT: i32 = 256;
pub(super) const GIST_VECTORS: usize = GIST / LANES;
/// The middle of a table whose rows have 32 entries.
const MIDDLE: Point = POINTS + 16;

pub struct Network {
    pub(super) embedding: Box<[Factors; ROWS]>,
    /// By pair.
    pub(super) gates: Box<[Vector; FIRST_RAY]>,
    /// By the side to move.
    pub(super) heads: [Head; 2],
}

pub(super) struct Head {
    pub first: Layer<{ VECTORS + 1 }, GIST_VECTORS>,
    pub second: Layer<GIST_VECTORS, GIST_VECTORS>,
    pub score: Block<GIST_VECTORS>,
    pub doubt: Block<GIST_VECTORS>,
    pub policy: Layer<GIST_VECTORS, { VECTORS + 1 }>,
    pub kernels: Box<[Kernel; ROWS]>,
    pub context_biases: Vector,
    /// For the last move and the one before, by the difference of two points from `MIDDLE`.
    nearness: Box<[[i8; MIDDLE + POINTS]; 2]>,
}

impl Network {
    pub fn new(weights: &NetworkWeights) -> Network {
        // Of a table in which each side has `width` weights in a row.
        let by_turns = |table: usize, width: usize, row: usize, at: usize| {
            let (side, start) = (at % 2, table + row_seen_by(at % 2, row) * width);
            i16::from(weights.of_side(side)[start + at / 2])
        };
        Network {
            embedding: by_row(|row| {
                Block::from_fn(|at| by_turns(layout::EMBEDDING, HALF_FACTORS, row, at))
            }),
            gates: by_row(|pair| Block::from_fn(|at| by_turns(layout::GATES, SHOWN, pair, at))),
            heads: [0, 1].map(|mover| Head::new(weights.of_side(mover), mover)),
        }
    }
}

impl Head {
    fn new(weights: &[i8], mover: usize) -> Head {
        let weight = |index: usize| i16::from(weights[index]);
        // From the order here to the layout's.
        let feature = |at: usize| ((at % 2) ^ mover) * HALF + at / 2;
        let channel = |at: usize| ((at % 2) ^ mover) * SHOWN + at / 2;
        let cell_trait =
            |at: usize| if at < FEATURES { feature(at) } else { FEATURES + channel(at - FEATURES) };
        let kernel = |row: usize| {
            let start = layout::KERNELS + row_seen_by(mover, row) * RAY_LENGTH * CONTEXT;
            Block::from_fn(|at| weight(start + at / CONTEXT * CONTEXT + channel(at % CONTEXT)))
        };
        let first = |input: usize, output: usize| {
            let input = if input < layout::POOLED { cell_trait(input) } else { input };
            weight(layout::FIRST_LAYER + input * GIST + output)
        };
        let second = |input, output| weight(layout::SECOND_LAYER + input * GIST + output);
        let policy =
            |input, output| weight(layout::POLICY_LAYER + input * TRAITS + cell_trait(output));
        Head {
            first: layer(first, UNIT * POOLING),
            second: layer(second, FINE_UNIT),
            score: Block::from_fn(|at| weight(layout::SCORE + at)),
            doubt: Block::from_fn(|at| weight(layout::DOUBT + at)),
            policy: layer(policy, FINE_UNIT * POLICY_DAMPING),
            kernels: by_row(kernel),
            context_biases: Block::from_fn(|at| weight(layout::CONTEXT_BIAS + channel(at))),
            nearness: Box::new([0, 1].map(|back| {
                let weights = &weights[layout::NEARNESS + back * OFFSETS..];
                std::array::from_fn(|point| weights[layout::offset(point, MIDDLE)])
            })),
        }
    }

    /// By point, what it adds to a move's appeal to be near the last one, and the one before.
    #[inline(always)]
    pub fn nearness(&self, recent: [Option<Point>; 2]) -> [&[i8; POINTS]; 2] {
        [0, 1].map(|back| match recent[back] {
            Some(earlier) => {
                self.nearness[back][MIDDLE - earlier..].first_chunk().expect("it fits")
            }
            None => &[0; POINTS],
        })
    }
}

/// For inputs in which 1 is `input_unit`. The biases are the weights of one more input.
fn layer<const IN: usize, const OUT: usize>(
    weight: impl Fn(usize, usize) -> i16,
    input_unit: i32,
) -> Layer<IN, OUT> {
    let bias = |output| i32::from(weight(IN * LANES, output)) * input_unit;
    Layer::new(&weight, bias, (input_unit * UNIT / FINE_UNIT).ilog2())
}

fn row_seen_by(side: usize, row: usize) -> usize {
    row / FIRST_RAY * FIRST_RAY + usize::from((row as u8).rotate_left(4 * side as u32))
}

/// Built on the heap, since a browser's stack is small.
fn by_row<T, const N: usize>(entry: impl Fn(usize) -> T) -> Box<[T; N]> {
    let entries: Box<[T]> = (0..N).map(entry).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is one for each row"))
}
