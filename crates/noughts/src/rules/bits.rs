//! Sets of cells as bits.
//!
//! Rows lie one after another with an unused bit between them, so that a step in any direction
//! is one shift, and no line wraps round an edge. On 3x3:
//!
//! ```text
//!      a  b  c  unused      a step across is 1 bit,
//! 1    0  1  2   (3)        down is 4,
//! 2    4  5  6   (7)        and along the diagonals 5 and 3
//! 3    8  9 10
//! ```

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub};

use super::{Cell, MAX_SIDE, Size};

/// Enough words for the largest board.
pub(crate) const MAX_WORDS: usize = (MAX_SIDE * (MAX_SIDE + 1)).div_ceil(64);

/// 2^16 over each width's stride, rounded up: for numbers this small, a product is the quotient.
const RECIPROCALS: [u32; MAX_SIDE + 1] = {
    let (mut table, mut cols) = ([0; MAX_SIDE + 1], 1);
    while cols <= MAX_SIDE {
        table[cols] = (1_u32 << 16).div_ceil(cols as u32 + 1);
        cols += 1;
    }
    table
};

/// Evaluates an expression with `N` as the number of words for a size, few where few are enough.
macro_rules! by_width {
    ($size:expr, |$n:ident| $body:expr) => {
        if $size.bits() <= 64 {
            const $n: usize = 1;
            $body
        } else if $size.bits() <= 256 {
            const $n: usize = 4;
            $body
        } else {
            const $n: usize = $crate::rules::bits::MAX_WORDS;
            $body
        }
    };
}
pub(super) use by_width;

/// A set of `N * 64` bits. `-` is the difference of sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bits<const N: usize>(pub [u64; N]);

impl Size {
    /// The distance in bits from a cell to the one below.
    pub(crate) const fn stride(self) -> usize {
        self.cols() + 1
    }

    /// The distance in bits to the next cell across, down and along each diagonal.
    pub(crate) const fn steps(self) -> [usize; 4] {
        [1, self.stride(), self.stride() + 1, self.stride() - 1]
    }

    /// How many bits a set of this board's cells needs.
    pub(crate) const fn bits(self) -> usize {
        self.rows() * self.stride() - 1
    }

    pub(crate) const fn bit_of(self, cell: Cell) -> usize {
        cell.row() * self.stride() + cell.col()
    }

    pub(crate) const fn cell_of(self, bit: usize) -> Cell {
        let row = (bit * RECIPROCALS[self.cols()] as usize) >> 16;
        Cell::at(row, bit - row * self.stride())
    }

    /// The cells of a set, in reading order.
    pub(crate) fn cells_in<const N: usize>(
        self,
        set: Bits<N>,
    ) -> impl Iterator<Item = Cell> + Clone {
        set.iter().map(move |bit| self.cell_of(bit))
    }
}

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Bits([0; N]);
    pub const ALL: Self = Bits([u64::MAX; N]);

    #[inline]
    pub fn one(bit: usize) -> Self {
        if N <= 2 {
            // Writing one word and reading them all would stall the processor.
            return Bits(std::array::from_fn(|word| {
                u64::from(word == Self::word_of(bit)) << (bit % 64)
            }));
        }
        let mut bits = Self::NONE;
        bits.flip(bit);
        bits
    }

    #[inline]
    pub fn has(&self, bit: usize) -> bool {
        self.0[Self::word_of(bit)] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub const fn flip(&mut self, bit: usize) {
        self.0[Self::word_of(bit)] ^= 1 << (bit % 64);
    }

    #[inline]
    pub const fn insert(&mut self, bit: usize) {
        self.0[Self::word_of(bit)] |= 1 << (bit % 64);
    }

    /// The same set, in as many words as any board takes.
    #[inline]
    pub fn widened(self) -> Bits<MAX_WORDS> {
        Bits(std::array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.into_iter().fold(0, |any, word| any | word) != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.into_iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are two or more.
    #[inline]
    pub fn several(self) -> bool {
        let words = self.0.iter().filter(|&&word| word != 0).count();
        (words > 1) | Bits(self.0.map(|word| word & word.wrapping_sub(1))).any()
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        !(other - self).any()
    }

    /// These or none, with no branch.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        self & Bits([u64::from(condition).wrapping_neg(); N])
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// The first alone.
    #[inline]
    pub fn lowest(self) -> Self {
        let mut is_found = false;
        Bits(self.0.map(|word| {
            let lowest = word & word.wrapping_neg() & u64::from(is_found).wrapping_sub(1);
            is_found |= word != 0;
            lowest
        }))
    }

    #[inline]
    pub fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    /// The 32 bits from `start` on.
    #[inline]
    pub fn row(&self, start: usize) -> u32 {
        let above = self.0.get(start / 64 + 1).copied().unwrap_or(0);
        ((u128::from(above) << 64 | u128::from(self.0[start / 64])) >> (start % 64)) as u32
    }

    /// Flips those of the 32 bits from `start` on that are set in `row`.
    #[inline]
    pub const fn flip_row(&mut self, start: usize, row: u32) {
        let bits = (row as u128) << (start % 64);
        self.0[start / 64] ^= bits as u64;
        if bits >> 64 != 0 {
            self.0[start / 64 + 1] ^= (bits >> 64) as u64;
        }
    }

    /// The same as `iter().nth(index)`, a word at a time.
    #[inline]
    pub fn nth(self, mut index: usize) -> Option<usize> {
        for (at, word) in self.0.into_iter().enumerate() {
            if at + 1 == N || index < word.count_ones() as usize {
                // The index is often random, so the first eight are taken without a branch on it.
                let drop_lowest = |rest: u64| rest & rest.wrapping_sub(1);
                let mut rest = (0..index & !7).fold(word, |rest, _| drop_lowest(rest));
                let next: [u64; 8] = std::array::from_fn(|_| {
                    let after = drop_lowest(rest);
                    std::mem::replace(&mut rest, after)
                });
                let rest = next[index % 8];
                return (rest != 0).then(|| 64 * at + rest.trailing_zeros() as usize);
            }
            index -= word.count_ones() as usize;
        }
        None
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut rest, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *rest.get(word)? == 0 {
                word += 1;
            }
            let bit = rest[word].trailing_zeros() as usize;
            rest[word] &= rest[word] - 1;
            Some(64 * word + bit)
        })
    }

    /// Every bit of the runs of `length` bits, `step` apart, that start at these.
    #[inline]
    pub fn run_cells(self, step: usize, length: usize) -> Self {
        (1..length).fold(self, |cells, _| cells | (cells << step))
    }

    /// Spares a set of one word its bounds check.
    #[inline]
    const fn word_of(bit: usize) -> usize {
        if N == 1 { 0 } else { bit / 64 }
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Bits(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut set = Self::NONE;
        bits.into_iter().for_each(|bit| set.insert(bit));
        set
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// By one step, so by 1 to 63 bits.
impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shl(self, step: usize) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - step) } else { 0 };
        Bits(std::array::from_fn(|word| self.0[word] << step | carry(word)))
    }
}

/// By one step, so by 1 to 63 bits.
impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    #[inline]
    fn shr(self, step: usize) -> Self {
        let carry = |word: usize| if word + 1 < N { self.0[word + 1] << (64 - step) } else { 0 };
        Bits(std::array::from_fn(|word| self.0[word] >> step | carry(word)))
    }
}
