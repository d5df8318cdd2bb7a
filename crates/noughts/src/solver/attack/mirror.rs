//! The symmetries of a state, by which one reply's proof serves for its twins.

use crate::rules::bits::Bits;
use crate::solver::proof::zones::Zones;
use crate::solver::state::{Move, State};
use crate::{Size, Symmetry};

#[derive(Clone, Copy)]
pub struct Mirror {
    /// As a proof writes it.
    pub number: usize,
    symmetry: Symmetry,
    size: Size,
}

impl Mirror {
    /// Those that leave the state as it is, less the identity.
    pub fn all_of<const N: usize>(state: &State<N>, size: Size) -> Vec<Mirror> {
        let mirror = |(number, symmetry)| Mirror { number, symmetry, size };
        let keeps = |it: &Mirror| {
            let has_images =
                |marks: Bits<N>| marks.iter().all(|bit| marks.has(it.of_move(bit as Move).into()));
            has_images(state.attacker) && has_images(state.defender)
        };
        size.symmetries().enumerate().skip(1).map(mirror).filter(keeps).collect()
    }

    /// Whether the move comes before its twins.
    pub fn is_first(mirrors: &[Mirror], played: Move) -> bool {
        mirrors.iter().all(|it| it.of_move(played) >= played)
    }

    /// A number that is no cell's stays as it is.
    pub fn of_move(self, played: Move) -> Move {
        let image = self.size.cell(played.into()).map(|cell| self.symmetry.apply(cell));
        image.and_then(|cell| self.size.index(cell)).map_or(played, |bit| bit as Move)
    }

    pub fn of_cells<const N: usize>(self, cells: Bits<N>) -> Bits<N> {
        cells.iter().map(|bit| usize::from(self.of_move(bit as Move))).collect()
    }

    pub fn of_zones<const N: usize>(self, zones: Zones<N>) -> Zones<N> {
        Zones { inner: self.of_cells(zones.inner), outer: self.of_cells(zones.outer) }
    }
}
