import io
import random

import noughts
import pytest
from noughts import classic


def test_boards_are_independent_and_changed_in_place():
    board = classic.init_board()
    assert classic.update_board(board, 0, 1, "O")
    assert board == [["-", "O", "-"], ["-"] * 3, ["-"] * 3] != classic.init_board()
    for row, col in (0, 1), (-1, 0), (0, 3), (10**30, 0), (0, -(10**30)):
        assert classic.update_board(board, row, col, "X") is False
    assert "X" not in str(board)


def test_next_move_follows_the_seed_and_leaves_the_board():
    board = classic.init_board()

    def moves():
        random.seed(5)
        return [classic.next_move(board, "easy") for _ in range(99)]

    assert moves() == moves() and len(set(moves())) == 9
    assert board == classic.init_board()
    assert classic.next_move(["XXX", "OO-", "---"], "expert") == (1, 2)


def test_play_uses_input_and_stdout(monkeypatch, capsys):
    cells = "".join(f"{row} {col}\n" for row in range(3) for col in range(3))
    monkeypatch.setattr("sys.stdin", io.StringIO(f"expert\n9 9\n{cells}"))
    classic.play()
    shown = capsys.readouterr().out
    assert "off the board" in shown and shown.endswith("I win! Nice try!\n")
    classic.play()
    assert capsys.readouterr().out.endswith("Goodbye.\n")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: classic.next_move(["XOX"] * 3, "easy"), noughts.Error),
        (lambda: classic.next_move(["---"] * 3, "medium"), noughts.Error),
        (lambda: classic.is_filled(["XO", "X"]), noughts.Error),
        (lambda: classic.is_filled(["XO?"] * 3), noughts.Error),
        (lambda: classic.is_filled([]), noughts.Error),
        (lambda: classic.is_filled(None), TypeError),
        (lambda: classic.update_board(classic.init_board(), 0, 0, "Z"), noughts.Error),
        (lambda: classic.update_board(classic.init_board(), "0", 0, "X"), TypeError),
        (lambda: classic.ttt_check([[1, 1], [1]]), noughts.Error),
        (lambda: classic.ttt_check([[10**30]]), noughts.Error),
        (lambda: classic.ttt_check([["X"]]), TypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call()
