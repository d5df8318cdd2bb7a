//! Rings: groups of lines that cross in a closed chain need one cell fewer than two each.
//!
//! ```text
//! a - b      The groups are ab, bcd, def and fga, which is four groups on seven cells.
//! g   c      The defender answers b with a, and any other cell with b. That kills two groups, and
//! f e d      each of the rest has two cells to itself, on the side away from the attacker's mark.
//! ```
//!
//! In a matching, a ring is a path of wanted cells from a group that lacks one back to the one it holds.

use std::ops::Range;

use super::matching::Matching;
use crate::rules::bits::Bits;

pub struct Rings<const N: usize> {
    /// Ring after ring, each group with the cell in which the one before crosses it.
    members: Vec<(u16, u16)>,
    rings: Vec<Range<usize>>,
    /// For each cell that a search has reached, the cell before it.
    before: [[u16; 64]; N],
    /// The cells through which the lack has been passed on.
    tried: Bits<N>,
    /// The cells in which two groups cross.
    wanted: Bits<N>,
    /// The most groups that a ring may have for now.
    longest: usize,
}

impl<const N: usize> Default for Rings<N> {
    fn default() -> Self {
        let (members, rings) = Default::default();
        Rings {
            members,
            rings,
            before: [[0; 64]; N],
            tried: Bits::NONE,
            wanted: Bits::NONE,
            longest: 0,
        }
    }
}

impl<const N: usize> Rings<N> {
    pub fn clear(&mut self) {
        self.members.clear();
        self.rings.clear();
    }

    /// Makes up for one lacking cell, if it can.
    #[inline(never)]
    pub fn add_one(&mut self, matching: &mut Matching<N>) -> bool {
        let (_, twice) =
            matching.groups.iter().fold((Bits::NONE, Bits::NONE), |(once, twice), it| {
                let cells = it.cells.only_if(!it.is_in_ring);
                (once | cells, twice | (once & cells))
            });
        self.wanted = twice;
        // Triangles come first, since they leave the most groups for other rings.
        [3, usize::MAX].into_iter().any(|longest| {
            (self.longest, self.tried) = (longest, Bits::NONE);
            (0..matching.groups.len())
                .any(|it| matching.groups[it].lacking > 0 && self.near(matching, it))
        })
    }

    /// Each ring's cells in order: the two of its first group, then a spare cell and a crossing in turn.
    pub fn cells(
        &self,
        matching: &Matching<N>,
    ) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.rings.iter().map(move |ring| {
            self.members[ring.clone()].iter().rev().flat_map(move |&(group, crossing)| {
                [crossing.into()]
                    .into_iter()
                    .chain(matching.groups[usize::from(group)].held.first())
            })
        })
    }

    /// Closes a ring at a group that lacks a cell, or at one that it can pass the lack on to.
    fn near(&mut self, matching: &mut Matching<N>, group: usize) -> bool {
        if self.at(matching, group) {
            return true;
        }
        let others = matching.groups[group].cells - matching.groups[group].held - self.tried;
        self.tried |= others;
        others.iter().any(|bit| {
            let victim = matching.steal(group, bit);
            let is_closed = self.near(matching, victim);
            if !is_closed {
                matching.steal(victim, bit);
            }
            is_closed
        })
    }

    /// Closes the shortest ring at a group, by a breadth-first search.
    #[inline]
    fn at(&mut self, matching: &mut Matching<N>, group: usize) -> bool {
        let start = matching.groups[group];
        if start.lacking != 1 || start.is_in_ring || !start.held.meets(self.wanted) {
            return false;
        }
        let Some(home) = start.held.first() else { return false };
        let before = self.before.as_flattened_mut();
        let (mut seen, mut frontier) = (start.cells, start.cells - start.held);
        frontier.iter().for_each(|bit| before[bit] = home as u16);
        let mut length = 1;
        while frontier.any() && length < self.longest {
            length += 1;
            let mut next = Bits::NONE;
            for bit in frontier.iter() {
                let member = matching.groups[matching.holder(bit)];
                if member.lacking > 0 || member.is_in_ring {
                    continue;
                }
                if member.cells.has(home) {
                    before[home] = bit as u16;
                    self.close(matching, home);
                    return true;
                }
                let new = member.cells - member.held - seen;
                new.iter().for_each(|it| before[it] = bit as u16);
                (seen, next) = (seen | member.cells, next | new);
            }
            frontier = next;
        }
        false
    }

    fn close(&mut self, matching: &mut Matching<N>, home: usize) {
        let (first, mut bit) = (self.members.len(), home);
        loop {
            bit = self.before.as_flattened()[bit].into();
            let group = matching.holder(bit);
            self.members.push((group as u16, bit as u16));
            matching.locked.flip(bit);
            let group = &mut matching.groups[group];
            (group.is_in_ring, group.lacking) = (true, 0);
            if bit == home {
                break;
            }
        }
        self.rings.push(first..self.members.len());
        matching.lacking -= 1;
        matching.withdraw(matching.locked);
    }
}
