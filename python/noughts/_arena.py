"""How good a player is. The results' fields are those of the command line's JSON."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, overload

from noughts._commands import frozen, seed_of
from noughts._engine import PLAYER_TIMEOUT, Conditions, Position
from noughts._learning import Policy
from noughts._progress import Progress
from noughts._results import grown
from noughts._types import BoardLike, Mark, PlayerLike, Result, Rule, SizeLike
from noughts._watchdog import Watchdog


@grown
@dataclass(frozen=True, slots=True)
class Mistake:
    """A move that is proved to worsen its player's result, and the moves that keep it."""

    board: str
    to_move: Mark
    cell: str
    before: Result
    after: Result
    better: tuple[str, ...]
    _rules: str = field(default="", compare=False, repr=False)

    @property
    def position(self) -> Position:
        """Where it was made."""
        return Position(f"{self._rules} {self.board.rstrip('/')}/ {self.to_move}")


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Where a player crashed, hung or gave no legal move."""

    board: str
    to_move: Mark
    reason: str


@grown
@dataclass(frozen=True, slots=True)
class AuditedSide:
    """The worst `result`, the `best` that the game allows, and the shortest `game` below that."""

    result: Result
    best: Result
    game: str | None
    mistake: Mistake | None
    forfeit: Forfeit | None
    loss_chance: float | None = None


@grown
@dataclass(frozen=True, slots=True)
class Audit:
    """How a player fares against every opponent. Print it for a report."""

    rules: str
    summary: str
    unbeatable: bool
    as_x: AuditedSide
    as_o: AuditedSide
    positions: int
    mistakes: int
    example: Mistake | None
    forfeits: int
    forfeit: Forfeit | None
    exact: bool
    sample: bool
    chance: bool
    tries: int | None
    _report: str = field(compare=False, repr=False)
    rule: Rule = field(default="freestyle", repr=False)
    proved: bool = False
    all_mistakes: tuple[Mistake, ...] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self._report.rstrip()


@grown
@dataclass(frozen=True, slots=True)
class PlayedGame:
    """One game of a match, in which the first of its two `players` had the mark `a`."""

    game: str
    a: Mark
    result: Result
    forfeit: Forfeit | None
    rule: Rule = field(default="freestyle", repr=False)
    players: tuple[int, int] = field(default=(0, 1), repr=False)


@grown
@dataclass(frozen=True, slots=True)
class Standing:
    """How a match ended, as A sees it. An Elo that the games do not bound is infinite."""

    wins: int
    draws: int
    losses: int
    score: float
    elo: float
    elo_low: float
    elo_high: float
    forfeits_a: int
    forfeits_b: int
    repeats: int
    llr: float | None
    passed: bool | None
    games: tuple[PlayedGame, ...] = field(repr=False)
    _report: str = field(compare=False, repr=False)
    score_as_x: float | None = None
    score_as_o: float | None = None

    def __str__(self) -> str:
        forfeit = next((it.forfeit for it in self.games if it.forfeit), None)
        cause = f"For one: in {forfeit.board}, {forfeit.reason}." if forfeit else ""
        return (self._report + cause).rstrip()


@dataclass(frozen=True, slots=True)
class Rating:
    """One player's results against all the others. The players' mean Elo is 0."""

    player: str
    elo: float
    elo_low: float
    elo_high: float
    score: float
    score_as_x: float | None
    score_as_o: float | None
    wins: int
    draws: int
    losses: int
    forfeits: int


@dataclass(frozen=True, slots=True)
class Tournament:
    """A match of more than two players, rated in the order given. Print it for a table."""

    ratings: tuple[Rating, ...]
    games: tuple[PlayedGame, ...] = field(repr=False)
    _report: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self._report.rstrip()


def typed(fields: dict[str, Any], rules: str = "") -> dict[str, Any]:
    """With each part as its own class."""

    def part(name: str, value: Any) -> Any:
        if isinstance(value, tuple) and name == "all_mistakes":
            return tuple(part("mistake", it) for it in value)
        if not isinstance(value, dict):
            return value
        if name in ("mistake", "example"):
            return Mistake(**frozen(value), _rules=rules)
        return Forfeit(**value) if name == "forfeit" else AuditedSide(**typed(value, rules))

    return {name: part(name, value) for name, value in frozen(fields).items()}


def audit(
    player: PlayerLike,
    size: SizeLike | None = None,
    k: int | None = None,
    *,
    rule: str | None = None,
    deterministic: bool = False,
    all_mistakes: bool = False,
    tries: int | None = None,
    sample: int | None = None,
    seed: int | None = None,
    think: float | None = None,
    nodes: int | None = None,
    timeout: float | None = PLAYER_TIMEOUT,
    progress: bool | None = None,
) -> Audit:
    """Plays every possible opponent against a player; beyond 16 cells, a sample of them.

    A player is a function from a `Position` to a cell, a `Policy`, or a name such as
    "expert:nodes=5000". `deterministic` is your word that it always makes the same move in the same
    position, which lets the verdict be `proved`. `all_mistakes` keeps every mistake, to train on.

    >>> audit(lambda position: position.legal_moves()[0]).as_o.game
    '3x3k3 a1 b1 a2 c1 a3'
    """
    conditions = Conditions(size, k, rule, seed_of(seed), think, nodes, timeout)
    watchdog = Watchdog(timeout)
    in_batches = watchdog.timed(player._answer) if isinstance(player, Policy) else None
    player = watchdog.guard(player)
    with watchdog.running(), Progress(progress, "positions audited") as shown:
        fields, report = conditions.audit(
            player, in_batches, tries, sample, deterministic, all_mistakes, shown
        )
    return Audit(**typed(fields, fields["rules"]), _report=report)


@overload
def match(
    a: PlayerLike,
    b: PlayerLike,
    *,
    games: int | None = None,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    seed: int | None = None,
    openings: str | os.PathLike[str] | Iterable[BoardLike] | None = None,
    swap2: bool = False,
    sprt: bool | tuple[float, float] | None = None,
    threads: int | None = None,
    save: str | os.PathLike[str] | None = None,
    think: float | None = None,
    nodes: int | None = None,
    timeout: float | None = PLAYER_TIMEOUT,
    progress: bool | None = None,
) -> Standing: ...
@overload
def match(
    a: PlayerLike, b: PlayerLike, c: PlayerLike, /, *others: PlayerLike, **options: Any
) -> Tournament: ...
def match(  # type: ignore[misc]  # The second form's options are the first's.
    a: PlayerLike,
    b: PlayerLike,
    *others: PlayerLike,
    games: int | None = None,
    size: SizeLike | None = None,
    k: int | None = None,
    rule: str | None = None,
    seed: int | None = None,
    openings: str | os.PathLike[str] | Iterable[BoardLike] | None = None,
    swap2: bool = False,
    sprt: bool | tuple[float, float] | None = None,
    threads: int | None = None,
    save: str | os.PathLike[str] | None = None,
    think: float | None = None,
    nodes: int | None = None,
    timeout: float | None = PLAYER_TIMEOUT,
    progress: bool | None = None,
) -> Standing | Tournament:
    """Plays two players against each other, each opening from both sides, and rates A against B.

    With more players, every two have such a match, and all get a rating.

    `openings` is a file, or games or boards; or else `swap2` begins each game. With `sprt`, it
    stops once it is clear which of two Elo differences is nearer the truth; True stands for
    (0, 20).

    >>> match("expert", "hard", games=20).losses
    0
    """
    conditions = Conditions(size, k, rule, seed_of(seed), think, nodes, timeout)
    given = openings if openings is None or isinstance(openings, str | os.PathLike) else [*openings]
    hypotheses = (0.0, 20.0) if sprt is True else sprt or None
    watchdog = Watchdog(timeout)
    players = [watchdog.guard(it) for it in (a, b, *others)]
    names = [getattr(it, "__name__", str(it)) for it in (a, b, *others)]
    with watchdog.running(), Progress(progress, "games played") as shown:
        fields, played, report = conditions.play(
            players, names, games, given, swap2, hypotheses, threads, save, shown
        )
    record = tuple(PlayedGame(**typed(it)) for it in played)
    if others:
        return Tournament(tuple(Rating(**it) for it in fields["ratings"]), record, report)
    return Standing(**fields, games=record, _report=report)
