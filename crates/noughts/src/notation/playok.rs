//! PlayOK's games: tags as in chess's PGN, and then numbered turns that are wrapped anywhere.
//!
//! ```text
//! [GameType "61,15"]
//!
//! 1. d4 d9 2. e4 white 3. -- e9 4. f4 0-1
//! ```
//!
//! `white` or `black` is a player's choice in swap2, and `--` fills a turn that this leaves empty.

use super::error::{ParseError, quoted};
use super::parse::number;
use super::transcript::Transcript;
use crate::{PartialRules, Rule, Size};

/// The site's number for gomoku, where exactly five wins.
const GOMOKU: &str = "61";
const SWAP2_STONES: usize = 5;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The name and the value of a line such as `[Black "first"]`.
pub(crate) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((name, value))
}

pub(crate) fn game_type(line: &str) -> Option<&str> {
    tag(line).filter(|&(name, _)| name == "GameType").map(|(_, value)| value)
}

/// Whether a game ends with this line.
pub(crate) fn ends(line: &str) -> bool {
    line.split_whitespace().next_back().is_some_and(|word| RESULTS.contains(&word))
}

pub(crate) fn parse(text: &str) -> Result<Transcript, ParseError> {
    let kind = text.lines().find_map(game_type).ok_or_else(|| fault("it has no GameType tag"))?;
    let mut game = Transcript { rules: rules(kind)?, ..Transcript::default() };
    let named = |side| text.lines().filter_map(tag).find(|&(name, _)| name == side);
    game.players = ["Black", "White"].map(|side| named(side).map_or("", |(_, it)| it).into());
    let turns = text.lines().filter(|line| tag(line).is_none());
    let words: Vec<&str> = turns.flat_map(str::split_whitespace).collect();
    let Some((_, words)) = words.split_last().filter(|(last, _)| RESULTS.contains(last)) else {
        return Err(fault("it has no result at its end, so it may be cut short"));
    };
    for (round, words) in (1..).zip(words.chunks(3)) {
        if words[0].strip_suffix('.').and_then(number) != Some(round) {
            return Err(ParseError::Numbering { number: round });
        }
        for &word in &words[1..] {
            let (number, is_in_swap2) = (game.moves.len() + 1, game.moves.len() <= SWAP2_STONES);
            let not_a_move = |_| ParseError::NotAMove { number, text: word.to_string() };
            match word {
                "white" | "black" if is_in_swap2 => game.imposed = game.moves.len(),
                "--" if is_in_swap2 => {}
                _ => game.moves.push(word.parse().map_err(not_a_move)?),
            }
        }
    }
    Ok(game)
}

/// `61,15` is the game's number and the board's side.
fn rules(kind: &str) -> Result<PartialRules, ParseError> {
    let mut parts = kind.split(',');
    if parts.next() != Some(GOMOKU) {
        return Err(fault(format!("its GameType is {}, and gomoku's is {GOMOKU}", quoted(kind))));
    }
    let size = parts.next().map_or(Ok(Size::GOMOKU), str::parse)?;
    Ok(PartialRules { size: Some(size), k: Some(5), rule: Some(Rule::Exact) })
}

fn fault(cause: impl ToString) -> ParseError {
    ParseError::Record { form: "PlayOK", cause: cause.to_string() }
}
