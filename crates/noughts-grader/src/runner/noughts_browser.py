"""Runs a submission in Pyodide, where Python has one thread and takes seconds to start again."""

from __future__ import annotations

import importlib.util
import json
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NoReturn

from noughts_guard import Death, Guard
from noughts_runner import Runner
from noughts_screen import skip_clearing
from noughts_values import decode, encode

# The page raises this signal many times a second. SIGINT would not do: some students catch it.
TICK = int(signal.SIGVTALRM)
# A browser has no clock of processor time. A longer gap than this is taken for a sleeping tab.
LONGEST_TICK = 0.1

monitoring: Any = vars(sys)["monitoring"]
TOOL, STEPS = monitoring.DEBUGGER_ID, (monitoring.events.LINE, monitoring.events.JUMP)


class BrowserGuard(Guard):
    """Watches from a signal handler, and leaves the interpreter fit for another runner."""

    def __init__(self, files: list[str], ask: Callable[[str], str]) -> None:
        super().__init__(files)
        self.ask_judge = ask
        self.last_words: str | None = None
        self.worked, self.last_tick = 0.0, time.monotonic()
        signal.signal(TICK, self.tick)
        for step in STEPS:
            monitoring.register_callback(TOOL, step, self.unwind)

    def tick(self, *_: object) -> None:
        before, self.last_tick = self.last_tick, time.monotonic()
        self.worked += min(self.last_tick - before, LONGEST_TICK)
        if self.last_words is None:
            self.patrol(self.worked)

    def unwind(self, code: CodeType, *_: object) -> None:
        """Each of the student's lines raises it again, so no `except:` gets to run."""
        if code.co_filename in self.names:
            raise Death

    def clock(self) -> float:
        return self.worked

    def frame(self) -> FrameType | None:
        return sys._getframe()

    def ask(self, message: object) -> Any:
        if self.last_words is not None:
            raise Death
        return decode(self.ask_judge(json.dumps(message, default=encode)))

    def die(self, message: object) -> NoReturn:
        self.last_words = self.last_words or json.dumps(message, default=encode)
        monitoring.set_events(TOOL, sum(STEPS))
        raise Death


class Workplace:
    """A submission's files, with a runner that is made afresh whenever it dies."""

    def __init__(self, folder: str, files: str, ask: Callable[[str], str]) -> None:
        self.folder, self.files, self.ask = folder, json.loads(files), ask
        skip_clearing()
        warnings.simplefilter("ignore")
        monitoring.use_tool_id(TOOL, "noughts")
        self.start()

    def start(self) -> None:
        os.chdir(self.folder)
        self.guard = BrowserGuard(self.files, self.ask)
        self.runner = Runner(self.guard)

    def exchange(self, request: str) -> str:
        try:
            reply = json.dumps(self.runner.answer(decode(request)), default=encode)
        except Death:
            reply = ""
        if (last_words := self.guard.last_words) is None:
            return reply
        monitoring.set_events(TOOL, 0)
        self.runner.program.forget()
        sys.meta_path.remove(self.runner.program)
        self.start()
        return last_words

    def lacking(self, tried: str) -> str:
        """The modules that those files need and this Python has not. Both lists are JSON."""
        program = self.runner.program
        sources = [program.source(name) for name in json.loads(tried)]
        names = set()
        for source in sources:
            for name in source.imports():
                if not (own := program.find_spec(name)):
                    names.add(name.partition(".")[0])
                elif own.loader_state not in sources:
                    sources.append(own.loader_state)
        names -= sys.modules.keys()
        return json.dumps(sorted(name for name in names if not importlib.util.find_spec(name)))
