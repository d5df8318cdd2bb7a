from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, NoReturn, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self

from noughts._types import (
    BoardLike,
    CellLike,
    Mark,
    MarksLike,
    PlayerLike,
    Rule,
    SizeLike,
    Status,
    Timeout,
)

__all__ = [
    "MEMORY_MIB",
    "PLAYER_TIMEOUT",
    "VERSION",
    "Batch",
    "Conditions",
    "Error",
    "Hung",
    "IllegalMoveError",
    "ImpossibleError",
    "NotationWarning",
    "Opponent",
    "Position",
    "Solver",
    "Split",
    "UnreadableError",
    "allows_move",
    "cell_name",
    "choose",
    "framed",
    "is_filled",
    "label_games",
    "label_observations",
    "next_move",
    "play",
    "positions",
    "read_all",
    "run_program",
    "sample",
    "symmetries",
    "ttt_check",
    "verify",
    "winning_message",
]

_Fields: TypeAlias = dict[str, Any]
_Floats: TypeAlias = NDArray[np.float32]
_Several: TypeAlias = slice | Sequence[int] | NDArray[Any]
_Int8s: TypeAlias = NDArray[np.int8]
_Progress: TypeAlias = Callable[[int, int | None], None]

MEMORY_MIB: int
PLAYER_TIMEOUT: float
VERSION: str

class Error(ValueError): ...
class UnreadableError(Error): ...
class ImpossibleError(Error): ...
class IllegalMoveError(Error): ...
class Hung(BaseException): ...
class NotationWarning(UserWarning): ...

@final
class Position:
    def __new__(
        cls,
        board: BoardLike | None = None,
        *,
        size: SizeLike | None = None,
        k: int | None = None,
        rule: str | None = None,
        marks: MarksLike | None = None,
        first: str | None = None,
        to_move: str | None = None,
    ) -> Self: ...
    @property
    def board(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def k(self) -> int: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def forbidden(self) -> list[str]: ...
    @property
    def to_move(self) -> Mark | None: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def status(self) -> Status: ...
    @property
    def line(self) -> list[str]: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, cell: CellLike) -> Position: ...
    @property
    def winner(self) -> Mark | None: ...
    @property
    def key(self) -> int: ...
    def __getitem__(self, cell: CellLike, /) -> Mark | None: ...
    def action(self, cell: CellLike) -> int: ...
    def cell(self, action: CellLike) -> str: ...
    def legal_actions(self) -> list[int]: ...
    def action_mask(self) -> _Int8s: ...
    def observation(self, observer: str | None = None) -> _Int8s: ...
    @staticmethod
    def from_observation(
        observation: ArrayLike | dict[str, Any],
        *,
        k: int | None = None,
        rule: str | None = None,
        observer: str | None = None,
        first: str = "x",
    ) -> Position: ...
    def _observe(self, observer: str, may_move: bool) -> tuple[_Int8s, _Int8s]: ...
    def symmetries(self) -> list[Position]: ...
    def canonical(self) -> Position: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]: ...
    def tolist(self) -> list[list[str]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]: ...
    def _repr_svg_(self) -> str: ...

@final
class Solver:
    def __new__(
        cls,
        timeout: Timeout,
        nodes: int | None,
        memory: int,
        threads: int | None,
        plies: bool = True,
    ) -> Self: ...
    @property
    def seconds(self) -> float | None: ...
    def solve(self, positions: list[Position]) -> list[_Fields]: ...
    def work(
        self,
        position: Position,
        attacker: str,
        seconds: float,
        nodes: int | None,
        wants_proof: bool,
    ) -> _Fields: ...
    def move_rows(self, positions: list[Position], heads: list[_Fields]) -> list[_Fields]: ...
    def analyze(self, position: Position) -> tuple[_Fields, dict[str, str]]: ...
    def review(
        self,
        game: str,
        size: SizeLike | None,
        k: int | None,
        rule: str | None,
        marks: MarksLike | None,
        first: str | None,
        to_move: str | None,
    ) -> _Fields: ...

@final
class Split:
    def __new__(
        cls,
        solver: Solver,
        position: Position,
        job_seconds: float,
        proof: str | PathLike[str] | None,
        checkpoint: str | PathLike[str] | None,
    ) -> Self: ...
    def solve(self) -> _Fields: ...
    def share_out(self) -> None: ...
    @property
    def wants_proofs(self) -> bool: ...
    def wanted(self, workers: int) -> list[tuple[int, Position, str, float]]: ...
    def unsettled(self) -> list[int]: ...
    def save(self) -> None: ...
    def learn(self, job: int, report: _Fields) -> None: ...
    @property
    def nodes(self) -> int: ...
    def finish(self) -> _Fields: ...

def verify(path: str | PathLike[str], memory: int) -> _Fields: ...

@final
class Batch:
    def __new__(
        cls,
        count: int,
        size: SizeLike | None = None,
        k: int | None = None,
        *,
        rule: str | None = None,
    ) -> Self: ...
    @staticmethod
    def from_positions(positions: Iterable[Position]) -> Batch: ...
    def __len__(self) -> int: ...
    def reset(self) -> tuple[_Int8s, _Int8s]: ...
    def step(
        self, actions: ArrayLike, *, restart: bool = True
    ) -> tuple[_Int8s, _Int8s, _Floats, NDArray[np.bool_]]: ...
    def observe(self) -> tuple[_Int8s, _Int8s]: ...
    def finished(self) -> Batch: ...
    def positions(self) -> list[Position]: ...
    @overload
    def __getitem__(self, index: int | np.integer[Any], /) -> Position: ...
    @overload
    def __getitem__(self, index: _Several, /) -> Batch: ...
    def __setitem__(
        self, index: int | np.integer[Any] | _Several, value: Position | Batch, /
    ) -> None: ...
    def __delitem__(self, index: NoReturn, /) -> NoReturn: ...
    def copy(self) -> Batch: ...
    def __copy__(self) -> Batch: ...
    def __setstate__(self, state: tuple[Any, ...]) -> None: ...

@final
class Conditions:
    def __new__(
        cls,
        size: SizeLike | None,
        k: int | None,
        rule: str | None,
        seed: int,
        think: float | None,
        nodes: int | None,
        timeout: float | None,
    ) -> Self: ...
    def audit(
        self,
        player: PlayerLike,
        in_batches: Callable[[Batch], list[Any]] | None,
        tries: int | None,
        sample: int | None,
        deterministic: bool,
        all_mistakes: bool,
        progress: _Progress,
    ) -> tuple[_Fields, str]: ...
    def play(
        self,
        players: list[PlayerLike],
        names: list[str],
        games: int | None,
        openings: str | PathLike[str] | list[BoardLike] | None,
        swap2: bool,
        sprt: tuple[float, float] | None,
        threads: int | None,
        save: str | PathLike[str] | None,
        progress: _Progress,
    ) -> tuple[_Fields, list[_Fields], str]: ...

@final
class Opponent:
    def __new__(cls, name: str, start: Position, nodes: int) -> Self: ...
    def start(self, seed: int) -> None: ...
    def __call__(self, position: Position) -> tuple[int, int]: ...

def label_games(solver: Solver, batch: Batch) -> tuple[_Floats, _Floats]: ...
def label_observations(
    solver: Solver, observations: NDArray[np.bool_], k: int | None, rule: str | None
) -> tuple[_Floats, _Floats]: ...
def run_program(arguments: list[str]) -> int: ...
def positions(
    size: SizeLike, k: int | None, rule: str | None, unique: bool
) -> Iterator[Position]: ...
def read_all(
    boards: list[Any],
    names: list[str] | None,
    size: SizeLike | None,
    k: int | None,
    rule: str | None,
    marks: MarksLike | None,
    first: str | None,
    to_move: str | None,
) -> list[Position]: ...
def sample(
    count: int, size: SizeLike | None, k: int | None, rule: str | None, seed: int
) -> Iterator[Position]: ...
def symmetries(size: SizeLike) -> list[list[int]]: ...
def cell_name(cell: CellLike, size: SizeLike | None) -> str: ...
def choose(
    position: Position,
    level: str,
    seed: int,
    think: float | None,
    nodes: int | None,
    strength: int | None,
) -> _Fields | None: ...
def framed(rows: Sequence[Sequence[str]]) -> str: ...
def is_filled(rows: Sequence[Sequence[str]]) -> bool: ...
def winning_message(rows: Sequence[Sequence[str]]) -> str | None: ...
def allows_move(rows: Sequence[Sequence[str]], row: int, col: int, player: str) -> bool: ...
def next_move(rows: Sequence[Sequence[str]], level: str, seed: int) -> tuple[int, int]: ...
def play(seed: int) -> None: ...
def ttt_check(game: Sequence[Sequence[int]]) -> str: ...
