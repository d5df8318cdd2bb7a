//! Each result's fields, once. JSON, CSV, Python's results and the page's types all come from these.

use std::borrow::Cow;

use super::wire::{Written, shared, written};
use crate::{
    Analysis, Board, Cell, Choice, Entry, Estimate, Game, Mark, Outcome, Position, Review, Rule,
    Solution, Status,
};

shared! {
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Side {
        X,
        O,
    }

    /// The result under best play.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum BestPlay {
        XWins,
        OWins,
        Draw,
        Unknown,
    }

    /// The fields that every answer about a board begins with.
    pub struct Subject {
        pub board: Option<Written<Board>>,
        pub k: Option<usize>,
        pub to_move: Option<Side>,
        pub rule: Option<Cow<'static, str>>,
        /// The forbidden move that ended the game, which the board does not show.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub foul: Option<Written<Cell>>,
    }

    pub struct Checked {
        pub status: Cow<'static, str>,
        pub line: Vec<Written<Cell>>,
        /// Only where the side to move can have forbidden moves.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub forbidden: Option<Vec<Written<Cell>>>,
        /// Which foul ended the game.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub reason: Option<String>,
    }

    pub struct Chosen {
        pub cell: Option<Written<Cell>>,
        pub row: Option<usize>,
        pub col: Option<usize>,
        pub reason: String,
        pub proved: bool,
        pub result: BestPlay,
        pub score: Option<f64>,
        pub line: Vec<Written<Cell>>,
    }

    pub struct Solved {
        pub result: BestPlay,
        pub best: Option<Written<Cell>>,
        pub nodes: u64,
        pub seconds: f64,
        pub line: Vec<Written<Cell>>,
        /// The sides that are proved unable to force a win, even if the result is unknown.
        pub cannot_win: Vec<Side>,
    }

    pub struct Analyzed {
        pub result: BestPlay,
        pub moves: Vec<AnalyzedMove>,
        pub estimates: Vec<Estimated>,
    }

    pub struct Estimated {
        pub cell: Written<Cell>,
        pub score: f64,
        pub line: Vec<Written<Cell>>,
    }

    pub struct AnalyzedMove {
        pub cell: Written<Cell>,
        pub result: BestPlay,
        pub plies: Option<usize>,
    }

    pub struct Reviewed {
        pub game: Written<Game>,
        pub status: String,
        pub summary: String,
        pub moves: Vec<ReviewedMove>,
        /// The move's number, from 1.
        pub decisive: Option<usize>,
        pub rule: Written<Rule>,
    }

    pub struct ReviewedMove {
        pub cell: Written<Cell>,
        pub player: Side,
        pub before: BestPlay,
        pub after: BestPlay,
        pub mistake: bool,
        pub better: Vec<Written<Cell>>,
        pub line: Vec<Written<Cell>>,
        pub comment: String,
        pub score: f64,
        pub suggestion: Option<Written<Cell>>,
    }
}

impl From<Mark> for Side {
    fn from(mark: Mark) -> Side {
        if mark == Mark::X { Side::X } else { Side::O }
    }
}

impl From<Side> for Mark {
    fn from(side: Side) -> Mark {
        if side == Side::X { Mark::X } else { Mark::O }
    }
}

impl From<Option<Outcome>> for BestPlay {
    fn from(result: Option<Outcome>) -> BestPlay {
        match result {
            Some(Outcome::Win(Mark::X)) => BestPlay::XWins,
            Some(Outcome::Win(Mark::O)) => BestPlay::OWins,
            Some(Outcome::Draw) => BestPlay::Draw,
            None => BestPlay::Unknown,
        }
    }
}

impl Subject {
    #[inline]
    pub fn new(entry: &Entry) -> Subject {
        Subject {
            board: entry.board().copied().map(Written),
            k: entry.k(),
            to_move: entry.to_move().map(Side::from),
            rule: entry.rules().map(|rules| rules.rule().name().into()),
            foul: entry.position().ok().and_then(Position::foul).map(|(cell, _)| Written(cell)),
        }
    }
}

impl Checked {
    #[inline]
    pub fn new(position: &Position, status: &Status) -> Checked {
        let rule = position.rules().rule();
        let is_restricted = position.to_move().is_some_and(|mover| rule.restricts(mover));
        let forbidden = || position.forbidden().map(|(cell, _)| Written(cell)).collect();
        Checked {
            status: status.name().into(),
            line: written(status.line()),
            forbidden: is_restricted.then(forbidden),
            reason: position.foul_in_words(),
        }
    }
}

impl Chosen {
    /// There is no choice once the game is over.
    pub fn new(position: &Position, choice: Option<Choice>, estimate: Option<&Estimate>) -> Chosen {
        let cell = choice.map(|choice| choice.cell());
        Chosen {
            cell: cell.map(Written),
            row: cell.map(Cell::row),
            col: cell.map(Cell::col),
            reason: choice.map_or("the game is over".into(), |choice| choice.grounds()),
            proved: choice.is_some_and(|choice| choice.is_proved()),
            result: choice.map_or(position.outcome(), |choice| choice.result()).into(),
            score: choice.and(estimate).map(Estimate::score),
            line: choice.and(estimate).map_or(Vec::new(), |it| written(it.line())),
        }
    }
}

impl Solved {
    pub fn new(solution: &Solution) -> Solved {
        Solved {
            result: solution.result().into(),
            best: solution.best().map(Written),
            nodes: solution.effort().nodes(),
            seconds: solution.effort().elapsed().as_micros() as f64 / 1e6,
            line: solution.line().iter().copied().map(Written).collect(),
            cannot_win: [Mark::X, Mark::O]
                .into_iter()
                .filter(|&it| solution.cannot_win(it))
                .map(Side::from)
                .collect(),
        }
    }
}

impl Analyzed {
    pub fn new(analysis: &Analysis, estimates: &[Estimate]) -> Analyzed {
        let moves = analysis.moves().iter().map(|it| AnalyzedMove {
            cell: Written(it.cell()),
            result: it.result().into(),
            plies: it.plies(),
        });
        let estimated = |it: &Estimate| Estimated {
            cell: Written(it.cell()),
            score: it.score(),
            line: written(it.line()),
        };
        let estimates = estimates.iter().map(estimated).collect();
        Analyzed { result: analysis.result().into(), moves: moves.collect(), estimates }
    }
}

impl Reviewed {
    pub fn new(game: &Game, review: &Review) -> Reviewed {
        let moves = review.moves().iter().map(|it| ReviewedMove {
            cell: Written(it.cell()),
            player: it.player().into(),
            before: it.before().into(),
            after: it.after().into(),
            mistake: it.is_mistake(),
            better: written(it.better()),
            line: written(it.line()),
            comment: it.comment(),
            score: it.score(),
            suggestion: it.suggested().map(Written),
        });
        Reviewed {
            game: Written(game.clone()),
            status: game.position().status().name().into(),
            summary: review.summary(),
            decisive: review.decisive().map(|index| index + 1),
            moves: moves.collect(),
            rule: Written(game.rules().rule()),
        }
    }
}
