use super::advice::{Advice, ReadError, advice};
use super::options::ReadOptions;
use super::stated::Stated;
use super::token::Token;
use crate::{
    Board, Cell, Game, Impossible, Mark, Opener, PartialRules, Position, Rules, Variations,
};

/// One board of an input and the referee's word on it, or one place that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    line: Option<usize>,
    verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Verdict {
    Legal { position: Position, turn_known: bool },
    Played { game: Box<Game>, imposed: usize, tree: Option<Box<Variations>> },
    Refused { error: Box<ReadError>, board: Option<Board>, rules: Option<Rules> },
}

impl Entry {
    /// The line where it starts, from 1; `None` if the whole input is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The marks, if they could be read, even when they are impossible.
    pub fn board(&self) -> Option<&Board> {
        match &self.verdict {
            Verdict::Refused { board, .. } => board.as_ref(),
            _ => self.position().ok().map(Position::board),
        }
    }

    /// The `k` that the board was judged by.
    pub fn k(&self) -> Option<usize> {
        self.rules().map(Rules::k)
    }

    /// The rules that the board was judged by.
    #[doc(hidden)]
    pub fn rules(&self) -> Option<Rules> {
        match &self.verdict {
            Verdict::Refused { rules, .. } => *rules,
            _ => self.position().ok().map(Position::rules),
        }
    }

    /// Whose turn it is; `None` if the game is over, or if [either side](Opener::Any) may be next.
    pub fn to_move(&self) -> Option<Mark> {
        let is_known = !matches!(self.verdict, Verdict::Legal { turn_known: false, .. });
        self.position().ok().filter(|_| is_known)?.to_move()
    }

    /// The position, or why there is none.
    pub fn position(&self) -> Result<&Position, &ReadError> {
        match &self.verdict {
            Verdict::Legal { position, .. } => Ok(position),
            Verdict::Played { game, .. } => Ok(game.position()),
            Verdict::Refused { error, .. } => Err(error),
        }
    }

    /// [`position`](Entry::position), by value.
    pub fn into_position(self) -> Result<Position, ReadError> {
        self.position().copied().map_err(ReadError::clone)
    }

    /// The moves that led to the position, if the input was a game and not a board.
    pub fn game(&self) -> Option<&Game> {
        if let Verdict::Played { game, .. } = &self.verdict { Some(game) } else { None }
    }

    /// How many of those moves the record gives as an opening that the players did not choose.
    #[doc(hidden)]
    pub fn imposed(&self) -> usize {
        if let Verdict::Played { imposed, .. } = self.verdict { imposed } else { 0 }
    }

    /// All that there is to study, or why there is nothing.
    #[doc(hidden)]
    pub fn variations(&self) -> Result<Variations, &ReadError> {
        match &self.verdict {
            Verdict::Played { tree: Some(tree), .. } => Ok(Variations::clone(tree)),
            Verdict::Played { game, .. } => Ok(Variations::of(game)),
            _ => self.position().map(|&it| Variations::of(&Game::starting_at(it))),
        }
    }

    pub(super) fn unreadable(line: Option<usize>, advice: Advice) -> Entry {
        let error = Box::new(ReadError { advice, impossible: None });
        Entry { line, verdict: Verdict::Refused { error, board: None, rules: None } }
    }

    pub(super) fn played(
        line: Option<usize>,
        game: Game,
        imposed: usize,
        tree: Option<Variations>,
    ) -> Entry {
        let (game, tree) = (Box::new(game), tree.map(Box::new));
        Entry { line, verdict: Verdict::Played { game, imposed, tree } }
    }

    /// Referees a board. If it is impossible, `rethink` may suggest another reading.
    #[inline]
    pub(super) fn judged(
        line: Option<usize>,
        board: Board,
        stated: &Stated,
        options: &ReadOptions,
        rethink: impl FnOnce(Advice) -> Advice,
    ) -> Entry {
        let (rules, size) = (options.rules().or(stated.rules()), board.size());
        // A size of one number may count the cells.
        let fits = |side: Option<u8>, found| {
            side.map(usize::from).is_none_or(|side| side == found || side == size.area())
        };
        if !fits(stated.rows, size.rows()) || !fits(stated.cols, size.cols()) {
            let advice = advice!("the board is {size}, which is not the size stated beside it");
            return Entry::unreadable(line, advice);
        }
        let judge = |rules: PartialRules, opener| Position::refereed(board, rules, opener);
        let opener = options
            .opener
            .unwrap_or_else(|| stated_opener(stated, || judge(rules, Opener::Any).ok()));
        let impossible = match judge(rules, opener) {
            Ok(position) => {
                let turn_known =
                    opener != Opener::Any || board.count(Mark::X) != board.count(Mark::O);
                return Entry { line, verdict: Verdict::Legal { position, turn_known } };
            }
            Err(impossible) => impossible,
        };
        let mut advice = rethink(Advice::new(&impossible));
        let side = size.longest_side();
        let edge_to_edge = PartialRules { k: Some(side), ..rules };
        if let Ok(position) = judge(rules, Opener::Any) {
            let first = position.opener();
            advice = advice.cure(format!("{first} opened"), "first", first.name());
        } else if matches!(impossible, Impossible::Rules(_)) && judge(edge_to_edge, opener).is_ok()
        {
            advice = advice.cure(format!("the board really is {size}"), "k", side);
        }
        let impossible = Some(impossible).filter(|it| !matches!(it, Impossible::Rules(_)));
        let (error, rules) = (Box::new(ReadError { advice, impossible }), rules.on(size).ok());
        Entry { line, verdict: Verdict::Refused { error, board: Some(board), rules } }
    }

    /// Takes in the foul that the input names beside a board, if the board can have ended so.
    pub(super) fn end_by_foul_at(&mut self, cell: Cell) {
        if let Verdict::Legal { position, .. } = &mut self.verdict {
            *position = position.ended_by_foul_at(cell).unwrap_or(*position);
        }
    }

    /// What the input said that the position does not follow.
    pub(super) fn departures(&self, stated: &Stated, options: &ReadOptions) -> Vec<Advice> {
        let Ok(position) = self.position() else { return Vec::new() };
        let (mut notes, used) = (Vec::new(), position.rules().k());
        let judge = |k, opener| {
            let rules = PartialRules { k: Some(k), ..position.rules().into() };
            Position::refereed(*position.board(), rules, opener)
        };
        if let Some(k) = stated.k.or(stated.perhaps_k).map(usize::from).filter(|&k| k != used) {
            let note = advice!("the input speaks of {k} in a row, and {used} in a row was used");
            let works = options.k.is_none() && judge(k, Opener::First(position.opener())).is_ok();
            notes.push(if works { note.cure(format!("{k} in a row wins"), "k", k) } else { note });
        }
        let rule = position.rules().rule();
        if let Some(named) = stated.rule.filter(|&named| named != rule) {
            notes.push(advice!("the input speaks of the rule {named}, and {rule} was used"));
        }
        let Some(mover) = position.to_move() else { return notes };
        let named = if let Some(Token::Cell(mark)) = stated.to_move { mark } else { None };
        let may_be_other =
            options.opener.is_none() && judge(used, Opener::ToMove(mover.other())).is_ok();
        if named == Some(mover.other())
            || stated.first == Some(position.opener().other())
            || may_be_other
                && (stated.perhaps_to_move == Some(mover.other()) || self.to_move().is_none())
        {
            let note = advice!("{mover} was taken to move, though the input may mean otherwise");
            let other = position.opener().other();
            notes.push(if may_be_other {
                note.cure(format!("{} is to move", mover.other()), "first", other.name())
            } else {
                note
            });
        }
        if stated.has_moves && self.game().is_none() {
            notes.push(advice!("the moves listed beside a board were not played on it"));
        }
        notes
    }
}

/// Who opened, by the input's own word. `position` is the board's, if either side may have.
pub(super) fn stated_opener(stated: &Stated, position: impl Fn() -> Option<Position>) -> Opener {
    let is_over = || position().is_some_and(|position| position.outcome().is_some());
    match (stated.to_move, stated.first) {
        (Some(Token::Cell(Some(mark))), _) => Opener::ToMove(mark),
        (_, Some(mark)) => Opener::First(mark),
        (Some(_), _) if stated.is_in_progress.unwrap_or_else(is_over) => Opener::Any,
        _ => Opener::default(),
    }
}
