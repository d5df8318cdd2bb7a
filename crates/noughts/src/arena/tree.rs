//! The whole tree: every move of the opponent's, against every move that the agent makes.

use std::collections::HashMap;

use super::agent::Stopped;
use super::findings::{Answers, Findings};
use super::{Audit, AuditedSide, Forfeit};
use crate::{Cell, Game, Mark, Outcome, Position, Rules};

/// What can happen to the agent from a position on.
#[derive(Clone, Copy)]
struct Node {
    truth: Outcome,
    /// The worth to it of its worst result, then the plies to that. Less is worse.
    worst: (i8, u8),
    /// The move towards that; `None` at the end of a game, or at a forfeit.
    next: Option<Cell>,
}

enum Halt {
    Stopped,
    StartAgain,
}

pub(super) fn audit(mut findings: Findings, rules: Rules) -> Result<Audit, Stopped> {
    loop {
        let mut side = |mark| {
            let (nodes, forfeits) = Default::default();
            Walk { findings: &mut findings, mark, nodes, forfeits }.side(rules)
        };
        match side(Mark::X).and_then(|x| Ok([x, side(Mark::O)?])) {
            Ok(sides) => return Ok(findings.audit(sides, None)),
            Err(Halt::Stopped) => return Err(Stopped),
            Err(Halt::StartAgain) => findings.start_again(),
        }
    }
}

struct Walk<'f, 'a> {
    findings: &'f mut Findings<'a>,
    mark: Mark,
    nodes: HashMap<u32, Node>,
    forfeits: HashMap<u32, String>,
}

fn key(position: &Position) -> u32 {
    position.key().try_into().expect("only small boards are walked")
}

impl Walk<'_, '_> {
    fn side(mut self, rules: Rules) -> Result<AuditedSide, Halt> {
        let mut game = Game::new(rules);
        while let Some(cell) = self.visit(game.position())?.next {
            game.play(cell).expect("the walk made this move");
        }
        let position = *game.position();
        let forfeit = self
            .forfeits
            .remove(&key(&position))
            .map(|reason| Forfeit { position: Box::new(position), reason });
        Ok(self.findings.side(self.mark, game, forfeit))
    }

    fn visit(&mut self, position: &Position) -> Result<Node, Halt> {
        if let Some(outcome) = position.outcome() {
            return Ok(Node {
                truth: outcome,
                worst: (outcome.worth_to(self.mark), 0),
                next: None,
            });
        }
        if let Some(&node) = self.nodes.get(&key(position)) {
            return Ok(node);
        }
        let is_agents_turn = position.to_move() == Some(self.mark);
        let Answers { cells, forfeit } = if is_agents_turn {
            self.findings.ask(position, Answers::default()).map_err(|Stopped| Halt::Stopped)?
        } else {
            Answers { cells: position.legal_moves().collect(), forfeit: None }
        };
        if self.findings.must_start_again() {
            return Err(Halt::StartAgain);
        }

        let truth = self.findings.truth(position).expect("the solver has no limit here");
        let worst = if forfeit.is_some() { (-1, 0) } else { (i8::MAX, 0) };
        let (mut node, mut mistake) = (Node { truth, worst, next: None }, None);
        for cell in cells {
            let child = self.visit(&position.play(cell).expect("it has been refereed"))?;
            let worst = (child.worst.0, child.worst.1 + 1);
            if worst < node.worst {
                node = Node { truth, worst, next: Some(cell) };
            }
            mistake = mistake.or((child.truth != truth).then_some(cell));
        }
        if is_agents_turn {
            self.findings.count(position, mistake, forfeit.as_ref());
        }
        self.forfeits.extend(forfeit.map(|it| (key(position), it.reason)));
        self.nodes.insert(key(position), node);
        Ok(node)
    }
}
