//! The network's inner loops, on vectors of sixteen 16-bit integers.
//!
//! `fearless_simd` compiles each for every set of instructions that it knows, and [`dispatch`] picks
//! one at run time. That works only within one function, so everything here is always inlined, and has
//! plain loops in place of closures.

pub(super) use fearless_simd::{Level, Simd, dispatch};
use fearless_simd::{i16x16, i32x8, prelude::*};

use super::layout::{CONTEXT, FEATURES, MOST_IN_A_FACTOR, MOST_IN_CONTEXT, RAY_LENGTH, UNIT};

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [i16; LANES];
/// The vectors in a cell's features.
pub(super) const VECTORS: usize = FEATURES / LANES;
const _: () = assert!(CONTEXT == LANES);
/// A feature of 1. Finer, and what a move adds to their sum could overflow 16 bits.
pub(super) const FEATURE_UNIT: i32 = 128;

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
}

/// A cell's factors before they are clipped, or a row that adds to them.
pub(super) type Factors = Block<{ 2 * VECTORS }>;
/// By distance.
pub(super) type Kernel = Block<RAY_LENGTH>;

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x16<S> {
    i16x16::load_array_ref(simd, lanes)
}

#[inline(always)]
fn clip<S: Simd>(simd: S, vector: i16x16<S>, most: i16) -> i16x16<S> {
    vector.max(i16x16::splat(simd, 0)).min(i16x16::splat(simd, most))
}

/// One vector of a cell's features.
#[inline(always)]
fn features<S: Simd>(simd: S, factors: &Factors, at: usize) -> i16x16<S> {
    let first = clip(simd, load(simd, &factors.0[at]), MOST_IN_A_FACTOR);
    let second = clip(simd, load(simd, &factors.0[VECTORS + at]), MOST_IN_A_FACTOR);
    (first * second) >> (UNIT * UNIT / FEATURE_UNIT).ilog2()
}

/// The features that a cell shows to others, in `UNIT`s.
#[inline(always)]
pub(super) fn shown<S: Simd>(simd: S, factors: &Factors) -> Lanes {
    (features(simd, factors, 0) >> (FEATURE_UNIT / UNIT).ilog2()).to_array()
}

/// What a move adds to the sum of the features.
pub(super) struct Gain<S: Simd> {
    simd: S,
    vectors: [i16x16<S>; VECTORS],
}

impl<S: Simd> Gain<S> {
    /// From losing the cell that it takes.
    #[inline(always)]
    pub fn new(simd: S, taken: &Factors) -> Self {
        let mut vectors = [i16x16::splat(simd, 0); VECTORS];
        for (at, gain) in vectors.iter_mut().enumerate() {
            *gain -= features(simd, taken, at);
        }
        Gain { simd, vectors }
    }

    /// Works out a cell's new factors, in which two rows take the place of two others.
    #[inline(always)]
    pub fn exchange(&mut self, old: &Factors, lost: [&Factors; 2], won: [&Factors; 2]) -> Factors {
        let (simd, mut new) = (self.simd, Factors::ZERO);
        for at in 0..VECTORS {
            for at in [at, VECTORS + at] {
                let less = load(simd, &lost[0].0[at]) + load(simd, &lost[1].0[at]);
                let more = load(simd, &won[0].0[at]) + load(simd, &won[1].0[at]);
                (load(simd, &old.0[at]) - less + more).store_array(&mut new.0[at]);
            }
            self.vectors[at] += features(simd, &new, at) - features(simd, old, at);
        }
        new
    }

    #[inline(always)]
    pub fn add_to(&self, sums: &mut [i32; FEATURES]) {
        for (gain, sums) in self.vectors.iter().zip(sums.as_chunks_mut::<LANES>().0) {
            let ((low, high), (low_sums, high_sums)) = (gain.widen(), sums.split_at_mut(LANES / 2));
            (low + i32x8::from_slice(self.simd, low_sums)).store_slice(low_sums);
            (high + i32x8::from_slice(self.simd, high_sums)).store_slice(high_sums);
        }
    }
}

/// Saturates sums to 16 bits.
#[inline(always)]
pub(super) fn narrowed<S: Simd>(simd: S, sums: &[i32; FEATURES]) -> Block<VECTORS> {
    let mut narrow = Block::ZERO;
    for (lanes, sums) in narrow.0.iter_mut().zip(sums.as_chunks::<LANES>().0) {
        let (low, high) = sums.split_at(LANES / 2);
        let (low, high) = (i32x8::from_slice(simd, low), i32x8::from_slice(simd, high));
        low.saturating_narrow(high).store_array(lanes);
    }
    narrow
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
        let mut sums = [[i32x8::splat(simd, 0); 2]; OUT];
        for (sums, biases) in sums.iter_mut().zip(&self.biases) {
            let (low, high) = biases.split_at(LANES / 2);
            *sums = [i32x8::from_slice(simd, low), i32x8::from_slice(simd, high)];
        }
        let (pairs, _) = inputs.0.as_flattened().as_chunks::<2>();
        for (&[first, second], weights) in pairs.iter().zip(&self.weights) {
            let pair = i32::from(first.cast_unsigned()) | i32::from(second) << 16;
            let pair: i16x16<S> = i32x8::splat(simd, pair).bitcast();
            for ([low, high], weights) in sums.iter_mut().zip(weights) {
                *low += pair.pairwise_dot_product(load(simd, &weights.0[0]));
                *high += pair.pairwise_dot_product(load(simd, &weights.0[1]));
            }
        }
        let mut outputs = Block::ZERO;
        for (lanes, [low, high]) in outputs.0.iter_mut().zip(sums) {
            let narrow = (low >> self.shift).saturating_narrow(high >> self.shift);
            narrow.max(i16x16::splat(simd, floor)).store_array(lanes);
        }
        outputs
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, a: &Block<N>, b: &Block<N>) -> i32 {
    let mut sums = i32x8::splat(simd, 0);
    for (a, b) in a.0.iter().zip(&b.0) {
        sums += load(simd, a).pairwise_dot_product(load(simd, b));
    }
    sums.reduce_sum()
}

/// The dot product of the first weights with a cell's features.
#[inline(always)]
pub(super) fn weigh<S: Simd>(simd: S, factors: &Factors, weights: &[Lanes]) -> i32 {
    let mut sums = i32x8::splat(simd, 0);
    for (at, weights) in weights[..VECTORS].iter().enumerate() {
        sums += features(simd, factors, at).pairwise_dot_product(load(simd, weights));
    }
    sums.reduce_sum()
}

/// What a cell gathers from those on its rays.
pub(super) struct Context<S: Simd> {
    simd: S,
    sums: i16x16<S>,
}

impl<S: Simd> Context<S> {
    /// A product is in `UNIT`s squared. It is scaled back in two halves, so that eight can be added
    /// between them with neither overflow nor much loss.
    const HALF_SHIFT: u32 = UNIT.ilog2() / 2;

    #[inline(always)]
    pub fn new(simd: S, biases: &Lanes) -> Self {
        Context { simd, sums: load(simd, biases) }
    }

    /// Adds one line: its pair's kernel, and each ray's with what its cells show.
    #[inline(always)]
    pub fn add_line(&mut self, pair: &Kernel, rays: [(&Kernel, [&Lanes; RAY_LENGTH]); 2]) {
        let simd = self.simd;
        let mut line = i16x16::splat(simd, 0);
        for at in 0..RAY_LENGTH {
            let common = load(simd, &pair.0[at]);
            for (ray, shown) in &rays {
                let weights = common + load(simd, &ray.0[at]);
                line += (weights * load(simd, shown[at])) >> Self::HALF_SHIFT;
            }
        }
        self.sums += line >> Self::HALF_SHIFT;
    }

    /// The dot product of the weights with the clipped context.
    #[inline(always)]
    pub fn weigh(self, weights: &Lanes) -> i32 {
        let context = clip(self.simd, self.sums, MOST_IN_CONTEXT);
        context.pairwise_dot_product(load(self.simd, weights)).reduce_sum()
    }
}
