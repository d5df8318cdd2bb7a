"""Games with no search, in which each move is drawn from a policy that is a little better than the
network's own: it leans towards the moves with the best prospects."""

from dataclasses import dataclass
from itertools import accumulate, cycle

import torch
from torch import Tensor

from . import board
from .network import Judgement, Network, judge

#: In log odds. The first holds the better policy near the network's, and the second keeps it broad.
CAUTION = 0.25
BREADTH = 0.08
#: A search meets far worse moves than a game does. So this share of the moves are drawn from a
#: policy that is flattened by this temperature.
SLIPS = 0.08
SLIP_TEMPERATURE = 3.5
#: A game that goes on for so many moves after its opening is as good as drawn.
LONGEST = 110
#: For `prospects` and for `value`, how much of a lead is left for each move that it takes to cash.
#: The first makes winners brisk and losers stubborn.
DISCOUNTS = torch.tensor([0.985, 1.0], device=board.DEVICE)
DRAW, WIN = 0.5, 1.0


@dataclass
class Turn:
    """One move in each game that is not over."""

    games: Tensor
    moves: Tensor
    #: The indices of those in which no block was forced. The fields below are for these alone.
    free: Tensor
    positions: Tensor
    policies: Tensor
    #: The mover's expected share of the points, under each of the `DISCOUNTS`.
    shares: Tensor
    is_slip: Tensor


@dataclass
class Games:
    turns: list[Turn]
    #: The share of the side that is to move at each one's end, which is a move short of any win.
    ends: Tensor

    def lengths(self) -> Tensor:
        return torch.cat([turn.games for turn in self.turns]).bincount(minlength=len(self.ends))

    def free(self) -> Tensor:
        """Among all the moves, turn by turn, the indices of those that were not forced."""
        starts = accumulate((len(turn.games) for turn in self.turns), initial=0)
        return torch.cat([turn.free + next(starts) for turn in self.turns])

    def first_players_shares(self) -> Tensor:
        return torch.where(self.lengths() % 2 == 0, self.ends, 1 - self.ends)

    def hindsight(self, trust: float) -> tuple[Tensor, Tensor]:
        """For every move, turn by turn, the mover's `shares` before it and after it.

        Each is `trust` parts how the game went on, and the rest the network's view: TD(lambda).
        """
        latest = self.ends[:, None].repeat(1, len(DISCOUNTS))
        befores, afters = [], []
        for turn in reversed(self.turns):
            after = DRAW + DISCOUNTS * (DRAW - latest[turn.games])
            # What followed a slip says nothing of the position before it.
            weight = torch.where(turn.is_slip, 0.0, trust)[:, None]
            before = after.index_put((turn.free,), turn.shares.lerp(after[turn.free], weight))
            latest[turn.games] = before
            befores.append(before)
            afters.append(after)
        return torch.cat(befores[::-1]), torch.cat(afters[::-1])


def play(players: list[Network], positions: Tensor, slips: float = SLIPS) -> Games:
    """The players take turns, from each of the positions."""
    games = torch.arange(len(positions), device=board.DEVICE)
    played = Games([], torch.full_like(games, DRAW, dtype=torch.float))
    for _, player in zip(range(LONGEST), cycle(players)):
        wins, blocks = board.fives(positions)
        is_won = wins.any(1)
        played.ends[games] = torch.where(is_won, WIN, DRAW)
        going = (~is_won & (positions == board.EMPTY).any(1)).nonzero()[:, 0]
        if len(going) == 0:
            break
        games, positions = games[going], positions[going]
        turn = _take_turn(player, games, positions, blocks[going], slips)
        played.turns.append(turn)
        positions = board.play(positions, turn.moves)
    return played


def _take_turn(
    player: Network, games: Tensor, positions: Tensor, blocks: Tensor, slips: float
) -> Turn:
    free = (~blocks.any(1)).nonzero()[:, 0]
    positions = positions[free]
    judgement = judge(player, positions)
    policy = _improved(judgement)
    prospect = (policy.exp() * judgement.prospects.sigmoid()).sum(1)
    shares = torch.stack([prospect, judgement.value.sigmoid()], dim=1)

    is_slip = torch.rand_like(prospect) < slips
    temperatures = torch.where(is_slip, SLIP_TEMPERATURE, 1.0)
    chosen = (policy / temperatures[:, None]).softmax(1).multinomial(1)[:, 0]
    moves = blocks.byte().argmax(1).index_put((free,), chosen)
    return Turn(games, moves, free, positions, policy.exp().half(), shares, is_slip)


def _improved(judgement: Judgement) -> Tensor:
    """The policy with the best prospects, less `CAUTION` times its divergence from the network's
    and plus `BREADTH` times its entropy."""
    appeals = (judgement.prospects + CAUTION * judgement.policy) / (CAUTION + BREADTH)
    return appeals.log_softmax(1)
