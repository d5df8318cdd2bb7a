"""A line on standard error that says how far long work has come."""

import sys
import time
from types import TracebackType


class Progress:
    """With `wanted` None, it shows after a second, in a terminal or a notebook."""

    def __init__(self, wanted: bool | None, what: str) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self.is_wanted = is_watched if wanted is None else wanted
        self.what = what
        self.due = time.monotonic() + (0 if wanted else 1)
        self.count: tuple[int, int | None] = (0, None)
        self.has_shown = False

    def __call__(self, done: int, total: int | None) -> None:
        self.count = (done, total)
        if self.is_wanted and time.monotonic() >= self.due:
            self.due, self.has_shown = time.monotonic() + 0.2, True
            self.show(end="")

    def show(self, end: str) -> None:
        done, total = self.count
        whole = "" if total is None else f" of {total:,}"
        print(f"\r{done:,}{whole} {self.what}", end=end, file=sys.stderr, flush=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        if self.has_shown:
            self.show(end="\n")
