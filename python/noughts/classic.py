"""The functions of two programming exercises, on plain lists.

A board is three rows of 'X', 'O' or '-', in any arrangement. A person is X and the computer is O.
Rows and columns count from 0. In the examples, `rows` makes a board from three words:

>>> def rows(text):
...     return [list(row) for row in text.split()]
>>> is_filled(init_board()), is_filled(rows("XOX OXO XOX"))
(False, True)
>>> player_won(rows("XOX OXO XOX"))
Congrats!! You win!
True
>>> player_won(rows("OXO XOX OXO"))
I win! Nice try!
True
>>> player_won(rows("X-O X-O X--"))
Congrats!! You win!
True
>>> player_won(rows("OOX XXO OXO"))
False
>>> update_board(rows("XO- -X- -O-"), 1, 0, "X")
True
>>> update_board(rows("XO- -X- XO-"), 2, 1, "O")
False
>>> next_move(rows("X-- XO- O--"), "hard")
(0, 2)
>>> next_move(rows("-X- -XO O--"), "hard")
(2, 1)
"""

import random
from collections.abc import Sequence

from noughts import _engine

__all__ = [
    "init_board",
    "is_filled",
    "next_move",
    "play",
    "player_won",
    "print_board",
    "ttt_check",
    "update_board",
]


def init_board() -> list[list[str]]:
    """A new, empty board.

    >>> init_board()
    [['-', '-', '-'], ['-', '-', '-'], ['-', '-', '-']]
    """
    return _engine.Position().tolist()


def print_board(board: Sequence[Sequence[str]]) -> None:
    """Prints the board in its frame.

    >>> print_board([["X", "-", "-"], ["-", "O", "-"], ["-", "-", "-"]])
    -------------
    | X | - | - |
    -------------
    | - | O | - |
    -------------
    | - | - | - |
    -------------
    """
    print(_engine.framed(board), end="")


def is_filled(board: Sequence[Sequence[str]]) -> bool:
    """Whether no cell is empty."""
    return _engine.is_filled(board)


def player_won(board: Sequence[Sequence[str]]) -> bool:
    """Whether either side has a line. If so, prints the message for it."""
    message = _engine.winning_message(board)
    if message:
        print(message)
    return message is not None


def update_board(board: list[list[str]], row: int, col: int, player: str) -> bool:
    """Marks an empty cell in place and returns True; False if it is taken or off the board."""
    is_allowed = _engine.allows_move(board, row, col, player)
    if is_allowed:
        board[row][col] = player
    return is_allowed


def next_move(board: Sequence[Sequence[str]], level: str) -> tuple[int, int]:
    """O's move at 'easy', 'hard' or 'expert'. Chance follows `random.seed`.

    A full board or an unknown level raises ValueError.
    """
    return _engine.next_move(board, level, random.getrandbits(64))


def play() -> None:
    """Asks for a level and plays a whole game, through `input` and `print`."""
    _engine.play(random.getrandbits(64))


def ttt_check(game: Sequence[Sequence[int]]) -> str:
    """Who has a full line of a square grid, where -1 is a cross, 1 a nought and 0 empty.

    A grid with no line is a "Draw", finished or not.

    >>> ttt_check([[-1, 1, 0], [-1, -1, 1], [1, 0, -1]])
    'Crosses'
    >>> ttt_check([[-1, 1, -1], [1, -1, -1], [1, -1, 1]])
    'Draw'
    >>> ttt_check([[-1, -1, 1], [-1, 0, 1], [0, 0, 1]])
    'Noughts'
    """
    return _engine.ttt_check(game)
