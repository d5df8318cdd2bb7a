"""The command line's commands, as functions.

Searches release the GIL and stop at Ctrl-C. Their limits are `timeout` in seconds (None or 0 for
no limit), `nodes`, `memory` in MiB and `threads`. A search that reaches one gives the result
"unknown". By default it has 60 seconds and every core. With `nodes` it has no clock and one thread
unless they are asked for, so that it repeats exactly. A review does so by default.
"""

import operator
import random
from collections.abc import Iterable
from os import PathLike
from typing import Any

from noughts import _cluster, _engine
from noughts._engine import MEMORY_MIB, Position, Solver, Split
from noughts._results import (
    Analysis,
    Choice,
    Estimate,
    MoveResult,
    Review,
    ReviewedMove,
    Solution,
    Verdict,
)
from noughts._types import BoardLike, CellLike, MarksLike, SizeLike, Timeout


def move(
    board: BoardLike,
    level: str = "expert",
    *,
    seed: int | None = None,
    think: float | None = None,
    nodes: int | None = None,
    strength: int | None = None,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    marks: MarksLike | None = None,
    first: str | None = None,
    to_move: str | None = None,
) -> Choice | None:
    """The move that a level would play, and why; None if the game is over.

    The expert's `strength` is from 1 to 10, and at 10 its move is also the hint.
    It thinks for a second, unless given `think` or `nodes`;
    with `nodes` alone it repeats on any machine. Without a `seed`, chance follows `random.seed`.

    >>> move("X../.X./O..", "hard").reason
    'blocks a1-c3'
    """
    position = position_of(board, size, k, rule, marks, first, to_move)
    chosen = _engine.choose(position, level, seed_of(seed), think, nodes, strength)
    return Choice(**frozen(chosen)) if chosen else None


def solve(
    board: BoardLike,
    *,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    marks: MarksLike | None = None,
    first: str | None = None,
    to_move: str | None = None,
    timeout: Timeout = "auto",
    nodes: int | None = None,
    memory: int = MEMORY_MIB,
    threads: int | None = None,
    proof: "str | PathLike[str] | None" = None,
    client: Any = None,
    checkpoint: "str | PathLike[str] | None" = None,
) -> Solution:
    """Proves the result under best play, unless a limit comes first.

    With a result, `proof` is a file to write for `verify`. With a Dask `client`, the work is split
    among its workers, and `memory` is for each of their threads. A `checkpoint` is a file in which
    the solve is saved as it goes, and from which it carries on, with a client or without. There is
    then no usual time limit.

    >>> solve("5x6k4").result
    'x_wins'
    """
    position = position_of(board, size, k, rule, marks, first, to_move)
    is_patient = checkpoint is not None and timeout == "auto"
    solver = Solver(None if is_patient else timeout, nodes, memory, threads)
    split = Split(solver, position, _cluster.JOB_SECONDS, proof, checkpoint)
    if client is None:
        return Solution(**frozen(split.solve()))
    found = _cluster.solve(client, split, solver.seconds, nodes, memory)
    return Solution(**frozen(found))


def verify(proof: "str | PathLike[str]", *, memory: int = MEMORY_MIB) -> Verdict:
    """Checks a file that `solve` wrote, with no help from the solver. `memory` is in MiB."""
    return Verdict(**_engine.verify(proof, memory))


def analyze(
    board: BoardLike,
    *,
    plies: bool = True,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    marks: MarksLike | None = None,
    first: str | None = None,
    to_move: str | None = None,
    timeout: Timeout = "auto",
    nodes: int | None = None,
    memory: int = MEMORY_MIB,
    threads: int | None = None,
) -> Analysis:
    """Proves the result of every move. Of those that a limit leaves, it estimates the best few.

    >>> analyze("X../.../...").moves[0]
    MoveResult(cell='b1', result='x_wins', plies=6)
    """
    position = position_of(board, size, k, rule, marks, first, to_move)
    found, briefs = Solver(timeout, nodes, memory, threads, plies).analyze(position)
    moves = (MoveResult(**it, _brief=briefs.get(it["cell"], "")) for it in found["moves"])
    estimates = (Estimate(**frozen(it)) for it in found["estimates"])
    return Analysis(position, found["result"], tuple(moves), tuple(estimates))


def review(
    game: str | Iterable[CellLike],
    *,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    marks: MarksLike | None = None,
    first: str | None = None,
    to_move: str | None = None,
    timeout: Timeout = "auto",
    nodes: int | None = None,
    memory: int = MEMORY_MIB,
    threads: int | None = None,
) -> Review:
    """Judges each move of a game, given as notation or as cells. The limits are for all of it.

    >>> review([(1, 1), (0, 1)]).summary
    "O's b1 (move 2) decided the game."
    """
    if not isinstance(game, Iterable):
        raise TypeError(f"expected a game, such as 'b2 a1', not {type(game).__name__}")
    words = [game] if isinstance(game, str) else game
    text = " ".join(it if isinstance(it, str) else _engine.cell_name(it, size) for it in words)
    solver = Solver(timeout, nodes, memory, threads)
    found = solver.review(text, size, k, rule, marks, first, to_move)
    moves = tuple(ReviewedMove(**frozen(it)) for it in found.pop("moves"))
    return Review(**found, moves=moves)


def frozen(fields: dict[str, Any]) -> dict[str, Any]:
    """Results never change, so their lists are tuples."""
    return {name: tuple(it) if isinstance(it, list) else it for name, it in fields.items()}


def seed_of(seed: int | None) -> int:
    return random.getrandbits(64) if seed is None else operator.index(seed) % 2**64


def position_of(
    board: "BoardLike | None",
    size: SizeLike | None,
    k: int | None,
    rule: str | None,
    marks: MarksLike | None,
    first: str | None,
    to_move: str | None,
) -> Position:
    """`Position(None)` is the empty board, which nobody means by `solve(None)`."""
    if board is None:
        raise TypeError("expected a board as text, nested lists or an array, not None")
    return Position(board, size=size, k=k, rule=rule, marks=marks, first=first, to_move=to_move)
