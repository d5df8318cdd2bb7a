//! The network's inner loops, on vectors of thirty-two 16-bit integers.
//!
//! `fearless_simd` compiles each for every set of instructions that it knows, and [`dispatch`] picks
//! one at run time. That works only within one function, so everything here is always inlined, and has
//! plain loops in place of closures.

pub(super) use fearless_simd::{Level, Simd, dispatch};
use fearless_simd::{i16x32, i32x16, prelude::*};

use super::layout::{
    CONTEXT, FEATURES, LINE_GAIN, MOST_IN_A_FACTOR, MOST_IN_CONTEXT, RAY_LENGTH, UNIT,
};
use crate::engine::grid::STEPS;

pub(super) const LANES: usize = 32;
type Lanes = [i16; LANES];
/// The vectors in a cell's features.
pub(super) const VECTORS: usize = FEATURES / LANES;
const _: () = assert!(CONTEXT == LANES, "what a cell shows is the first vector of its features");

/// So that no vector straddles two lines of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block<const N: usize>(pub [Lanes; N]);

impl<const N: usize> Block<N> {
    pub const ZERO: Self = Block([[0; LANES]; N]);

    pub fn from_fn(number: impl Fn(usize) -> i16) -> Self {
        let mut block = Self::ZERO;
        block.0.as_flattened_mut().iter_mut().enumerate().for_each(|(at, it)| *it = number(at));
        block
    }

    #[inline(always)]
    pub fn first(&self) -> Vector {
        Block([self.0[0]])
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0[at])
    }
}

pub(super) type Vector = Block<1>;
/// A cell's factors before they are clipped, or a row that adds to them.
pub(super) type Factors = Block<{ 2 * VECTORS }>;
pub(super) type Features = Block<VECTORS>;
/// By distance.
pub(super) type Kernel = Block<RAY_LENGTH>;

#[inline(always)]
fn clip<S: Simd>(simd: S, vector: i16x32<S>, most: i16) -> i16x32<S> {
    vector.max(i16x32::splat(simd, 0)).min(i16x32::splat(simd, most))
}

#[inline(always)]
fn product<S: Simd>(simd: S, first: i16x32<S>, second: i16x32<S>) -> i16x32<S> {
    (clip(simd, first, MOST_IN_A_FACTOR) * clip(simd, second, MOST_IN_A_FACTOR)) >> UNIT.ilog2()
}

#[inline(always)]
pub(super) fn features_of(simd: impl Simd, factors: &Factors) -> Features {
    let mut features = Features::ZERO;
    for (at, lanes) in features.0.iter_mut().enumerate() {
        product(simd, factors.load(simd, at), factors.load(simd, VECTORS + at)).store_array(lanes);
    }
    features
}

/// The factors in which two rows have taken the place of two others.
#[inline(always)]
pub(super) fn exchanged(
    simd: impl Simd,
    old: &Factors,
    lost: [&Factors; 2],
    won: [&Factors; 2],
) -> Factors {
    let mut new = Factors::ZERO;
    for (at, lanes) in new.0.iter_mut().enumerate() {
        let kept = old.load(simd, at) - lost[0].load(simd, at) - lost[1].load(simd, at);
        (kept + won[0].load(simd, at) + won[1].load(simd, at)).store_array(lanes);
    }
    new
}

#[inline(always)]
pub(super) fn difference<const N: usize>(simd: impl Simd, a: &Block<N>, b: &Block<N>) -> Block<N> {
    let mut difference = Block::ZERO;
    for (at, lanes) in difference.0.iter_mut().enumerate() {
        (a.load(simd, at) - b.load(simd, at)).store_array(lanes);
    }
    difference
}

#[inline(always)]
pub(super) fn add<const N: usize>(simd: impl Simd, sum: &mut Block<N>, more: &Block<N>) {
    for at in 0..N {
        (sum.load(simd, at) + more.load(simd, at)).store_array(&mut sum.0[at]);
    }
}

/// Nothing is rounded and all wraps round, so the order in which these are added up makes no difference.
#[inline(always)]
pub(super) fn gated(simd: impl Simd, gate: &Vector, shown: &Vector) -> Vector {
    Block([(gate.load(simd, 0) * shown.load(simd, 0)).to_array()])
}

/// The sum of the features over the board, which may outgrow 16 bits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Totals(pub [[[i32; LANES / 2]; 2]; VECTORS]);

impl Totals {
    #[inline(always)]
    pub fn add(&mut self, simd: impl Simd, gain: &Features) {
        for (at, [low, high]) in self.0.iter_mut().enumerate() {
            let (low_gain, high_gain) = gain.load(simd, at).widen();
            (i32x16::load_array_ref(simd, low) + low_gain).store_array(low);
            (i32x16::load_array_ref(simd, high) + high_gain).store_array(high);
        }
    }
}

/// The first layer's inputs: the totals, and then the sum of the lines' squares. Both saturate.
#[inline(always)]
pub(super) fn pooled(simd: impl Simd, totals: &Totals, lines: &[Vector]) -> Block<{ VECTORS + 1 }> {
    let mut pooled = Block::ZERO;
    for (lanes, [low, high]) in pooled.0.iter_mut().zip(&totals.0) {
        let (low, high) = (i32x16::load_array_ref(simd, low), i32x16::load_array_ref(simd, high));
        low.saturating_narrow(high).store_array(lanes);
    }
    let mut squares = i16x32::splat(simd, 0);
    for line in lines {
        let factor = line.load(simd, 0) >> (UNIT / LINE_GAIN).ilog2();
        squares = squares.saturating_add(product(simd, factor, factor));
    }
    squares.store_array(&mut pooled.0[VECTORS]);
    pooled
}

/// A fully connected layer, from `IN` vectors to `OUT`.
pub(super) struct Layer<const IN: usize, const OUT: usize> {
    /// For each pair of inputs and each vector of outputs, the pair's two weights for each output.
    weights: Vec<[Block<2>; OUT]>,
    biases: [[i32; LANES]; OUT],
    shift: u32,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// `weight` is by input and output. Each sum is shifted right by `shift`.
    pub fn new(
        weight: impl Fn(usize, usize) -> i16,
        bias: impl Fn(usize) -> i32,
        shift: u32,
    ) -> Self {
        let block = |pair: usize, vector: usize| {
            Block::from_fn(|at| weight(2 * pair + at % 2, LANES * vector + at / 2))
        };
        let weights = (0..IN * LANES / 2).map(|pair| std::array::from_fn(|it| block(pair, it)));
        let biases = std::array::from_fn(|at| std::array::from_fn(|lane| bias(LANES * at + lane)));
        Layer { weights: weights.collect(), biases, shift }
    }

    /// Each output is at least `floor`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &Block<IN>, floor: i16) -> Block<OUT> {
        let mut sums = [[i32x16::splat(simd, 0); 2]; OUT];
        for (sums, biases) in sums.iter_mut().zip(&self.biases) {
            let (low, high) = biases.split_at(LANES / 2);
            *sums = [i32x16::from_slice(simd, low), i32x16::from_slice(simd, high)];
        }
        let (pairs, _) = inputs.0.as_flattened().as_chunks::<2>();
        for (&[first, second], weights) in pairs.iter().zip(&self.weights) {
            let pair = i32::from(first.cast_unsigned()) | i32::from(second) << 16;
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            for ([low, high], weights) in sums.iter_mut().zip(weights) {
                *low += pair.pairwise_dot_product(weights.load(simd, 0));
                *high += pair.pairwise_dot_product(weights.load(simd, 1));
            }
        }
        let mut outputs = Block::ZERO;
        for (lanes, [low, high]) in outputs.0.iter_mut().zip(sums) {
            let narrow = (low >> self.shift).saturating_narrow(high >> self.shift);
            narrow.max(i16x32::splat(simd, floor)).store_array(lanes);
        }
        outputs
    }
}

/// With the first `N` vectors of the weights.
#[inline(always)]
pub(super) fn dot<const N: usize, const M: usize>(
    simd: impl Simd,
    inputs: &Block<N>,
    weights: &Block<M>,
) -> i32 {
    let mut sums = i32x16::splat(simd, 0);
    for at in 0..N {
        sums += inputs.load(simd, at).pairwise_dot_product(weights.load(simd, at));
    }
    sums.reduce_sum()
}

/// No cell on a ray is further than this from the ray's point, either way.
pub(super) const MARGIN: usize = RAY_LENGTH * STEPS[2];
/// What the cells round one show, with its own at `MARGIN`.
pub(super) type Surroundings = [Vector; 2 * MARGIN + 1];

/// What a cell gathers from those on its rays.
pub(super) struct Context<S: Simd> {
    simd: S,
    sums: i16x32<S>,
}

impl<S: Simd> Context<S> {
    /// A product is in `UNIT`s squared. It is scaled back in two halves, so that eight can be added
    /// between them with neither overflow nor much loss.
    const HALF_SHIFT: u32 = UNIT.ilog2() / 2;

    #[inline(always)]
    pub fn new(simd: S, biases: &Vector) -> Self {
        Context { simd, sums: biases.load(simd, 0) }
    }

    /// Adds the line whose cells are `step` apart, by its pair's kernel and those of its two rays.
    #[inline(always)]
    pub fn add_line(
        &mut self,
        (pair, [forward, backward]): (&Kernel, [&Kernel; 2]),
        shown: &Surroundings,
        step: usize,
    ) {
        let simd = self.simd;
        let mut line = i16x32::splat(simd, 0);
        for at in 0..RAY_LENGTH {
            let common = pair.load(simd, at);
            let (ahead, behind) = (MARGIN + step * (at + 1), MARGIN - step * (at + 1));
            line += ((common + forward.load(simd, at)) * shown[ahead].load(simd, 0))
                >> Self::HALF_SHIFT;
            line += ((common + backward.load(simd, at)) * shown[behind].load(simd, 0))
                >> Self::HALF_SHIFT;
        }
        self.sums += line >> Self::HALF_SHIFT;
    }

    /// The dot product of the clipped context with the last vector of the weights.
    #[inline(always)]
    pub fn weigh(self, weights: &Block<{ VECTORS + 1 }>) -> i32 {
        let context = clip(self.simd, self.sums, MOST_IN_CONTEXT);
        context.pairwise_dot_product(weights.load(self.simd, VECTORS)).reduce_sum()
    }
}
