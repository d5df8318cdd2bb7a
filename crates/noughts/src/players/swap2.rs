//! Swap2, the way that tournaments begin a game so that moving first is no advantage.
//!
//! The first player puts down X, O and X. The second takes a side, or puts down one more O and X and
//! lets the first take one. O then moves. Until a side is taken, the first player is called X here.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::analyst::Analyst;
use crate::{Cell, Mark, Position, Rules, RulesError};

const FIRST_OFFER: usize = 3;
const SECOND_OFFER: usize = 5;
/// With shorter lines, the stones of an offer could end the game.
const LEAST_K: usize = 4;

/// How far a game's swap2 has come, beside the stones on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[doc(hidden)]
pub struct Swap2 {
    has_second_offer: bool,
    /// Whether the first player has O; `None` until a side is taken.
    is_swapped: Option<bool>,
}

/// What swap2 waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Swap2Step {
    Place { by: Mark, stones: usize },
    Choose { by: Mark, may_add_two: bool },
}

/// What a player does at a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Swap2Reply {
    Place(Vec<Cell>),
    Take(Mark),
}

impl Swap2Step {
    pub const fn by(self) -> Mark {
        let (Swap2Step::Place { by, .. } | Swap2Step::Choose { by, .. }) = self;
        by
    }
}

impl Swap2 {
    /// At its start.
    pub fn new(rules: Rules) -> Result<Swap2, RulesError> {
        let fits = rules.k() >= LEAST_K && rules.size().area() > SECOND_OFFER;
        fits.then(Swap2::default).ok_or(RulesError::Swap2 { rules })
    }

    /// With so many stones on the board; `None` once a side is taken.
    pub(super) fn step(self, placed: usize) -> Option<Swap2Step> {
        let by = self.placer();
        self.is_swapped.is_none().then(|| match self.stones().saturating_sub(placed) {
            0 => Swap2Step::Choose { by: by.other(), may_add_two: !self.has_second_offer },
            stones => Swap2Step::Place { by, stones },
        })
    }

    /// Who makes the last offer.
    pub(super) const fn placer(self) -> Mark {
        if self.has_second_offer { Mark::O } else { Mark::X }
    }

    /// How many stones are down when that offer begins.
    pub(super) const fn stones_before(self) -> usize {
        if self.has_second_offer { FIRST_OFFER } else { 0 }
    }

    /// How many are down when it is whole.
    pub(super) const fn stones(self) -> usize {
        if self.has_second_offer { SECOND_OFFER } else { FIRST_OFFER }
    }

    pub(super) const fn is_swapped(self) -> bool {
        matches!(self.is_swapped, Some(true))
    }

    pub(super) fn take(&mut self, side: Mark) {
        self.is_swapped = Some(side == self.placer());
    }

    pub(super) fn add_two(&mut self) {
        self.has_second_offer = true;
    }
}

/// The offers that are tried. Each round searches those that are left, and keeps a quarter.
const OFFERS: usize = 48;
const KEPT_ONE_IN: usize = 4;
const ROUND_SHARE: f64 = 0.3;
/// How far an offer's stones lie from the first of them, so that they bear on each other.
const SPREAD: usize = 3;

/// The computer's reply: the better side of a whole offer, or else the rest of an even one.
pub(super) fn reply(
    position: &Position,
    analyst: &mut Analyst,
    chance: &mut ChaCha8Rng,
) -> Swap2Reply {
    let placed = position.rules().size().area() - position.board().count_empty();
    let wanted = if placed <= FIRST_OFFER { FIRST_OFFER } else { SECOND_OFFER };
    if placed >= wanted {
        let favours_o = analyst.estimate(position).is_none_or(|it| it.score >= 0);
        return Swap2Reply::Take(if favours_o { Mark::O } else { Mark::X });
    }
    let mut offers: Vec<_> =
        (0..OFFERS).map(|_| random_offer(position, wanted - placed, chance)).collect();
    while offers.len() > 1 {
        let share = ROUND_SHARE / offers.len() as f64;
        offers.sort_by_cached_key(|(offered, _)| {
            analyst.for_share(share, |analyst| analyst.estimate(offered)).map(|it| it.score.abs())
        });
        offers.truncate(offers.len().div_ceil(KEPT_ONE_IN));
    }
    Swap2Reply::Place(offers.remove(0).1)
}

fn random_offer(start: &Position, stones: usize, chance: &mut ChaCha8Rng) -> (Position, Vec<Cell>) {
    let (mut position, mut cells) = (*start, Vec::<Cell>::new());
    for _ in 0..stones {
        let is_near = |cell: &Cell| cells.first().is_none_or(|it| it.distance(*cell) <= SPREAD);
        let near = position.legal_moves().filter(is_near).choose(chance);
        let cell = near.or(position.legal_moves().next()).expect("an offer cannot end the game");
        position = position.play(cell).expect("it is legal");
        cells.push(cell);
    }
    (position, cells)
}
