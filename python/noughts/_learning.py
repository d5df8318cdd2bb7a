"""For learners that work on arrays. NumPy is optional, so it is imported where it is used."""

import math
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from noughts import _engine
from noughts._engine import MEMORY_MIB, Batch, Error, Position, Solver, UnreadableError
from noughts._types import SizeLike, Timeout

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# How far from 1 a position's probabilities may add up, as 16-bit floats do.
ROUNDING = 0.01


class Labels(NamedTuple):
    """What the solver says of each position. NaN stands for whatever it could not prove.

    `values` are for the side to move: 1 for a win, 0 for a draw and -1 for a loss. `optimal` has a
    column for each action, with 1 if that keeps the value, and 0 if it does not or is not legal.
    """

    values: "NDArray[Any]"
    optimal: "NDArray[Any]"


def label_batch(
    batch: "Batch | ArrayLike",
    *,
    k: int | None = None,
    rule: str | None = None,
    timeout: Timeout = "auto",
    nodes: int | None = None,
    memory: int = MEMORY_MIB,
    threads: int | None = None,
) -> Labels:
    """Solves a `Batch`, or an array of observations, on all cores.

    The limits are for each position. Observations do not show `k` or the `rule`, so beyond 3x3
    give them.

    >>> label_batch(Batch.from_positions([Position("a1")])).optimal.tolist()
    [[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]]
    """
    import numpy as np

    solver = Solver(timeout, nodes, memory, threads, False)
    if isinstance(batch, Batch):
        if k is not None or rule is not None:
            raise Error("a Batch has its own k and rule: leave them out")
        return Labels(*_engine.label_games(solver, batch))
    planes = np.asarray(batch)
    is_shaped = planes.ndim == 4 and planes.shape[3] == 2
    if not is_shaped or not np.isin(planes, (0, 1)).all() or planes.all(axis=3).any():
        raise UnreadableError(
            "observations have the shape (count, rows, columns, 2), and hold 0 or 1,"
            " with at most one 1 in a cell"
        )
    return Labels(*_engine.label_observations(solver, planes.astype(bool), k, rule))


def transform(
    array: "ArrayLike", symmetry: "ArrayLike", size: SizeLike | None = None
) -> "NDArray[Any]":
    """Turns or mirrors observations, or masks or policies with a column for each action.

    `symmetry` is a place in `symmetries(size)`, or one for each row. A board that is not square
    needs its `size`.

    >>> transform([[1, 0, 0, 0], [1, 0, 0, 0]], [1, 2]).tolist()
    [[0, 0, 1, 0], [0, 1, 0, 0]]
    """
    import numpy as np

    given, which = np.asarray(array), np.asarray(symmetry)
    if given.ndim not in (2, 4):
        raise Error(
            "give observations of shape (count, rows, columns, planes), or an array of shape"
            f" (count, actions), not {given.shape}"
        )
    cells = math.prod(given.shape[1:3])
    board = Position(size=size or math.isqrt(cells), k=1).size
    if given.shape[1:3] not in (board, (math.prod(board),)):
        raise Error(
            f"an array of shape {given.shape} does not fit a board of {board[0]}x{board[1]}:"
            " give its size, and put an observation's planes last"
        )
    sources = np.argsort(_engine.symmetries(board), axis=1)
    count = len(sources)
    is_shaped = which.dtype.kind in "iu" and which.shape in ((), (len(given),))
    if not is_shaped or ((which < 0) | (which >= count)).any():
        raise Error(f"symmetry must be a whole number below {count}, or one for each row")
    by_cell = given.reshape(len(given), cells, *given.shape[3:])
    turned: NDArray[Any] = by_cell[np.arange(len(given))[:, None], sources[which]]
    return turned.reshape(given.shape)


class Policy:
    """A player that answers many positions at once, as a network does.

    Its `function` takes observations and action masks, as a `Batch` gives them. It returns an
    action for each, or for each the probability of every action. `audit` then asks it in batches,
    and can prove its verdict from the probabilities. Elsewhere they are drawn from, following
    `random.seed`.

    >>> Policy(lambda observations, masks: masks.argmax(axis=1))(Position("a1"))
    1
    """

    def __init__(self, function: "Callable[[NDArray[Any], NDArray[Any]], ArrayLike]") -> None:
        self.function = function
        self.__name__ = getattr(function, "__name__", "policy")

    def __call__(self, position: Position) -> int:
        (answer,) = self._answer(Batch.from_positions([position]))
        if isinstance(answer, int):
            return answer
        return random.choices(range(len(answer)), answer)[0]

    def _answer(self, batch: Batch) -> list[Any]:
        import numpy as np

        observations, masks = batch.observe()
        answers = np.asarray(self.function(observations, masks))
        if answers.shape == (len(batch),) and answers.dtype.kind in "iu":
            return list(answers.tolist())
        if answers.shape != masks.shape:
            raise Error(
                f"a policy gives whole numbers of shape {(len(batch),)}, or probabilities of shape"
                f" {masks.shape}, not {answers.dtype} of shape {answers.shape}"
            )
        totals = answers.sum(axis=1, keepdims=True, dtype=float)
        if not ((answers >= 0).all() and (abs(totals - 1) <= ROUNDING).all()):
            raise Error("a position's probabilities must be 0 or more, and add up to 1")
        return list((answers / totals).tolist())
