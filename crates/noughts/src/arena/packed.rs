//! A small board in four bytes, so that millions can be kept and compared under symmetry.

use crate::{Board, Cell, Mark, Position, Rules, Symmetry};

/// X's cells in the low half and O's in the high, a bit for each in reading order.
pub(super) type Packed = u32;

const HALF: usize = 16;

pub(super) struct Packer {
    rules: Rules,
    /// For each symmetry in use, the image of each value of each byte.
    images: Vec<(Symmetry, [[Packed; 256]; 4])>,
}

impl Packer {
    /// Without symmetry, a board has no image but itself.
    pub fn new(rules: Rules, uses_symmetry: bool) -> Packer {
        let size = rules.size();
        debug_assert!(size.area() <= HALF, "only small boards are walked");
        let tables = |symmetry: Symmetry| {
            let of_bit = |bit: usize| {
                let image = size.cell(bit % HALF).and_then(|it| size.index(symmetry.apply(it)));
                image.map_or(0, |index| 1 << (index + bit / HALF * HALF))
            };
            let of_byte = |place: usize, byte: usize| {
                (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| of_bit(8 * place + bit)).sum()
            };
            (
                symmetry,
                std::array::from_fn(|place| std::array::from_fn(|byte| of_byte(place, byte))),
            )
        };
        let count = if uses_symmetry { usize::MAX } else { 1 };
        Packer { rules, images: size.symmetries().take(count).map(tables).collect() }
    }

    pub fn bit(&self, cell: Cell, mark: Mark) -> Packed {
        1 << (cell.row() * self.rules.size().cols() + cell.col() + HALF * mark as usize)
    }

    /// Its game goes on, and X opened it.
    pub fn position(&self, packed: Packed) -> Position {
        let mark_at =
            |cell| [Mark::X, Mark::O].into_iter().find(|&it| packed & self.bit(cell, it) != 0);
        let mover = if packed.count_ones().is_multiple_of(2) { Mark::X } else { Mark::O };
        Position::unrefereed(Board::from_fn(self.rules.size(), mark_at), self.rules, mover)
    }

    pub fn images(&self, packed: Packed) -> impl Iterator<Item = (Symmetry, Packed)> {
        self.images.iter().map(move |(symmetry, tables)| {
            let bytes = tables.iter().zip(packed.to_le_bytes());
            (*symmetry, bytes.map(|(table, byte)| table[usize::from(byte)]).sum())
        })
    }

    /// The same for all its images.
    pub fn class(&self, packed: Packed) -> Packed {
        self.images(packed).map(|(_, image)| image).fold(packed, Packed::min)
    }

    /// How many different images it has, itself included.
    pub fn class_size(&self, packed: Packed) -> usize {
        self.images.len() / self.images(packed).filter(|&(_, image)| image == packed).count()
    }
}
