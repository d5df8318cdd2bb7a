"""What release e722b84 stored and took. The pickle is never made again."""

import dataclasses
import inspect
import pickle
from pathlib import Path

import noughts
import pytest
from noughts import Position

LIMITS = "timeout nodes memory threads"


def test_released_pickles_open_whole():
    stored = (Path(__file__).parent / "released/results.pickle").read_bytes()
    *positions, choice, solution, analysis, review, error = pickle.loads(stored)
    assert positions == [
        Position("a1 b1 b2"),
        Position("OOO/XX./...", first="o"),
        Position(size=(1, 9), k=2),
    ]
    assert (choice.cell, choice.row, choice.col, choice.proved) == ("b2", 1, 1, True)
    assert solution == noughts.solve("X../.../...")
    assert analysis == noughts.analyze("XOX/OXO/...")
    assert "W1" in analysis._repr_svg_()
    assert (review.game, review.moves[1].better) == ("3x3k3 b2 b1", ("a1", "c1", "a3", "c3"))
    assert (choice.score, analysis.estimates, review.decisive) == (None, (), None)
    assert (type(error), error.args) == (noughts.ImpossibleError, ("why",))
    assert all(dataclasses.astuple(it) for it in (choice, solution, analysis, review))


@pytest.mark.parametrize(
    ("thing", "in_order", "by_name"),
    [
        (noughts.Choice, "cell row col reason proved result", ""),
        (noughts.Solution, "result best nodes seconds", ""),
        (noughts.MoveResult, "cell result plies", ""),
        (noughts.Analysis, "position result moves", ""),
        (noughts.ReviewedMove, "cell player before after mistake better line comment", ""),
        (noughts.Review, "game status summary moves", ""),
        (Position, "board", "size k marks first to_move"),
        (noughts.move, "board level", "seed think"),
        (noughts.solve, "board", LIMITS),
        (noughts.analyze, "board", LIMITS),
        (noughts.review, "game", f"size k {LIMITS}"),
        (noughts.positions, "size k", "unique"),
        (noughts.label, "boards", f"moves size k marks first to_move {LIMITS}"),
    ],
)
def test_released_arguments_are_taken(thing, in_order, by_name):
    signature = inspect.signature(thing)
    names = in_order.split()
    bound = signature.bind(*names, **{name: name for name in by_name.split()})
    assert all(name == value for name, value in bound.arguments.items())
