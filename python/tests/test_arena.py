import dataclasses
import json
import math
import pickle
import random
import signal
import subprocess
import sys
import time

import noughts
import numpy as np
import pytest


def first_cell(position):
    return position.legal_moves()[0]


def command(*arguments):
    program = [sys.executable, "-m", "noughts", *arguments, "--json"]
    return json.loads(subprocess.check_output(program).splitlines()[-1])


def as_json(result, *left_out):
    def public(fields):
        return {name: it for name, it in fields if name[0] != "_" and name not in left_out}

    return json.loads(json.dumps(dataclasses.asdict(result, dict_factory=public)))


def test_results_have_the_fields_of_the_commands():
    audit, standing = noughts.audit("hard"), noughts.match("hard", "easy", seed=1, sprt=True)
    assert as_json(audit) == command("audit", "hard")
    assert as_json(standing, "games") == command("match", "hard", "easy", "--seed", "1", "--sprt")
    assert pickle.loads(pickle.dumps((audit, standing))) == (audit, standing)
    assert "It should play" in str(audit) and "The test passed" in str(standing)


def test_a_player_that_draws_with_the_expert_is_found_out():
    def nearly_perfect(position):
        if position.board == "X../.O./..X":
            return "a3"
        return noughts.move(position, seed=0)

    audit = noughts.audit(nearly_perfect)
    assert (audit.unbeatable, audit.mistakes, audit.as_x.game) == (False, 1, None)
    assert audit.as_o.game.startswith("3x3k3 a1 b2 c3 a3 c1")
    assert audit.example.better == ("b1", "a2", "c2", "b3")


@pytest.mark.parametrize(
    "player",
    [
        lambda position: position.legal_actions()[0],
        lambda position: position.action_mask().argmax(),
        lambda position: divmod(position.legal_actions()[0], 3),
        lambda position: np.argwhere(np.asarray(position) == 0)[0],
    ],
)
def test_a_cell_comes_in_any_form(player):
    assert noughts.audit(player) == noughts.audit(first_cell)


def test_chance_is_reported():
    audit = noughts.audit(lambda position: random.choice(position.legal_moves()))
    assert (audit.chance, audit.exact, audit.tries) == (True, False, 32)


def perfect_odds(observations, masks):
    optimal = noughts.label_batch(observations).optimal
    return optimal / optimal.sum(axis=1, keepdims=True)


def test_a_policy_is_asked_in_batches():
    sizes = []

    def first_cells(observations, masks):
        sizes.append(len(observations))
        return masks.argmax(axis=1)

    audit = noughts.audit(noughts.Policy(first_cells), deterministic=True, all_mistakes=True)
    assert audit == noughts.audit(first_cell, deterministic=True, all_mistakes=True)
    assert len(sizes) <= 9 and sum(sizes) == audit.positions
    assert len(audit.all_mistakes) == audit.mistakes
    for mistake in audit.all_mistakes:
        assert noughts.solve(mistake.position.play(mistake.cell)).result == mistake.after


def test_probabilities_show_a_blunder_however_rare():
    def rarely_random(observations, masks):
        return perfect_odds(observations, masks) + 1e-9 * masks

    sound, flawed = (noughts.audit(noughts.Policy(it)) for it in (perfect_odds, rarely_random))
    assert (sound.unbeatable, sound.proved, sound.as_o.loss_chance) == (True, True, 0)
    assert (flawed.unbeatable, flawed.proved) == (False, True)
    assert 7e-9 < flawed.as_o.loss_chance < 2e-8
    uniform = noughts.Policy(lambda _, masks: masks / masks.sum(axis=1, keepdims=True))
    assert noughts.audit(uniform).as_x.loss_chance == pytest.approx(
        noughts.audit("easy").as_x.loss_chance
    )
    assert noughts.audit(uniform).as_o.loss_chance == pytest.approx(191 / 192)
    assert (
        noughts.match(
            noughts.Policy(perfect_odds), "easy", games=20, openings=[".../.../..."]
        ).losses
        == 0
    )


def test_a_policy_that_fails_on_a_batch_is_asked_about_each_position():
    def alone(observations, masks):
        assert len(masks) == 1
        return perfect_odds(observations, masks) + 1e-9 * masks

    def together(observations, masks):
        return perfect_odds(observations, masks) + 1e-9 * masks

    assert noughts.audit(noughts.Policy(alone)) == noughts.audit(noughts.Policy(together))


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda _, masks: masks, "add up to 1"),
        (lambda _, masks: np.full(masks.shape, np.nan), "add up to 1"),
        (lambda _, masks: masks[:, :3], "probabilities of shape"),
        (lambda _, masks: np.full(masks.shape, 1 / 9), "already taken"),
        (lambda _, masks: np.full(len(masks), 9), "no move"),
    ],
)
def test_a_faulty_policy_forfeits(function, cause):
    assert cause in noughts.audit(noughts.Policy(function)).forfeit.reason


def test_more_players_get_ratings():
    players = ("hard", "easy", "expert")
    tournament = noughts.match(*players, seed=1)
    assert as_json(tournament, "games") == command("match", *players, "--seed", "1")
    assert pickle.loads(pickle.dumps(tournament)) == tournament
    assert {it.players for it in tournament.games} == {(0, 1), (0, 2), (1, 2)}
    assert "C: first_cell" in str(noughts.match("hard", "easy", first_cell, games=2))


def spin(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (lambda _: 1 / 0, "it raised ZeroDivisionError: division by zero (line"),
        (lambda _: sys.exit(1), "it raised SystemExit"),
        (lambda _: None, "its answer is no move: expected a cell"),
        (lambda _: True, "its answer is no move: expected a cell"),
        (lambda _: 9, "its answer is no move: 9 is off the 3x3 board"),
        (lambda _: "d4", "its move d4 is off the 3x3 board"),
    ],
)
def test_a_faulty_player_forfeits(player, cause):
    standing = noughts.match(player, "hard", games=2, seed=1)
    assert (standing.losses, standing.forfeits_a, standing.elo) == (2, 2, -math.inf)
    assert standing.games[0].forfeit.reason.startswith(cause)
    assert noughts.audit(player).forfeits == 10


@pytest.mark.skipif(sys.platform == "win32", reason="there is no timer to break in with")
@pytest.mark.parametrize("player", [spin, lambda _: time.sleep(1000)])
def test_a_player_that_hangs_is_stopped(player):
    handler = signal.getsignal(signal.SIGALRM)
    standing = noughts.match("easy", player, games=2, timeout=0.1, seed=1)
    assert [it.forfeit.reason[:24] for it in standing.games] == ["it gave no move in 0.1 s"] * 2
    assert signal.getsignal(signal.SIGALRM) == handler
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_ctrl_c_in_a_player_ends_the_run():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        noughts.audit(interrupted)
    with pytest.raises(KeyboardInterrupt):
        noughts.match("easy", interrupted)


def test_openings_come_from_a_list_or_a_file(tmp_path):
    (tmp_path / "openings").write_text("b2 a1\nX../.../...\n")
    options = {"games": 4, "seed": 1}
    listed = noughts.match("hard", first_cell, openings=["b2 a1", "X../.../..."], **options)
    assert listed == noughts.match("hard", first_cell, openings=tmp_path / "openings", **options)
    assert [it.game[:11] for it in listed.games] == ["3x3k3 b2 a1"] * 2 + ["3x3k3 X../."] * 2
    noughts.match("hard", "easy", games=3, save=tmp_path / "games")
    assert (tmp_path / "games").read_text().count("3x3k3") == 3


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: noughts.audit("medium"), "run:COMMAND"),
        (lambda: noughts.audit("run:no-such-program"), "cannot run"),
        (lambda: noughts.match("easy", "hard", games=0), "games must be 1 or more"),
        (lambda: noughts.match("easy", "hard", "expert", sprt=True), "two players"),
        (lambda: noughts.match("easy", "hard", sprt=(5, 0)), "the lower first"),
        (lambda: noughts.match("easy", "hard", openings=["XXX/OO./..."]), "is over"),
    ],
)
def test_bad_options_are_named(call, error):
    with pytest.raises(noughts.Error, match=error):
        call()
