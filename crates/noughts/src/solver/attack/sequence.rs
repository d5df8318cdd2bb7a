//! Looks for a threat sequence: a win by fours and open threes alone.
//!
//! It is iterative deepening on a cost. A threat costs more the less likely the network finds it, and the
//! more fours the defender could put in, so the first win to be found tends to have a short proof.
//!
//! It looks first for a win in which the defender is given all its defences to each three together, as Allis
//! did. That has one branch where other wins have two or three.
//!
//! # Contract
//!
//! [`Search::attack`] and [`Search::defend`] return `WON`, or else a cost above their limit, unless the
//! budget has run out. They leave the grid as they found it. What they find only steers: the steps are
//! worked out afresh from the moves.

use super::{ATTACKER, DEFENDER};
use crate::engine::{Guide, Outlook, Point, Threat, hash_after};
use crate::limits::Meter;

/// In sixteenths of a nat.
type Cost = i16;

const WON: Cost = -1;
const NEVER: Cost = 10_000;
/// No dearer win is looked for.
const DEAREST: Cost = 384;
/// How far the limit is raised beyond the cheapest move that is left.
const STRIDE: Cost = 11;

const COST_OF_A_FOUR: Cost = 4;
/// Each of the defender's fours copies the proof below it.
const COST_OF_A_COUNTER: Cost = 16;
/// For each nat by which a threat is less likely than the best.
const COST_OF_SURPRISE: f32 = 8.8;
/// For each nat by which the log of the odds is below `SURE`.
const COST_OF_DOUBT: f32 = 11.2;
const SURE: f32 = 5.0;

/// How many threats are tried in a position.
const WIDTH: usize = 8;
/// A search of no more nodes is finished however little time there is.
const ALWAYS: u64 = 512;

/// How the defences to a three are played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Defences {
    Together,
    Apart,
}

impl Defences {
    fn cost_of_a_three(self) -> Cost {
        match self {
            Defences::Together => 20,
            Defences::Apart => 40,
        }
    }

    /// Both searches share a table.
    fn key(self, hash: u64) -> u64 {
        hash.wrapping_add(self as u64)
    }
}

/// The nodes for each of the two searches.
#[derive(Clone, Copy)]
pub struct Budget {
    pub together: u64,
    pub apart: u64,
}

impl Budget {
    pub const fn each(nodes: u64) -> Budget {
        Budget { together: nodes, apart: nodes }
    }
}

/// A position with the attacker to move, and its threats. Once it is won, the first is the one that wins.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry {
    hash: u64,
    points: [u16; WIDTH],
    /// What each costs by itself, and with all that is known to follow.
    tolls: [Cost; WIDTH],
    totals: [Cost; WIDTH],
}

impl Entry {
    const UNUSED: Entry =
        Entry { hash: 0, points: [0; WIDTH], tolls: [0; WIDTH], totals: [NEVER; WIDTH] };

    fn with_only(hash: u64, point: Point, total: Cost) -> Entry {
        let mut entry = Entry { hash, ..Entry::UNUSED };
        (entry.points[0], entry.totals[0]) = (point as u16, total);
        entry
    }

    fn cost(&self) -> Cost {
        self.totals.into_iter().fold(NEVER, Cost::min)
    }
}

/// What one thread's searches remember.
#[derive(Default)]
pub struct Sequences {
    table: Vec<Entry>,
    /// The moves of every position on the path, one's after another's, each with what it is sorted by.
    moves: Vec<(Cost, Point)>,
    appeals: Vec<f32>,
}

impl Sequences {
    /// Grows the table to suit so many nodes.
    pub fn prepare(&mut self, nodes: u64, bytes: usize) {
        const FEWEST: u64 = 1 << 10;
        let entries = nodes.min((bytes / size_of::<Entry>()) as u64).max(FEWEST);
        if 1 << entries.ilog2() > self.table.len() {
            self.table = vec![Entry::UNUSED; 1 << entries.ilog2()];
        }
    }

    /// The attacker's first move in a win, if about so many nodes find one. It has no line to complete.
    pub fn find(&mut self, guide: &mut Guide, budget: Budget, meter: &mut Meter) -> Option<Point> {
        if guide.grid.wins_at_once() {
            return guide.grid.open_fours(ATTACKER).next();
        }
        let Sequences { table, moves, appeals } = self;
        let searches = [(Defences::Together, budget.together), (Defences::Apart, budget.apart)];
        searches.into_iter().find_map(|(defences, budget)| {
            Search { guide, table, moves, appeals, meter, defences, nodes: 0, budget }.deepen()
        })
    }
}

struct Search<'a, 'w> {
    guide: &'a mut Guide,
    table: &'a mut [Entry],
    moves: &'a mut Vec<(Cost, Point)>,
    appeals: &'a mut Vec<f32>,
    meter: &'a mut Meter<'w>,
    defences: Defences,
    nodes: u64,
    budget: u64,
}

impl Search<'_, '_> {
    fn deepen(&mut self) -> Option<Point> {
        let mut limit = 0;
        loop {
            let cost = self.attack(limit);
            if cost == WON {
                return self.known(self.hash()).map(|it| it.points[0].into());
            }
            if cost > DEAREST || self.is_spent() {
                return None;
            }
            limit = cost.max(limit) + STRIDE;
        }
    }

    fn hash(&self) -> u64 {
        self.defences.key(self.guide.grid.hash())
    }

    fn is_spent(&self) -> bool {
        self.nodes >= self.budget || self.nodes > ALWAYS && self.meter.stopped
    }

    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.table.len() - 1)
    }

    fn known(&self, hash: u64) -> Option<&Entry> {
        Some(&self.table[self.place(hash)]).filter(|entry| entry.hash == hash)
    }

    fn after(&mut self, point: Point, look: impl FnOnce(&mut Self) -> Cost) -> Cost {
        self.guide.grid.play(point);
        let cost = look(self);
        self.guide.undo();
        cost
    }

    fn attack(&mut self, limit: Cost) -> Cost {
        let hash = self.hash();
        let mut entry = match (self.guide.grid.outlook(), self.known(hash)) {
            (Outlook::Wins(_), _) => return WON,
            (Outlook::Loses, _) => return NEVER,
            (_, Some(&entry)) => entry,
            (Outlook::MustBlock(block), None) => {
                // Runs of the defender's fours can be many.
                self.count_node();
                Entry::with_only(hash, block, 0)
            }
            (_, None) => self.expand(hash),
        };
        while (0..=limit).contains(&entry.cost()) && !self.is_spent() {
            let next = (0..WIDTH).min_by_key(|&it| entry.totals[it]).unwrap_or(0);
            let (point, toll) = (entry.points[next].into(), entry.tolls[next]);
            match self.after(point, |it| it.defend(limit - toll)) {
                WON => entry = Entry::with_only(hash, point, WON),
                cost => entry.totals[next] = NEVER.min(cost + toll),
            }
        }
        self.table[self.place(hash)] = entry;
        entry.cost()
    }

    fn count_node(&mut self) {
        self.nodes += 1;
        self.meter.count_node();
    }

    fn expand(&mut self, hash: u64) -> Entry {
        self.count_node();
        if let Some(point) = self.guide.start_of_quick_run() {
            return Entry::with_only(hash, point, WON);
        }
        let (mut entry, start) = (Entry { hash, ..Entry::UNUSED }, self.moves.len());
        self.guide.grid.each_move(|point| {
            if self.guide.grid.makes(ATTACKER, point, Threat::Three) {
                self.moves.push((0, point));
            }
        });
        if self.moves.len() == start {
            return entry;
        }
        let doubt = (COST_OF_DOUBT * (SURE - self.guide.log_odds()).max(0.0)) as Cost;
        let threats = &mut self.moves[start..];
        self.appeals.clear();
        self.appeals.extend(self.guide.appeals(threats.iter().map(|&(_, point)| point)));
        for (threat, appeal) in threats.iter_mut().zip(&*self.appeals) {
            threat.0 = (COST_OF_SURPRISE * appeal) as Cost;
        }
        let best = threats.iter().fold(Cost::MIN, |best, &(appeal, _)| best.max(appeal));
        for (cost, point) in threats.iter_mut() {
            let is_four = self.guide.grid.makes(ATTACKER, *point, Threat::Four);
            *cost = best - *cost
                + if is_four { COST_OF_A_FOUR } else { self.defences.cost_of_a_three() };
        }
        threats.sort_unstable();
        for (index, (toll, point)) in self.moves.drain(start..).take(WIDTH).enumerate() {
            entry.points[index] = point as u16;
            (entry.tolls[index], entry.totals[index]) = (toll, toll + doubt);
        }
        entry
    }

    fn defend(&mut self, limit: Cost) -> Cost {
        let grid = &self.guide.grid;
        let is_forced = match grid.outlook() {
            Outlook::Wins(_) | Outlook::Free => return NEVER,
            Outlook::Loses => return WON,
            Outlook::MustBlock(_) => true,
            Outlook::MustDefend => false,
        };
        let (start, mut toll) = (self.moves.len(), 0);
        grid.each_move(|point| self.moves.push((0, point)));
        for index in start..self.moves.len() {
            let point = self.moves[index].1;
            let is_counter = !is_forced && grid.makes(DEFENDER, point, Threat::Four);
            toll += Cost::from(is_counter) * COST_OF_A_COUNTER;
            // A four only puts the question off, so among new moves it comes last.
            let known = self.known(self.defences.key(hash_after(grid.hash(), point, DEFENDER)));
            self.moves[index].0 = known.map_or(Cost::from(!is_counter), Entry::cost);
        }
        let is_merged = self.defences == Defences::Together && !is_forced;
        let cost = match is_merged.then(|| self.all_defences(start, limit - toll)) {
            None | Some(WON) => self.hardest_defence(start, limit - toll),
            Some(cost) => cost,
        };
        self.moves.truncate(start);
        if cost == WON { WON } else { cost + toll }
    }

    /// The cost once the defender has all the moves from `start` on that stop the three. Those that would
    /// make a four are left in the list.
    fn all_defences(&mut self, start: usize, limit: Cost) -> Cost {
        let grid = &mut self.guide.grid;
        let is_idle = |&mut (_, point): &mut (Cost, Point)| {
            !grid.makes(DEFENDER, point, Threat::Four) && !grid.is_defence(point)
        };
        self.moves.extract_if(start.., is_idle).for_each(drop);
        // The steps are made in this order, and it decides which mark would make a four.
        self.moves[start..].sort_unstable_by_key(|&(_, point)| point);
        let give = |&mut (_, point): &mut (Cost, Point)| {
            let is_quiet = !grid.makes(DEFENDER, point, Threat::Four);
            if is_quiet {
                grid.play(point);
                grid.pass();
            }
            is_quiet
        };
        let given = self.moves.extract_if(start.., give).count();
        if given == 0 {
            return WON;
        }
        self.guide.grid.pass();
        let cost = self.attack(limit);
        self.guide.grid.pass();
        for _ in 0..given {
            self.guide.grid.pass();
            self.guide.undo();
        }
        cost
    }

    /// The cost of the first of the moves from `start` on that is not refuted within the limit.
    fn hardest_defence(&mut self, start: usize, limit: Cost) -> Cost {
        self.moves[start..].sort_unstable_by_key(|&(cost, point)| (-cost, point));
        for index in start..self.moves.len() {
            let cost = match self.moves[index] {
                (cost, _) if cost == WON || cost > limit => cost,
                (_, point) => self.after(point, |it| it.attack(limit)),
            };
            if cost != WON {
                return cost;
            }
        }
        WON
    }
}
