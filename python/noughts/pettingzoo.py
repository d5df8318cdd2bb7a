"""A PettingZoo environment for any board. On 3x3 it behaves as `tictactoe_v3` does."""

from typing import Any

try:
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'noughts[pettingzoo]'") from error

from noughts import _spaces
from noughts._engine import Error, IllegalMoveError, Position
from noughts._spaces import Observation
from noughts._types import Mark, SizeLike

__all__ = ["Env", "env"]

_MARKS: dict[str, Mark] = {"player_1": "x", "player_2": "o"}
_OTHER = {"player_1": "player_2", "player_2": "player_1"}


class Env(AECEnv[str, Observation, int | None]):
    """`player_1` is X and opens. `position` is the game as it stands.

    A win pays 1 and a loss -1. A move on a taken cell ends the game, with -1 for the mover alone.
    A forbidden move is a loss, and the mask leaves it out.
    """

    metadata = {  # noqa: RUF012 (the base class declares it for instances)
        "name": "noughts_v0",
        "render_modes": _spaces.RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        size: SizeLike | None = None,
        k: int | None = None,
        render_mode: str | None = None,
        *,
        rule: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._start = self.position = Position(size=size, k=k, rule=rule)
        self.render_mode = _spaces.checked_mode(render_mode)
        self.possible_agents = list(_MARKS)
        self.observation_spaces = {it: _spaces.observation_space(self._start) for it in _MARKS}
        self.action_spaces = {it: _spaces.action_space(self._start) for it in _MARKS}
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options={"position": ...}` starts from there."""
        self.position = _spaces.start_of(options, self._start)
        self.agents = list(_MARKS)
        self.agent_selection = "player_1" if self.position.to_move == "x" else "player_2"
        self.rewards = dict.fromkeys(_MARKS, 0)
        self._cumulative_rewards = dict.fromkeys(_MARKS, 0)
        self.terminations = dict.fromkeys(_MARKS, False)
        self.truncations = dict.fromkeys(_MARKS, False)
        self.infos = {agent: {} for agent in _MARKS}

    def observe(self, agent: str) -> Observation:
        planes, mask = self.position._observe(_MARKS[agent], agent == self.agent_selection)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise Error("the game is over: call reset")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{agent} is to move, and None is only for a finished game")
        # An action beyond the board is a fault in the caller, and raises.
        if self.position[action]:
            self.truncations = dict.fromkeys(_MARKS, True)
            self._finish({agent: -1})
            self._deads_step_first()
            return
        self.position = self.position.play(action)
        self.agent_selection = _OTHER[agent]
        if self.position.is_over:
            reward = 1 if self.position.winner == _MARKS[agent] else -1
            self._finish({agent: reward, _OTHER[agent]: -reward} if self.position.winner else {})
        if self.render_mode == "human":
            self.render()

    def _finish(self, rewards: dict[str, float]) -> None:
        self.rewards.update(rewards)
        self.terminations = dict.fromkeys(_MARKS, True)
        self._accumulate_rewards()

    def render(self) -> Any:
        return _spaces.render(self.position, self.render_mode)

    def close(self) -> None:
        """There is no window to close."""


def env(
    size: SizeLike | None = None,
    k: int | None = None,
    render_mode: str | None = None,
    *,
    rule: str | None = None,
) -> Env:
    """The environment. It makes its own checks, and so needs none of PettingZoo's wrappers."""
    return Env(size, k, render_mode, rule=rule)
