//! From "can this side force a win?" to results.
//!
//! Nobody knows beforehand which question will be easy, and one easy answer may settle a
//! position. So the open questions take turns, with a budget that doubles each round.

use super::main_line::{MainLine, most_central, natural_move};
use super::prover::Prover;
use super::question::{Answer, Question, allows_stealing};
use super::{Analysis, MoveResult, Solution};
use crate::limits::Meter;
use crate::{Cell, Mark, Outcome, Position, Progress, Symmetry};

/// With many empty cells, each move's distance gets this many nodes, divided by the number of cells.
const DISTANCE_WORK: u64 = 400_000;
/// A node of that search tries every move. So while results are still open, a distance gets only a
/// round's nodes divided by this.
const DISTANCE_DIVISOR: u64 = 16;
/// As `DISTANCE_WORK`, for the first round of a question. Most positions of a small board need no more.
const FIRST_WORK: u64 = 4096;

/// The budget of each. The searches of a new position vie afresh to report its progress.
fn begin_rounds(position: &Position, meter: &mut Meter) -> impl Iterator<Item = u64> + use<> {
    meter.forget_the_lead();
    let first = (FIRST_WORK / position.rules().size().area() as u64).max(1);
    std::iter::successors(Some(first), |budget| Some(budget.saturating_mul(2)))
}

/// What is known about one position.
pub(super) struct Inquiry {
    position: Position,
    pub can_win: [Option<bool>; 2],
    /// The mover's winning move, or failing that one that holds.
    good_move: Option<Cell>,
}

impl Inquiry {
    pub fn new(position: Position) -> Inquiry {
        let mut inquiry = Inquiry { position, can_win: [None; 2], good_move: None };
        match (position.outcome(), position.to_move()) {
            (Some(outcome), _) => inquiry.settle(outcome),
            // If the second player could force a win, the first could play that strategy instead.
            (_, Some(mover)) if allows_stealing(&position) => {
                inquiry.can_win[mover.other() as usize] = Some(false)
            }
            _ => {}
        }
        inquiry
    }

    fn settle(&mut self, result: Outcome) {
        self.can_win = [Mark::X, Mark::O].map(|mark| Some(result == Outcome::Win(mark)));
    }

    pub fn result(&self) -> Option<Outcome> {
        match self.can_win {
            [Some(true), _] => Some(Outcome::Win(Mark::X)),
            [_, Some(true)] => Some(Outcome::Win(Mark::O)),
            [Some(false), Some(false)] => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn advance(&mut self, prover: &mut dyn Prover, budget: u64, meter: &mut Meter) {
        let Some(mover) = self.position.to_move() else { return };
        for attacker in [mover, mover.other()] {
            self.ask(attacker, prover, budget, meter);
        }
    }

    fn ask(&mut self, attacker: Mark, prover: &mut dyn Prover, budget: u64, meter: &mut Meter) {
        let question = Question { position: &self.position, attacker };
        if self.can_win[attacker as usize].is_none()
            && let Some(answer) = prover.prove(question, budget, meter)
        {
            self.learn(attacker, answer);
        }
    }

    pub fn learn(&mut self, attacker: Mark, answer: Answer) {
        let is_mover = self.position.to_move() == Some(attacker);
        if let Answer::Succeeds(cell) = answer {
            self.good_move = cell;
        }
        let mover_succeeds = answer != Answer::Fails;
        self.can_win[attacker as usize] =
            Some(if is_mover { mover_succeeds } else { !mover_succeeds });
        if let Some(result) = self.result() {
            self.settle(result);
        }
    }

    pub fn solution(&self, effort: Progress) -> Solution {
        let best = self.result().and_then(|result| match (self.good_move, result) {
            (Some(cell), _) => Some(cell),
            // Every move keeps the draw.
            (None, Outcome::Draw) => most_central(&self.position, self.position.legal_moves()),
            (None, Outcome::Win(_)) => natural_move(&self.position),
        });
        let cannot_win = self.can_win.map(|can| can == Some(false));
        Solution { result: self.result(), best, line: MainLine::NONE, cannot_win, effort }
    }
}

pub(super) fn solve(position: &Position, prover: &mut dyn Prover, meter: &mut Meter) -> Solution {
    let mut inquiry = Inquiry::new(*position);
    for budget in begin_rounds(position, meter) {
        inquiry.advance(prover, budget, meter);
        if inquiry.result().is_some() || !meter.may_go_on() {
            break;
        }
    }
    inquiry.solution(meter.progress())
}

/// Half of a result: whether that side can force a win.
pub(super) fn can_win(
    position: &Position,
    attacker: Mark,
    prover: &mut dyn Prover,
    meter: &mut Meter,
) -> Option<bool> {
    let mut inquiry = Inquiry::new(*position);
    for budget in begin_rounds(position, meter) {
        inquiry.ask(attacker, prover, budget, meter);
        if inquiry.can_win[attacker as usize].is_some() || !meter.may_go_on() {
            break;
        }
    }
    inquiry.can_win[attacker as usize]
}

pub(super) fn analyze(position: &Position, prover: &mut dyn Prover, meter: &mut Meter) -> Analysis {
    let Some(player) = position.to_move() else {
        return Analysis { result: position.outcome(), moves: Vec::new() };
    };
    let mut root = Inquiry::new(*position);
    let unknown = |cell| MoveResult { cell, player, result: None, plies: None };
    let mut moves: Vec<MoveResult> = position.legal_moves().map(unknown).collect();
    let twins = twins(position, &moves);
    let is_endgame = moves.len() <= Analysis::EXACT_DISTANCES + 1;
    let mut open: Vec<(usize, Inquiry)> = (0..moves.len())
        .filter(|&index| twins[index] == index)
        .filter_map(|index| Some((index, Inquiry::new(position.play(moves[index].cell).ok()?))))
        .collect();
    for budget in begin_rounds(position, meter) {
        // The position's own result is worth as much as all its moves' together.
        root.advance(prover, budget.saturating_mul(open.len() as u64), meter);
        let winning_move = root.good_move.filter(|_| root.result() == Some(Outcome::Win(player)));
        let winner = moves.iter().position(|it| Some(it.cell) == winning_move).map(|it| twins[it]);
        open.retain_mut(|(index, child)| {
            inherit(&root, player, child);
            if winner == Some(*index) {
                child.settle(Outcome::Win(player));
            }
            child.advance(prover, budget, meter);
            moves[*index].result = child.result();
            child.result().is_none()
        });
        let for_each = if open.is_empty() { u64::MAX } else { budget.div_ceil(DISTANCE_DIVISOR) };
        if open.is_empty() || is_endgame || for_each <= distance_budget(position) {
            let mut distinct = Vec::from_iter((0..moves.len()).filter(|&it| twins[it] == it));
            // How soon a move wins matters more than how soon another loses.
            distinct.sort_by_key(|&it| !moves[it].is_win());
            distinct
                .into_iter()
                .for_each(|it| find_distance(position, &mut moves[it], for_each, prover, meter));
        }
        if open.is_empty() || !meter.may_go_on() {
            break;
        }
    }
    for (index, twin) in twins.into_iter().enumerate() {
        moves[index] = MoveResult { cell: moves[index].cell, ..moves[twin] };
    }
    let reaches = |result| moves.iter().any(|it| it.result == Some(result));
    let best = [Outcome::Win(player), Outcome::Draw, Outcome::Win(player.other())]
        .into_iter()
        .find(|&it| reaches(it));
    let certain = open.is_empty() || best == Some(Outcome::Win(player));
    Analysis { result: root.result().or(best.filter(|_| certain)), moves }
}

/// Where one legal move leads.
pub(super) fn result_of(
    position: &Position,
    cell: Cell,
    prover: &mut dyn Prover,
    meter: &mut Meter,
) -> Option<MoveResult> {
    let (player, after) = (position.to_move()?, position.play(cell).ok()?);
    let mut entry =
        MoveResult { cell, player, result: solve(&after, prover, meter).result(), plies: None };
    find_distance(
        position,
        &mut entry,
        distance_budget(position) / DISTANCE_DIVISOR,
        prover,
        meter,
    );
    Some(entry)
}

/// No move does better than the position it is made in.
fn inherit(root: &Inquiry, player: Mark, child: &mut Inquiry) {
    if root.can_win[player as usize] == Some(false) {
        child.can_win[player as usize] = Some(false);
    }
    match root.result() {
        Some(lost @ Outcome::Win(winner)) if winner != player => child.settle(lost),
        // If the opponent could win against one mark, it could have won the empty board going first.
        Some(Outcome::Draw) if allows_stealing(&root.position) => child.settle(Outcome::Draw),
        _ => {}
    }
}

/// Those that leave the board as it is, each with its number. The first is the identity.
pub(super) fn symmetries(position: &Position) -> impl Iterator<Item = (usize, Symmetry)> {
    let board = position.board();
    board.size().symmetries().enumerate().filter(|(_, it)| it.compare(board).is_eq())
}

/// For each move, the first one that is the same but for a symmetry of the board.
fn twins(position: &Position, moves: &[MoveResult]) -> Vec<usize> {
    let symmetries: Vec<_> = symmetries(position).skip(1).map(|(_, it)| it).collect();
    let twin = |(index, entry): (usize, &MoveResult)| {
        let first = symmetries.iter().map(|symmetry| symmetry.apply(entry.cell)).min();
        first
            .and_then(|cell| moves[..index].binary_search_by_key(&cell, |it| it.cell).ok())
            .unwrap_or(index)
    };
    moves.iter().enumerate().map(twin).collect()
}

fn distance_budget(position: &Position) -> u64 {
    DISTANCE_WORK / position.rules().size().area() as u64
}

/// For a move that wins or loses, unless it has one. With few empty cells it ignores the `budget`.
fn find_distance(
    position: &Position,
    entry: &mut MoveResult,
    budget: u64,
    prover: &mut dyn Prover,
    meter: &mut Meter,
) {
    let is_wanted = meter.limits.wants_plies && entry.plies.is_none();
    let Some(Outcome::Win(attacker)) = entry.result.filter(|_| is_wanted) else { return };
    let after = position.play(entry.cell).expect("an analysis has legal moves");
    let is_exact = after.board().count_empty() <= Analysis::EXACT_DISTANCES;
    let budget = if is_exact { u64::MAX } else { budget.min(distance_budget(position)) };
    let rest = match after.outcome() {
        Some(_) => Some(0),
        None => prover.plies_to_win(Question { position: &after, attacker }, budget, meter),
    };
    entry.plies = rest.map(|plies| plies + 1);
}
