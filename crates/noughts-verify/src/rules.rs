//! The rules by which a step follows. `docs/proofs.md` argues that each is sound.

use std::str::SplitAsciiWhitespace as Words;

use crate::Checked;
use crate::cells::Cells;
use crate::claim::{Board, Claim};
use crate::grid::{Grid, Rule};
use crate::kept::Kept;

/// The letters of a step's board: the prover's, the opponent's, empty and a wall.
const LETTERS: &[u8; 4] = b"+-.#";

pub struct Checker<const W: usize> {
    pub grid: Grid<W>,
    pub kept: Kept<W>,
    /// Whose the steps are for now.
    pub is_prover_x: bool,
    /// From version 2 on, a board may be given by its differences from the last, and an answer may fork.
    pub version: u8,
    pub last_board: Option<[Cells<W>; 4]>,
}

/// A step as it is being checked.
pub struct Step<'a, const W: usize> {
    pub checker: &'a Checker<W>,
    pub claim: Claim<W>,
    /// The opponent's live lines, and the prover's.
    threats: Vec<Cells<W>>,
    chances: Vec<Cells<W>>,
    /// The empty cells in which a mark can matter. In freestyle they are those on a live line.
    live: Cells<W>,
}

impl<const W: usize> Checker<W> {
    /// What a step proves, given those before it.
    pub fn check(&mut self, rule: &str, mut words: Words) -> Checked<Claim<W>> {
        let mut next = || words.next().ok_or("the step is cut short");
        if rule == "mirror" {
            let (image, earlier) = (self.grid.symmetry(next()?)?, self.kept.cited(next()?)?);
            ensure!(next().is_err(), "`mirror` takes a symmetry and a step, and no more");
            let Board { prover, opponent, empty } = earlier.board;
            let [prover, opponent, empty] = [prover, opponent, empty].map(&image);
            let board = Board { prover, opponent, empty };
            return Ok(Claim { board, zones: earlier.zones.map(image), ..*earlier });
        }
        let is_plain = self.grid.rule != Rule::Freestyle;
        let follows = match rule {
            "answers" if self.grid.rule != Rule::Renju => Step::by_answers,
            "plain" if is_plain => Step::by_plain_answers,
            "pairs" => Step::by_pairs,
            "potential" => Step::by_potential,
            _ => return Err(format!("{rule:.20?} is no rule here")),
        };
        let text = next()?;
        let sets = match (text.strip_prefix('='), self.last_board) {
            (Some(changes), Some(last)) => self.grid.changed(last, changes, LETTERS)?,
            _ => self.grid.board(text, LETTERS)?,
        };
        self.last_board = (self.version > 1).then_some(sets);
        let [prover, opponent, empty, walls] = sets;
        ensure!(!is_plain || walls.is_empty(), "under this rule a board has no walls");
        let board = Board { prover, opponent, empty };
        let mut step = self.step(board, self.is_prover_x, rule == "answers");
        step.rule_out_a_win_in_one(Cells::NONE, Cells::NONE)?;
        follows(&mut step, words)?;
        Ok(step.claim)
    }

    /// Whether the prover wins a real position, and not only holds it, by a first move and a step.
    pub fn conclude(
        &self,
        board: Board<W>,
        is_x: bool,
        first_move: &str,
        cited: &str,
    ) -> Checked<bool> {
        let mut step = self.step(board, is_x, false);
        step.answer([Cells::NONE], step.cell_or_pass(first_move, Cells::NONE)?, cited)?;
        Ok(step.claim.wins)
    }

    /// Starts from the strongest claim about a board, which the check weakens to what is shown.
    fn step(&self, board: Board<W>, is_x: bool, is_lenient: bool) -> Step<'_, W> {
        let is_opponent_exact = self.grid.is_exact(!is_x) && !is_lenient;
        let threats = self.grid.live_lines(board.opponent, board.empty, is_opponent_exact);
        let chances = self.grid.live_lines(board.prover, board.empty, self.grid.is_exact(is_x));
        let on_lines = union(threats.iter().chain(&chances)) & board.empty;
        let live = if self.grid.rule == Rule::Freestyle { on_lines } else { board.empty };
        let zones = [Cells::NONE, Cells::NONE, live];
        let claim = Claim { board, zones, wins: true, is_x, is_lenient };
        Step { checker: self, claim, threats, chances, live }
    }
}

impl<const W: usize> Step<'_, W> {
    /// Each of the opponent's lines must have two empty cells, whatever extra marks are allowed. That is
    /// after any one of the moves and the answer, if there are some.
    fn rule_out_a_win_in_one(&mut self, moves: Cells<W>, answer: Cells<W>) -> Checked {
        for &line in self.threats.iter().filter(|line| !line.meets(answer)) {
            let (gaps, played) = (line & self.claim.board.empty, line & moves);
            let left = gaps.len() - played.len().min(1);
            ensure!(left >= 2, "the opponent completes {}", self.checker.grid.names(line));
            self.claim.allow(left - 2, if played.len() == 1 { gaps - played } else { gaps });
        }
        Ok(())
    }

    /// Every move of the opponent's has an answer, or is no better than one that has.
    fn by_answers(&mut self, entries: Words) -> Checked {
        let (grid, mut open) = (&self.checker.grid, self.claim.board.empty);
        ensure!(!self.live.is_empty(), "there is no move to answer");
        for entry in entries {
            let (names, rest) = entry.split_at(entry.find([':', '<']).unwrap_or(entry.len()));
            let moves =
                if names == "*" { open & self.live } else { self.cells(names.split(','), open)? };
            let reply = rest.strip_prefix(':').and_then(|reply| reply.split_once(':'));
            match (reply, rest.strip_prefix('<')) {
                (Some((answer, wins)), _) if wins.contains('+') => self.fork(moves, answer, wins),
                (Some(("pass", _)), _) | (_, Some(_)) if grid.rule != Rule::Freestyle => {
                    Err("under this rule each move needs an answer".to_string())
                }
                (Some((answer, cited)), _) => self
                    .cell_or_pass(answer, moves)
                    .and_then(|answer| self.answer(moves.iter().map(Cells::one), answer, cited)),
                (_, Some(better)) => self.dominate(moves, better, open),
                _ => Err("expected `CELLS:ANSWER:STEP` or `CELLS<BETTER`".to_string()),
            }
            .map_err(|why| format!("at {entry:.40?}, {why}"))?;
            open = open - moves;
        }
        ensure!(!open.meets(self.live), "there is no answer to {}", grid.names(open & self.live));
        Ok(())
    }

    /// After any one of the moves, the answer completes a line, or leads to what a step covers.
    fn answer(
        &mut self,
        moves: impl IntoIterator<Item = Cells<W>>,
        answer: Cells<W>,
        cited: &str,
    ) -> Checked {
        let (grid, board) = (&self.checker.grid, self.claim.board);
        if grid.rule != Rule::Freestyle {
            return self.answer_plainly(moves, answer, cited);
        }
        let prover = board.prover | answer;
        let earlier = if cited == "line" { None } else { Some(self.checker.kept.cited(cited)?) };
        ensure!(
            earlier.is_some() || grid.has_line(prover, self.claim.is_x),
            "the answer completes no line"
        );
        let reach = union(self.threats.iter().filter(|line| !line.meets(answer)));
        self.claim.allow(0, answer);
        for cell in moves {
            let (opponent, empty) = (board.opponent | cell, board.empty - cell - answer);
            if let Some(earlier) = earlier {
                self.claim.rest_on(earlier, Board { prover, opponent, empty }, reach)?;
            }
        }
        Ok(())
    }

    /// After any one of the moves, the answer leaves two cells that win, and the opponent can take only one.
    fn fork(&mut self, moves: Cells<W>, answer: &str, wins: &str) -> Checked {
        ensure!(self.checker.version > 1, "version 1 has no forks");
        let (grid, board) = (&self.checker.grid, self.claim.board);
        let answer = self.cells([answer], board.empty - moves)?;
        let wins = self.cells(wins.splitn(2, '+'), board.empty - moves - answer)?;
        for win in wins.iter().map(Cells::one) {
            let has_line = grid.has_line(board.prover | answer | win, self.claim.is_x);
            ensure!(has_line, "{} completes no line", grid.names(win));
        }
        self.claim.allow(0, answer | wins);
        self.rule_out_a_win_in_one(moves, answer)
    }

    /// A move is no better than one that lies on all its live lines, of both sides.
    fn dominate(&mut self, moves: Cells<W>, better: &str, open: Cells<W>) -> Checked {
        let better = self.checker.grid.cell(better)?;
        let is_answered = (self.claim.board.empty - open).includes(better);
        ensure!(is_answered, "the better move has no answer yet");
        let lines = self.threats.iter().chain(&self.chances);
        let missed = lines.filter(|line| !line.meets(better)).any(|line| line.meets(moves));
        ensure!(!missed, "a live line through the move misses the better one");
        self.claim.allow(0, self.live);
        Ok(())
    }

    /// Each of the opponent's lines holds a pair of cells, or one of the groups of a ring. The ring
    /// `a-b-c-d-e` has the groups `ab`, `bcd` and `dea`.
    fn by_pairs(&mut self, parts: Words) -> Checked {
        let (mut free, mut groups, mut ring) = (self.claim.board.empty, Vec::new(), Vec::new());
        for part in parts {
            ring.clear();
            for name in part.split('-') {
                let cell = self.cells([name], free)?;
                free = free - cell;
                ring.push(cell);
            }
            let is_ring = ring.len() > 2 && ring.len() % 2 == 1;
            ensure!(is_ring || ring.len() == 2, "{part:.40?} is neither a pair nor a ring");
            groups.push(ring[0] | ring[1]);
            ring.push(ring[0]);
            groups.extend(ring[1..].windows(3).step_by(2).map(|three| union(three.iter())));
        }
        let is_held = |line: &&Cells<W>| groups.iter().any(|&group| line.includes(group));
        if let Some(&line) = self.threats.iter().find(|line| !is_held(line)) {
            return Err(format!("{} holds no pair", self.checker.grid.names(line)));
        }
        self.only_holds()
    }

    /// Erdős and Selfridge: a line weighs 2^-(its empty cells). If the opponent's lines weigh less than
    /// 1 after its best move, the prover can keep them so, and a full line would weigh 1.
    fn by_potential(&mut self, mut words: Words) -> Checked {
        const ONE: u64 = 1 << 26;
        ensure!(words.next().is_none(), "`potential` takes a board, and no more");
        let (empty, mut total, mut gains) = (self.claim.board.empty, 0, vec![0; 64 * W]);
        for &line in &self.threats {
            let weight = ONE >> (line & empty).len();
            total += weight;
            (line & empty).iter().for_each(|cell| gains[cell] += weight);
        }
        let most = total + gains.into_iter().max().unwrap_or(0);
        ensure!(most < ONE, "the opponent's potential reaches {}", most as f64 / ONE as f64);
        self.only_holds()
    }

    fn only_holds(&mut self) -> Checked {
        self.claim.wins = false;
        self.claim.allow(0, self.live);
        self.rule_out_fouls()
    }

    /// An answer to any one of the moves.
    fn cell_or_pass(&self, answer: &str, moves: Cells<W>) -> Checked<Cells<W>> {
        if answer == "pass" {
            return Ok(Cells::NONE);
        }
        let cell = self.cells([answer], self.claim.board.empty)?;
        ensure!(!cell.meets(moves), "the opponent has just taken the answer's cell");
        Ok(cell)
    }

    /// Reads different cells, all of them `free`.
    pub fn cells<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
        free: Cells<W>,
    ) -> Checked<Cells<W>> {
        names.into_iter().try_fold(Cells::NONE, |cells, name| {
            let cell = self.checker.grid.cell(name)?;
            ensure!((free - cells).includes(cell), "{name} is not empty, or is used twice");
            Ok(cells | cell)
        })
    }
}

fn union<'a, const W: usize>(lines: impl Iterator<Item = &'a Cells<W>>) -> Cells<W> {
    lines.fold(Cells::NONE, |cells, &line| cells | line)
}
