"""Play, referee and solve noughts and crosses, on any board up to 26x26 with k in a row.

>>> import noughts
>>> noughts.solve("X../.../...").best
'b2'
"""

import importlib as _importlib
from types import ModuleType as _ModuleType

from noughts import classic
from noughts._arena import (
    Audit,
    AuditedSide,
    Forfeit,
    Mistake,
    PlayedGame,
    Rating,
    Standing,
    Tournament,
    audit,
    match,
)
from noughts._commands import analyze, move, review, solve, verify
from noughts._datasets import iter_labels, label, positions, sample, symmetries
from noughts._engine import VERSION as _VERSION
from noughts._engine import (
    Batch,
    Error,
    IllegalMoveError,
    ImpossibleError,
    NotationWarning,
    Position,
    UnreadableError,
)
from noughts._grading import Fault, FaultExample, Grade, GradedTask, grade
from noughts._learning import Labels, Policy, label_batch, transform
from noughts._results import (
    Analysis,
    Choice,
    Estimate,
    MoveResult,
    Review,
    ReviewedMove,
    Solution,
    Verdict,
)

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Audit",
    "AuditedSide",
    "Batch",
    "Choice",
    "Error",
    "Estimate",
    "Fault",
    "FaultExample",
    "Forfeit",
    "Grade",
    "GradedTask",
    "IllegalMoveError",
    "ImpossibleError",
    "Labels",
    "Mistake",
    "MoveResult",
    "NotationWarning",
    "PlayedGame",
    "Policy",
    "Position",
    "Rating",
    "Review",
    "ReviewedMove",
    "Solution",
    "Standing",
    "Tournament",
    "UnreadableError",
    "Verdict",
    "analyze",
    "audit",
    "classic",
    "grade",
    "iter_labels",
    "label",
    "label_batch",
    "match",
    "move",
    "positions",
    "review",
    "sample",
    "solve",
    "symmetries",
    "transform",
    "verify",
]


def __getattr__(name: str) -> _ModuleType:
    """The environments need optional packages, so they are imported when first used."""
    if name not in ("gymnasium", "pettingzoo"):
        raise AttributeError(f"module 'noughts' has no attribute {name!r}")
    return _importlib.import_module(f"noughts.{name}")
