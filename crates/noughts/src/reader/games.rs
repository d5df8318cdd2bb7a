//! Games: finding how far one reaches, and playing it under the options and what was stated.

use std::io::Read;

use super::advice::{Advice, advice};
use super::draft::{Content, Draft, Found, Reading};
use super::entry::stated_opener;
use super::lines::TextLines;
use super::options::ReadOptions;
use super::stated::Stated;
use crate::notation::moves::{self, Listing};
use crate::notation::{Transcript, game};
use crate::{Game, IllegalMove, Mark, Opener, ParseError, PartialRules, Position, Size};

/// A game in our own notation, or else as a list of moves.
pub(super) fn of_text(text: &str) -> Reading {
    let is_set_up = text.trim_end().trim_end_matches("1/2-1/2").contains('/');
    let game =
        game::parse(text).or_else(|error| if is_set_up { Err(error) } else { moves::parse(text) });
    Ok(Draft::of_game(game?))
}

/// The next line, with those after it that carry on its list of moves. The last is left to be skipped.
pub(super) fn text_of_lines<R: Read>(lines: &mut TextLines<R>) -> String {
    const LONGEST: usize = 1 << 16;
    let mut text = lines.peek(0).unwrap_or_default().to_string();
    let Some(listing) = Listing::of(&text) else { return text };
    while text.len() < LONGEST {
        // Whatever stands between two lines of one game is part of it, and may spoil it.
        let next = (1..=2).find(|&at| lines.peek(at).is_some_and(|it| listing.goes_on(it, at > 1)));
        let between = lines.peek(1).unwrap_or_default().trim();
        let is_title = between.to_lowercase().contains("game") || between.is_empty();
        let is_apart = |&gap: &usize| gap > 1 && is_title && listing == Listing::BySide;
        let Some(gap) = next.filter(|gap| !is_apart(gap)) else { break };
        for _ in 0..gap {
            lines.skip(1);
            text.extend(["\n", lines.peek(0).unwrap_or_default()]);
        }
    }
    text
}

/// Plays a game, and refuses one that contradicts the options or what is stated beside it.
pub(super) fn replay(
    transcript: &Transcript,
    stated: &Stated,
    options: &ReadOptions,
) -> Result<Game, Advice> {
    let asked = options.rules().or(stated.rules());
    let play = |first| transcript.replay(asked, first);
    let game = play(None).map_err(|error| with_larger_board(error, transcript, asked))?;
    let rules = game.rules();
    if let Some(given) = asked.size.filter(|&size| size != rules.size()) {
        let advice = advice!("the game is {rules}, so its size is not {given}");
        return Err(advice.cure("that is right", "size", rules.size()));
    }
    if let Some(given) = asked.k.filter(|&k| k != rules.k()) {
        let advice = advice!("the game is {rules}, so it is not {given} in a row");
        return Err(advice.cure("that is right", "k", rules.k()));
    }
    if let Some(given) = asked.rule.filter(|&rule| rule != rules.rule()) {
        let advice = advice!("the game's own rule is {}, and not {given}", rules.rule());
        return Err(advice.cure("that is right", "rule", rules.rule()));
    }
    let is_stated = stated.to_move.is_some() || stated.first.is_some();
    let Some(opener) =
        options.opener.or(is_stated.then(|| stated_opener(stated, || Some(*game.position()))))
    else {
        return Ok(game);
    };
    let agrees = |game: &Game| {
        opener == Opener::Any
            || Position::refereed(*game.position().board(), rules, opener)
                .is_ok_and(|board| board.opener() == game.position().opener())
    };
    let own = game.start().opener();
    [Ok(game), play(Some(Mark::O))].into_iter().flatten().find(agrees).ok_or_else(|| {
        advice!("the game itself says that {own} opened, which contradicts the side given").cure(
            "that is right",
            "first",
            own.name(),
        )
    })
}

/// Where a game names no size and leaves the board, suggests a usual one that it fits on.
fn with_larger_board(error: ParseError, transcript: &Transcript, asked: PartialRules) -> Advice {
    let is_off =
        matches!(error, ParseError::IllegalMove { cause: IllegalMove::OffBoard { .. }, .. });
    let mut sizes = [4, 5, 15, 19, 20, 26].into_iter().flat_map(|side| Size::new(side, side));
    let fits = |size| transcript.replay(PartialRules { size: Some(size), ..asked }, None).is_ok();
    match sizes.find(|&size| is_off && fits(size)) {
        Some(size) => Advice::from(error).cure(format!("the board is {size}"), "size", size),
        None => error.into(),
    }
}

/// A line with one move is a game, but people also write that as a part of one, or as a caption.
pub(super) fn note_on_single_move(last: Option<&Found>, reading: &Reading) -> Option<Advice> {
    let single = |reading: &Reading| match reading {
        Ok(draft @ Draft { content: Content::Game(game), .. }) if draft.is_bare_game() => {
            (game.moves.len() == 1).then_some(game.first)
        }
        _ => None,
    };
    let is_doubtful = single(reading)?.is_some() || single(&last?.1).is_some();
    let note = "a line was read as a game of one move. For one game, put its moves on one line";
    is_doubtful.then(|| Advice::new(note))
}
