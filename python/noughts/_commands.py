"""The command line's commands, as functions.

Searches release the GIL and stop at Ctrl-C. Their limits are `timeout` in seconds (None or 0 for
no limit), `nodes`, `memory` in MiB and `threads` (None for every core). A search that reaches one
gives the result "unknown".
"""

import operator
import random
from collections.abc import Iterable, Iterator
from typing import Any

from noughts import _engine
from noughts._engine import Limits, Position
from noughts._results import Analysis, Choice, MoveResult, Review, ReviewedMove, Solution
from noughts._types import BoardLike, MarksLike, SizeLike

NO_MOVE: list[Any] = [(None, None, None, None)]


def move(
    board: BoardLike, level: str = "expert", *, seed: int | None = None, think: float = 1.0
) -> Choice | None:
    """The move that a level would play, and why; None if the game is over.

    The expert's move is also the hint. Without a `seed`, chance follows `random.seed`.

    >>> move("X../.X./O..", "hard").reason
    'blocks a1-c3'
    """
    seed = random.getrandbits(64) if seed is None else operator.index(seed) % 2**64
    chosen = _engine.choose(Position(board), level, seed, think)
    return Choice(*chosen) if chosen else None


def solve(
    board: BoardLike,
    *,
    timeout: float | None = 60,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> Solution:
    """Proves the result under best play, unless a limit comes first.

    >>> solve("5x6k4").result
    'x_wins'
    """
    return Solution(*_engine.solve([Position(board)], Limits(timeout, nodes, memory, threads))[0])


def analyze(
    board: BoardLike,
    *,
    timeout: float | None = 60,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> Analysis:
    """Proves the result of every move, unless a limit comes first.

    >>> analyze("X../.../...").moves[0]
    MoveResult(cell='b1', result='x_wins', plies=6)
    """
    position = Position(board)
    [(result, moves)] = _engine.analyze([position], Limits(timeout, nodes, memory, threads))
    return Analysis(position, result, tuple(MoveResult(*entry) for entry in moves))


def review(
    game: str | Iterable[str],
    *,
    size: SizeLike | None = None,
    k: int | None = None,
    timeout: float | None = 60,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> Review:
    """Judges each move of a game, given as notation or as cells. The limits are for all of it.

    >>> review(["b2", "b1"]).summary
    "One mistake: O's b1 (move 2)."
    """
    if not isinstance(game, Iterable):
        raise TypeError(f"expected a game, such as 'b2 a1', not {type(game).__name__}")
    text = game if isinstance(game, str) else " ".join(game)
    limits = Limits(timeout, nodes, memory, threads)
    notation, status, summary, moves = _engine.review(text, size, k, limits)
    judged = (ReviewedMove(*it[:5], tuple(it[5]), tuple(it[6]), it[7]) for it in moves)
    return Review(notation, status, summary, tuple(judged))


def positions(
    size: SizeLike = 3, k: int | None = None, *, unique: bool = False
) -> Iterator[Position]:
    """Every legal position of a small board; with `unique`, one of each symmetry class.

    >>> len(list(positions(unique=True)))
    765
    """
    return _engine.positions(size, k, unique)


def label(
    boards: Iterable[BoardLike],
    *,
    moves: bool = True,
    size: SizeLike | None = None,
    k: int | None = None,
    marks: MarksLike | None = None,
    first: str | None = None,
    to_move: str | None = None,
    timeout: float | None = 60,
    nodes: int | None = None,
    memory: int = 1024,
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Solves many boards on all cores, and returns rows that `pandas.DataFrame` takes.

    There is a row for each move, and one with no cell for a finished board. With `moves=False`
    there is a row for each board. Boards are read as `Position` reads them, and the time and node
    limits are for each.

    >>> label(["XO./.../..."], moves=False)[0]["result"]
    'x_wins'
    """
    if isinstance(boards, str | Position):
        raise TypeError("expected several boards: put one in a list, or use analyze")
    read = _engine.read_all(listed(boards), size, k, marks, first, to_move)
    limits = Limits(timeout, nodes, memory, threads)
    heads = ({"board": it.board, "k": it.k, "to_move": it.to_move} for it in read)
    if not moves:
        solved = zip(heads, _engine.solve(read, limits), strict=True)
        return [{**head, "result": result, "best": best} for head, (result, best, _, _) in solved]
    return [
        {**head, "cell": cell, "result": result, "plies": plies, "position_result": whole}
        for head, (whole, entries) in zip(heads, _engine.analyze(read, limits), strict=True)
        for cell, result, plies, _ in entries or NO_MOVE
    ]


def listed(boards: Any) -> list[Any]:
    """A data frame has a board a row: in its cells, or in `board` with any `k` and `to_move`."""
    if not hasattr(boards, "columns"):
        return list(boards)
    if "board" not in boards.columns:
        return list(boards.to_numpy())
    known = boards.filter(["board", "k", "to_move"]).astype(object)
    return list(known.where(known.notna(), None).to_dict("records"))
