"""What the PettingZoo and Gymnasium environments share."""

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from noughts._engine import Error, Position

Observation: TypeAlias = dict[str, Any]
RENDER_MODES = ["human", "ansi", "rgb_array"]


def observation_space(position: Position) -> spaces.Dict:
    rows, cols = position.size
    return spaces.Dict(
        observation=spaces.Box(0, 1, (rows, cols, 2), np.int8),
        action_mask=spaces.Box(0, 1, (rows * cols,), np.int8),
    )


def action_space(position: Position) -> "spaces.Discrete[Any]":
    rows, cols = position.size
    return spaces.Discrete(rows * cols)


def start_of(options: dict[str, Any] | None, empty: Position) -> Position:
    """The position that `reset` is given, which is read under the environment's rules."""
    given = (options or {}).get("position")
    if given is None:
        return empty
    if not isinstance(given, Position):
        given = Position(given, size=empty.size, k=empty.k, rule=empty.rule)
    if (given.size, given.k, given.rule) != (empty.size, empty.k, empty.rule):
        raise Error(f"{given!r} has another size, k or rule than the environment")
    if given.is_over:
        raise Error(f"the game is over in {given!r}, so none can start there")
    return given


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise Error(f"render_mode must be None or one of {RENDER_MODES}, not {render_mode!r}")
    return render_mode


def render(position: Position, render_mode: str | None) -> Any:
    if render_mode == "human":
        print(position, end="\n\n")
    elif render_mode == "ansi":
        return str(position)
    elif render_mode == "rgb_array":
        return pixels(position)
    return None


def pixels(position: Position) -> Any:
    """Each cell is one of three tiles."""
    rows, cols = position.size
    side = max(24, 288 // max(rows, cols))
    y, x = np.abs(np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j])
    tiles = np.full((3, side, side, 3), 255, np.uint8)
    tiles[:, np.maximum(x, y) == 1] = (170, 170, 170)
    tiles[1, (abs(x - y) < 0.14) & (x + y < 1.2)] = (30, 90, 200)
    tiles[2, abs(np.hypot(x, y) - 0.55) < 0.1] = (190, 40, 120)
    return tiles[np.asarray(position)].swapaxes(1, 2).reshape(rows * side, cols * side, 3)
