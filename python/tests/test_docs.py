import doctest
from pathlib import Path

import noughts
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("module", [noughts, noughts.classic, noughts._commands])
def test_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_pages(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert tried and not failed
