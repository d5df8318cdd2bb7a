//! The nearest cells in one direction from a cell, which tell the network more than a pattern does.
//!
//! ```text
//! * . X O .     from the cell outwards
//!   1 1 0 0     free to X: the low four bits, the nearest cell lowest
//!   1 0 1 0     free to O: the high four
//! ```
//!
//! Once both sides are blocked, what lies beyond makes no difference, and counts as off the board.

/// Turning it by four bits swaps the sides.
pub type Ray = u8;

/// In cells.
pub const RAY_LENGTH: usize = 4;

/// From the cells that each side is free to use, the nearest in the lowest bit.
pub(super) fn ray_of([x, o]: [u32; 2]) -> Ray {
    TRIMMED[(x & 15 | (o & 15) << 4) as usize]
}

/// After the side's mark so many cells away, from 1 up.
#[inline(always)]
pub(super) fn with_mark(ray: Ray, side: usize, distance: usize) -> Ray {
    /// By side and distance, the bit that the other side loses.
    const LOST: [[Ray; 32]; 2] = {
        let (mut lost, mut at) = ([[0; 32]; 2], 0);
        while at < RAY_LENGTH {
            (lost[0][at + 1], lost[1][at + 1]) = (16 << at, 1 << at);
            at += 1;
        }
        lost
    };
    TRIMMED[usize::from(ray & !LOST[side % 2][distance % 32])]
}

static TRIMMED: [Ray; 256] = {
    let (mut trimmed, mut ray) = ([0; 256], 0_usize);
    while ray < 256 {
        let (x, o) = ((ray & 15).trailing_ones(), (ray >> 4).trailing_ones());
        let last_that_matters = if x > o { x } else { o };
        let kept = ((2 << last_that_matters) - 1) & 15;
        trimmed[ray] = (ray & (kept | kept << 4)) as Ray;
        ray += 1;
    }
    trimmed
};
