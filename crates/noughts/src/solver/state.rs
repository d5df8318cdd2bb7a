//! The one question that the solver asks: can the attacker force a win from here?

use crate::rules::bits::Bits;
use crate::rules::geometry::Geometry;
use crate::{Board, Mark};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State<const N: usize> {
    pub attacker: Bits<N>,
    pub defender: Bits<N>,
    pub empty: Bits<N>,
    pub attacker_to_move: bool,
}

/// A 128-bit hash of what matters in a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key(pub [u64; 2]);

impl<const N: usize> State<N> {
    pub fn new(board: &Board, attacker: Mark, to_move: Mark) -> Self {
        State {
            attacker: board.bits(attacker),
            defender: board.bits(attacker.other()),
            empty: board.empty_bits(),
            attacker_to_move: attacker == to_move,
        }
    }

    #[inline]
    pub fn after(mut self, bit: usize) -> Self {
        if self.attacker_to_move { &mut self.attacker } else { &mut self.defender }.flip(bit);
        self.empty.flip(bit);
        self.attacker_to_move = !self.attacker_to_move;
        self
    }

    pub fn key<const K: usize>(&self, geometry: &Geometry<N, K>) -> Key {
        let cover = |own| geometry.lines(own, self.empty).cover;
        self.key_with(cover(self.attacker), cover(self.defender))
    }

    /// The key, given the cells of each side's live lines. A mark on no live line of its own side
    /// is only an obstacle, and so is an empty cell on no live line at all, so these are left out.
    #[inline]
    pub fn key_with(&self, attacker_cover: Bits<N>, defender_cover: Bits<N>) -> Key {
        let empty = self.empty & (attacker_cover | defender_cover);
        let planes =
            [self.attacker & attacker_cover | empty, self.defender & defender_cover | empty];
        let start =
            Key([0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344 + u64::from(self.attacker_to_move)]);
        (0..N).fold(start, |key, word| key.mixed(planes[0].0[word], planes[1].0[word]))
    }
}

impl Key {
    /// Three Feistel rounds: different pairs of words give different keys, well scattered.
    #[inline]
    pub fn mixed(self, first: u64, second: u64) -> Key {
        let scatter = |word: u64, odd: u64| {
            let product = u128::from(word) * u128::from(odd);
            product as u64 ^ (product >> 64) as u64
        };
        let mut a = self.0[0] ^ first;
        let mut b = scatter(self.0[1], 0xd6e8_feb8_6659_fd93) ^ second;
        a ^= scatter(b, 0x9e37_79b9_7f4a_7c15);
        b ^= scatter(a, 0xbf58_476d_1ce4_e5b9);
        a ^= scatter(b, 0x94d0_49bb_1331_11eb);
        Key([a, b])
    }
}
