//! The move that decided a game.

use super::ReviewedMove;
use crate::engine::{Score, expectation, is_seen, score_of};

/// A side that ends the game this badly, on a scale from -1 to 1, has lost it.
const LOST: f64 = -0.8;
/// A side that is back above this, or that gains `REPRIEVE` by the other's move, is in the game again.
const IN_TROUBLE: f64 = -0.3;
const REPRIEVE: f64 = 0.3;
/// A move that allows a forced win decided the game, unless it gave away less than this.
const LAST_STRAW: f64 = 0.15;
/// Nor did it if an earlier slip gave away so many times as much.
const FAR_WORSE: f64 = 4.0;
const PLAIN_WIN: usize = 5;

/// Whether the score is a win that is proved, or that a search has seen.
pub(super) fn is_forced(score: Score) -> bool {
    score > 0 && is_seen(score)
}

/// The same score, but not one that stands for a proof.
pub(super) fn unproved(score: Score) -> Score {
    score.clamp(score_of(-1) + 1, score_of(1) - 1)
}

/// How much a move gave away.
pub(super) fn cost(entry: &ReviewedMove) -> f64 {
    expectation(entry.score_before) - expectation(entry.score_after)
}

/// Its index. It is the loser's worst move since its last reprieve, and in a draw the last proved mistake.
pub(super) fn find(moves: &[ReviewedMove]) -> Option<usize> {
    let last = moves.last()?;
    let loser = match expectation(last.score_after) {
        end if end <= LOST => last.player,
        end if -end <= LOST => last.player.other(),
        _ => {
            let is_proved =
                |entry: &ReviewedMove| entry.before.is_some() && entry.before == entry.after;
            return moves
                .iter()
                .rposition(|it| !is_proved(it))
                .filter(|&index| moves[index].is_mistake());
        }
    };
    let is_reprieve = |entry: &ReviewedMove| {
        if entry.player == loser {
            return expectation(entry.score_after) > IN_TROUBLE;
        }
        // A search often loses sight of a long win, so only a short one counts as let go.
        let was_plain = entry
            .alternative
            .as_ref()
            .and_then(|it| it.wins_in())
            .is_some_and(|plies| plies <= PLAIN_WIN);
        let lets_go = was_plain && !is_forced(entry.score_after);
        -expectation(entry.score_after) > IN_TROUBLE || cost(entry) >= REPRIEVE || lets_go
    };
    let since = moves.iter().rposition(is_reprieve).map_or(0, |index| index + 1);
    let since = since.max(moves.iter().take_while(|it| it.is_imposed).count());
    let slips = (since..moves.len())
        .filter(|&it| moves[it].player == loser && moves[it].score_after < moves[it].score_before);
    let slips = slips.filter(|&it| !is_forced(-moves[it].score_before) || moves[it].is_mistake());
    let worst = slips.clone().max_by(|&a, &b| cost(&moves[a]).total_cmp(&cost(&moves[b])))?;
    let least = LAST_STRAW.max(cost(&moves[worst]) / FAR_WORSE);
    let is_fatal = |&it: &usize| {
        moves[it].is_mistake() || is_forced(-moves[it].score_after) && cost(&moves[it]) >= least
    };
    slips.rev().find(is_fatal).or(Some(worst))
}
