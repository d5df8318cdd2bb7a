//! Scores, for the side to move.

pub type Score = i32;

/// Less the plies from the root to the winning move, so that sooner is better.
pub(super) const WIN: Score = 30_000;
/// Scores from here up are wins that the search has seen.
pub const SEEN: Score = WIN - 1000;
/// The most that the network may claim.
pub(super) const LIKELY: Score = 4000;

/// The mover's line is completed by the move so many plies after this one's position.
pub(super) fn win_in(plies: usize, ply: usize) -> Score {
    WIN - (ply + plies) as Score
}

/// Whether it is a win or a loss that a search has seen, or that is proved.
pub(crate) fn is_seen(score: Score) -> bool {
    score.abs() >= SEEN
}

/// For a proved result that is worth 1, 0 or -1. No search returns so much.
pub(crate) fn score_of(worth: i8) -> Score {
    Score::from(worth) * WIN
}
