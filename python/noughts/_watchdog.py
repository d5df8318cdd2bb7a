"""Stops a player that is a Python function when it hangs."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from noughts._engine import Hung
from noughts._types import PlayerLike

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Watchdog:
    """A timer's signal breaks into a loop and a sleep alike.

    There is none on Windows, or off the main thread. A late move then forfeits when it comes.
    """

    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout or float("inf")
        self.deadline = float("inf")
        self.has_work = False

    def guard(self, player: PlayerLike) -> PlayerLike:
        return self.timed(player) if callable(player) else player

    def timed(self, player: Callable[[Question], Answer]) -> Callable[[Question], Answer]:
        if self.timeout == float("inf"):
            return player
        self.has_work = True

        def guarded(question: Question) -> Answer:
            deadline = time.monotonic() + self.timeout
            if threading.current_thread() is threading.main_thread():
                self.deadline = deadline
            try:
                answer = player(question)
            finally:
                self.deadline = float("inf")
            self.check(deadline)
            return answer

        return guarded

    def check(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise Hung(
                f"it gave no move in {self.timeout:g} s. If it is only slow, raise the timeout"
            )

    @contextmanager
    def running(self) -> Iterator[None]:
        is_main = threading.current_thread() is threading.main_thread()
        if sys.platform == "win32" or not is_main or not self.has_work:
            yield
            return
        handler = signal.signal(signal.SIGALRM, lambda *_: self.check(self.deadline))
        timer = signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
