"""A Gymnasium environment, in which the learner plays one side against an opponent.

`gymnasium.make("noughts.gymnasium:Noughts-v0", opponent="expert")` makes it too.
"""

from typing import Any

try:
    import gymnasium
except ImportError as error:
    raise ImportError("this needs Gymnasium: pip install 'noughts[gymnasium]'") from error

from noughts import _spaces
from noughts._engine import Error, Opponent, Position
from noughts._spaces import Observation
from noughts._types import Mark, PlayerLike, SizeLike

__all__ = ["Env", "env"]

_ID = "Noughts-v0"
# With no clock, a seed gives the same games on every machine.
_EXPERT_NODES = 10_000


class Env(gymnasium.Env[Observation, int]):
    """`side` is "x", "o", or "random" for each game anew. `position` is the game as it stands.

    Observations and actions are as in `noughts.pettingzoo`. A win pays 1, and a loss or a move on a
    taken cell -1.
    """

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        size: SizeLike | None = None,
        k: int | None = None,
        opponent: PlayerLike = "hard",
        side: str = "x",
        render_mode: str | None = None,
        *,
        rule: str | None = None,
    ) -> None:
        self._start = self.position = Position(size=size, k=k, rule=rule)
        if side.lower() not in ("x", "o", "random"):
            raise Error(f"side must be 'x', 'o' or 'random', not {side!r}")
        self._sides: list[Mark] = [it for it in ("x", "o") if side.lower() in (it, "random")]
        if self._start.k == 1 and "o" in self._sides:
            raise Error("with k=1, O never gets a move: choose side='x'")
        self._mark: Mark | None = None
        self._player = opponent
        self._seat()
        self.render_mode = _spaces.checked_mode(render_mode)
        self.observation_space = _spaces.observation_space(self._start)
        self.action_space = _spaces.action_space(self._start)

    def _seat(self) -> None:
        player = self._player
        self._opponent = (
            player if callable(player) else Opponent(player, self._start, _EXPERT_NODES)
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_opponent": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy gets an opponent of its own."""
        vars(self).update(state)
        self._seat()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"position": ...}` starts from there, with the learner as the side to move."""
        start = _spaces.start_of(options, self._start)
        super().reset(seed=seed)
        if isinstance(self._opponent, Opponent):
            self._opponent.start(int(self.np_random.integers(2**63)))
        mark = self._sides[self.np_random.integers(len(self._sides))]
        if start is not self._start and start.to_move:
            mark = start.to_move
        self._mark, self.position = mark, start
        if mark != start.to_move:
            self._reply()
        return self._observe(mark), {"side": mark}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        mark = self._mark
        if mark is None:
            raise Error("no game is going on: call reset")
        is_illegal = self.position[action] is not None
        if not is_illegal:
            self.position = self.position.play(action)
            if not self.position.is_over:
                self._reply()
        winner, has_ended = self.position.winner, is_illegal or self.position.is_over
        reward = 1.0 if winner == mark else -1.0 if winner or is_illegal else 0.0
        self._mark = None if has_ended else mark
        return self._observe(mark), reward, has_ended, False, {"side": mark, "illegal": is_illegal}

    def action_masks(self) -> Any:
        """Which actions are legal, by the name that masked learners look for."""
        return self.position.action_mask().astype(bool)

    def _reply(self) -> None:
        self.position = self.position.play(self._opponent(self.position))

    def _observe(self, mark: Mark) -> Observation:
        if self.render_mode == "human":
            self.render()
        planes, mask = self.position._observe(mark, self._mark is not None)
        return {"observation": planes, "action_mask": mask}

    def render(self) -> Any:
        return _spaces.render(self.position, self.render_mode)


gymnasium.register(_ID, entry_point=f"{__name__}:Env")


def env(
    size: SizeLike | None = None,
    k: int | None = None,
    opponent: PlayerLike = "hard",
    side: str = "x",
    render_mode: str | None = None,
    *,
    rule: str | None = None,
) -> "gymnasium.Env[Observation, int]":
    """The environment with no wrappers, and with the `spec` that `check_env` looks for."""
    options = {"size": size, "k": k, "rule": rule, "opponent": opponent, "side": side}
    return gymnasium.make(_ID, None, True, render_mode=render_mode, **options).unwrapped
