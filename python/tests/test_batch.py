import copy
import pickle
import random

import noughts
import numpy as np
import pytest
from noughts import Batch, Position


def shows(batch, positions):
    observations, masks = batch.observe()
    return (
        batch.positions() == positions
        and np.array_equal(observations, [it.observation() for it in positions])
        and np.array_equal(masks, [it.action_mask() for it in positions])
    )


@pytest.mark.parametrize(("size", "k"), [(3, 3), ((4, 9), 4)])
def test_a_batch_steps_as_positions_do(size, k):
    batch, start, chance = noughts.Batch(20, size, k), Position(size=size, k=k), random.Random(1)
    positions, (observations, masks) = [start] * len(batch), batch.reset()
    for _ in range(200):
        assert np.array_equal(observations, [it.observation() for it in positions])
        assert np.array_equal(masks, [it.action_mask() for it in positions])
        actions = [chance.choice([*it.legal_actions() * 5, 0]) for it in positions]
        observations, masks, rewards, ended = batch.step(np.array(actions, np.uint8))
        for index, (position, action) in enumerate(zip(positions, actions, strict=True)):
            after = None if position[action] else position.play(action)
            expected = (-1, True) if after is None else (bool(after.winner), after.is_over)
            assert (rewards[index], ended[index]) == expected
            positions[index] = start if ended[index] else after
        assert batch.positions() == positions
    for bad in [0] * 19, [0.0] * 20, [0] * 19 + [-1], [99] * 20:
        with pytest.raises(noughts.Error):
            batch.step(bad)
    assert batch.positions() == positions


@pytest.mark.parametrize("rules", [{}, {"size": 6, "k": 5, "rule": "renju"}])
def test_games_go_back_to_their_starts_and_leave_their_final_boards(rules):
    starts, chance = noughts.sample(30, seed=1, **rules), random.Random(1)
    batch, positions, endings = Batch.from_positions(starts), starts, 0
    for _ in range(40):
        assert shows(batch, positions)
        actions = [chance.choice(it.legal_actions()) for it in positions]
        after = list(map(Position.play, positions, actions))
        batch.step(actions)
        final = [it for it in after if it.is_over]
        assert shows(batch.finished(), final) if final else len(batch.finished()) == 0
        positions = [start if it.is_over else it for start, it in zip(starts, after, strict=True)]
        endings += len(final)
    batch.reset()
    assert endings > 20 and shows(batch, starts)


def test_without_restarts_a_finished_game_stands_still():
    batch = Batch.from_positions([Position("XX./OO./...")] * 3)
    _, masks, rewards, ended = batch.step([2, 0, 8], restart=False)
    assert (rewards.tolist(), ended.tolist()) == ([1, -1, 0], [True, True, False])
    assert masks.any(axis=1).tolist() == [False, False, True]
    before = batch.positions()
    _, _, rewards, ended = batch.step([5, -1, 5], restart=False)
    assert (rewards.tolist(), ended.all(), batch.positions()[:2]) == ([0, 0, 1], True, before[:2])


def test_it_is_indexed_as_an_array_is():
    positions = noughts.sample(5, (3, 4), 3, seed=1)
    batch, places = Batch.from_positions(positions), np.arange(5)
    assert (batch[-1], batch[np.int8(1)], list(batch)) == (positions[4], positions[1], positions)
    for index in slice(None, None, -2), [3, 3, 0], places % 2 == 0:
        assert shows(batch[index], [positions[it] for it in places[index]])
    batch[::-1] = batch
    batch[0] = positions[2]
    assert shows(batch, [positions[it] for it in (2, 3, 2, 1, 0)])
    for index, value in (0, Position()), ([0, 1], batch):
        with pytest.raises(noughts.Error):
            batch[index] = value
    with pytest.raises(noughts.Error, match="share their rules"):
        Batch.from_positions([Position(), *positions])


@pytest.mark.parametrize(
    "twin_of", [Batch.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_plays_on_alike_and_apart(twin_of):
    batch = Batch.from_positions(noughts.sample(50, 4, 3, seed=1))
    batch.step([5] * 50, restart=False)
    twin, before = twin_of(batch), batch.positions()
    stepped = [twin.step([action] * 50) for action in range(16)]
    assert batch.positions() == before
    for action, expected in enumerate(stepped):
        assert all(map(np.array_equal, batch.step([action] * 50), expected))


@pytest.mark.parametrize("size", [(4, 4), (3, 5)])
def test_arrays_turn_as_positions_do(size):
    positions = noughts.sample(40, size, 3, seed=1)
    turns = np.arange(40) % len(noughts.symmetries(size))
    images = [it.symmetries()[turn] for it, turn in zip(positions, turns, strict=True)]
    given, expected = (Batch.from_positions(it).observe() for it in (positions, images))
    for array, turned in zip(given, expected, strict=True):
        assert np.array_equal(noughts.transform(array, turns, size), turned)
        assert np.array_equal(noughts.transform(array, 1, size)[1], turned[1])
        for bad in 8, -1, 0.5, [0, 1]:
            with pytest.raises(noughts.Error, match="symmetry must"):
                noughts.transform(array, bad, size)


@pytest.mark.parametrize("size", [None, 3])
def test_planes_that_come_first_are_not_turned_as_rows(size):
    with pytest.raises(noughts.Error, match="planes last"):
        noughts.transform(np.zeros((1, 2, 3, 3)), 1, size)


def test_a_position_becomes_the_start_of_each_game_it_is_assigned_to():
    batch = Batch(3)
    batch[1:] = Position("b2")
    batch.reset()
    assert batch.positions() == [Position(), Position("b2"), Position("b2")]


def test_labels_agree_with_the_analysis_of_every_position():
    batch = Batch.from_positions(noughts.positions())
    values, optimal = noughts.label_batch(batch)
    assert all(map(np.array_equal, noughts.label_batch(batch.observe()[0]), (values, optimal)))
    for position, value, row in zip(batch, values, optimal, strict=True):
        if position.is_over:
            assert (value, row.any()) == (-bool(position.winner), False)
            continue
        analysis = noughts.analyze(position, plies=False)
        assert value == {"draw": 0, f"{position.to_move}_wins": 1}.get(analysis.result, -1)
        keeping = [
            position.action(it.cell) for it in analysis.moves if it.result == analysis.result
        ]
        assert row.nonzero()[0].tolist() == keeping


def test_what_is_not_proved_is_marked():
    values, optimal = noughts.label_batch(Batch.from_positions([Position("9x9k5 e5")]), nodes=10)
    assert np.isnan(values[0]) and np.isnan(optimal).sum() == 80


def test_observations_that_are_no_position_are_refused():
    with pytest.raises(noughts.ImpossibleError, match="observation 0"):
        noughts.label_batch([Position("a1").observation("x")])
    with pytest.raises(noughts.UnreadableError, match="shape"):
        noughts.label_batch(Position().observation())
