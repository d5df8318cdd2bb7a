//! A game with the other lines that have been tried in it, and what has been said of each move.

use super::{Cell, Game, IllegalMove, Position};

/// A move, or the start. Its number lasts for as long as the tree does.
pub type NodeId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Variations {
    start: Position,
    nodes: Vec<Node>,
    /// X's name and O's, or nothing.
    pub players: [String; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    /// The node before it, and the move from there. The start has none.
    origin: Option<(NodeId, Cell)>,
    /// The main line's move first.
    children: Vec<NodeId>,
    annotation: Annotation,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[doc(hidden)]
pub struct Annotation {
    pub comment: String,
    pub is_mistake: bool,
}

impl Variations {
    pub const START: NodeId = 0;

    /// With that game for its main line.
    pub fn of(game: &Game) -> Variations {
        let (start, players) = (*game.start(), Default::default());
        let mut tree = Variations { start, nodes: vec![Node::default()], players };
        game.moves().iter().fold(Variations::START, |node, &cell| tree.add(node, cell));
        tree
    }

    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The move that leads to a node, and the node that it is made from.
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, Cell)> {
        self.nodes[node].origin
    }

    /// The main line's first.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node].children
    }

    pub fn annotation(&self, node: NodeId) -> &Annotation {
        &self.nodes[node].annotation
    }

    /// Adds to what has been said of a node, unless that has been said already.
    pub fn annotate(&mut self, node: NodeId, Annotation { comment, is_mistake }: &Annotation) {
        let old = &mut self.nodes[node].annotation;
        if !old.comment.contains(comment.trim()) {
            old.comment = format!("{}\n{comment}", old.comment).trim().into();
        }
        old.is_mistake |= is_mistake;
    }

    /// Every node that is in the tree, each before its children, and the main line first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![Variations::START];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// The game as far as a node.
    pub fn game_to(&self, node: NodeId) -> Game {
        let back = std::iter::successors(self.origin(node), |&(parent, _)| self.origin(parent));
        let mut game = Game::starting_at(self.start);
        for (_, cell) in Vec::from_iter(back).into_iter().rev() {
            game.play(cell).expect("each move was legal when it was added");
        }
        game
    }

    /// Where the main line from a node ends.
    pub fn end_from(&self, mut node: NodeId) -> NodeId {
        while let Some(&next) = self.children(node).first() {
            node = next;
        }
        node
    }

    /// The node after a move, which begins a variation if it is new and another is there.
    pub fn play(&mut self, node: NodeId, cell: Cell) -> Result<NodeId, IllegalMove> {
        self.game_to(node).play(cell)?;
        Ok(self.add(node, cell))
    }

    fn add(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        let origin = Some((parent, cell));
        let known = self.children(parent).iter().copied().find(|&it| self.origin(it) == origin);
        known.unwrap_or_else(|| {
            let node = self.nodes.len();
            self.nodes.push(Node { origin, ..Node::default() });
            self.nodes[parent].children.push(node);
            node
        })
    }

    /// Takes out a move and all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((parent, _)) = self.origin(node) {
            self.nodes[parent].children.retain(|&it| it != node);
        }
    }

    /// Makes the main line pass through a node.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some((parent, _)) = self.origin(node) {
            self.remove(node);
            self.nodes[parent].children.insert(0, node);
            node = parent;
        }
    }
}
