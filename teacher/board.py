"""Five in a row, in many games at once.

A position is a row of `CELLS` bytes, as the side to move sees it. A smaller board lies in the top
left corner, with wall for the rest. The trainer replays the lessons through the real referee.
"""

from itertools import product

import torch
from torch import Tensor
from torch.nn import functional

SIDE = 15
CELLS = SIDE * SIDE
K = 5
EMPTY, OWN, OTHER, WALL = range(4)
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]
#: Of the network's input. A graphics card is quickest with a multiple of 8.
PLANES = 40

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ROWS = torch.arange(CELLS, device=DEVICE) // SIDE
COLUMNS = torch.arange(CELLS, device=DEVICE) % SIDE


def _lines() -> Tensor:
    """By line of `K` cells, cell and direction: 1 if the line runs that way through the cell."""
    lines = []
    for (direction, (down, across)), row, column in product(
        enumerate(STEPS), range(SIDE), range(SIDE)
    ):
        cells = [(row + down * index, column + across * index) for index in range(K)]
        if min(cells[-1]) >= 0 and max(cells[-1]) < SIDE:
            line = torch.zeros(CELLS, len(STEPS))
            line[[row * SIDE + column for row, column in cells], direction] = 1
            lines.append(line)
    return torch.stack(lines).to(DEVICE, torch.bfloat16)


_LINES_BY_DIRECTION = _lines()
_LINES = _LINES_BY_DIRECTION.sum(-1)


def empty(sides: Tensor) -> Tensor:
    is_wall = torch.maximum(ROWS, COLUMNS) >= sides[:, None]
    return (is_wall * WALL).byte()


def play(positions: Tensor, moves: Tensor) -> Tensor:
    """The positions after the moves, as the other side sees them."""
    marked = positions.scatter(1, moves[:, None], OWN)
    is_mark = (marked == OWN) | (marked == OTHER)
    return torch.where(is_mark, OWN + OTHER - marked, marked)


def _marks_in_live_lines(positions: Tensor) -> Tensor:
    """By position, side and line. It is negative where the line is blocked."""
    marks = torch.stack([positions == OWN, positions == OTHER], dim=1)
    worth = torch.where(marks, 1, -K) * (positions != EMPTY)[:, None]
    return worth.bfloat16() @ _LINES.T


def fives(positions: Tensor) -> tuple[Tensor, Tensor]:
    """The cells at which the mover would win, and those at which the other side would."""
    fours = (_marks_in_live_lines(positions) == K - 1).bfloat16()
    wins = (fours @ _LINES > 0) & (positions == EMPTY)[:, None]
    return wins[:, 0], wins[:, 1]


def planes(positions: Tensor) -> Tensor:
    """By position, row, column and plane: what a cell holds, and how far on its live lines are."""
    marks = _marks_in_live_lines(positions)
    stages = torch.cat([marks == count for count in range(K - 1)], dim=1).bfloat16()
    through = (stages @ _LINES_BY_DIRECTION.flatten(1)).unflatten(2, (CELLS, -1))
    through = through.transpose(1, 2).flatten(2) * (positions == EMPTY)[..., None]
    holds = functional.one_hot(positions.long(), PLANES - through.shape[-1])
    return torch.cat([through.sqrt() / 2, holds.bfloat16()], dim=-1).unflatten(1, (SIDE, SIDE))
