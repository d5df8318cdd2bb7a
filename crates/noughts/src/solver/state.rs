//! The one question that the solver asks: can the attacker force a win from here?

use crate::rules::bits::Bits;
use crate::{Board, Mark, Position, Rule, Size};

/// A cell's number in reading order, or [`PASS`].
pub(super) type Move = u16;

/// No move at all. In freestyle an extra mark never hurts its owner, so where a pass succeeds, any move
/// does. Under the other rules a pass is only supposed, to see what the other side threatens.
pub(super) const PASS: Move = 1023;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct State<const N: usize> {
    pub attacker: Bits<N>,
    pub defender: Bits<N>,
    pub empty: Bits<N>,
    pub attacker_to_move: bool,
    /// Where the rules treat the sides alike, the attacker is always taken for X.
    pub is_attacker_o: bool,
}

impl<const N: usize> State<N> {
    pub fn new(position: &Position, attacker: Mark) -> Self {
        let (board, size) = (position.board(), position.rules().size());
        let [mut own, mut other, mut empty] = [Bits::NONE; 3];
        let columns = (1 << size.cols()) - 1;
        for row in 0..size.rows() {
            let (marks, start) = (board.row(row), row * size.cols());
            own.flip_row(start, marks[attacker as usize] & columns);
            other.flip_row(start, marks[attacker.other() as usize] & columns);
            empty.flip_row(start, !(marks[0] | marks[1]) & columns);
        }
        State {
            attacker: own,
            defender: other,
            empty,
            attacker_to_move: position.to_move() != Some(attacker.other()),
            is_attacker_o: position.rules().rule().restricts(attacker.other())
                && attacker == Mark::O,
        }
    }

    pub fn attackers_mark(&self) -> Mark {
        if self.is_attacker_o { Mark::O } else { Mark::X }
    }

    pub fn mover(&self) -> Mark {
        if self.attacker_to_move { self.attackers_mark() } else { self.attackers_mark().other() }
    }

    /// The same position, with the other side as the attacker.
    #[inline]
    pub fn with_roles_swapped(self, rule: Rule) -> Self {
        State {
            attacker: self.defender,
            defender: self.attacker,
            empty: self.empty,
            attacker_to_move: !self.attacker_to_move,
            is_attacker_o: rule.restricts(Mark::X) && !self.is_attacker_o,
        }
    }

    pub fn board(&self, size: Size) -> Board {
        let attacker = self.attackers_mark();
        Board::from_fn(size, |cell| {
            let bit = size.index(cell).filter(|&bit| !self.empty.has(bit))?;
            Some(if self.attacker.has(bit) { attacker } else { attacker.other() })
        })
    }

    /// Of all its marks. Each use has a `kind` of its own, since they share a table.
    #[inline]
    pub fn key(&self, kind: KeyKind) -> Key {
        let turn = u64::from(self.attacker_to_move) + 2 * u64::from(self.is_attacker_o);
        Key::SEED.mixed(turn, kind as u64).with_cells(self.attacker, self.defender)
    }

    #[inline]
    pub fn after(mut self, played: Move) -> Self {
        let cell = cell_of(played);
        *if self.attacker_to_move { &mut self.attacker } else { &mut self.defender } |= cell;
        State { empty: self.empty - cell, attacker_to_move: !self.attacker_to_move, ..self }
    }
}

/// Checkpoints hold keys, so these numbers must stay.
#[derive(Clone, Copy)]
pub(super) enum KeyKind {
    Threats = 1,
    ThreatsAfterPass = 2,
    Plain = 3,
}

/// The cell that a move marks, or none.
#[inline]
pub(super) fn cell_of<const N: usize>(played: Move) -> Bits<N> {
    if played == PASS { Bits::NONE } else { Bits::one(played.into()) }
}

/// A 128-bit hash of what matters in a state.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(pub [u64; 2]);

impl Key {
    pub const SEED: Key = Key([0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344]);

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

    #[inline]
    pub fn with_cells<const N: usize>(self, first: Bits<N>, second: Bits<N>) -> Key {
        (0..N).fold(self, |key, word| key.mixed(first.0[word], second.0[word]))
    }

    /// The key of a set is the sum of its members' keys.
    #[inline]
    pub fn plus(self, other: Key) -> Key {
        Key([self.0[0].wrapping_add(other.0[0]), self.0[1].wrapping_add(other.0[1])])
    }
}
