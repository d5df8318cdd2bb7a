//! The moves of a state that have to be searched, and why the rest need not be.

use crate::rules::bits::Bits;
use crate::solver::node::Node;

/// Why the moves left out of a node's children need no search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruned<const N: usize> {
    /// For each, one of these cells lies on all its lines.
    Dominated(Bits<N>),
    /// They lose at once: there is one child, and it blocks a line.
    IgnoreThreat,
    /// Some lose to a fork, or mirror a child.
    AllowForkOrMirror,
}

/// The moves that matter for a side that has no win or fork at hand, and no line to block.
#[inline]
pub fn quiet<const N: usize, const K: usize>(node: &Node<N, K>) -> (Bits<N>, Pruned<N>) {
    let (undominated, dominant) = undominated(node);
    let mut moves = undominated;
    if let Some(fork) = node.geometry.fork(node.theirs()) {
        moves &= fork.stoppers | node.own().forcing;
    }
    moves = moves - mirrored(node, moves);
    (
        moves,
        if moves == undominated { Pruned::Dominated(dominant) } else { Pruned::AllowForkOrMirror },
    )
}

/// Drops each cell whose live lines, of both sides, all pass through another that is kept.
/// Returns the cells kept, and those others.
fn undominated<const N: usize, const K: usize>(node: &Node<N, K>) -> (Bits<N>, Bits<N>) {
    let (geometry, own, theirs) = (node.geometry, node.own(), node.theirs());
    let live = node.state.empty & (own.cover | theirs.cover);
    let starts: [Bits<N>; 4] = std::array::from_fn(|d| own.starts[d] | theirs.starts[d]);
    let covers: [Bits<N>; 4] =
        std::array::from_fn(|d| starts[d].run_cells(geometry.steps[d], geometry.k()));
    let [a, b, c, d] = covers;
    let crossings = (a & b) | (c & d) | ((a | b) & (c | d));
    let (mut kept, mut dominant) = (live, Bits::NONE);
    for direction in 0..4 {
        for bit in ((covers[direction] & live) - crossings).iter() {
            let through = starts[direction] & geometry.starts_through(direction, bit);
            let common =
                through.iter().fold(kept, |common, start| common & geometry.line(direction, start));
            if common.several() {
                kept.flip(bit);
                dominant |= common;
            }
        }
    }
    (kept, dominant & kept)
}

/// The moves that a symmetry of the state turns into an earlier one of them.
fn mirrored<const N: usize, const K: usize>(node: &Node<N, K>, moves: Bits<N>) -> Bits<N> {
    let (size, state) = (node.geometry.size, node.state);
    let mut mirrored = Bits::NONE;
    for symmetry in size.symmetries().skip(1) {
        let image = |bit| size.bit_of(symmetry.apply(size.cell_of(bit)));
        let keeps = |marks: Bits<N>| marks.iter().all(|bit| marks.has(image(bit)));
        if keeps(state.attacker) && keeps(state.defender) {
            moves
                .iter()
                .filter(|&bit| image(bit) < bit && moves.has(image(bit)))
                .for_each(|bit| mirrored |= Bits::one(bit));
        }
    }
    mirrored
}
