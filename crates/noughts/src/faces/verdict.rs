//! The referee's word on a text that is pasted, or on a file that is opened.

use super::scene::Diagram;
use super::study::Study;
use super::wire::{Written, shared};
use crate::{Advice, Effort, Entry, Game, ReadOptions, Reader, Variations};

/// More games than anyone would look through in a list.
const MOST_GAMES: usize = 1000;
const MOST_FAULTS: usize = 3;

shared! {
    pub struct Verdict {
        pub verdict: String,
        pub advice: Vec<Remark>,
        pub board: Option<Diagram>,
        /// The game that was given, or one that starts from the board that was, if it can arise in play.
        pub game: Option<Written<Game>>,
        /// All that can be studied.
        pub games: Vec<Offer>,
    }

    pub struct Remark {
        pub text: String,
        /// Each condition, with the option and the value that it calls for.
        pub cures: Vec<(String, String, String)>,
    }

    pub struct Offer {
        pub title: String,
        /// For [`Study::from_record`].
        pub record: String,
    }
}

/// What tells a game from the others in its file: its players, its result and its first moves.
pub fn title(tree: &Variations) -> String {
    const MOVES_SHOWN: usize = 5;
    let game = tree.game_to(tree.end_from(Variations::START));
    let players = tree.players.iter().any(|it| !it.is_empty()).then(|| tree.players.join(" – "));
    let moves = Vec::from_iter(game.moves().iter().take(MOVES_SHOWN).map(ToString::to_string));
    let ending = game.position().outcome().map_or("Unfinished".into(), |it| it.to_string());
    let course = match game.moves().len() {
        0 => game.position().board().to_string(),
        1 => format!("{ending} after {}", moves[0]),
        length => format!("{ending} after {length} moves, from {}", moves.join(" ")),
    };
    Vec::from_iter(players.into_iter().chain([game.rules().to_string(), course])).join(" · ")
}

impl Verdict {
    pub fn on(text: &[u8], options: ReadOptions) -> Verdict {
        let mut reader =
            Reader::new(text, ReadOptions { wants_games: true, is_for_study: true, ..options });
        let entries: Vec<Entry> = reader.by_ref().take(MOST_GAMES).collect();
        let (has_more, notes) = (reader.next().is_some(), reader.take_notes());
        let mut verdict = match entries.iter().filter(|it| it.board().is_some()).count() {
            // What cannot be read may be a part of the one board.
            0 | 1 => Verdict::on_one(
                entries
                    .iter()
                    .min_by_key(|it| it.board().is_some())
                    .expect("even nothing is an entry"),
            ),
            _ => Verdict::on_several(&entries, has_more),
        };
        notes.iter().for_each(|note| verdict.remark(note, ""));
        verdict
    }

    fn on_one(entry: &Entry) -> Verdict {
        let tree = entry.variations();
        let game = tree.as_ref().ok().map(|it| it.game_to(it.end_from(Variations::START)));
        let unjudged = || Some(Diagram::of_board(entry.board()?, entry.rules()?));
        let mut verdict = Verdict {
            verdict: match entry.position() {
                Ok(position) => position.status().to_string(),
                Err(error) if error.impossible().is_some() => "Impossible".into(),
                Err(_) => "Unreadable".into(),
            },
            advice: Vec::new(),
            board: game.as_ref().map(Diagram::of_game).or_else(unjudged),
            game: game.filter(|it| it.to_string().parse::<Game>().is_ok()).map(Written),
            games: tree.into_iter().map(Offer::of).collect(),
        };
        entry.position().err().into_iter().for_each(|error| verdict.remark(error.advice(), ""));
        verdict
    }

    fn on_several(entries: &[Entry], has_more: bool) -> Verdict {
        let games = Vec::from_iter(entries.iter().flat_map(Entry::variations).map(Offer::of));
        let (which, count) = (if has_more { "The first " } else { "" }, games.len());
        let verdict = match entries.len() - count {
            0 => format!("{which}{count} games"),
            left_out => format!("{which}{count} of {} games", count + left_out),
        };
        let mut verdict = Verdict { verdict, advice: Vec::new(), board: None, game: None, games };
        let faults = entries.iter().filter_map(|it| Some((it.line(), it.position().err()?)));
        for (line, error) in faults.take(MOST_FAULTS) {
            verdict
                .remark(error.advice(), &line.map(|it| format!("line {it}: ")).unwrap_or_default());
        }
        verdict
    }

    /// A cure is offered once, however many remarks call for it.
    fn remark(&mut self, advice: &Advice, place: &str) {
        let offered: Vec<_> = self.advice.iter().flat_map(|it| &it.cures).collect();
        let is_new = |&(_, option, value): &(&str, &str, &str)| {
            !offered.iter().any(|it| it.1 == option && it.2 == value)
        };
        let cures = advice.cures().filter(is_new);
        let cures =
            cures.map(|(why, option, value)| (why.into(), option.into(), value.into())).collect();
        self.advice.push(Remark { text: format!("{place}{}", advice.text()), cures });
    }
}

impl Offer {
    fn of(tree: Variations) -> Offer {
        Offer { title: title(&tree), record: Study::new(tree, Effort::default()).record() }
    }
}
