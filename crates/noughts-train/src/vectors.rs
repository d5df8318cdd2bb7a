//! Arithmetic on short vectors, written so that the compiler can use the processor's.

use std::ops::{Deref, DerefMut};

const LANES: usize = 8;

/// The `N` numbers from there on.
#[inline(always)]
pub fn part<const N: usize>(all: &[f32], start: usize) -> &[f32; N] {
    all[start..].first_chunk().expect("the layout has room for it")
}

#[inline(always)]
pub fn part_mut<const N: usize>(all: &mut [f32], start: usize) -> &mut [f32; N] {
    all[start..].first_chunk_mut().expect("the layout has room for it")
}

#[inline(always)]
pub fn add<const N: usize>(to: &mut [f32; N], scale: f32, from: &[f32; N]) {
    let mut sums = *to;
    for at in 0..N {
        sums[at] += scale * from[at];
    }
    *to = sums;
}

/// Adds the products, one by one.
#[inline(always)]
pub fn add_products<const N: usize>(to: &mut [f32; N], a: &[f32; N], b: &[f32; N]) {
    let mut sums = *to;
    for at in 0..N {
        sums[at] += a[at] * b[at];
    }
    *to = sums;
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(LANES)) };
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        add_products(&mut sums, a, b);
    }
    // Left to itself, the compiler would shuffle the lanes in the loop to suit the final sum.
    std::hint::black_box(sums).iter().sum()
}

#[inline(always)]
pub fn clip<const N: usize>(numbers: &mut [f32; N], top: f32) {
    for number in numbers {
        let raised = if *number > 0.0 { *number } else { 0.0 };
        *number = if raised < top { raised } else { top };
    }
}

/// Zeroes the slopes of the numbers that [`clip`] has changed.
#[inline(always)]
pub fn stop_at_clipped<const N: usize>(slopes: &mut [f32; N], clipped: &[f32; N], top: f32) {
    for (slope, &number) in slopes.iter_mut().zip(clipped) {
        *slope = if (number > 0.0) & (number < top) { *slope } else { 0.0 };
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Numbers that start on a line of the processor's cache, so that no vector of them straddles two.
pub struct Aligned {
    numbers: Vec<f32>,
    start: usize,
}

impl Aligned {
    pub fn zeros(count: usize) -> Aligned {
        const LINE_BYTES: usize = 64;
        let mut numbers = vec![0.0; count + LINE_BYTES / size_of::<f32>()];
        let start = numbers.as_ptr().align_offset(LINE_BYTES);
        numbers.truncate(start + count);
        Aligned { numbers, start }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.numbers[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.numbers[self.start..]
    }
}
