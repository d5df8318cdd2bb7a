//! The parts' proofs, joined into one.

use std::io::{self, Write};

use super::job::{Finding, Job};
use super::{Node, Split};
use crate::rules::bits::MAX_WORDS;
use crate::solver::certificate::text::{Claim, Steps};
use crate::solver::certificate::{self, Strategy};
use crate::solver::inquiry;
use crate::solver::question::Answer;
use crate::solver::state::{Move, PASS, State};
use crate::{Cell, Outcome};

impl Split {
    pub(super) fn write_proof(&self, result: Outcome, out: &mut dyn Write) -> io::Result<()> {
        certificate::write(&self.position, result, out, |question, out| {
            let size = self.position.rules().size();
            let id =
                (0..self.questions).find(|&it| self.nodes[it].job.attacker == question.attacker);
            let mut steps = Steps::new(size, out);
            let (played, _) = self.write(id.expect("the result rests on it"), &mut steps)?;
            Ok(Strategy { first_move: size.cell(played.into()), steps: steps.count })
        })
    }

    /// Writes the strategy of the side that gets its way. Returns its move, if it is to move, and the
    /// step that then holds, unless the move completes a line.
    fn write(&self, id: usize, steps: &mut Steps) -> io::Result<(Move, Option<u64>)> {
        let Node { job: Job { position, .. }, children, .. } = &self.nodes[id];
        if let Some(Finding::Proved { played, steps: count, text, .. }) = self.finding(id) {
            steps.paste(text, *count)?;
            return Ok((*played, (*count > 0).then(|| steps.count - 1)));
        }
        let size = position.rules().size();
        let number = |cell: Cell| (cell.row() * size.cols() + cell.col()) as Move;
        if let Some(&(cell, child)) =
            children.iter().find(|it| self.answer(it.1) == Some(Answer::Fails))
        {
            return Ok((number(cell), self.write(child, steps)?.1));
        }
        let mut replies = Vec::new();
        for &(cell, child) in children {
            let (played, step) = self.write(child, steps)?;
            for (index, symmetry) in inquiry::symmetries(position) {
                let twin = number(symmetry.apply(cell));
                if replies.iter().all(|&(other, _, _)| other != twin) {
                    let answer =
                        size.cell(played.into()).map_or(PASS, |it| number(symmetry.apply(it)));
                    replies.push((
                        twin,
                        answer,
                        step.map(|it| steps.mirror(index, it)).transpose()?,
                    ));
                }
            }
        }
        let opponent = position.to_move().expect("a finished game is never split");
        let rule = if position.rules().rule().is_monotone() { "answers" } else { "plain" };
        steps.word(rule).board(Claim::against_mover(&State::<MAX_WORDS>::new(position, opponent)));
        for (cell, _) in position.forbidden() {
            steps.word(" ").cell(number(cell)).word(":ends");
        }
        for (cell, answer, step) in replies {
            steps.word(" ").cell(cell).answer(answer, step);
        }
        Ok((PASS, Some(steps.finish()?)))
    }
}
