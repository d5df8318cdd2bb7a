import copy
import itertools
import pickle
import random
import subprocess
import sys

import gymnasium
import noughts
import numpy as np
import pandas
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.utils.env_checker import data_equivalence as same
from noughts import Position
from pettingzoo.classic.tictactoe import tictactoe
from pettingzoo.test import api_test, render_test, seed_test

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.filterwarnings("ignore::noughts.NotationWarning")
def test_every_position_goes_out_and_comes_back():
    for position in itertools.chain(noughts.positions(), noughts.positions((2, 4), 3)):
        assert Position(np.asarray(position)) == position
        assert Position.from_observation(position.observation()) == position
        for side in "xo":
            planes, mask = position.observation(side), position.action_mask()
            assert Position.from_observation(planes, observer=side) == position
            seen = {"observation": planes, "action_mask": mask * (side == position.to_move)}
            if position.status != "draw" or position.size == (3, 3):
                assert Position.from_observation(seen) == position
        actions = position.legal_actions()
        assert actions == position.action_mask().nonzero()[0].tolist()
        assert [position.cell(it) for it in actions] == position.legal_moves()
        assert [position.action(it) for it in position.legal_moves()] == actions


@pytest.mark.filterwarnings("error::noughts.NotationWarning")
def test_an_observation_warns_where_k_is_assumed():
    planes = Position("6x6k4 c3").observation()
    with pytest.warns(noughts.NotationWarning, match="k=5 was assumed on 6x6"):
        Position.from_observation(planes)
    assert Position.from_observation(planes, k=4) == Position("6x6k4 c3")
    assert Position.from_observation(Position("b2").observation()) == Position("b2")


def test_cells_winners_and_results_as_moves():
    position = Position("XX./OO./...")
    assert (position[0, 1], position["a2"], position[8], position.winner) == ("x", "o", None, None)
    assert position.play(noughts.move(position)).winner == "x"
    assert pandas.DataFrame({"it": [position] * 2}).it[1] == position
    with pytest.raises(noughts.IllegalMoveError, match="off the 3x3 board"):
        position[3, 0]
    for planes in np.ones((3, 3, 2)), np.zeros((2, 3, 3)), np.full((3, 3, 2), 0.5), "XO":
        with pytest.raises(noughts.UnreadableError, match=r"\(rows, columns, 2\)"):
            Position.from_observation(planes)


def test_symmetries_move_actions_with_their_positions():
    for size in 4, (3, 5):
        for position in noughts.sample(50, size, seed=1):
            action = position.legal_actions()[0]
            images = zip(position.symmetries(), noughts.symmetries(size), strict=True)
            played = [image.play(where[action]) for image, where in images]
            assert played == position.play(action).symmetries()
            assert len({it.canonical().key for it in played}) == 1


def test_every_function_takes_the_options_of_a_board():
    board, options = [[1, 1, 0, 0], [2, 2, 0, 0]], {"k": 3, "marks": (1, 2, 0), "first": "o"}
    assert noughts.move(board, nodes=100, **options).cell == "c2"
    assert noughts.solve(board, **options).result == "o_wins"
    assert noughts.analyze(board, plies=False, **options).moves[2].plies is None
    assert noughts.review([(1, 1), 3], size=4, k=3, to_move="o").game == "4x4k3 o b2 d1"


def test_labels_stream_and_can_skip_distances(capsys):
    boards = noughts.sample(100, 4, 3, seed=1)
    rows = noughts.label(boards, progress=True)
    assert capsys.readouterr().err.endswith("100 of 100 boards labelled\n")
    assert list(noughts.iter_labels(iter(boards))) == list(noughts.iter_labels(boards)) == rows
    assert noughts.label(boards, plies=False) == [{**it, "plies": None} for it in rows]
    assert next(noughts.iter_labels(itertools.repeat("XO./.../...")))["cell"] == "c1"
    with pytest.raises(noughts.UnreadableError, match="needs its marks"):
        next(noughts.iter_labels(map(np.asarray, boards)))


@pytest.mark.parametrize(("size", "k"), [(3, None), ((4, 6), 4), (15, 5)])
def test_pettingzoo_accepts_the_environment(size, k):
    api_test(noughts.pettingzoo.env(size, k), num_cycles=300)
    seed_test(lambda: noughts.pettingzoo.env(size, k), num_cycles=20)
    render_test(lambda render_mode: noughts.pettingzoo.env(size, k, render_mode))


def test_it_agrees_with_tictactoe_v3_step_by_step():
    ours, theirs, chance = noughts.pettingzoo.env(), tictactoe.env(), random.Random(1)
    for _ in range(1000):
        ours.reset(), theirs.reset()
        for agent in theirs.agent_iter():
            assert (ours.agent_selection, ours.agents) == (agent, theirs.agents)
            assert (ours.last()[1:], ours.rewards) == (theirs.last()[1:], theirs.rewards)
            assert all(same(ours.observe(it), theirs.observe(it)) for it in ours.possible_agents)
            observation, _, terminated, *_ = theirs.last()
            actions = (
                observation["action_mask"].nonzero()[0] if chance.random() < 0.95 else range(9)
            )
            action = None if terminated else chance.choice(actions)
            ours.step(action), theirs.step(action)
        assert not ours.agents
    assert pickle.loads(pickle.dumps(ours)).position == ours.position


@pytest.mark.parametrize(
    "options",
    [{}, {"opponent": "expert", "side": "random"}, {"size": 9, "opponent": "expert:nodes=99"}],
)
def test_gymnasium_accepts_the_environment(options):
    check_env(noughts.gymnasium.env(**options))


def test_the_gymnasium_environment_pays_for_the_result():
    env = gymnasium.make("noughts.gymnasium:Noughts-v0", opponent="easy", side="random").unwrapped
    endings = set()
    for seed in range(200):
        (observation, info), terminated = env.reset(seed=seed), False
        while not terminated:
            action = observation["action_mask"].argmax()
            observation, reward, terminated, _, info = env.step(action)
        assert reward == {None: 0, info["side"]: 1}.get(env.position.winner, -1)
        endings.add((info["side"], reward))
    assert len(endings) == 6
    env.reset(seed=0)
    taken = env.position.legal_actions()[0]
    env.step(taken)
    assert copy.deepcopy(env).step(taken)[1:3] == (-1, True)


def test_the_environments_start_from_a_position():
    start = Position("4x4k3 a1 b2 c3")
    zoo, gym = noughts.pettingzoo.env(4, 3), noughts.gymnasium.env(4, 3)
    for given in start, "a1 b2 c3":
        zoo.reset(options={"position": given})
        assert (zoo.position, zoo.agent_selection) == (start, "player_2")
        assert gym.reset(options={"position": given})[1] == {"side": "o"}
        assert gym.position == start
    for env in zoo, gym:
        env.reset()
        assert env.position == Position(size=4, k=3)
        for bad, cause in (Position(), "another size"), ("a1 a2 b1 b2 c1", "is over"):
            with pytest.raises(noughts.Error, match=cause):
                env.reset(options={"position": bad})


def test_numpy_is_optional():
    script = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
import noughts
assert noughts.audit(lambda it: it.legal_actions()[0]).mistakes
for use in noughts.Position().observation, lambda: noughts.Batch(1), lambda: noughts.pettingzoo:
    try:
        use()
    except ImportError:
        print("refused")
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"refused"] * 3
