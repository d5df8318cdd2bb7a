from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    from noughts._engine import Position


class Array(Protocol):
    def tolist(self) -> Any: ...


BoardLike: TypeAlias = "Position | str | Sequence[Any] | Array"
SizeLike: TypeAlias = int | tuple[int, int] | str
MarksLike: TypeAlias = str | Sequence[object]
Mark: TypeAlias = Literal["x", "o"]
Result: TypeAlias = Literal["x_wins", "o_wins", "draw", "unknown"]
Status: TypeAlias = Literal["x_wins", "o_wins", "draw", "in_progress"]
