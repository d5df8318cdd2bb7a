//! What can be said about a state without searching: its result, or the moves that matter.

use super::estimate::{self, Potential, Weights};
use super::pairing::Pairing;
use super::state::{Key, State};
use super::table::{Numbers, Proof};
use crate::rules::bits::Bits;
use crate::rules::geometry::{Geometry, Lines};

/// A move to be searched.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub bit: u16,
    pub key: Key,
    /// For the side that moves next.
    pub numbers: Numbers,
    /// At least 1. The search takes the move for this many times as hard as its numbers say.
    pub handicap: f32,
}

/// Why the moves left out of a node's children need no search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Others<const N: usize> {
    /// For each, one of these cells lies on all its lines.
    Dominated(Bits<N>),
    /// They lose at once: there is one child, and it blocks a line.
    Lose,
    /// They lose to a fork, or mirror a child.
    Pruned,
}

pub(super) enum Survey<const N: usize> {
    Settled(Proof<N>),
    Moves(Others<N>),
}

pub(super) struct Surveyor<const N: usize, const K: usize> {
    pub geometry: Geometry<N, K>,
    pairing: Pairing<N>,
}

impl<const N: usize, const K: usize> Surveyor<N, K> {
    pub fn new(geometry: Geometry<N, K>) -> Self {
        Surveyor { geometry, pairing: Pairing::default() }
    }

    /// Settles the state, or adds its children to `children`. A defence will rest on few cells of
    /// `avoid`.
    #[inline(never)]
    pub fn survey(
        &mut self,
        state: &State<N>,
        avoid: Bits<N>,
        children: &mut Vec<Child>,
    ) -> Survey<N> {
        let geometry = &self.geometry;
        let (attacking, empty) = (state.attacker_to_move, state.empty);
        let (attack, defence) =
            (geometry.lines(state.attacker, empty), geometry.lines(state.defender, empty));
        let (own, theirs) = if attacking { (&attack, &defence) } else { (&defence, &attack) };
        let succeeds =
            |bit: usize, zone| Survey::Settled(Proof { good_move: Some(bit as u16), zone });
        let fails = |zone| Survey::Settled(Proof { good_move: None, zone });

        if let Some(bit) = own.wins.first() {
            return succeeds(bit, empty);
        }
        if !attack.cover.any() {
            return empty
                .first()
                .filter(|_| !attacking)
                .map_or(fails(Bits::NONE), |bit| succeeds(bit, Bits::one(bit)));
        }
        if theirs.wins.several() {
            return fails(self.forced_zone(state, theirs.wins));
        }
        if !theirs.wins.any()
            && let Some(fork) = geometry.fork(own)
        {
            let zone = if attacking {
                fork.cells | defence.forcing
            } else {
                self.two_of_each(state, fork.cells)
            };
            return succeeds(fork.bit, zone);
        }
        if !attacking && theirs.wins.any() {
            return self.only_block(state, theirs.wins, children);
        }
        let lacking = match self.pairing.find(geometry, &attack.starts, empty, avoid, attacking) {
            Ok(paired) if attacking => return fails(paired),
            // With a pairing in hand, no move does any harm.
            Ok(paired) => {
                let bit = paired.first().unwrap_or_default();
                return succeeds(bit, paired);
            }
            Err(lacking) => lacking,
        };
        let potential = Potential::of(geometry, &attack, empty);
        let one = Potential::<N>::ONE;
        if attacking && potential.total < one {
            let greatest = empty.iter().map(|bit| potential.at(bit)).max().unwrap_or(0);
            if potential.total + greatest < one {
                return fails(empty & attack.cover);
            }
        }
        if theirs.wins.any() {
            return self.only_block(state, theirs.wins, children);
        }
        let (moves, others) = self.moves(state, own, theirs);
        if !moves.any() {
            return fails(empty);
        }

        let (counter, demand) = (Potential::of(geometry, &defence, empty), self.pairing.demand());
        let (weights, first, mut most_appeal) =
            (Weights::of(geometry, attacking), children.len(), f32::MIN);
        let unit = |weight: u64| weight as i64 as f32 / one as f32;
        for bit in moves.iter() {
            let surviving = geometry.cells_of(geometry.without(&theirs.starts, bit));
            let (attack_cover, defence_cover) =
                if attacking { (attack.cover, surviving) } else { (surviving, defence.cover) };
            let key = state.after(bit).key_with(attack_cover, defence_cover);
            let (numbers, appeal) = weights.weigh([
                1.0,
                unit(potential.total),
                unit(counter.total),
                lacking as f32,
                unit(potential.at(bit)),
                unit(counter.at(bit)),
                own.forcing.has(bit).into(),
                demand.as_flattened()[bit].into(),
            ]);
            most_appeal = most_appeal.max(appeal);
            children.push(Child { bit: bit as u16, key, numbers, handicap: appeal });
        }
        for child in &mut children[first..] {
            child.handicap = estimate::handicap(most_appeal - child.handicap);
        }
        Survey::Moves(others)
    }

    /// A forced move needs no weighing: its small numbers have it searched at once.
    fn only_block(&self, state: &State<N>, block: Bits<N>, children: &mut Vec<Child>) -> Survey<N> {
        children.extend(block.iter().map(|bit| Child {
            bit: bit as u16,
            key: state.after(bit).key(&self.geometry),
            numbers: Numbers { succeed: 1, fail: 1 },
            handicap: 1.0,
        }));
        Survey::Moves(Others::Lose)
    }

    /// The moves that matter for a side that has no win or fork at hand, and no line to block.
    fn moves(&self, state: &State<N>, own: &Lines<N>, theirs: &Lines<N>) -> (Bits<N>, Others<N>) {
        let (mut moves, dominant) =
            self.undominated(state.empty & (own.cover | theirs.cover), own, theirs);
        let all = moves;
        if let Some(fork) = self.geometry.fork(theirs) {
            moves &= fork.stoppers | own.forcing;
        }
        moves = moves - self.mirrored(state, moves);
        (moves, if moves == all { Others::Dominated(dominant) } else { Others::Pruned })
    }

    /// Drops each cell whose live lines, of both sides, all pass through another that is kept.
    /// Returns the cells kept, and those others.
    fn undominated(&self, live: Bits<N>, own: &Lines<N>, theirs: &Lines<N>) -> (Bits<N>, Bits<N>) {
        let geometry = &self.geometry;
        let starts: [Bits<N>; 4] = std::array::from_fn(|d| own.starts[d] | theirs.starts[d]);
        let covers: [Bits<N>; 4] =
            std::array::from_fn(|d| starts[d].run_cells(geometry.steps[d], geometry.k()));
        let [a, b, c, d] = covers;
        let crossings = (a & b) | (c & d) | ((a | b) & (c | d));
        let (mut kept, mut dominant) = (live, Bits::NONE);
        for direction in 0..4 {
            for bit in ((covers[direction] & live) - crossings).iter() {
                let through = starts[direction] & geometry.starts_through(direction, bit);
                let common = through
                    .iter()
                    .fold(kept, |common, start| common & geometry.line(direction, start));
                if common.several() {
                    kept.flip(bit);
                    dominant |= common;
                }
            }
        }
        (kept, dominant & kept)
    }

    /// The moves that a symmetry of the state turns into an earlier one of them.
    fn mirrored(&self, state: &State<N>, moves: Bits<N>) -> Bits<N> {
        let size = self.geometry.size;
        let mut mirrored = Bits::NONE;
        for symmetry in size.symmetries() {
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

    /// The zone of a state in which the side to move must block, and fails. `zone` has the blocks.
    pub fn forced_zone(&self, state: &State<N>, zone: Bits<N>) -> Bits<N> {
        if state.attacker_to_move {
            self.two_of_each(state, zone)
        } else {
            zone | self.geometry.lines(state.defender, state.empty).forcing
        }
    }

    /// Widens a zone until it has two empty cells of each of the attacker's live lines, so that
    /// no marks outside it give the attacker a win in one.
    fn two_of_each(&self, state: &State<N>, zone: Bits<N>) -> Bits<N> {
        // A zone from the table may name a cell that was dead and empty there, and is marked here.
        let mut zone = zone & state.empty;
        let starts = self.geometry.lines(state.attacker, state.empty).starts;
        self.geometry.each_line(&starts, |line| {
            while !(line & zone).several() {
                let Some(bit) = ((line & state.empty) - zone).last() else { break };
                zone.flip(bit);
            }
        });
        zone
    }
}
