"""`label` gives one answer for each input, in order, or raises."""

import datetime

import noughts
import numpy as np
import pandas as pd
import pytest

PLACES = [
    f"{row}-{col}" for row in ("top", "middle", "bottom") for col in ("left", "middle", "right")
]


def boards(given, **options):
    return [(row["board"], row["k"]) for row in noughts.label(given, moves=False, **options)]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([np.zeros((2, 3, 3)), np.diag([1, 0, 0])], "board 0: .*several boards"),
        ([np.diag([1, 0, 0]), np.zeros((3, 3, 2))], "board 1: .*plane"),
        ([[], np.diag([1, 0, 0])], "board 0: .*empty"),
        ([{"id": 1}, np.diag([1, 0, 0])], "board 0: .*no board"),
        ([np.full((3, 3), 0.5)], "0.5"),
        (np.zeros((3, 3, 2)), "plane"),
        (np.diag([1, 0, 0]), "put it in a list"),
        (pd.DataFrame(np.diag([1, 0, 0])), "no board found"),
        (pd.DataFrame({"board": ["XO./.../..."], "k": ["three"]}), "whole number"),
    ],
)
def test_what_is_not_one_board_each_raises(given, cause):
    with pytest.raises(noughts.UnreadableError, match=cause):
        noughts.label(given, marks=(1, 2, 0))


def test_kinds_of_input_can_be_mixed():
    given = [np.diag([1, 0, 0]), "b2", noughts.Position("c1"), {"board": [0] * 8 + [1]}]
    expected = ["X../.../...", ".../.X./...", "..X/.../...", ".../.../..X"]
    assert boards(given, marks=(1, 2, 0)) == [(board, 3) for board in expected]


def test_a_frames_headings_place_its_cells():
    frame = pd.DataFrame([["x", "o", *[None] * 7]], columns=PLACES)[sorted(PLACES)]
    frame["played"] = datetime.datetime(2020, 1, 1)
    assert boards(frame) == [("XO./.../...", 3)]
    assert noughts.Position(frame[sorted(PLACES)].iloc[0]).board == "XO./.../..."


def test_a_frames_k_is_obeyed_beside_any_board():
    board = "XXX./OO../..../...."
    assert boards(pd.DataFrame({"Board": [board], "k": [3]})) == [(board, 3)]
    cells = pd.DataFrame([list(board.replace("/", ""))]).assign(K=3.0)
    assert boards(cells) == [(board, 3)]
    assert boards(
        pd.DataFrame({"state": [np.array([list(row) for row in board.split("/")])], "k": [3]})
    ) == [(board, 3)]


@pytest.mark.parametrize("call", [noughts.solve, noughts.analyze, noughts.move, noughts.review])
def test_none_is_no_board(call):
    with pytest.raises(TypeError):
        call(None)
    with pytest.raises(TypeError):
        noughts.label([None])


def test_review_takes_games_as_people_hold_them():
    assert noughts.review("1. b2 a1", first="o").game == "3x3k3 o b2 a1"
    assert noughts.review("X../.O./..X c1").moves[0].mistake
    with pytest.raises(noughts.IllegalMoveError, match="move 2"):
        noughts.review(["b2", "b2"])
    with pytest.raises(noughts.UnreadableError, match="not 2 in a row"):
        noughts.review("3x3k3 b2", k=2)
