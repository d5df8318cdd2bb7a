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
    fields = json.loads(json.dumps(dataclasses.asdict(result)))
    return {name: it for name, it in fields.items() if name not in ("_report", *left_out)}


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
        (lambda: noughts.match("easy", "hard", sprt=(5, 0)), "the lower first"),
        (lambda: noughts.match("easy", "hard", openings=["XXX/OO./..."]), "is over"),
    ],
)
def test_bad_options_are_named(call, error):
    with pytest.raises(noughts.Error, match=error):
        call()
