import doctest
import os
import random
import subprocess
import sys
from pathlib import Path

import noughts
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "module",
    [
        noughts,
        noughts.classic,
        noughts._arena,
        noughts._commands,
        noughts._datasets,
        noughts._learning,
    ],
)
def test_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/agents.md"])
def test_pages(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert tried and not failed


def test_the_q_learner_becomes_unbeatable(capsys):
    page = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
    random.seed(1)
    exec(page.split("```python")[1].split("```")[0], {})
    assert "mistakes. As O: 3x3k3" in (printed := capsys.readouterr().out)
    assert "It is unbeatable" in printed


def alphazero(*arguments):
    command = [sys.executable, ROOT / "examples/alphazero.py", *arguments]
    # Other tests have the other cores.
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1"}
    return subprocess.check_output(command, env=one_thread, text=True)


def test_alphazero_becomes_unbeatable():
    assert "It is unbeatable.\n" in alphazero()


def test_alphazero_plays_a_match_on_a_larger_board():
    printed = alphazero("--size", "4", "--seconds", "0.1", "--games", "2")
    assert "% perfect in" in printed and "of 2 games" in printed
    assert "forfeit" not in printed
