"""What the searches return. The fields are those of the command line's JSON."""

from dataclasses import dataclass, field

from noughts import _picture
from noughts._engine import Position
from noughts._types import Mark, Result, Status


@dataclass(frozen=True, slots=True)
class Choice:
    """A level's move. `proved` says that no move is better, which only the expert can show."""

    cell: str
    row: int
    col: int
    reason: str
    proved: bool
    result: Result


@dataclass(frozen=True, slots=True)
class Solution:
    """The result under best play, and a move that keeps it."""

    result: Result
    best: str | None
    nodes: int = field(compare=False, repr=False)
    seconds: float = field(compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class MoveResult:
    """Where a move leads. `plies` counts both sides' moves to a win, this one included."""

    cell: str
    result: Result
    plies: int | None
    _brief: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Analysis:
    """The result of a position, and of each of its moves in reading order."""

    position: Position
    result: Result
    moves: tuple[MoveResult, ...]

    def _repr_svg_(self) -> str:
        return _picture.svg(self.position, {move.cell: move._brief for move in self.moves})


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """For a mistake, `better` has the moves that kept the result, and `line` its punishment."""

    cell: str
    player: Mark
    before: Result
    after: Result
    mistake: bool
    better: tuple[str, ...]
    line: tuple[str, ...]
    comment: str


@dataclass(frozen=True, slots=True)
class Review:
    """Where a game was won or thrown away."""

    game: str
    status: Status
    summary: str
    moves: tuple[ReviewedMove, ...]
