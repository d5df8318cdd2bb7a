use super::error::{ParseError, quoted};
use crate::rules::Annotation;
use crate::{
    Board, Cell, Game, Mark, Opener, PartialRules, Position, Rows, Rule, Size, Variations,
};

/// A game as it is written down, in any form. What the writing leaves out is `None`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub rules: PartialRules,
    /// The marks that were there before the first move.
    pub start: Option<Board>,
    /// Who makes the first of the moves.
    pub first: Option<Mark>,
    pub moves: Vec<Cell>,
    /// How many of the moves are an opening that the players did not choose for themselves.
    pub imposed: usize,
    /// What the writing says that the game cannot hold.
    pub remarks: Vec<String>,
    /// Where row 1 is, for a form that gives places and no names.
    pub rows: Option<Rows>,
    /// X's name and O's, or nothing.
    pub players: [String; 2],
    /// The start and then every move of every line, each after the one that it follows, where those are wanted.
    pub branches: Vec<Branch>,
    /// The start may be a problem's, with any number of each side's marks.
    pub may_be_posed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Branch {
    /// The place in the list of what it follows, and the move. `None` for the start, and for anything but a move.
    pub origin: Option<(usize, Mark, Cell)>,
    pub annotation: Annotation,
}

/// How the names of leagues and of opening procedures begin, in lower case.
const RULE_NAMES: [(Rule, &[&str]); 3] = [
    (Rule::Freestyle, &["free", "fastgame"]),
    (Rule::Exact, &["standard", "exact", "swap2"]),
    (Rule::Renju, &["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata"]),
];

impl Transcript {
    /// Adds a move. Where the writing says whose it is, the sides must take turns.
    pub fn push(&mut self, side: Option<Mark>, cell: Cell) -> Result<(), ParseError> {
        if let Some(mark) = side {
            let first = if self.moves.len().is_multiple_of(2) { mark } else { mark.other() };
            if *self.first.get_or_insert(first) != first {
                return Err(ParseError::OutOfTurn { number: self.moves.len() + 1, mark });
            }
        }
        self.moves.push(cell);
        Ok(())
    }

    /// Takes in the rule that the game was played under, by name or by its number in Gomocup.
    pub fn judge_by(&mut self, name: &str) {
        let lower = name.trim().to_lowercase();
        let is_named =
            |(_, starts): &&(Rule, &[&str])| starts.iter().any(|it| lower.starts_with(it));
        let named = RULE_NAMES.iter().find(is_named).map(|&(rule, _)| rule);
        match named.or_else(|| Rule::of_gomocup(lower.parse().ok()?)) {
            Some(rule) => self.rules.rule = Some(rule),
            None => self.remarks.push(format!(
                "the game names the rule {}, which is none of freestyle, exact and renju, and was passed over",
                quoted(name)
            )),
        }
    }

    /// For a form that gives places counted from the top, and no names.
    pub fn named_from(mut self, rows: Rows) -> Transcript {
        let (rows, size) = (self.rows.unwrap_or(rows), self.rules.size.unwrap_or(Size::GOMOKU));
        self.moves.iter_mut().for_each(|cell| *cell = rows.place(*cell, size));
        for (_, _, cell) in self.branches.iter_mut().flat_map(|it| &mut it.origin) {
            *cell = rows.place(*cell, size);
        }
        let renamed = |start: Board| Board::from_fn(size, |cell| start.get(rows.place(cell, size)));
        Transcript { start: self.start.map(renamed), ..self }
    }

    /// Plays the moves. The arguments stand in for what the writing leaves out.
    pub fn replay(&self, rules: PartialRules, first: Option<Mark>) -> Result<Game, ParseError> {
        let rules = self.rules.or(rules).resolve()?;
        let board = self.start.unwrap_or(Board::new(rules.size()));
        let opener = self.first.or(first).map_or(Opener::Any, Opener::ToMove);
        let start = match opener {
            Opener::ToMove(side) if self.may_be_posed => Position::posed(board, rules, side),
            _ => Position::refereed(board, rules, opener),
        };
        let mut game = Game::starting_at(start.map_err(ParseError::Start)?);
        for (number, &cell) in (1..).zip(&self.moves) {
            game.play(cell).map_err(|cause| ParseError::IllegalMove { number, cause })?;
        }
        Ok(game)
    }

    /// Its game with the other lines. Also says whether it had to leave out any of their moves.
    pub fn variations(&self, game: &Game) -> (Variations, bool) {
        let mut tree = Variations::of(game);
        tree.players = self.players.clone();
        let mut nodes = Vec::new();
        for branch in &self.branches {
            let played = branch.origin.and_then(|(before, mark, cell)| {
                let is_its_turn = |&it: &_| tree.game_to(it).position().to_move() == Some(mark);
                let parent = Option::filter(nodes[before], is_its_turn)?;
                tree.play(parent, cell).ok()
            });
            let node = if nodes.is_empty() { Some(Variations::START) } else { played };
            node.into_iter().for_each(|node| tree.annotate(node, &branch.annotation));
            nodes.push(node);
        }
        (tree, nodes.contains(&None))
    }
}
