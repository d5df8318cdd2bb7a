"""Positions in bulk, and their labels."""

import itertools
import operator
import time
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from noughts import _engine
from noughts._commands import seed_of
from noughts._engine import MEMORY_MIB, Error, Position, Solver, UnreadableError
from noughts._progress import Progress
from noughts._types import BoardLike, MarksLike, SizeLike, Timeout


def positions(
    size: SizeLike = 3, k: int | None = None, *, rule: str | None = None, unique: bool = False
) -> Iterator[Position]:
    """Every legal position of a small board; with `unique`, one of each symmetry class.

    >>> len(list(positions(unique=True)))
    765
    """
    return _engine.positions(size, k, rule, unique)


def sample(
    count: int,
    size: SizeLike | None = None,
    k: int | None = None,
    *,
    rule: str | None = None,
    seed: int | None = None,
) -> list[Position]:
    """Distinct unfinished positions, each from a random point of its own random game.

    There are fewer than `count` only on a board so small that no new one turns up.

    >>> len(sample(1000, 5, 4))
    1000
    """
    if not 0 <= operator.index(count) < 2**32:
        raise Error(f"count must be from 0 to {2**32 - 1}, not {count}")
    return list(_engine.sample(count, size, k, rule, seed_of(seed)))


def symmetries(size: SizeLike = 3) -> list[tuple[int, ...]]:
    """For each rotation and reflection, the identity first, the action that each action becomes.

    >>> symmetries(2)[:3]
    [(0, 1, 2, 3), (2, 3, 0, 1), (1, 0, 3, 2)]
    """
    return [tuple(images) for images in _engine.symmetries(size)]


def label(
    boards: Iterable[BoardLike],
    *,
    moves: bool = True,
    plies: bool = True,
    progress: bool | None = None,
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
) -> list[dict[str, Any]]:
    """Solves many boards on all cores, and returns rows that `pandas.DataFrame` takes.

    There is a row for each move, and one with no cell for a finished board. With `moves=False`
    there is a row for each board. `plies=False` saves working out how soon each win comes. Boards
    are read as `Position` reads them, and the time and node limits are for each.

    >>> label(["XO./.../..."], moves=False)[0]["result"]
    'x_wins'
    """
    read = _engine.read_all(*listed(several(boards), size), size, k, rule, marks, first, to_move)
    solver = Solver(timeout, nodes, memory, threads, plies)
    return list(rows(iter(read), len(read), solver, moves, progress))


def iter_labels(
    boards: Iterable[BoardLike],
    *,
    moves: bool = True,
    plies: bool = True,
    progress: bool | None = None,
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
) -> Iterator[dict[str, Any]]:
    """The rows of `label`, as they are found. An iterator of boards is read only as needed.

    >>> next(iter_labels(positions(4), moves=False))["result"]
    'draw'
    """
    solver = Solver(timeout, nodes, memory, threads, plies)
    if isinstance(several(boards), Sized):
        read = _engine.read_all(*listed(boards, size), size, k, rule, marks, first, to_move)
        return rows(iter(read), len(read), solver, moves, progress)

    def one_by_one() -> Iterator[Position]:
        for index, board in enumerate(boards):
            # What the numbers mean is otherwise worked out from all the boards together.
            if marks is None and not isinstance(board, str | Position):
                raise UnreadableError(
                    f"board {index}: a stream of arrays needs its marks, such as marks=(1, 2, 0)"
                )
            try:
                yield Position(
                    board, size=size, k=k, rule=rule, marks=marks, first=first, to_move=to_move
                )
            except Error as error:
                raise type(error)(f"board {index}: {error}") from None

    return rows(one_by_one(), None, solver, moves, progress)


def rows(
    read: Iterator[Position], total: int | None, solver: Solver, moves: bool, progress: bool | None
) -> Iterator[dict[str, Any]]:
    """Boards go to the solver in lots that grow until one takes a noticeable time."""
    done, count = 0, 32
    with Progress(progress, "boards labelled") as shown:
        while lot := list(itertools.islice(read, count)):
            start = time.monotonic()
            found = move_rows(lot, solver) if moves else board_rows(lot, solver)
            if time.monotonic() - start < 0.5:
                count = min(2 * count, 1 << 14)
            done += len(lot)
            shown(done, total)
            yield from found


def head(position: Position) -> dict[str, Any]:
    fields = {"board": position.board, "k": position.k, "to_move": position.to_move}
    return fields if position.rule == "freestyle" else {**fields, "rule": position.rule}


def board_rows(lot: list[Position], solver: Solver) -> list[dict[str, Any]]:
    solved = zip(map(head, lot), solver.solve(lot), strict=True)
    return [{**start, "result": it["result"], "best": it["best"]} for start, it in solved]


def move_rows(lot: list[Position], solver: Solver) -> list[dict[str, Any]]:
    return solver.move_rows(lot, list(map(head, lot)))


def several(boards: Iterable[BoardLike]) -> Iterable[BoardLike]:
    if isinstance(boards, str | Position | Mapping):
        raise TypeError("expected several boards: put one in a list, or use analyze")
    return boards


def listed(boards: Any, size: SizeLike | None) -> tuple[list[Any], list[str] | None]:
    """The boards, or a data frame's rows and its headings."""
    if hasattr(boards, "columns"):
        rows = boards.astype(object).where(boards.notna(), None)
        return rows.to_numpy().tolist(), [str(name) for name in boards.columns]
    shape: tuple[int, ...] = getattr(boards, "shape", ())
    if size is None and len(shape) == 3 and shape[2] == 2:
        raise UnreadableError(
            f"an array of shape {tuple(shape)} may be one board with a plane for each side:"
            f" use Position.from_observation. If it is {shape[0]} boards, use size=({shape[1]}, 2)"
        )
    if size is None and len(shape) == 2 and shape[1] not in (9, 16, 25):
        raise UnreadableError(
            f"an array of shape {tuple(shape)} may be one board: put it in a list."
            " If each row is a board, give its size"
        )
    return list(boards), None
