"""Gradient descent over games."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from . import board
from .network import Network
from .selfplay import Games

BATCH = 4096
RATE = 0.0015
DECAY = 0.1
STEEPEST = 2.0
#: How far a position is judged by how its game went on.
TRUST = 0.85
#: How much the losses on moves, on prospects and on values count.
LOSS_SHARES = torch.tensor([1.0, 4.0, 2.0], device=board.DEVICE)


class Examples(NamedTuple):
    positions: Tensor
    policies: Tensor
    moves: Tensor
    prospects: Tensor
    values: Tensor


def examples_from(games: Games) -> Examples:
    before, after = games.hindsight(TRUST)
    free = games.free()
    positions = torch.cat([turn.positions for turn in games.turns])
    policies = torch.cat([turn.policies for turn in games.turns])
    moves = torch.cat([turn.moves for turn in games.turns])
    return Examples(positions, policies, moves[free], after[free, 0], before[free, 1])


def optimisers_for(network: Network) -> list[torch.optim.Optimizer]:
    matrices = network.large_matrices()
    others = [it for it in network.parameters() if not any(it is matrix for matrix in matrices)]
    return [
        torch.optim.Muon(matrices, weight_decay=DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0),
    ]


def fit(
    network: Network, optimisers: list[torch.optim.Optimizer], examples: Examples, pace: float
) -> Tensor:
    """Goes through the examples once, at that share of the full rate. Returns the mean losses."""
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = RATE * pace
    order = torch.randperm(len(examples.moves), device=board.DEVICE)
    batches = order[len(order) % BATCH :].view(-1, BATCH)
    total = torch.zeros_like(LOSS_SHARES)
    for batch in batches:
        losses = _losses(network, Examples(*(field[batch] for field in examples)))
        network.zero_grad()
        losses.dot(LOSS_SHARES).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), STEEPEST)
        for optimiser in optimisers:
            optimiser.step()
        total += losses.detach()
    return total / len(batches)


@torch.compile(dynamic=False)
def _losses(network: Network, batch: Examples) -> Tensor:
    judgement = network(batch.positions)
    on_moves = -(batch.policies * judgement.policy).sum(1).mean()
    on_prospects = surprise(
        judgement.prospects.gather(1, batch.moves[:, None])[:, 0], batch.prospects
    )
    return torch.stack([on_moves, on_prospects, surprise(judgement.value, batch.values)])
