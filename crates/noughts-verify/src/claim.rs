//! What a step of a proof claims, and when one claim covers another position.

use crate::Checked;
use crate::cells::Cells;

/// The last zone is every cell that matters, so a claim allows two extra marks at most.
pub const ZONES: usize = 3;

/// A board between the prover, whose strategy the proof is, and the opponent. A cell in none of the
/// three sets is a wall, which neither can use.
#[derive(Clone, Copy)]
pub struct Board<const W: usize> {
    pub prover: Cells<W>,
    pub opponent: Cells<W>,
    pub empty: Cells<W>,
}

/// With the opponent to move on this board, the prover wins, or at least does not lose.
///
/// That stays so if the opponent is first given extra marks: none in the first zone, at most one in
/// the second, and at most two in the third.
#[derive(Clone, Copy)]
pub struct Claim<const W: usize> {
    pub board: Board<W>,
    pub zones: [Cells<W>; ZONES],
    pub wins: bool,
    /// Whether the prover is X, which only renju minds.
    pub is_x: bool,
    /// It holds even if the opponent's overlines win. No mark can then hurt the opponent, so the prover
    /// may imagine some.
    pub is_lenient: bool,
}

impl<const W: usize> Claim<W> {
    /// Allows the opponent only so many extra marks among these cells.
    pub fn allow(&mut self, marks: usize, cells: Cells<W>) {
        if let Some(zone) = self.zones.get_mut(marks) {
            *zone = *zone | (cells & self.board.empty);
        }
    }

    /// Rests this claim on an `earlier` one, which must cover the board `after` some moves. `reach`
    /// has every cell of the lines that the opponent might still complete there.
    pub fn rest_on(&mut self, earlier: &Self, after: Board<W>, reach: Cells<W>) -> Checked {
        let Board { prover, opponent, empty } = earlier.board;
        ensure!(after.prover.includes(prover), "the step cited gives the prover a mark too many");
        ensure!((opponent | empty).includes(reach), "the step cited blocks a line that is open");
        for (allowed, zone) in earlier.zones.into_iter().enumerate() {
            let taken = (zone - after.empty).len();
            ensure!(taken <= allowed, "the step cited needs a cell that is taken");
            self.allow(allowed - taken, zone & after.empty);
        }
        self.wins &= earlier.wins;
        Ok(())
    }
}
