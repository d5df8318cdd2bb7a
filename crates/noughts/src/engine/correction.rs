//! Correction history: how far the network has lately been wrong after the same moves.
//!
//! A search meets one local fight in thousands of positions, and the network misjudges it alike in
//! each. What the search finds in a few of them so serves for the rest.

use super::grid::{POINTS, Point};
use super::score::{LIKELY, Score};
use super::table::Entry;
use super::tuning::PLY;

/// The last move, together with one other.
struct Cue {
    /// How many plies before it the other was made. With 0 it stands alone.
    back: usize,
    /// Its running mean is of about so many misses.
    span: i32,
}

const CUES: [Cue; 4] = [
    Cue { back: 0, span: 16 },
    Cue { back: 1, span: 4 },
    Cue { back: 2, span: 6 },
    Cue { back: 4, span: 8 },
];

/// Cues that share a slot share a mean, which costs a little strength and nothing else.
const SLOTS: usize = 1 << 15;
/// A mean counts in parts of a point of score, so that small misses add up.
const GRAIN: i32 = 64;
const MOST_MISS: Score = 300;
/// A miss weighs by the depth that showed it, and a ply more. At this depth it counts in full.
const FULL_DEPTH: i32 = 6 * PLY;
const MOST_DEPTH: i32 = 8 * PLY;

/// Where a position's cues have their means.
#[derive(Clone, Copy)]
pub(super) struct Slots([usize; CUES.len()]);

impl Slots {
    /// For the side to move after the moves of the path.
    #[inline]
    pub fn of(side: usize, path: &[Point]) -> Slots {
        let earlier = |back: usize| path.iter().rev().nth(back).map_or(POINTS - 1, |&it| it);
        Slots(CUES.map(|Cue { back, .. }| {
            let key = ((2 * back + side) * POINTS + earlier(0)) * POINTS + earlier(back);
            // Fibonacci hashing.
            ((key as u32).wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOTS.ilog2())) as usize
        }))
    }
}

pub(super) struct Corrections {
    means: Box<[i16; SLOTS]>,
}

impl Corrections {
    pub fn new() -> Corrections {
        Corrections { means: Box::new([0; SLOTS]) }
    }

    /// The network's score, with what has been learned.
    #[inline]
    pub fn apply(&self, Slots(slots): Slots, score: Score) -> Score {
        let sum: i32 = slots.iter().map(|slot| i32::from(self.means[slot % SLOTS])).sum();
        (score + sum / GRAIN).clamp(-LIKELY, LIKELY)
    }

    /// Notes what a search found of a position whose corrected score was `expected`.
    #[inline]
    pub fn learn(&mut self, Slots(slots): Slots, expected: Score, found: Entry) {
        let Some(truer) = found.improves(expected) else { return };
        let miss = (truer - expected).clamp(-MOST_MISS, MOST_MISS);
        let weighed = GRAIN * miss * (found.depth.clamp(0, MOST_DEPTH) + PLY) / (FULL_DEPTH + PLY);
        for (slot, cue) in slots.into_iter().zip(CUES) {
            let mean = &mut self.means[slot % SLOTS];
            *mean += ((weighed - i32::from(*mean)) / cue.span) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::score::SEEN;
    use super::super::table::Bound;
    use super::*;

    const PATH: [Point; 5] = [100, 133, 101, 166, 102];

    fn after_finding(score: Score, bound: Bound) -> Corrections {
        let (mut corrections, slots) = (Corrections::new(), Slots::of(0, &PATH));
        for _ in 0..200 {
            let found = Entry { best: None, score, depth: 2 * MOST_DEPTH, bound };
            corrections.learn(slots, corrections.apply(slots, 0), found);
        }
        corrections
    }

    #[test]
    fn a_miss_carries_over_by_how_many_moves_are_the_same() {
        let corrections = after_finding(200, Bound::Exact);
        let after = |side, path: &[Point]| corrections.apply(Slots::of(side, path), 0);
        let [same, pair, last] = [&PATH[..], &[7, 8, 9, 166, 102], &[102]].map(|it| after(0, it));
        assert!(0 < last && last < pair && pair < same && same <= 200, "{last} {pair} {same}");
        assert_eq!([after(1, &PATH), after(0, &PATH[..4]), after(0, &[])], [0; 3]);
    }

    #[test]
    fn only_a_bound_that_rules_the_score_out_corrects_it() {
        for (score, bound, sign) in [
            (200, Bound::Lower, 1),
            (-200, Bound::Lower, 0),
            (200, Bound::Upper, 0),
            (-200, Bound::Upper, -1),
            (SEEN, Bound::Exact, 0),
        ] {
            let corrected = after_finding(score, bound).apply(Slots::of(0, &PATH), 0);
            assert_eq!(corrected.signum(), sign, "{score} as {bound:?}");
        }
    }

    #[test]
    fn the_largest_misses_never_add_up_to_a_seen_win() {
        for most in [LIKELY, -LIKELY] {
            let corrections = after_finding(most, Bound::Exact);
            assert_eq!(corrections.apply(Slots::of(0, &PATH), most), most);
        }
    }
}
