"""The checker in examples/ was written from docs/proofs.md alone, and must agree with ours."""

import random
import runpy
from pathlib import Path

import noughts
import pytest

ROOT = Path(__file__).parents[2]
SECOND = runpy.run_path(str(ROOT / "examples/check_proof.py"))
CASES = ROOT / "crates/noughts/tests/cases/proofs"
# Their proofs have forks, and under exactly five lenient steps.
ATTACKS = ["15x15k5 g10 g6 d5 f3 h8", "15x15k5 exact g10 g6 d5 f3 h8"]
SMALL = [
    "3x3k3",
    "3x4k3",
    "4x4k4 b2 c3 b3",
    "3x4k3 exact",
    "4x4k3 exact a1 b2",
    "15x15k5 h8 a1 h9 o1 i8 a15 j7 o15",
    "15x15k5 renju h8 a1 h9 o1 i8 a15 j7 o15",
]


def second_accepts(path):
    try:
        return bool(SECOND["check"](path))
    except SECOND["Invalid"]:
        return False


def mutated(proof, chance):
    """Without a line or a word, or with one letter changed for another of its kind."""
    lines = [line.split() for line in proof.splitlines()]
    words = chance.choice(lines[1:])
    at, change = chance.randrange(len(words)), chance.randrange(6)
    if change == 0:
        lines.remove(words)
    elif change == 1:
        del words[at]
    else:
        letters = list(words[at])
        place = chance.randrange(len(letters))
        kinds = [it for it in ("+-.#", "XO", "abcdhi", "12389") if letters[place] in it]
        letters[place] = chance.choice(kinds[0] if kinds else "*:,<")
        words[at] = "".join(letters)
    return "".join(" ".join(words) + "\n" for words in lines if words)


@pytest.mark.parametrize("game", ["5x5k4", "7x7k5", "15x15k5 h8 a1 h9 a2", SMALL[-1], *ATTACKS])
def test_it_accepts_real_proofs(game, tmp_path):
    noughts.solve(game, proof=tmp_path / "proof.gz", threads=1, timeout=None)
    assert second_accepts(tmp_path / "proof.gz")


def test_it_agrees_on_unusual_proofs():
    paths = list(CASES.iterdir())
    assert {second_accepts(path) for path in paths} == {True, False}
    assert [path for path in paths if second_accepts(path) != noughts.verify(path).valid] == []


def test_it_agrees_on_mutants(tmp_path):
    chance, path, verdicts = random.Random(1), tmp_path / "proof", []
    proofs = [it.read_text() for it in sorted(CASES.glob("fork-*"))]
    for game in SMALL:
        noughts.solve(game, proof=path, threads=1)
        proofs.append(path.read_text())
    for proof in proofs:
        for _ in range(100):
            mutant = mutated(proof, chance)
            path.write_text(mutant)
            verdicts.append(noughts.verify(path).valid)
            assert second_accepts(path) == verdicts[-1], mutant
            if verdicts[-1]:
                proof = mutant
    assert 50 < sum(verdicts) < len(verdicts) - 200
