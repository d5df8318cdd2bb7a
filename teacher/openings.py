"""Random openings, anywhere on the board, and mostly balanced."""

from typing import NamedTuple

import torch
from torch import Tensor

from . import board
from .board import COLUMNS, DEVICE, ROWS
from .network import Network, judge

#: Each board's side, and its share of the games.
SIDES = {15: 88, 14: 2, 13: 3, 12: 3, 11: 3, 10: 1}
MOST_MARKS = 7
#: The marks are within one of these distances of a cell.
REACHES = range(2, 5)
#: So many are drawn for each that is played.
CANDIDATES = 4
#: How likely a one-sided opening is to be kept, beside an even one. The solver meets many.
ONE_SIDED = 0.03


class Openings(NamedTuple):
    sides: Tensor
    #: By turn and game. The first `lengths` of them are played.
    moves: Tensor
    lengths: Tensor

    def positions(self) -> Tensor:
        positions = board.empty(self.sides)
        for turn, moves in enumerate(self.moves):
            is_played = (turn < self.lengths)[:, None]
            positions = torch.where(is_played, board.play(positions, moves), positions)
        return positions


def balanced(network: Network, count: int) -> Openings:
    drawn = _random(CANDIDATES * count)
    lead = judge(network, drawn.positions()).value.abs()
    kept = torch.multinomial(ONE_SIDED + torch.exp(-2 * lead), count)
    return Openings(*(field[..., kept] for field in drawn))


def _random(count: int) -> Openings:
    shares = torch.tensor(list(SIDES.values()), dtype=torch.float, device=DEVICE)
    sides = torch.tensor(list(SIDES), device=DEVICE)[shares.multinomial(count, replacement=True)]
    is_on_board = board.empty(sides) == board.EMPTY
    centres = is_on_board.float().multinomial(1)
    distances = torch.maximum((ROWS - ROWS[centres]).abs(), (COLUMNS - COLUMNS[centres]).abs())
    reaches = torch.randint(REACHES.start, REACHES.stop, (count, 1), device=DEVICE)
    moves = (is_on_board & (distances <= reaches)).float().multinomial(MOST_MARKS).T
    return Openings(sides, moves, torch.randint(1, MOST_MARKS + 1, (count,), device=DEVICE))
