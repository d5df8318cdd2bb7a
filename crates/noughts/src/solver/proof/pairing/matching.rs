//! A maximum matching between cells and the groups of lines that want them.

use crate::rules::bits::Bits;

#[derive(Clone, Copy)]
pub struct Group<const N: usize> {
    /// The empty cells that its lines have in common.
    pub cells: Bits<N>,
    /// Those that it has been given.
    pub held: Bits<N>,
    /// How many more it needs.
    pub lacking: u8,
    pub is_in_ring: bool,
    pub run: u16,
}

impl<const N: usize> Group<N> {
    #[inline]
    pub fn new(run: usize, cells: Bits<N>) -> Self {
        Group { cells, held: Bits::NONE, lacking: 2, is_in_ring: false, run: run as u16 }
    }
}

pub struct Matching<const N: usize> {
    pub groups: Vec<Group<N>>,
    /// The group that holds each held cell.
    holders: [[u16; 64]; N],
    pub free: Bits<N>,
    /// The cells in which the groups of a ring cross.
    pub locked: Bits<N>,
    pub lacking: usize,
    /// Cells that a search for one more has passed through in vain.
    seen: Bits<N>,
}

impl<const N: usize> Default for Matching<N> {
    fn default() -> Self {
        let (none, holders) = (Bits::NONE, [[0; 64]; N]);
        Matching { groups: Vec::new(), holders, free: none, locked: none, lacking: 0, seen: none }
    }
}

impl<const N: usize> Matching<N> {
    /// Gives out the cells to new groups.
    #[inline(never)]
    pub fn start(&mut self, cells: Bits<N>) {
        let (_, contested) =
            self.groups.iter().fold((Bits::NONE, Bits::NONE), |(once, twice), it| {
                (once | it.cells, twice | (once & it.cells))
            });
        (self.free, self.locked) = (cells, Bits::NONE);
        // Handing out first what is not contested, with no branches, leaves little to search for.
        for (index, group) in self.groups.iter_mut().enumerate() {
            for _ in 0..2 {
                let free = group.cells & self.free;
                let own = free - contested;
                let cell = (own | free.only_if(!own.any())).lowest();
                (group.held, self.free) = (group.held | cell, self.free - cell);
                group.lacking -= u8::from(cell.any());
                if let Some(bit) = cell.first() {
                    self.holders.as_flattened_mut()[bit] = index as u16;
                }
            }
        }
        self.fill(usize::MAX);
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.groups.clone_from(&other.groups);
        (self.holders, self.free, self.locked) = (other.holders, other.free, other.locked);
    }

    /// Gives out as many cells as can be, and counts those still lacking, up to `enough`.
    #[inline(never)]
    pub fn fill(&mut self, enough: usize) {
        (self.seen, self.lacking) = (Bits::NONE, 0);
        for group in 0..self.groups.len() {
            while self.groups[group].lacking > 0 {
                let before = self.seen;
                if !self.give_one(group) {
                    self.lacking += usize::from(self.groups[group].lacking);
                    break;
                }
                self.seen = before;
                self.groups[group].lacking -= 1;
            }
            if self.lacking >= enough {
                break;
            }
        }
    }

    /// Finds the group one more cell, from another group if that one can find a replacement.
    fn give_one(&mut self, group: usize) -> bool {
        let Group { cells, held, .. } = self.groups[group];
        let bit = if let Some(bit) = (cells & self.free).first() {
            self.free.flip(bit);
            bit
        } else {
            let taken = cells - held - self.seen;
            self.seen |= cells;
            let Some(bit) = taken.iter().find(|&bit| self.give_one(self.holder(bit))) else {
                return false;
            };
            let holder = self.holder(bit);
            self.groups[holder].held.flip(bit);
            bit
        };
        self.hold(group, bit);
        true
    }

    #[inline]
    pub fn holder(&self, bit: usize) -> usize {
        self.holders.as_flattened()[bit].into()
    }

    #[inline]
    fn hold(&mut self, group: usize, bit: usize) {
        self.groups[group].held.flip(bit);
        self.holders.as_flattened_mut()[bit] = group as u16;
    }

    /// Has a group that lacks a cell take one, and returns the group that lacks one instead.
    #[inline]
    pub fn steal(&mut self, thief: usize, bit: usize) -> usize {
        let victim = self.holder(bit);
        self.groups[victim].held.flip(bit);
        self.groups[victim].lacking += 1;
        self.groups[thief].lacking -= 1;
        self.hold(thief, bit);
        victim
    }

    /// The cells that are free, or whose holders can make do with others.
    #[inline]
    pub fn loose(&self) -> Bits<N> {
        self.closure(self.free, |group, loose| group.held.only_if(group.cells.meets(loose)))
    }

    /// The cells of the groups that compete for too few.
    #[inline]
    pub fn scarce(&self) -> Bits<N> {
        self.closure(Bits::NONE, |it, scarce| {
            it.cells.only_if((it.lacking > 0) | it.held.meets(scarce))
        })
    }

    #[inline]
    fn closure(&self, mut cells: Bits<N>, adds: impl Fn(&Group<N>, Bits<N>) -> Bits<N>) -> Bits<N> {
        loop {
            let more = self.groups.iter().fold(cells, |cells, group| cells | adds(group, cells));
            if std::mem::replace(&mut cells, more) == more {
                return cells;
            }
        }
    }

    /// Gives up as many of these cells as the free ones elsewhere can make up for.
    pub fn steer_clear(&mut self, avoid: Bits<N>) {
        self.withdraw(self.free & avoid);
        if !self.free.any() {
            return;
        }
        self.seen = Bits::NONE;
        for bit in (avoid & self.loose()).iter() {
            let before = self.seen;
            if self.free.any() && self.give_one(self.holder(bit)) {
                self.withdraw(Bits::one(bit));
                self.seen = before;
            }
        }
    }

    /// Takes cells out of the matching, even from a group that holds one.
    #[inline]
    pub fn withdraw(&mut self, cells: Bits<N>) {
        self.free = self.free - cells;
        for group in &mut self.groups {
            (group.cells, group.held) = (group.cells - cells, group.held - cells);
        }
    }
}
