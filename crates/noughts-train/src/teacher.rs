//! The games of the large network in `teacher/`, whose `lessons.py` gives their format.

use std::path::Path;

use anyhow::{Context, ensure};
use noughts::training::layout::SCORE_SCALE;
use noughts::training::point_of;
use noughts::{Cell, Game};

use crate::files;
use crate::lesson::{Advice, Lesson, Verdict};

const VERSION: u32 = 1;
const SIDE: u8 = 15;
const STEPS_A_NAT: i32 = 16;
const ROW: usize = 3 + 2 * Advice::MOVES;

/// Its verdicts are steadier than a short search's, so less is left to how the game went on.
const LAMBDA: f32 = 0.7;
/// It keeps its policy broad, so as to explore. A search wants to know which move is the best.
const SHARPENING: f32 = 1.6;
/// Below this score it hardly matters what is played, and its advice counts for only this share.
const HOPELESS: i32 = -3 * SCORE_SCALE;
const SHARE_IF_HOPELESS: f32 = 0.3;

/// Those of one file. They count from 1.
pub fn lessons(folder: &Path, number: usize) -> anyhow::Result<Vec<Lesson>> {
    let path = folder.join(format!("lessons-{number}.v{VERSION}.gz"));
    let cure =
        || format!("cannot use {}: once it is gone, `scripts/train` makes it", path.display());
    files::unpacked(&path).and_then(|bytes| parse(&bytes)).with_context(cure)
}

fn parse(bytes: &[u8]) -> anyhow::Result<Vec<Lesson>> {
    let (rows, rest) = bytes.as_chunks::<ROW>();
    ensure!(rest.is_empty(), "its last row is cut short");
    rows.chunk_by(|_, &[side, ..]| side == 0).map(lesson).collect()
}

fn lesson(rows: &[[u8; ROW]]) -> anyhow::Result<Lesson> {
    let [side, ..] = rows[0];
    let mut game = Game::new(format!("{side}x{side}k5").parse()?);
    let mut verdicts = Vec::new();
    for &[_, played, value, ref advice @ ..] in rows {
        game.play(cell(played))?;
        verdicts.push(verdict(value.cast_signed(), advice.as_chunks().0));
    }
    Ok(Lesson::new(&game, &verdicts, LAMBDA))
}

/// An opening's moves have none.
fn verdict(value: i8, good_moves: &[[u8; 2]]) -> Option<Verdict> {
    let mut advice = Advice(std::array::from_fn(|at| {
        let [index, root_of_probability] = good_moves[at];
        let share = f32::from(root_of_probability).powf(2.0 * SHARPENING);
        (point_of(cell(index)) as u16, share)
    }));
    let total: f32 = advice.0.iter().map(|(_, share)| share).sum();
    if total == 0.0 {
        return None;
    }
    let score = i32::from(value) * SCORE_SCALE / STEPS_A_NAT;
    let whole = if score < HOPELESS { SHARE_IF_HOPELESS } else { 1.0 };
    advice.0.iter_mut().for_each(|(_, share)| *share *= whole / total);
    Some(Verdict { score, advice })
}

fn cell(index: u8) -> Cell {
    Cell::new((index / SIDE).into(), (index % SIDE).into())
        .expect("a byte reaches no further than row 18")
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPENING: [u8; ROW] = [9, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0];

    fn point(name: &str) -> usize {
        point_of(name.parse().unwrap())
    }

    #[test]
    fn rows_become_games_with_targets() {
        let slip = [0, 3, (-16_i8).cast_unsigned(), 17, 200, 2, 100, 0, 0, 0, 0];
        let lessons = parse([OPENING, slip, OPENING].as_flattened()).unwrap();
        assert_eq!(lessons.iter().map(|it| it.moves.len()).collect::<Vec<_>>(), [2, 1]);
        assert_eq!(lessons[0].rules.to_string(), "9x9k5");
        let [(first, None), (second, Some(target))] = lessons[0].moves[..] else {
            panic!("only the move after the opening has a target");
        };
        assert_eq!((first, second, target.searched), (point("b2"), point("d1"), -1.0));
        let advice = target.advice.unwrap();
        let [best, next] = ["c2", "c1"].map(|it| advice.share_of(point(it)));
        assert!((best + next - 1.0).abs() < 1e-6);
        assert!((best / next - 4_f32.powf(SHARPENING)).abs() < 1e-3);
    }

    #[test]
    fn a_game_that_is_cut_short_or_illegal_is_refused() {
        let [again, off_the_board] = [16, 9].map(|cell| [0, cell, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        assert!(parse(&OPENING[1..]).is_err());
        assert!(parse([again].as_flattened()).is_err());
        assert!(parse([OPENING, again].as_flattened()).is_err());
        assert!(parse([OPENING, off_the_board].as_flattened()).is_err());
    }
}
