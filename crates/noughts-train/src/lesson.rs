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
    /// Its own search's score, as the log of the odds.
    pub searched: f32,
    /// `None` where every move loses.
    pub best: Option<Point>,
}

impl Lesson {
    /// A position's value is `lambda` parts the next one's, and the rest its own search's: TD(lambda).
    pub fn new(record: &Record, lambda: f32) -> anyhow::Result<Lesson> {
        let game: Game = record.game.parse()?;
        let mut moves: Vec<_> = game.moves().iter().map(|&it| (point_of(it), None)).collect();
        let mut next_value = None;
        for ((played, target), search) in moves.iter_mut().zip(&record.searches).rev() {
            let Some((best, score)) = search else { break };
            let best = point_of(best.parse::<Cell>()?);
            let searched = *score as f32 / SCORE_SCALE as f32;
            let own = sigmoid(searched);
            // What followed a slip says nothing of the position before it, and a seen win needs no more said.
            let sequel = next_value.filter(|_| *played == best && score.abs() < SEEN);
            let value = sequel.map_or(own, |it: f32| lambda * (1.0 - it) + (1.0 - lambda) * own);
            *target = Some(Target { value, searched, best: (*score > -SEEN).then_some(best) });
            next_value = Some(value);
        }
        Ok(Lesson { rules: game.rules(), moves })
    }
}
