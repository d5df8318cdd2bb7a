//! Steps under exactly `k` and renju, where a mark can hurt its owner. Nobody passes, and a claim covers
//! only its own board, with such extra marks of the opponent's as it allows. A lenient one also covers a
//! board that lacks some of the opponent's.

use std::str::SplitAsciiWhitespace as Words;

use crate::Checked;
use crate::cells::Cells;
use crate::claim::Board;
use crate::grid::Rule;
use crate::renju::{self, Ruling};
use crate::rules::Step;

impl<const W: usize> Step<'_, W> {
    /// Every move of the opponent's has an answer, ends the game, or is the same as one that has.
    pub fn by_plain_answers(&mut self, entries: Words) -> Checked {
        let mut open = self.claim.board.empty;
        self.claim.wins &= !open.is_empty();
        for entry in entries {
            let (names, rest) = entry.split_at(entry.find([':', '<']).unwrap_or(entry.len()));
            let moves = if names == "*" { open } else { self.cells(names.split(','), open)? };
            let reply = rest.strip_prefix(':').and_then(|reply| reply.split_once(':'));
            match (reply, rest.strip_prefix('<')) {
                (Some((answer, cited)), _) => self
                    .cells([answer], self.claim.board.empty - moves)
                    .and_then(|it| self.answer_plainly(moves.iter().map(Cells::one), it, cited)),
                (_, Some(twin)) => self.equate(moves, twin, open),
                _ if rest == ":ends" => self.end(moves),
                _ => Err("expected `CELLS:ANSWER:STEP`, `CELLS:ends` or `CELLS<TWIN`".to_string()),
            }
            .map_err(|why| format!("at {entry:.40?}, {why}"))?;
            open = open - moves;
        }
        ensure!(open.is_empty(), "there is no answer to {}", self.checker.grid.names(open));
        Ok(())
    }

    /// After any one of the moves, the answer completes a line, or is allowed and leads to a step's board.
    pub fn answer_plainly(
        &mut self,
        moves: impl IntoIterator<Item = Cells<W>>,
        answer: Cells<W>,
        cited: &str,
    ) -> Checked {
        let (grid, board, is_x) = (&self.checker.grid, self.claim.board, self.claim.is_x);
        let prover = board.prover | answer;
        self.claim.allow(0, answer);
        if cited == "line" {
            ensure!(grid.has_line(prover, is_x), "the answer completes no line");
            return Ok(());
        }
        let earlier = self.checker.kept.cited(cited)?;
        ensure!(earlier.is_x == is_x, "the step cited is the other side's");
        ensure!(earlier.board.prover == prover, "the step cited gives the prover other marks");
        ensure!(earlier.is_lenient || !self.claim.is_lenient, "`answers` rests only on `answers`");
        let ruling = |empty| match answer.iter().next() {
            Some(cell) if is_x && grid.rule == Rule::Renju => {
                renju::ruling(grid, prover, empty, cell)
            }
            _ => Ruling::Allowed,
        };
        // No mark of the opponent's turns a move that is plainly allowed into a foul.
        let is_plain = ruling(board.empty) == Ruling::Allowed;
        for cell in moves {
            let (opponent, empty) = (board.opponent | cell, board.empty - cell - answer);
            ensure!(
                earlier.is_lenient || opponent.includes(earlier.board.opponent),
                "the step cited gives the opponent a mark too many"
            );
            match if is_plain { Ruling::Allowed } else { ruling(empty) } {
                Ruling::Allowed => {}
                Ruling::Tolerated => self.claim.allow(0, board.empty),
                Ruling::Forbidden => return Err("the answer is forbidden".to_string()),
            }
            self.claim.rest_on(earlier, Board { prover, opponent, empty }, Cells::NONE)?;
        }
        Ok(())
    }

    /// Each move is a foul, which loses, or else fills the board.
    fn end(&mut self, moves: Cells<W>) -> Checked {
        let (grid, Board { opponent, empty, .. }) = (&self.checker.grid, self.claim.board);
        for cell in moves.iter() {
            let may_foul = grid.rule == Rule::Renju && !self.claim.is_x;
            let is_foul =
                may_foul && renju::ruling(grid, opponent, empty, cell) == Ruling::Forbidden;
            ensure!(
                is_foul || empty.len() == 1,
                "the game goes on after {}",
                grid.names(Cells::one(cell))
            );
            self.claim.wins &= is_foul;
        }
        self.claim.allow(0, empty);
        Ok(())
    }

    /// Nothing can ever depend on an idle cell, so a move in one is the same as a move in another.
    fn equate(&mut self, moves: Cells<W>, twin: &str, open: Cells<W>) -> Checked {
        let (grid, Board { prover, opponent, empty }) = (&self.checker.grid, self.claim.board);
        let twin = grid.cell(twin)?;
        ensure!((empty - open).includes(twin), "the twin has no answer yet");
        let lines = grid.open_lines(prover | empty).chain(grid.open_lines(opponent | empty));
        let matters = lines.into_iter().any(|(line, flanks)| (line | flanks).meets(moves | twin));
        ensure!(!matters, "a cell lies on or flanks an open line");
        self.claim.allow(0, empty);
        Ok(())
    }

    /// A pairing or the potential needs the prover to be free to play any cell.
    pub fn rule_out_fouls(&self) -> Checked {
        let (grid, Board { prover, empty, .. }) = (&self.checker.grid, self.claim.board);
        let mut covered = Cells::NONE;
        if self.claim.is_x && grid.rule == Rule::Renju {
            for (line, _) in grid.open_lines(prover | empty) {
                ensure!(
                    !covered.meets(line),
                    "{} may become forbidden",
                    grid.names(covered & line)
                );
                covered = covered | (line & empty);
            }
        }
        Ok(())
    }
}
