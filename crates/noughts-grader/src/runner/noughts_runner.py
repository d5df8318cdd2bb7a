"""Calls a student's functions as the grader asks, and reports what they did. It judges nothing."""

from __future__ import annotations

import ast
import builtins
import gc
import io
import sys
import time
from collections.abc import Callable
from typing import Any

from noughts_guard import CALL_SECONDS, IMPORT_SECONDS, Guard, Line, confine
from noughts_sources import IMPORTS, Program

MOST_PRINTED = 1 << 16
MOST_QUOTED = 2000


class GameOver(BaseException):
    """The grader has seen enough of `play`."""


class Keyboard(io.TextIOBase):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return input() + "\n"


def show(value: Any) -> str:
    """`repr`, with NumPy's values as the plain ones that they equal."""
    if type(value) in (tuple, list) and len(value) == 2:
        value = type(value)(it.tolist() if hasattr(it, "tolist") else it for it in value)
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif isinstance(value, tuple):
        value = tuple(value)
    return repr(value)[:300]


class Runner:
    def __init__(self, names: list[str]) -> None:
        self.line = Line()
        self.guard = Guard(self.line, names)
        self.program = Program(names, self.run_statement)
        self.skipped: list[list[object]] = []
        self.load_faults: list[object] = []
        self.screen = io.StringIO()
        self.screen.reconfigure = lambda **_: None  # type: ignore[attr-defined]
        self.is_playing = self.is_over = False
        sys.meta_path.insert(2, self.program)
        sys.stdout, sys.stdin, builtins.input = self.screen, Keyboard(), self.input

    def printed(self) -> str:
        if not self.screen.tell():
            return ""
        text = self.screen.getvalue()
        self.screen.seek(0)
        self.screen.truncate()
        if len(text) > MOST_PRINTED:
            self.guard.give_up(self.guard.fault(f"it printed {len(text):,} characters", []))
        return text

    def describe(self, error: BaseException) -> dict[str, object]:
        stack, entry = [], error.__traceback__
        while entry:
            stack.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
            entry = entry.tb_next
        if isinstance(error, MemoryError):
            self.guard.give_up(self.guard.fault("it ran out of memory", stack))
        if isinstance(error, SystemExit):
            return self.guard.fault("it ended the program", stack)
        return self.guard.fault(f"{type(error).__name__}: {error}", stack)

    def run_statement(self, file: str, statement: ast.stmt, run: Callable[[], None]) -> None:
        guard, place = self.guard, (file, statement.lineno)
        if list(place) in self.skipped:
            return
        outer = guard.statement, guard.seconds, guard.running
        imports = any(isinstance(part, IMPORTS) for part in ast.walk(statement))
        guard.seconds = IMPORT_SECONDS if imports else CALL_SECONDS
        guard.statement, guard.running = place, object()
        try:
            run()
        except BaseException as error:
            self.load_faults.append(self.describe(error))
        self.printed()
        guard.statement, guard.seconds, guard.running = outer

    def function(self, file: str, name: str) -> Any:
        source = next(it for it in self.program.sources if it.name == file)
        return getattr(self.program.load(source), name, None)

    def survey(self) -> object:
        return [source.facts() for source in self.program.sources]

    def load(self, files: list[str], only_constants: bool, skipped: list[list[object]]) -> object:
        """Returns the names that each file can call, and what went wrong on the way."""
        self.program.only_constants, self.skipped = only_constants, skipped
        modules = {
            it.name: self.program.load(it) for it in self.program.sources if it.name in files
        }
        names = [
            [name for name, it in vars(modules[file]).items() if callable(it)] for file in files
        ]
        return {"callables": names, "faults": self.load_faults}

    def call(self, file: str, name: str, cases: list[list[Any]]) -> object:
        """For as many cases as take a moment: the result, the text printed and a changed board."""
        function, guard, start = self.function(file, name), self.guard, time.monotonic()
        for arguments in cases:
            board = guard.running = arguments[0]
            before = [row[:] for row in board]
            try:
                value = function(*arguments)
                shown = repr(value) if value is None or type(value) is bool else show(value)
                after = None if board == before else show(board)
                guard.results.append((shown, self.printed()[:MOST_QUOTED], after))
            except BaseException as error:
                guard.results.append(self.describe(error))
                self.printed()
            if time.monotonic() - start > 0.5:
                break
        return guard.results

    def make_boards(self, file: str, name: str) -> object:
        """A board, the same after one cell is marked, a second board, and the text printed."""
        function, self.guard.running = self.function(file, name), object()
        try:
            board = function()
            first = marked = show(board)
            if isinstance(board, list) and board and isinstance(board[0], list) and board[0]:
                board[0][0] = "X"
                marked = show(board)
            return {"Ok": [first, marked, show(function()), self.printed()[:MOST_QUOTED]]}
        except BaseException as error:
            return {"Err": self.describe(error)}

    def play(self, file: str, name: str, replaced: list[str]) -> object:
        """Runs a game in which the grader types, and stands in for the replaced functions."""
        self.program.forget()
        function = self.function(file, name)
        for module in self.program.modules.values():
            vars(module).update({it: self.stand_in(it) for it in replaced})
        self.is_playing, self.is_over, self.guard.running = True, False, object()
        fault = None
        try:
            function()
        except GameOver:
            pass
        except SystemExit as leaving:
            self.screen.write(leaving.code if isinstance(leaving.code, str) else "")
        except BaseException as error:
            fault = self.describe(error)
        self.is_playing = False
        return {"printed": self.printed(), "fault": fault}

    def consult(self, name: str, arguments: list[Any]) -> Any:
        if self.is_over:
            self.guard.give_up(None)
        plain = [it.tolist() if hasattr(it, "tolist") else it for it in arguments]
        self.line.send({"asks": {"name": name, "arguments": plain, "printed": self.printed()}})
        self.guard.running = None
        reply = self.line.receive()
        self.guard.running, self.is_over = object(), reply is None
        if self.is_over:
            raise GameOver
        return reply

    def stand_in(self, name: str) -> Callable[..., Any]:
        def function(*given: Any, **named: Any) -> Any:
            arguments = [*given, *named.values()]
            reply = self.consult(name, arguments)
            self.screen.write(reply.get("print", ""))
            for row, col, mark in reply.get("marks", []):
                arguments[0][row][col] = mark
            return tuple(reply["pair"]) if "pair" in reply else reply.get("value")

        return function

    def input(self, prompt: object = "") -> Any:
        if not self.is_playing:
            raise EOFError("it asked for input, which only play() may do")
        return self.consult("input", [str(prompt)])["value"]

    def serve(self) -> None:
        while True:
            request = self.line.receive()
            answer = getattr(self, request.pop("do"))(**request)
            self.guard.running, self.guard.results = None, []
            self.printed()
            self.line.send({"done": answer})


if __name__ == "__main__":
    confine()
    gc.set_threshold(50_000)  # Thousands of boards arrive at once, and none is garbage.
    files, sys.argv[1:] = sys.argv[1:], []
    Runner(files).serve()
