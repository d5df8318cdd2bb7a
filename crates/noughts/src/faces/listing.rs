//! A tree of variations as a list of moves, in which each variation follows the move that it replaces.

use super::report::Side;
use super::wire::{Written, shared};
use crate::rules::NodeId;
use crate::{Cell, Mark, Variations};

shared! {
    #[serde(rename_all = "camelCase")]
    pub struct ListedMove {
        pub node: usize,
        /// Both sides' moves are counted, from 1.
        pub number: usize,
        pub cell: Written<Cell>,
        pub side: Side,
        pub is_mistake: bool,
        /// How many variations it is inside, whether it starts the innermost, and how many end with it.
        pub depth: usize,
        pub opens: bool,
        pub closes: usize,
    }
}

pub(super) fn list(tree: &Variations) -> Vec<ListedMove> {
    let mut moves = Vec::new();
    list_after(tree, Variations::START, 1, 0, &mut moves);
    moves
}

fn list_after(
    tree: &Variations,
    mut parent: NodeId,
    first_number: usize,
    depth: usize,
    moves: &mut Vec<ListedMove>,
) {
    let opener = tree.start().to_move().unwrap_or(Mark::X);
    for number in first_number.. {
        let Some((&main, others)) = tree.children(parent).split_first() else { return };
        let listed = |node, opens: bool| ListedMove {
            node,
            number,
            cell: Written(tree.origin(node).expect("a child is a move").1),
            side: if number % 2 == 1 { opener } else { opener.other() }.into(),
            is_mistake: tree.annotation(node).is_mistake,
            depth: depth + usize::from(opens),
            opens,
            closes: 0,
        };
        moves.push(listed(main, false));
        for &other in others {
            moves.push(listed(other, true));
            list_after(tree, other, number + 1, depth + 1, moves);
            moves.last_mut().expect("one was just added").closes += 1;
        }
        parent = main;
    }
}
