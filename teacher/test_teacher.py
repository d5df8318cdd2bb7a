"""They need PyTorch, so `scripts/test` leaves them out."""

import itertools

import pytest
import torch

from teacher import board, lessons, selfplay
from teacher.board import CELLS, EMPTY, OTHER, OWN, SIDE
from teacher.network import Network


@pytest.fixture(autouse=True)
def seeded_and_uncompiled():
    torch.manual_seed(0)
    with torch.compiler.set_stance("force_eager"):
        yield


def plainly_wins(position, cell, mark):
    def run(down, across):
        row, column = divmod(cell, SIDE)
        for length in itertools.count():
            row, column = row + down, column + across
            if not (
                0 <= row < SIDE and 0 <= column < SIDE and position[row * SIDE + column] == mark
            ):
                return length

    lines = (run(down, across) + run(-down, -across) + 1 for down, across in board.STEPS)
    return position[cell] == EMPTY and max(lines) >= board.K


def position_with(own, other):
    position = board.empty(torch.tensor([SIDE], device=board.DEVICE))
    position[0, own], position[0, other] = OWN, OTHER
    return position


def test_fives_are_those_of_a_plain_count():
    walls = board.empty(torch.tensor([15, 12, 10] * 10, device=board.DEVICE))
    positions = torch.randint_like(walls, EMPTY, OTHER + 1).maximum(walls)
    for mark, wins in zip((OWN, OTHER), board.fives(positions), strict=True):
        expected = [
            [plainly_wins(it, cell, mark) for cell in range(CELLS)] for it in positions.tolist()
        ]
        assert wins.any()
        assert wins.tolist() == expected


def test_an_open_four_is_blocked_in_vain():
    position = position_with([30, 60, 90], [1, 2, 3, 4])
    games = selfplay.play([Network().to(board.DEVICE)], position)
    assert [turn.moves.tolist() for turn in games.turns] == [[0]]
    assert games.first_players_shares().tolist() == [0]
    before, after = games.hindsight(trust=0.5)
    assert before.tolist() == after.tolist() == [[pytest.approx(0.0075, abs=1e-6), 0]]


def test_advice_is_on_average_the_whole_policy():
    policy = torch.zeros(CELLS)
    policy[:12] = torch.tensor([0.5, 0.3] + [0.02] * 10)
    moves, roots = lessons._advice(policy.expand(20_000, -1)).unflatten(1, (-1, 2)).unbind(-1)
    mean = moves.flatten().bincount((roots.flatten() / 255) ** 2, minlength=CELLS) / len(moves)
    assert torch.allclose(mean, policy, atol=0.004)
