import copy
import itertools
import pickle
import random
from xml.etree import ElementTree

import noughts
import numpy as np
import pytest
from noughts import Position


def test_every_notation_gives_the_same_position():
    numbers = [[1, -1, 0], [0, 1, 0], [0, 0, 0]]
    same = [
        Position("a1 b1 b2"),
        Position(["XO.", ".X.", "..."]),
        Position([["X", "O", None], [None, "X", None], [None] * 3]),
        Position(numbers, marks=(1, -1, 0)),
        Position(np.array(numbers, dtype=float), marks="1,-1,0"),
        Position(list(np.array(numbers).ravel()), marks=(1, -1, 0)),
        Position().play((0, 0)).play("b1").play((np.int64(1), 1)),
    ]
    assert set(same) == {Position("XO./.X./...")}


def test_numbers_are_never_read_silently():
    with pytest.warns(noughts.NotationWarning, match='marks="1,-1,0"'):
        assert Position([[-1, 1, 0], [0, 0, 0], [0, 0, 0]]).board == "XO./.../..."


def test_repr_pickle_and_lists_rebuild_a_position():
    odd = [
        Position(size=(1, 9), k=2),
        Position(first="o"),
        Position("OOO/XX./...", first="o"),
        Position(size=1, k=1),
    ]
    for position in [*noughts.positions(), *noughts.positions((2, 2), 2), *odd]:
        assert eval(repr(position)) == pickle.loads(pickle.dumps(position)) == position
    assert copy.deepcopy(odd) == odd
    assert Position(odd[0].tolist(), size=(1, 9), k=2) == odd[0]


def test_positions_cannot_be_changed():
    with pytest.raises(AttributeError):
        Position().k = 4


def test_pictures_are_valid_svg():
    for thing, words in (Position("XXX/OO./..."), "XXX/OO./..."), (noughts.analyze("a1"), "L6"):
        assert words in list(ElementTree.fromstring(thing._repr_svg_()).itertext())


def test_errors_carry_the_explanation():
    with pytest.raises(noughts.ImpossibleError, match='If O opened, use first="o"'):
        Position("O../.../...")
    with pytest.raises(noughts.IllegalMoveError, match="b2 is already taken by X"):
        Position("b2").play((1, 1))
    with pytest.raises(noughts.UnreadableError) as raised:
        Position("hello")
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args


def test_junk_raises_only_type_errors_and_our_own():
    endless, deep = [], []
    endless.append(endless)
    for _ in range(5000):
        deep = [deep]
    junk = [
        -1,
        0,
        10**30,
        float("nan"),
        "",
        "\0",
        "z99",
        b"X",
        [],
        [[]],
        {},
        (1, 2, 3),
        object(),
        endless,
        deep,
    ]
    calls = [
        Position,
        Position().play,
        noughts.positions,
        noughts.label,
        noughts.review,
        lambda it: noughts.label([it]),
        lambda it: noughts.move("b2", it),
        *(lambda it, name=name: Position("b2", **{name: it}) for name in ("size", "k", "first")),
        *(
            lambda it, name=name: noughts.solve("b2", **{name: it})
            for name in ("timeout", "nodes", "memory", "threads")
        ),
    ]
    refused = 0
    for call, value in itertools.product(calls, junk):
        try:
            call(value)
        except (TypeError, noughts.Error):
            refused += 1
    assert refused > 0.9 * len(calls) * len(junk)


@pytest.mark.parametrize(
    ("rows", "cols", "k"), [(3, 3, 3), (3, 5, 3), (6, 4, 4), (1, 7, 2), (9, 9, 5)]
)
def test_random_games_agree_with_open_spiel(rows, cols, k):
    game = pytest.importorskip("pyspiel").load_game("mnk", {"m": cols, "n": rows, "k": k})
    chance = random.Random(1)
    for _ in range(100):
        theirs, ours = game.new_initial_state(), Position(size=(rows, cols), k=k)
        while not ours.is_over:
            names = [f"{chr(97 + it % cols)}{it // cols + 1}" for it in theirs.legal_actions()]
            assert (ours.legal_moves(), ours.to_move) == (names, "xo"[theirs.current_player()])
            action = chance.choice(theirs.legal_actions())
            theirs.apply_action(action)
            ours = ours.play(divmod(action, cols))
            assert ours.board.lower().split("/") == str(theirs).split()
            assert ours.is_over == theirs.is_terminal()
        assert ours.status == ["draw", "x_wins", "o_wins"][int(theirs.returns()[0])]
