//! A study as plain data: how it reaches the page from a file, and how the page keeps it over a reload.

use super::wire::{PosedGame, Written};
use crate::rules::{Annotation, NodeId};
use crate::{Cell, Game, Variations};

const VERSION: u32 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
struct Record {
    version: u32,
    start: Written<PosedGame>,
    players: [String; 2],
    /// Each move, with the place of the node before it. The start's place is 0, and the first move's 1.
    moves: Vec<(usize, Written<Cell>)>,
    /// By place.
    annotations: Vec<Annotation>,
    current: usize,
}

pub(super) fn write(tree: &Variations, current: NodeId) -> String {
    let nodes: Vec<NodeId> = tree.nodes().collect();
    let place = |node| nodes.iter().position(|&it| it == node).expect("it is in the tree");
    let origins = nodes.iter().filter_map(|&node| tree.origin(node));
    let record = Record {
        version: VERSION,
        start: Written(PosedGame(Game::starting_at(*tree.start()))),
        players: tree.players.clone(),
        moves: origins.map(|(parent, cell)| (place(parent), Written(cell))).collect(),
        annotations: nodes.iter().map(|&node| tree.annotation(node).clone()).collect(),
        current: place(current),
    };
    serde_json::to_string(&record).expect("it is plain data")
}

/// The tree and its current node; `None` if the text is damaged, or of another version.
pub(super) fn read(text: &str) -> Option<(Variations, NodeId)> {
    let record = serde_json::from_str(text).ok().filter(|it: &Record| it.version == VERSION)?;
    let mut tree = Variations::of(&Game::starting_at(*record.start.0.0.position()));
    tree.players = record.players;
    let mut nodes = vec![Variations::START];
    for (before, Written(cell)) in record.moves {
        nodes.push(tree.play(*nodes.get(before)?, cell).ok()?);
    }
    nodes.iter().zip(&record.annotations).for_each(|(&node, it)| tree.annotate(node, it));
    Some((tree, *nodes.get(record.current)?))
}
