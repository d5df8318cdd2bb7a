//! The whole tree: every move of the opponent's, against every move that the agent makes.
//!
//! It is laid out a ply at a time, so that an agent can be asked about many positions at once. Then it is
//! judged from the last ply back.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::agent::Stopped;
use super::findings::{Answers, Findings};
use super::packed::{Packed, Packer};
use super::{Audit, AuditedSide, Forfeit};
use crate::{Cell, Game, Mark, Outcome, Position, Rules};

/// How many positions an agent is told to expect, and are judged between two words to the watcher.
const LOT: usize = 4096;

/// The positions with one number of marks whose games go on, in the order in which they were reached.
#[derive(Default)]
struct Ply {
    nodes: Vec<Node>,
    /// Each class's place among the nodes.
    places: FxHashMap<Packed, u32>,
    /// The agent's moves, with their chances where those are known.
    moves: Vec<(Cell, f64)>,
    /// For each node, once it is judged.
    fates: Vec<Fate>,
}

struct Node {
    /// The first of its class to be reached.
    board: Packed,
    /// Its part of the ply's moves.
    moves: Range<u32>,
}

/// What can happen to the agent from a position on.
#[derive(Clone, Copy)]
struct Fate {
    truth: Outcome,
    /// The worth to it of its worst result, then the plies to that. Less is worse.
    worst: (i8, u8),
    /// Against the opponent that makes it greatest.
    loss_chance: f64,
}

const FORFEITED: (i8, u8) = (-1, 0);

enum Halt {
    Stopped,
    StartAgain,
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Halt {
        Halt::Stopped
    }
}

pub(super) fn audit(mut findings: Findings, rules: Rules) -> Result<Audit, Stopped> {
    let packer = &Packer::new(rules, findings.may_use_symmetry());
    loop {
        let mut side = |mark| {
            let (plies, forfeits) = Default::default();
            Walk { findings: &mut findings, packer, mark, plies, forfeits, knows_chances: true }
                .side()
        };
        match side(Mark::X).and_then(|x| Ok([x, side(Mark::O)?])) {
            Ok(sides) => return findings.audit(sides, None),
            Err(Halt::Stopped) => return Err(Stopped),
            Err(Halt::StartAgain) => findings.start_again(),
        }
    }
}

struct Walk<'f, 'a> {
    findings: &'f mut Findings<'a>,
    packer: &'f Packer,
    mark: Mark,
    plies: Vec<Ply>,
    /// Each one's reason, and its chance where that is known.
    forfeits: FxHashMap<Packed, (String, f64)>,
    knows_chances: bool,
}

impl Ply {
    fn add(&mut self, board: Packed, class: Packed) {
        self.places.insert(class, self.nodes.len() as u32);
        self.nodes.push(Node { board, moves: 0..0 });
    }

    fn moves_of(&self, node: &Node) -> &[(Cell, f64)] {
        &self.moves[node.moves.start as usize..node.moves.end as usize]
    }
}

fn outcome_of(position: &Position, cell: Cell) -> Option<Outcome> {
    position.play(cell).expect("it has been refereed").outcome()
}

impl Walk<'_, '_> {
    fn side(mut self) -> Result<AuditedSide, Halt> {
        const EMPTY: Packed = 0;
        let mut ply = Ply::default();
        ply.add(EMPTY, EMPTY);
        while !ply.nodes.is_empty() {
            let next = self.expand(&mut ply)?;
            self.plies.push(std::mem::replace(&mut ply, next));
        }
        for depth in (0..self.plies.len()).rev() {
            let places = 0..self.plies[depth].nodes.len();
            self.plies[depth].fates =
                places.map(|place| self.judge(depth, place)).collect::<Result<_, _>>()?;
        }
        let (game, forfeit) = self.worst_game(EMPTY);
        let loss_chance =
            self.knows_chances.then_some(self.plies[0].fates[0].loss_chance.to_bits());
        Ok(AuditedSide { loss_chance, ..self.findings.side(self.mark, game, forfeit) })
    }

    /// Finds the moves in each of a ply's positions, and returns the next ply.
    fn expand(&mut self, ply: &mut Ply) -> Result<Ply, Halt> {
        let mut next = Ply::default();
        for lot in ply.nodes.chunks_mut(LOT) {
            self.findings.may_go_on()?;
            let positions = Vec::from_iter(lot.iter().map(|node| self.packer.position(node.board)));
            let mover = positions[0].to_move().expect("a ply's games go on");
            if mover == self.mark {
                self.findings.agent.expect(&positions);
            }
            for (node, position) in lot.iter_mut().zip(&positions) {
                let cells = if mover == self.mark {
                    self.ask(node, position, &mut ply.moves)?
                } else {
                    position.legal_moves().collect()
                };
                for cell in cells {
                    let board = node.board | self.packer.bit(cell, mover);
                    let class = self.packer.class(board);
                    if !next.places.contains_key(&class) && outcome_of(position, cell).is_none() {
                        next.add(board, class);
                    }
                }
            }
        }
        Ok(next)
    }

    /// Notes the agent's moves in a node, and returns those that are legal.
    fn ask(
        &mut self,
        node: &mut Node,
        position: &Position,
        moves: &mut Vec<(Cell, f64)>,
    ) -> Result<Vec<Cell>, Halt> {
        let Answers { cells, forfeit, chances } =
            self.findings.ask(position, Answers::default())?;
        if self.findings.must_start_again() {
            return Err(Halt::StartAgain);
        }
        self.knows_chances &= chances.is_some();
        let chance_of = |wanted: &dyn Fn(Cell) -> bool| -> f64 {
            chances.iter().flatten().filter(|&&(cell, _)| wanted(cell)).map(|&(_, it)| it).sum()
        };
        if let Some(Forfeit { reason, .. }) = forfeit {
            let chance = if cells.is_empty() { 1.0 } else { chance_of(&|it| !cells.contains(&it)) };
            self.forfeits.insert(node.board, (reason, chance));
        }
        node.moves = moves.len() as u32..(moves.len() + cells.len()) as u32;
        moves.extend(cells.iter().map(|&cell| (cell, chance_of(&|it| it == cell))));
        Ok(cells)
    }

    /// The next ply must have been judged.
    fn fate_after(&self, position: &Position, board: Packed, cell: Cell) -> Fate {
        let mover = position.to_move().expect("a ply's games go on");
        let fate = match self.find(board | self.packer.bit(cell, mover)) {
            Some((ply, place)) => ply.fates[place],
            None => {
                let truth = outcome_of(position, cell).expect("only a finished game has no node");
                let worth = truth.worth_to(self.mark);
                Fate { truth, worst: (worth, 0), loss_chance: f64::from(worth < 0) }
            }
        };
        Fate { worst: (fate.worst.0, fate.worst.1 + 1), ..fate }
    }

    fn find(&self, board: Packed) -> Option<(&Ply, usize)> {
        let ply = self.plies.get(board.count_ones() as usize)?;
        Some((ply, *ply.places.get(&self.packer.class(board))? as usize))
    }

    fn judge(&mut self, depth: usize, place: usize) -> Result<Fate, Stopped> {
        if place.is_multiple_of(LOT) {
            self.findings.may_go_on()?;
        }
        let (ply, other) = (&self.plies[depth], self.mark.other());
        let node @ &Node { board, .. } = &ply.nodes[place];
        let position = self.packer.position(board);
        if position.to_move() == Some(other) {
            let fates = position.legal_moves().map(|cell| self.fate_after(&position, board, cell));
            let worse = |a: Fate, b: Fate| Fate {
                truth: std::cmp::max_by_key(a.truth, b.truth, |it| it.worth_to(other)),
                worst: a.worst.min(b.worst),
                loss_chance: a.loss_chance.max(b.loss_chance),
            };
            return Ok(fates.reduce(worse).expect("a game that goes on has a move"));
        }
        let with_fate = |&(cell, chance)| (cell, chance, self.fate_after(&position, board, cell));
        let moves = Vec::from_iter(ply.moves_of(node).iter().map(with_fate));
        let reached = moves.iter().map(|(.., it)| it.truth).max_by_key(|it| it.worth_to(self.mark));
        let truth = self.findings.truth_given(&position, reached);
        let truth = truth.expect("the solver has no limit here");
        let (worst, loss_chance) =
            self.forfeits.get(&board).map_or(((i8::MAX, 0), 0.0), |it| (FORFEITED, it.1));
        let (mut fate, mut mistakes) = (Fate { truth, worst, loss_chance }, Vec::new());
        for (cell, chance, after) in moves {
            fate.worst = fate.worst.min(after.worst);
            fate.loss_chance += chance * after.loss_chance;
            mistakes.extend((after.truth != truth).then_some(cell));
        }
        let forfeit = self.forfeit_in(board);
        self.findings.count(&position, self.packer.class_size(board), &mistakes, forfeit.as_ref());
        Ok(fate)
    }

    fn forfeit_in(&self, board: Packed) -> Option<Forfeit> {
        let (reason, _) = self.forfeits.get(&board)?;
        Some(Forfeit { position: Box::new(self.packer.position(board)), reason: reason.clone() })
    }

    /// The shortest, and of those the first in reading order.
    fn worst_game(&self, mut board: Packed) -> (Game, Option<Forfeit>) {
        let mut game = Game::starting_at(self.packer.position(board));
        while let Some(mover) = game.position().to_move() {
            if let Some(forfeit) = self.forfeit_in(board) {
                return (game, Some(forfeit));
            }
            let position = *game.position();
            let (ply, place) = self.find(board).expect("a game that goes on has a node");
            let (node, worst) = (&ply.nodes[place], ply.fates[place].worst);
            let to_node = self.packer.images(board).find(|&(_, image)| image == node.board);
            let (symmetry, _) = to_node.expect("a node is an image of each board in its class");
            let mut cells: Vec<Cell> = match mover == self.mark {
                true => {
                    ply.moves_of(node).iter().map(|&(it, _)| symmetry.inverse().apply(it)).collect()
                }
                false => position.legal_moves().collect(),
            };
            cells.retain(|&cell| self.fate_after(&position, board, cell).worst == worst);
            let cell = cells.into_iter().min().expect("some move leads to the worst");
            game.play(cell).expect("the walk made this move");
            board |= self.packer.bit(cell, mover);
        }
        (game, None)
    }
}
