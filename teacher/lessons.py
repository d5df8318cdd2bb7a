"""Games with the teacher's view of each position, as `noughts-train` reads them.

Each move is a row of bytes, and a game's rows follow one another:

| Bytes | What they are                                                                  |
| ----- | ------------------------------------------------------------------------------ |
| 1     | The board's side in a game's first row, and otherwise 0                        |
| 1     | The move, as 15 times its row plus its column                                  |
| 1     | The mover's log odds before it, in sixteenths, with a sign                     |
| 4 x 2 | Good moves, each with the square root of its probability in 255ths; best first |

An opening's rows have no good moves, and a forced block is its own.
"""

import torch
from torch import Tensor
from torch.nn import functional

from . import board, openings, selfplay
from .network import Network

GOOD_MOVES = 4
STEPS_A_NAT = 16
MOST_IN_A_BYTE, MOST_WITH_A_SIGN = 255, 127
SIDE, MOVE, VALUE, ADVICE = 0, 1, 2, slice(3, None)
ROW = ADVICE.start + 2 * GOOD_MOVES


def make(network: Network, count: int) -> bytes:
    starts = openings.balanced(network, count)
    games = selfplay.play([network], starts.positions())
    turns = torch.arange(openings.MOST_MARKS + len(games.turns), device=board.DEVICE)
    rows = torch.zeros(count, len(turns), ROW, dtype=torch.uint8, device=board.DEVICE)
    rows[:, 0, SIDE] = starts.sides
    rows[:, : openings.MOST_MARKS, MOVE] = starts.moves.T

    shares, _ = games.hindsight(trust=0)
    values = (shares[:, 1].logit() * STEPS_A_NAT).round().clamp(-MOST_WITH_A_SIGN, MOST_WITH_A_SIGN)
    values_by_turn = values.char().view(torch.uint8).split([len(it.games) for it in games.turns])
    for number, turn in enumerate(games.turns):
        places = (turn.games, starts.lengths[turn.games] + number)
        policies = functional.one_hot(turn.moves, board.CELLS).float()
        policies[turn.free] = turn.policies.float()
        rows[(*places, MOVE)] = turn.moves.byte()
        rows[(*places, VALUE)] = values_by_turn[number]
        rows[(*places, ADVICE)] = _advice(policies)
    is_played = turns < (starts.lengths + games.lengths())[:, None]
    return bytes(rows[is_played].cpu().numpy())


def _advice(policies: Tensor) -> Tensor:
    """A few moves whose weights are on average the whole policy: priority sampling."""
    priorities, moves = (policies / (1 - torch.rand_like(policies))).topk(GOOD_MOVES + 1)
    moves, threshold = moves[:, :-1], priorities[:, -1:]
    likelihoods, order = policies.gather(1, moves).sort(descending=True)
    weights = (likelihoods.maximum(threshold).clamp(max=1).sqrt() * MOST_IN_A_BYTE).round()
    moves = moves.gather(1, order) * (weights > 0)
    return torch.stack([moves.byte(), weights.byte()], dim=-1).flatten(1)
