use super::Forfeit;
use crate::{Cell, Game, Mark, Outcome, Position};

/// What an [`Auditor`](super::Auditor) found. It prints as a report for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    pub(super) sides: [AuditedSide; 2],
    pub(super) positions: usize,
    pub(super) mistakes: usize,
    pub(super) example: Option<Mistake>,
    pub(super) forfeits: usize,
    pub(super) forfeit: Option<Forfeit>,
    /// For a sample, the games played and the positions in them that were not settled.
    pub(super) sample: Option<(usize, usize)>,
    pub(super) uses_chance: bool,
    /// The fewest and the most times that it was asked in a position; `None` if it listed its moves.
    pub(super) tries: Option<(usize, usize)>,
    /// It was asked once, on its owner's word that once is enough.
    pub(super) is_on_trust: bool,
    pub(super) all_mistakes: Option<Vec<Mistake>>,
}

impl Audit {
    /// How it fares with that mark.
    pub const fn side(&self, mark: Mark) -> &AuditedSide {
        &self.sides[mark as usize]
    }

    /// The positions in which it was judged.
    pub const fn positions(&self) -> usize {
        self.positions
    }

    /// The positions in which a move of its worsens the result.
    pub const fn mistakes(&self) -> usize {
        self.mistakes
    }

    /// The mistake with the fewest marks on the board.
    pub const fn example(&self) -> Option<&Mistake> {
        self.example.as_ref()
    }

    /// Every move of its that worsens a result, those with the fewest marks first; `None` unless they were
    /// [asked for](super::Auditor::all_mistakes).
    pub fn all_mistakes(&self) -> Option<&[Mistake]> {
        self.all_mistakes.as_deref()
    }

    /// The positions in which it forfeited.
    pub const fn forfeits(&self) -> usize {
        self.forfeits
    }

    /// The forfeit with the fewest marks on the board.
    pub const fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// Whether it met only some opponents.
    pub const fn is_sample(&self) -> bool {
        self.sample.is_some()
    }

    /// Whether it has more than one move for some position.
    pub const fn uses_chance(&self) -> bool {
        self.uses_chance
    }

    /// How many times it was asked in a position, at most; `None` if it listed its moves.
    pub fn tries(&self) -> Option<usize> {
        self.tries.map(|(_, most)| most)
    }

    /// Whether it met every opponent, and either listed its moves or never varied when asked again.
    pub fn is_exact(&self) -> bool {
        let is_steady = self.tries.is_some_and(|(fewest, _)| fewest > 1 && !self.uses_chance);
        !self.is_sample() && (self.knows_every_move() || is_steady)
    }

    /// Whether [`is_unbeatable`](Audit::is_unbeatable) is certain: it lost a game, or else it met every
    /// opponent and its moves are known. Otherwise that rests on asking, which can miss a rare move.
    pub fn is_proved(&self) -> bool {
        self.sides.iter().any(AuditedSide::loses) || !self.is_sample() && self.knows_every_move()
    }

    pub(super) fn knows_every_move(&self) -> bool {
        self.tries.is_none() || self.is_on_trust
    }

    /// Whether the audit is exact, and no opponent beats it on either side.
    pub fn is_unbeatable(&self) -> bool {
        self.is_exact() && !self.sides.iter().any(AuditedSide::loses)
    }
}

/// One side's part of an [`Audit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditedSide {
    pub(super) mark: Mark,
    pub(super) result: Outcome,
    pub(super) best: Option<Outcome>,
    pub(super) game: Option<Game>,
    pub(super) mistake: Option<Mistake>,
    pub(super) forfeit: Option<Forfeit>,
    /// The bits of the number, so that audits can be compared as wholes.
    pub(super) loss_chance: Option<u64>,
}

impl AuditedSide {
    /// Its chance of losing to the opponent that beats it most often; `None` in a sample, or unless
    /// the [chances](super::Agent::chances) of its moves are known.
    pub fn loss_chance(&self) -> Option<f64> {
        self.loss_chance.map(f64::from_bits)
    }

    /// The worst result that it can be made to get; in a sample, the worst that it got.
    pub const fn result(&self) -> Outcome {
        self.result
    }

    /// The game's true result; `None` if the solver did not find it.
    pub const fn best(&self) -> Option<Outcome> {
        self.best
    }

    /// The shortest game with that worst result, if that is proved to be below the true one.
    pub const fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Its last mistake in that game.
    pub const fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// The forfeit that ends that game, if one does.
    pub const fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    pub(super) fn loses(&self) -> bool {
        self.result == Outcome::Win(self.mark.other())
    }
}

/// A move that is proved to worsen its player's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) position: Position,
    pub(super) cell: Cell,
    pub(super) before: Outcome,
    pub(super) after: Outcome,
    pub(super) better: Vec<Cell>,
}

impl Mistake {
    /// The position in which it was made.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The move.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// The result under best play before it.
    pub const fn before(&self) -> Outcome {
        self.before
    }

    /// The same, after it.
    pub const fn after(&self) -> Outcome {
        self.after
    }

    /// The moves that are proved to keep the result.
    pub fn better(&self) -> &[Cell] {
        &self.better
    }
}
