//! A game of self-play, and what the network should have said at each move of it.

use noughts::training::layout::SCORE_SCALE;
use noughts::training::{Point, SEEN, point_of};
use noughts::{Cell, Game, Rules};

use crate::vectors::sigmoid;

/// As it is stored.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub game: String,
    /// Before each move, the search's best move and its score. The opening has none.
    pub searches: Vec<Option<(String, i32)>>,
}

pub struct Lesson {
    pub rules: Rules,
    /// Each move, and the target for the position before it.
    pub moves: Vec<(Point, Option<Target>)>,
}

#[derive(Clone, Copy)]
pub struct Target {
    /// The mover's share of the points.
    pub value: f32,
    /// The same as it was judged at the time, as the log of the odds.
    pub searched: f32,
    /// `None` where every move loses.
    pub advice: Option<Advice>,
}

/// Moves, best first, each with its probability. Those that are left over have none.
#[derive(Clone, Copy)]
pub struct Advice(pub [(u16, f32); Advice::MOVES]);

impl Advice {
    pub const MOVES: usize = 4;

    pub fn only(best: Point) -> Advice {
        let mut moves = [(0, 0.0); Advice::MOVES];
        moves[0] = (best as u16, 1.0);
        Advice(moves)
    }

    pub fn best(&self) -> Point {
        self.0[0].0.into()
    }

    #[inline(always)]
    pub fn share_of(&self, point: Point) -> f32 {
        self.0.iter().map(|&(it, share)| if Point::from(it) == point { share } else { 0.0 }).sum()
    }
}

/// What was thought of a position when it arose.
pub struct Verdict {
    pub score: i32,
    pub advice: Advice,
}

impl Record {
    pub fn lesson(&self, lambda: f32) -> anyhow::Result<Lesson> {
        let verdict = |search: &Option<(String, i32)>| -> anyhow::Result<_> {
            let Some((best, score)) = search else { return Ok(None) };
            let advice = Advice::only(point_of(best.parse::<Cell>()?));
            Ok(Some(Verdict { score: *score, advice }))
        };
        let verdicts = self.searches.iter().map(verdict).collect::<Result<Vec<_>, _>>()?;
        Ok(Lesson::new(&self.game.parse()?, &verdicts, lambda))
    }
}

impl Lesson {
    /// A position's value is `lambda` parts the next one's, and the rest its own verdict's: TD(lambda).
    pub fn new(game: &Game, verdicts: &[Option<Verdict>], lambda: f32) -> Lesson {
        let mut moves: Vec<_> = game.moves().iter().map(|&it| (point_of(it), None)).collect();
        let mut next_value = None;
        for ((played, target), verdict) in moves.iter_mut().zip(verdicts).rev() {
            let &Some(Verdict { score, advice }) = verdict else { break };
            let searched = score as f32 / SCORE_SCALE as f32;
            let own = sigmoid(searched);
            // What followed a slip says nothing of the position before it, and a seen win needs no more said.
            let sequel = next_value.filter(|_| *played == advice.best() && score.abs() < SEEN);
            let value = sequel.map_or(own, |it: f32| lambda * (1.0 - it) + (1.0 - lambda) * own);
            *target = Some(Target { value, searched, advice: (score > -SEEN).then_some(advice) });
            next_value = Some(value);
        }
        Lesson { rules: game.rules(), moves }
    }
}
