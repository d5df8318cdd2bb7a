//! The rules that settle a state with no search, each under its own name.

use super::forks;
use super::hypergraph::Hypergraph;
use super::zones::{self, Zones};
use crate::rules::bits::Bits;
use crate::solver::state::{Move, PASS};
use crate::solver::value::Proof;

/// The rules that look no further than two moves, in the order in which each needs those before.
#[inline]
pub fn by_threats<const N: usize>(lines: &Hypergraph<N>) -> Option<Proof<N>> {
    completes_line(lines)
        .or_else(|| (!lines.attack().gaps.any()).then(|| by_pairing(lines, Bits::NONE)))
        .or_else(|| faces_two_threats(lines))
        .or_else(|| makes_fork(lines))
}

#[inline]
fn completes_line<const N: usize>(lines: &Hypergraph<N>) -> Option<Proof<N>> {
    lines.own().wins.first().map(|bit| Proof::succeeds(bit as Move, Zones::of(lines.live())))
}

#[inline]
fn faces_two_threats<const N: usize>(lines: &Hypergraph<N>) -> Option<Proof<N>> {
    let threats = lines.theirs().wins;
    let is_attack = !lines.state().attacker_to_move;
    threats.several().then(|| Proof::fails(of_threats(lines, threats, is_attack)))
}

/// Only a side with no line to block is free to fork.
#[inline]
fn makes_fork<const N: usize>(lines: &Hypergraph<N>) -> Option<Proof<N>> {
    if lines.theirs().wins.any() {
        return None;
    }
    let fork = forks::of(lines, lines.own()).next()?;
    let zones = of_threats(lines, fork.cells(), lines.state().attacker_to_move);
    Some(Proof::succeeds(fork.bit as Move, zones))
}

/// The zones of a win by threats in these cells, which the other side must not be able to outrun.
fn of_threats<const N: usize>(lines: &Hypergraph<N>, cells: Bits<N>, is_attack: bool) -> Zones<N> {
    if is_attack {
        zones::of_counterplay(lines, lines.defence()).and(Zones::of(cells))
    } else {
        Zones::of(zones::with_two_of_each_line(lines, cells))
    }
}

/// With a [pairing](super::pairing) in hand the attacker cannot win, and the defender needs no move.
#[inline]
pub fn by_pairing<const N: usize>(lines: &Hypergraph<N>, paired: Bits<N>) -> Proof<N> {
    with_no_move(lines, paired)
}

/// Erdős and Selfridge: a line weighs 2^-(its empty cells), and the attacker cannot win if its lines
/// weigh less than 1 even after its heaviest move.
#[inline]
pub fn by_potential<const N: usize>(lines: &Hypergraph<N>) -> Option<Proof<N>> {
    const ONE: u64 = 1 << 26;
    let (attack, gaps) = (lines.of(lines.attack()), lines.attack().gaps);
    let total: u64 = attack.iter().map(|line| ONE >> line.short_by).sum();
    let gain = |bit| {
        attack.iter().map(|it| u64::from(it.gaps.has(bit)) * (ONE >> it.short_by)).sum::<u64>()
    };
    // No move can more than double the total.
    let holds = 2 * total < ONE || total < ONE && gaps.iter().all(|bit| total + gain(bit) < ONE);
    holds.then(|| with_no_move(lines, gaps))
}

/// A defence that rests on those cells, and holds even if the defender passes.
#[inline]
fn with_no_move<const N: usize>(lines: &Hypergraph<N>, cells: Bits<N>) -> Proof<N> {
    Proof { good_move: (!lines.state().attacker_to_move).then_some(PASS), zones: Zones::of(cells) }
}
