//! All that the page needs in order to draw a board, and a table.

use super::report::Side;
use super::table::{Action, Asides, Table, usual_strength};
use super::walkthrough::Sketch;
use super::wire::{Written, shared, written};
use crate::classic::closing_message;
use crate::{Board, Cell, Game, Line, Rule, Rules};

shared! {
    #[serde(rename_all = "camelCase")]
    pub struct Diagram {
        pub rows: usize,
        pub cols: usize,
        pub k: usize,
        pub rule: Written<Rule>,
        /// What wins, in words.
        pub goal: String,
        /// Each cell that is forbidden to the side to move, and what a mark there would make.
        pub forbidden: Vec<(Written<Cell>, String)>,
        /// The foul that ended the game, in words.
        pub foul: Option<String>,
        pub cells: Vec<Square>,
        pub to_move: Option<Side>,
        pub winning_cells: Vec<Written<Cell>>,
        /// The row and column of each end.
        pub winning_lines: Vec<[[usize; 2]; 2]>,
    }

    pub struct Square {
        pub name: Written<Cell>,
        pub mark: Option<Side>,
        /// Of the move that made the mark, unless that was there from the start.
        pub number: Option<usize>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Scene {
        pub game: Written<Game>,
        pub rules: String,
        pub has_default_k: bool,
        /// As [`usual_strength`] gives it.
        pub usual_strength: Option<u8>,
        /// The side that the person has now; none when two people play.
        pub person: Option<Side>,
        /// The position on show, and the move that led to it.
        pub board: Diagram,
        pub last: Option<Written<Cell>>,
        /// How the game ended, as a bystander would say it and as the opponent would.
        pub result: Option<String>,
        pub closing_message: Option<String>,
        /// Whether a person would lose anything unfinished by starting another game.
        pub is_under_way: bool,
        pub is_computers_turn: bool,
        pub is_persons_turn: bool,
        /// What swap2 asks of a person or has settled, and the choices that it offers.
        pub swap2: Option<String>,
        pub choices: Vec<Action>,
        pub can_hint: bool,
        pub can_undo: bool,
        pub can_redo: bool,
        pub shows_outcomes: bool,
        pub score: Vec<(String, usize)>,
        pub asides: Asides,
        pub sketch: Option<Sketch>,
    }
}

impl Diagram {
    /// The marks alone, whether or not play could reach them.
    pub(super) fn of_board(board: &Board, rules: Rules) -> Diagram {
        let size = board.size();
        let square = |cell| Square {
            name: Written(cell),
            mark: board.get(cell).map(Side::from),
            number: None,
        };
        let (forbidden, foul, to_move, winning_cells, winning_lines) = Default::default();
        Diagram {
            rows: size.rows(),
            cols: size.cols(),
            k: rules.k(),
            rule: Written(rules.rule()),
            goal: rules.goal(),
            cells: size.cells().map(square).collect(),
            forbidden,
            foul,
            to_move,
            winning_cells,
            winning_lines,
        }
    }

    pub fn of_game(game: &Game) -> Diagram {
        let (position, size) = (game.position(), game.rules().size());
        let ends = |line: &Line| [line.first(), line.last()].map(|end| [end.row(), end.col()]);
        let mut diagram = Diagram {
            forbidden: position
                .forbidden()
                .map(|(cell, it)| (Written(cell), it.to_string()))
                .collect(),
            foul: position.foul_in_words(),
            to_move: position.to_move().map(Side::from),
            winning_cells: written(position.status().line()),
            winning_lines: position.winning_lines().iter().map(ends).collect(),
            ..Diagram::of_board(position.board(), game.rules())
        };
        for (number, index) in (1..).zip(game.moves().iter().filter_map(|&it| size.index(it))) {
            diagram.cells[index].number = Some(number);
        }
        diagram
    }
}

impl Scene {
    pub fn new(table: &Table) -> Scene {
        let (series, game, shown) = (table.series(), table.series().game(), table.on_show());
        let outcome = game.position().outcome();
        let is_set_up = game.start().board().empty_cells().count() < game.rules().size().area();
        Scene {
            game: Written(game.clone()),
            rules: game.rules().to_string(),
            has_default_k: game.rules().has_default_k(),
            usual_strength: usual_strength(game.rules()),
            person: series.person().map(Side::from),
            board: Diagram::of_game(&shown),
            last: shown.moves().last().copied().map(Written),
            result: outcome.map(|it| it.to_string()),
            closing_message: outcome.map(|it| closing_message(it, series.person()).into()),
            is_under_way: outcome.is_none() && (series.can_undo() || is_set_up),
            is_computers_turn: series.is_computers_turn(),
            is_persons_turn: table.is_persons_turn(),
            swap2: series.swap2_in_words(),
            choices: table.choices(),
            can_hint: table.can_hint(),
            can_undo: series.can_undo(),
            can_redo: series.can_redo(),
            shows_outcomes: table.shows_outcomes(),
            score: series.score().map(|(name, games)| (name.into(), games)).into(),
            asides: table.asides().clone(),
            sketch: table.walkthrough().map(|it| it.sketch()),
        }
    }
}
