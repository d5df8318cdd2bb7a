"""A residual network. Its features are by position, row, column and channel."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import board

BLOCKS = 6
CHANNELS = 128
KERNEL = 3
#: The appeal of a cell that is not empty.
IMPOSSIBLE = -1e4


class Judgement(NamedTuple):
    #: By cell, the log of the probability that it is played.
    policy: Tensor
    #: By cell, the log odds of a win after that move, in which a late win counts for less.
    prospects: Tensor
    #: The log odds of a win, however late.
    value: Tensor


class Convolution(nn.Module):
    """Its weights are a matrix, which is what Muon needs."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.layer = nn.Linear(KERNEL * KERNEL * inputs, CHANNELS, bias=False)

    def forward(self, features: Tensor) -> Tensor:
        kernels = self.layer.weight.view(CHANNELS, KERNEL, KERNEL, -1).permute(0, 3, 1, 2)
        convolved = functional.conv2d(features.permute(0, 3, 1, 2), kernels, padding=KERNEL // 2)
        return convolved.permute(0, 2, 3, 1)


def normalised(features: Tensor) -> Tensor:
    return functional.rms_norm(features, [CHANNELS], eps=1e-4)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = Convolution(CHANNELS)
        self.second = Convolution(CHANNELS)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))
        # A threat anywhere matters everywhere.
        self.from_afar = nn.Linear(CHANNELS, CHANNELS)

    def forward(self, features: Tensor) -> Tensor:
        inner = self.first(normalised(features))
        inner = (inner + self.bias.type_as(inner)).relu()
        afar = self.from_afar(inner.amax((1, 2))) / 4
        return features + self.second(inner) + afar[:, None, None]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(Convolution(board.PLANES), *(Block() for _ in range(BLOCKS)))
        self.of_cell = nn.Linear(CHANNELS, 2)
        self.gist = nn.Linear(2 * CHANNELS, CHANNELS)
        self.of_board = nn.Linear(CHANNELS, 2)
        for output in (self.of_cell, self.of_board):
            nn.init.zeros_(output.weight)

    def forward(self, positions: Tensor) -> Judgement:
        planes = board.planes(positions)
        with torch.autocast(board.DEVICE.type, torch.bfloat16):
            features = normalised(self.trunk(planes)).flatten(1, 2).relu()
            appeals, advantages = self.of_cell(features).float().unbind(-1)
        pooled = torch.cat([features.float().mean(1), features.amax(1).float() / 4], dim=-1)
        prospect, value = self.of_board(self.gist(pooled).relu()).unbind(-1)
        policy = appeals.masked_fill(positions != board.EMPTY, IMPOSSIBLE).log_softmax(-1)
        return Judgement(policy, prospect[:, None] + advantages, value)

    def large_matrices(self) -> list[nn.Parameter]:
        return [weights for weights in self.trunk.parameters() if weights.dim() == 2]


_compiled = torch.compile(Network.forward)
#: A batch is padded to a multiple of this, since each new size takes time to plan.
BATCH_STEP = 256
LARGEST_BATCH = 8192


@torch.no_grad()
def judge(network: Network, positions: Tensor) -> Judgement:
    padding = BATCH_STEP - len(positions) % BATCH_STEP
    padded = functional.pad(positions, (0, 0, 0, padding))
    parts = []
    for part in padded.split(LARGEST_BATCH):
        batch = part.clone()
        torch._dynamo.maybe_mark_dynamic(batch, 0)
        parts.append(_compiled(network, batch))
    return Judgement(*(torch.cat(field)[: len(positions)] for field in zip(*parts, strict=True)))
