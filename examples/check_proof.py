"""Check the proofs that `noughts solve --proof` writes.

    python3 check_proof.py FILE...

This is a second checker, written from docs/proofs.md and docs/rules.md alone, and it uses their
words. It reads versions 1 and 2, and needs only Python 3.9 and its standard library.
"""

from __future__ import annotations

import argparse
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from string import ascii_lowercase
from typing import BinaryIO, NamedTuple

# A set of cells has a bit for each, in reading order. One cell is a set of one.
Cells = int
# A set of lines that run the same way is the set of their first cells.
Starts = int
# A set of lines that run any way.
Lines = dict["Direction", Starts]

LARGEST = 26
LINE_LIMIT = 65_536
GZIP_MAGIC = b"\x1f\x8b"
GZIP_WBITS = 16 + zlib.MAX_WBITS
OTHER = {"X": "O", "O": "X"}

WORD = re.compile(r"[^ \t\r\f\n]+")
# No proof has use for a longer number, and int() refuses very long ones.
NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")
CHANGE = re.compile(r"([-+.#])([^-+.#]*)")
STATEMENT = re.compile(
    r"position (?P<board>[^ ]+) k (?P<k>[^ ]+)(?: rule (?P<rule>freestyle|exact|renju))?"
    r" to_move (?P<to_move>X|O|none) result (?P<result>x_wins|o_wins|draw)"
    r"(?: foul (?P<foul>[^ ]+))?"
)


class Invalid(Exception):
    """The proof does not hold, for `reason`, at line `line` of its file."""

    def __init__(self, reason: str, line: int = 0) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Invalid(reason)


def number(word: str) -> int:
    require(NUMBER.fullmatch(word), f"{word!a} is not a usable number")
    return int(word)


# Cells and lines


def size(cells: Cells) -> int:
    return bin(cells).count("1")


def each(cells: Cells) -> Iterator[Cells]:
    """The cells one at a time, in reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


def subset(cells: Cells, of: Cells) -> bool:
    return cells & of == cells


class Direction:
    """The lines that run one way. Shifting a set of cells deals with all of them at once."""

    def __init__(self, stride: int, k: int) -> None:
        self.stride = stride
        self.k = k
        self.offsets = [stride * place for place in range(k)]
        self.shape = sum(1 << offset for offset in self.offsets)

    def line(self, start: Starts) -> Cells:
        """The cells of one line."""
        return self.shape * start

    def cells(self, starts: Starts) -> Cells:
        cells = 0
        for offset in self.offsets:
            cells |= starts << offset
        return cells

    def flanks(self, starts: Starts) -> Cells:
        return starts >> self.stride | starts << self.stride * self.k

    def within(self, cells: Cells) -> Starts:
        """The lines that lie wholly in the cells."""
        starts = cells
        for offset in self.offsets:
            starts &= cells >> offset
        return starts

    def through(self, cells: Cells) -> Starts:
        """The lines that meet the cells, with some that run off the board."""
        starts = 0
        for offset in self.offsets:
            starts |= cells >> offset
        return starts

    def unflanked(self, starts: Starts, marks: Cells) -> Starts:
        """Those of the lines that have none of the marks just beyond either end."""
        if self.k == 1:
            return starts
        return starts & ~(marks << self.stride | marks >> self.stride * self.k)

    def by_gaps(self, starts: Starts, empty: Cells, most: int) -> list[Starts]:
        """Those of the lines with no gap, those with one, and so on up to `most`."""
        tally = [starts] + [0] * most
        for offset in self.offsets:
            gap_here = empty >> offset
            no_gap_here = ~gap_here
            for gaps in range(most, 0, -1):
                tally[gaps] = tally[gaps] & no_gap_here | tally[gaps - 1] & gap_here
            tally[0] &= no_gap_here
        return tally

    def unrivalled(self, starts: Starts, marks: Cells) -> Starts:
        """Those of a side's open lines that no overlapping line keeps from being live."""
        # Sliding back on to a mark gives an earlier line with no more gaps.
        starts &= ~(marks << self.stride)
        # Sliding forward on to marks gives a line with fewer, once it leaves a gap behind.
        sliding = starts
        for offset in self.offsets:
            sliding &= marks >> self.stride * self.k + offset
            if not sliding:
                break
            starts &= ~sliding | marks >> offset
        return starts


def cells_of(lines: Lines) -> Cells:
    cells = 0
    for direction, starts in lines.items():
        cells |= direction.cells(starts)
    return cells


def each_line(lines: Lines) -> Iterator[Cells]:
    for direction, starts in lines.items():
        for start in each(starts):
            yield direction.line(start)


def avoiding(lines: Lines, cells: Cells) -> Lines:
    """Those of the lines that pass through none of the cells."""
    return {way: starts & ~way.through(cells) for way, starts in lines.items()}


class Grid:
    """A board's shape: its cells, their names, and their images in each mirror."""

    def __init__(self, drawing: str) -> None:
        rows = self.rows_of(drawing)
        self.height = len(rows)
        self.width = len(rows[0])
        require(1 <= self.height <= LARGEST, "a board has from 1 to 26 rows")
        require(1 <= self.width <= LARGEST, "a board has from 1 to 26 columns")
        # A spare bit ends each row, so that no line wraps round the edge.
        self.stride = self.width + 1
        self.named = {
            f"{letter}{row + 1}": self.at(row, column)
            for row in range(self.height)
            for column, letter in enumerate(ascii_lowercase[: self.width])
        }

    @staticmethod
    def rows_of(drawing: str) -> list[str]:
        return drawing.removesuffix("/").split("/")

    def at(self, row: int, column: int) -> Cells:
        return 1 << row * self.stride + column

    def cell(self, name: str) -> Cells:
        if name not in self.named:
            raise Invalid(f"{name!a} is not a cell of the board")
        return self.named[name]

    def read(self, drawing: str, kinds: str) -> dict[str, Cells]:
        """The cells of each kind in a drawing."""
        rows = self.rows_of(drawing)
        require(len(rows) == self.height, "the board has the wrong number of rows")
        require(all(len(row) == self.width for row in rows), "a row has the wrong length")
        require(set("".join(rows)) <= set(kinds), f"a cell is not one of {kinds}")
        # Backwards, the drawing is a binary numeral whose slashes are the spare bits.
        numeral = "/".join(rows)[::-1]
        zeros = dict.fromkeys(map(ord, kinds + "/"), "0")
        return {kind: int(numeral.translate({**zeros, ord(kind): "1"}), 2) for kind in kinds}

    def mirror(self, cells: Cells, symmetry: int) -> Cells:
        image = 0
        for cell in each(cells):
            row, column = divmod(cell.bit_length() - 1, self.stride)
            if symmetry & 1:
                row = self.height - 1 - row
            if symmetry & 2:
                column = self.width - 1 - column
            if symmetry & 4:
                row, column = column, row
            image |= self.at(row, column)
        return image


# The rules of the game


class Move(Enum):
    """What renju makes of a move of X's."""

    FIVE = auto()
    FOUL = auto()
    TOLERATED = auto()
    ORDINARY = auto()


class Game:
    """A grid with its k and its rule."""

    def __init__(self, grid: Grid, k: int, rule: str) -> None:
        require(1 <= k <= LARGEST, "k is from 1 to 26")
        require(rule != "renju" or k == 5, "renju needs k of 5")
        self.grid = grid
        self.k = k
        self.rule = rule
        self.freestyle = rule == "freestyle"
        # In the order that decides between lines with the same gaps.
        strides = (1, grid.stride, grid.stride + 1, grid.stride - 1)
        self.directions = [Direction(stride, k) for stride in strides]

    def can_foul(self, side: str) -> bool:
        return self.rule == "renju" and side == "X"

    def needs_exactly_k(self, side: str) -> bool:
        return self.rule == "exact" or self.can_foul(side)

    def open_lines(self, marks: Cells, empty: Cells) -> Lines:
        return {way: way.within(marks | empty) for way in self.directions}

    def winning_lines(self, side: str, marks: Cells, empty: Cells) -> Lines:
        """The open lines that would win if their gaps were filled."""
        lines = self.open_lines(marks, empty)
        if self.needs_exactly_k(side):
            return {way: way.unflanked(starts, marks) for way, starts in lines.items()}
        return lines

    def has_line(self, side: str, marks: Cells) -> bool:
        return any(self.winning_lines(side, marks, empty=0).values())

    def live_lines(self, side: str, marks: Cells, empty: Cells, lenient: bool = False) -> Lines:
        """The side's live lines. With `lenient`, they need not pass the test of flanks."""
        # A line that cannot win must not displace one that can, so those go first.
        lines = self.open_lines(marks, empty) if lenient else self.winning_lines(side, marks, empty)
        lines = {way: way.unrivalled(starts, marks) for way, starts in lines.items()}

        # Lines that cross share one cell, so only one with a gap or none displaces them.
        firsts = dict.fromkeys(lines, 0)
        last_gaps = 0
        for way, starts in lines.items():
            complete, one_short = way.by_gaps(starts, empty, most=1)
            if complete:
                return {way: next(each(complete))}
            for start in each(one_short):
                gap = way.line(start) & empty
                if not gap & last_gaps:
                    firsts[way] |= start
                    last_gaps |= gap
        if not last_gaps:
            return lines
        return {way: starts | firsts[way] for way, starts in avoiding(lines, last_gaps).items()}

    def judge(self, move: Cells, marks: Cells, empty: Cells) -> Move:
        """Judge a move under renju, given X's other marks."""
        marks |= move
        empty &= ~move
        overline = False
        fours = 0
        threes = []  # For each seeming three, the cells that would make it an open four.
        for way, starts in self.open_lines(marks, empty).items():
            starts &= way.through(move)
            exact = way.unflanked(starts, marks)
            complete, one_short, two_short = way.by_gaps(starts, empty, most=2)
            if complete & exact:
                return Move.FIVE
            if complete:
                overline = True
            # Two such lines that start a cell apart have the same marks, and both ends open.
            one_short &= exact
            fours += size(one_short & ~(one_short >> way.stride))
            two_short &= exact
            open_ended = two_short & two_short >> way.stride
            shared_gaps = 0
            for start in each(open_ended):
                shared_gaps |= way.line(start) & ~start & empty
            if shared_gaps:
                threes.append(shared_gaps)

        if overline or fours >= 2:
            return Move.FOUL
        if len(threes) < 2:
            return Move.ORDINARY
        real_threes = sum(self.is_three(gaps, marks, empty) for gaps in threes)
        return Move.FOUL if real_threes >= 2 else Move.TOLERATED

    def is_three(self, gaps: Cells, marks: Cells, empty: Cells) -> bool:
        """Whether X can make the open four at one of the gaps, with no foul and no five."""
        verdicts = (self.judge(gap, marks, empty) for gap in each(gaps))
        return any(verdict not in (Move.FOUL, Move.FIVE) for verdict in verdicts)


# Claims, and the steps that yield them


class Board(NamedTuple):
    """A board as its prover, `side`, sees it. The cells in none of the sets are walls."""

    side: str
    prover: Cells
    opponent: Cells
    empty: Cells

    def after(self, answer: Cells) -> Board:
        return Board(self.side, self.prover | answer, self.opponent, self.empty & ~answer)


class Claim(NamedTuple):
    board: Board
    zones: tuple[Cells, ...]  # Z1, Z2 and Z3.
    wins: bool
    lenient: bool


class Claims:
    """The claims that can still be cited."""

    def __init__(self) -> None:
        self.kept: dict[int, Claim] = {}
        self.steps = 0

    def add(self, claim: Claim) -> None:
        self.kept[self.steps] = claim
        self.steps += 1

    def index(self, citation: str) -> int:
        require(citation.startswith("^"), f"{citation!a} is not a citation")
        index = self.steps - number(citation[1:])
        require(index in self.kept, f"{citation} names no step, or a forgotten one")
        return index

    def cited(self, citation: str) -> Claim:
        return self.kept[self.index(citation)]

    def forget(self, citation: str) -> None:
        del self.kept[self.index(citation)]


class Position:
    """A board on which the prover answers moves: a step's, or the statement's."""

    def __init__(self, game: Game, claims: Claims, board: Board, lenient: bool = False) -> None:
        self.game = game
        self.claims = claims
        self.board = board
        self.lenient = lenient
        self.threats = game.live_lines(OTHER[board.side], board.opponent, board.empty, lenient)
        self.zones = {1: 0, 2: 0, 3: 0}
        self.wins = True

    def empty_cell(self, name: str) -> Cells:
        cell = self.game.grid.cell(name)
        require(cell & self.board.empty, f"{name} is not empty")
        return cell

    def cited(self, citation: str) -> Claim:
        claim = self.claims.cited(citation)
        same_side = claim.board.side == self.board.side
        require(same_side or self.game.freestyle, "the cited step is the other side's")
        require(claim.lenient or not self.lenient, "the cited step is not lenient")
        return claim

    def answer(self, moves: Cells, name: str, step: str) -> None:
        """Check an answer to each of the moves, which may be none."""
        answer = 0 if name == "pass" else self.empty_cell(name)
        require(not answer & moves, f"{name} is both a move and its answer")
        self.zones[1] |= answer
        if step == "line":
            self.complete_line(answer)
            return
        claim = self.cited(step)
        if moves:
            self.rest_on(claim, moves, answer)
        elif not self.game.freestyle:
            self.match_marks(claim.board, answer)

    def complete_line(self, answer: Cells) -> None:
        marks = self.board.prover | answer
        require(self.game.has_line(self.board.side, marks), "the prover has no line")

    def rest_on(self, claim: Claim, moves: Cells, answer: Cells) -> None:
        """Rest on the claim after each move and the answer, or with no moves after the answer."""
        if self.game.freestyle:
            self.match_loosely(claim.board, answer)
        elif claim.lenient:
            self.match_marks(claim.board, answer)
        else:
            self.match_exactly(claim.board, moves, answer)
        if answer and self.game.can_foul(self.board.side):
            self.allow(moves, answer)
        self.inherit_zones(claim, moves, answer)
        if not claim.wins:
            self.wins = False

    def match_loosely(self, cited: Board, answer: Cells) -> None:
        """Conditions (1) and (2) of covering, neither of which depends on the move."""
        marks = self.board.prover | answer
        require(subset(cited.prover, marks), "the cited step gives the prover another mark")
        threatened = cells_of(avoiding(self.threats, answer))
        usable = cited.opponent | cited.empty
        require(subset(threatened, usable), "the cited step blocks a live line of the opponent's")

    def match_marks(self, cited: Board, answer: Cells) -> None:
        marks = self.board.prover | answer
        require(cited.prover == marks, "the cited step gives the prover other marks")

    def match_exactly(self, cited: Board, moves: Cells, answer: Cells) -> None:
        """What takes the place of (1) and (2) under exact and renju."""
        self.match_marks(cited, answer)
        # A lone move is on every board to be covered. Of several, none is.
        certain = self.board.opponent | (moves if size(moves) == 1 else 0)
        require(subset(cited.opponent, certain), "the cited step gives the opponent another mark")

    def allow(self, moves: Cells, answer: Cells) -> None:
        """Check that X may play the answer after each move."""
        _, marks, _, empty = self.board
        # No mark of O's can spoil these, which saves judging them move by move.
        if self.game.judge(answer, marks, empty) in (Move.FIVE, Move.ORDINARY):
            return
        for move in each(moves) if moves else [0]:
            verdict = self.game.judge(answer, marks, empty & ~move)
            require(verdict is not Move.FOUL, "the answer is a foul")
            if verdict is Move.TOLERATED:
                self.zones[1] |= empty

    def inherit_zones(self, claim: Claim, moves: Cells, answer: Cells) -> None:
        """Condition (3) of covering, and its effect. A move matters only by being in a zone."""
        empty = self.board.empty & ~answer
        for j, zone in enumerate(claim.zones, start=1):
            left = zone & empty
            allowance = j - size(zone & ~empty)
            inside = moves & zone
            if inside:
                # A move is taken on its own board, but is still empty on each other move's.
                self.inherit(allowance - 1, left & ~inside if size(inside) == 1 else left)
            if not inside or inside != moves:
                self.inherit(allowance, left)

    def inherit(self, j: int, cells: Cells) -> None:
        require(j >= 1, "too many cells of a zone of the cited step are taken")
        self.zones[j] |= cells


class Step(Position):
    """A step with a board of its own. Each rule is a method, which weakens the claim."""

    def __init__(self, game: Game, claims: Claims, board: Board, rule: str, version: int) -> None:
        super().__init__(game, claims, board, lenient=rule == "answers" and game.rule == "exact")
        self.rule = rule
        self.version = version
        self.live_lines = [self.threats]
        self.live = board.empty
        if game.freestyle:
            self.live_lines.append(game.live_lines(board.side, board.prover, board.empty))
            self.live &= cells_of(self.live_lines[0]) | cells_of(self.live_lines[1])
        self.dealt_with = 0

        # The gaps of lines with four belong in Z3 too, and as live cells they are there already.
        self.zones[3] = self.live
        for way, starts in self.threats.items():
            complete, one_short, two_short, three_short = way.by_gaps(starts, board.empty, most=3)
            require(not complete | one_short, "the opponent has a line, or can complete one")
            self.zones[1] |= way.cells(two_short) & board.empty
            self.zones[2] |= way.cells(three_short) & board.empty

    def claim(self) -> Claim:
        return Claim(self.board, tuple(self.zones.values()), self.wins, self.lenient)

    def answers(self, entries: list[str]) -> None:
        require(self.game.rule != "renju", "answers is only for freestyle and exact")
        require(self.live, "there is no live cell")
        self.deal_with(entries)

    def plain(self, entries: list[str]) -> None:
        require(not self.game.freestyle, "plain is only for exact and renju")
        if not self.live:
            self.wins = False
        self.deal_with(entries)

    def deal_with(self, entries: list[str]) -> None:
        for entry in entries:
            try:
                self.dealt_with |= self.entry(entry)
            except Invalid as error:
                raise Invalid(f"in {entry!a}, {error.reason}") from None
        require(subset(self.live, self.dealt_with), "a live cell has no entry")

    def entry(self, entry: str) -> Cells:
        """Check an entry, and return the moves that it deals with."""
        if "<" in entry:
            require(not self.lenient, "a lenient step has no < entry")
            names, _, model = entry.partition("<")
            moves = self.moves(names)
            self.treat_as(moves, self.game.grid.cell(model))
            return moves

        names, _, reply = entry.partition(":")
        moves = self.moves(names)
        if reply == "ends" and self.rule == "plain":
            self.end_with(moves)
            return moves

        answer, _, step = reply.partition(":")
        require(answer != "pass" or self.game.freestyle, "only freestyle can answer with a pass")
        if "+" in step:
            require(self.rule == "answers", "only answers has forks")
            require(self.version == 2, "only version 2 has forks")
            first, _, second = step.partition("+")
            self.fork(moves, *map(self.empty_cell, (answer, first, second)))
        else:
            self.answer(moves, answer, step)
        return moves

    def moves(self, names: str) -> Cells:
        if names == "*":
            return self.live & ~self.dealt_with
        moves = 0
        for name in names.split(","):
            cell = self.empty_cell(name)
            require(not cell & moves, f"{name} is named twice")
            moves |= cell
        require(not moves & self.dealt_with, "an earlier entry has one of the cells")
        return moves

    def fork(self, moves: Cells, answer: Cells, first: Cells, second: Cells) -> None:
        """Check an answer that leaves two ways to win, and leaves the opponent none."""
        cells = answer | first | second
        require(size(cells) == 3, "the fork names a cell twice")
        require(not cells & moves, "a cell is both a move and part of the fork")
        self.complete_line(answer | first)
        self.complete_line(answer | second)
        self.zones[1] |= cells

        # Lines that miss the moves, or that count four, have their gaps in the right zone already.
        for way, starts in avoiding(self.threats, answer).items():
            met = starts & way.through(moves)
            *too_near, three_short, four_short = way.by_gaps(met, self.board.empty, most=4)
            require(not any(too_near), "a move leaves the opponent a win in one")
            for j, short in ((1, three_short), (2, four_short)):
                for start in each(short):
                    gaps = way.line(start) & self.board.empty
                    self.zones[j] |= gaps & ~moves if size(gaps & moves) == 1 else gaps

    def treat_as(self, moves: Cells, model: Cells) -> None:
        require(model & self.dealt_with, "no earlier entry has the cell after <")
        if self.game.freestyle:
            for lines in self.live_lines:
                missed = cells_of(avoiding(lines, model))
                require(not moves & missed, "a live line misses the better cell")
        else:
            require(not (moves | model) & self.in_play(), "a cell is on or flanks an open line")
        self.zones[1] |= self.live

    def in_play(self) -> Cells:
        """The cells that lie on or flank an open line of either side."""
        cells = 0
        for marks in (self.board.prover, self.board.opponent):
            for way, starts in self.game.open_lines(marks, self.board.empty).items():
                cells |= way.cells(starts) | way.flanks(starts)
        return cells

    def end_with(self, moves: Cells) -> None:
        side, _, marks, empty = self.board
        can_foul = self.game.can_foul(OTHER[side])
        for move in each(moves):
            if can_foul and self.game.judge(move, marks, empty) is Move.FOUL:
                continue
            require(move == empty, "a move is no foul and does not fill the board")
            self.wins = False
        self.zones[1] |= empty

    def pairs(self, parts: list[str]) -> None:
        unmet = dict(self.threats)
        for group in self.groups(parts):
            for way in unmet:
                unmet[way] &= ~containing(way, group)
        require(not any(unmet.values()), "a live line of the opponent's contains no group")
        self.only_hold()

    def groups(self, parts: list[str]) -> Iterator[Cells]:
        named = 0
        for part in parts:
            cells = [self.empty_cell(name) for name in part.split("-")]
            is_ring = len(cells) >= 3 and len(cells) % 2 == 1
            require(len(cells) == 2 or is_ring, f"{part} is neither a pair nor a ring")
            for cell in cells:
                require(not cell & named, f"{part} names a cell again")
                named |= cell
            yield cells[0] | cells[1]
            closed = [*cells, cells[0]]
            for middle in range(2, len(cells), 2):
                yield closed[middle - 1] | closed[middle] | closed[middle + 1]

    def potential(self, words: list[str]) -> None:
        require(not words, "potential takes only a board")
        one = 1 << self.game.k  # Scaled by this, every weight is a whole number.
        total = 0
        through: Counter[Cells] = Counter()
        for line in each_line(self.threats):
            gaps = line & self.board.empty
            weight = one >> size(gaps)
            total += weight
            for gap in each(gaps):
                through[gap] += weight
        heaviest = max(through.values(), default=0)
        require(total + heaviest < one, "the opponent's potential is too great")
        self.only_hold()

    def only_hold(self) -> None:
        """What `pairs` and `potential` have in common."""
        side, marks, _, empty = self.board
        if self.game.can_foul(side):
            seen = 0
            for line in each_line(self.game.open_lines(marks, empty)):
                require(not line & seen, "an empty cell lies on two of X's open lines")
                seen |= line & empty
        self.zones[1] |= self.live
        self.wins = False


def containing(way: Direction, group: Cells) -> Starts:
    """The lines that contain the whole group."""
    starts = -1
    for cell in each(group):
        starts &= way.through(cell)
    return starts


# The proof as a whole


class Proof:
    """A statement, and what the lines so far have shown of it."""

    def __init__(self, version: int, statement: str) -> None:
        stated = STATEMENT.fullmatch(statement)
        if stated is None:
            raise Invalid("expected the statement")
        require(bool(stated["rule"]) == (version == 2), "a rule is stated just in version 2")
        grid = Grid(stated["board"])
        self.version = version
        self.game = Game(grid, number(stated["k"]), stated["rule"] or "freestyle")
        self.start = grid.read(stated["board"], "XO.")
        self.to_move = stated["to_move"]
        self.result = stated["result"]

        self.claims = Claims()
        self.prover = "X"
        self.last_board: dict[str, Cells] = {}
        self.winners = {side for side in OTHER if self.game.has_line(side, self.start[side])}
        self.holders: set[str] = set()

        if stated["foul"]:
            self.foul(grid.cell(stated["foul"]))
        require(len(self.winners) < 2, "both sides have a line")
        self.over = bool(self.winners) or not self.start["."]
        require(self.over == (self.to_move == "none"), "to_move is none just if the game is over")
        if self.over:
            self.holders = {side for side in OTHER if OTHER[side] not in self.winners}

    def foul(self, cell: Cells) -> None:
        require(self.game.rule == "renju", "only renju has fouls")
        require(cell & self.start["X"], "the foul is not a mark of X's")
        verdict = self.game.judge(cell, self.start["X"], self.start["."])
        require(verdict is Move.FOUL, "the mark is no foul")
        self.winners.add("O")

    def take(self, words: list[str]) -> None:
        """Check one line between the statement and the end."""
        keyword, *rest = words
        if keyword in RULES and rest:
            step = Step(self.game, self.claims, self.board(rest[0]), keyword, self.version)
            RULES[keyword](step, rest[1:])
            self.claims.add(step.claim())
        elif keyword == "mirror" and len(rest) == 2:
            self.mirror(*rest)
        elif keyword == "shows" and len(rest) == 3:
            self.shows(*rest)
        elif keyword == "prover" and self.version == 2 and rest in (["X"], ["O"]):
            self.prover = rest[0]
        elif keyword == "forget" and self.version == 2:
            for citation in rest:
                self.claims.forget(citation)
        else:
            raise Invalid(f"cannot read this line, which starts with {keyword!a}")

    def board(self, word: str) -> Board:
        if word.startswith("=") and self.version == 2:
            self.change_board(word[1:])
        else:
            self.last_board = self.game.grid.read(word, "+-.#")
        kinds = self.last_board
        require(self.game.freestyle or not kinds["#"], "only freestyle has walls")
        return Board(self.prover, kinds["+"], kinds["-"], kinds["."])

    def change_board(self, changes: str) -> None:
        kinds = self.last_board
        require(kinds, "there is no board to change")
        require(not changes or changes[0] in kinds, "a change starts with a kind of cell")
        for new_kind, name in CHANGE.findall(changes):
            cell = self.game.grid.cell(name)
            for kind in kinds:
                kinds[kind] &= ~cell
            kinds[new_kind] |= cell

    def mirror(self, word: str, citation: str) -> None:
        grid = self.game.grid
        symmetry = number(word)
        require(symmetry < 8, "a symmetry is from 0 to 7")
        require(symmetry < 4 or grid.height == grid.width, "that symmetry needs a square board")
        claim = self.claims.cited(citation)
        side, *cells = claim.board
        board = Board(side, *(grid.mirror(kind, symmetry) for kind in cells))
        zones = tuple(grid.mirror(zone, symmetry) for zone in claim.zones)
        self.claims.add(claim._replace(board=board, zones=zones))

    def shows(self, side: str, name: str, step: str) -> None:
        require(side in OTHER, f"{side!a} is not a side")
        require(not self.over, "the game is over")
        board = Board(side, self.start[side], self.start[OTHER[side]], self.start["."])
        position = Position(self.game, self.claims, board)
        if name == "pass":
            require(self.game.freestyle or side != self.to_move, "the side to move may not pass")
            move = 0
        else:
            require(side == self.to_move, f"{side} is not to move")
            move = position.empty_cell(name)

        if step == "line":
            position.complete_line(move)
        else:
            position.rest_on(position.cited(step), moves=0, answer=move)
        self.holders.add(side)
        if position.wins:
            self.winners.add(side)

    def finish(self) -> None:
        if self.result == "draw":
            require(len(self.holders) == 2, "a draw needs both sides shown to hold")
        else:
            winner = self.result[0].upper()
            require(winner in self.winners, f"{winner} is not shown to win")


RULES = {
    "answers": Step.answers,
    "plain": Step.plain,
    "pairs": Step.pairs,
    "potential": Step.potential,
}


class Reader:
    """The words of each line that has any, and the number of the line last read."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self.lines = iter(lines)
        self.line = 0
        self.started = False

    def words(self) -> list[str]:
        """The next line's words, or none at the end of the file."""
        for raw in self.lines:
            self.line += 1
            require(len(raw) < LINE_LIMIT, "the line is too long")
            # A bad byte needs no test of its own, since no word can contain its replacement.
            text = raw.decode(errors="replace")
            if WORD.search(text):
                if not self.started:
                    text = text.removeprefix("\N{BYTE ORDER MARK}")
                    require(WORD.search(text), "a byte-order mark is on a blank line")
                self.started = True
                return WORD.findall(text)
        return []


def check_lines(reader: Reader) -> str:
    header = reader.words()
    require(header[:2] == ["noughts", "proof"], "this is not a proof")
    require(header[2:] in (["1"], ["2"]), "the version is not 1 or 2")
    statement = " ".join(reader.words())
    proof = Proof(int(header[2]), statement)
    for words in iter(reader.words, ["end"]):
        require(words, "the proof has no end")
        proof.take(words)
    proof.finish()
    require(not reader.words(), "something follows the end")
    return statement


def unzipped_lines(file: BinaryIO) -> Iterator[bytes]:
    """The lines of a gzip file. The gzip module would let zeros follow a member."""
    member = zlib.decompressobj(GZIP_WBITS)
    rest = b""
    # A small read, since it can grow a thousandfold.
    while data := member.unused_data or file.read(1024):
        if member.eof:
            member = zlib.decompressobj(GZIP_WBITS)
        *lines, rest = (rest + member.decompress(data)).split(b"\n")
        for line in lines:
            yield line + b"\n"
        if len(rest) >= LINE_LIMIT:
            yield rest  # The reader refuses it, without waiting for its end.
    if not member.eof:
        raise EOFError("the last member is incomplete")
    if rest:
        yield rest


def lines_of(path: str | os.PathLike[str]) -> Iterator[bytes]:
    with open(path, "rb") as file:
        if file.peek(2).startswith(GZIP_MAGIC):
            yield from unzipped_lines(file)
        else:
            while line := file.readline(LINE_LIMIT):
                yield line


def check(path: str | os.PathLike[str]) -> str:
    """Return the statement of the proof in a file, or raise Invalid if it does not hold.

    A file that cannot be read raises OSError.
    """
    reader = Reader(lines_of(path))
    try:
        return check_lines(reader)
    except Invalid as error:
        raise Invalid(error.reason, max(reader.line, 1)) from None
    except (zlib.error, EOFError) as error:
        raise Invalid(f"the compression is damaged: {error}", reader.line + 1) from None


def main() -> int:
    parser = argparse.ArgumentParser(description="Check proofs from `noughts solve --proof`.")
    parser.add_argument("files", metavar="FILE", nargs="+")
    status = 0
    for path in parser.parse_args().files:
        try:
            print(f"{path}: holds: {check(path)}")
        except (Invalid, OSError) as error:
            print(f"{path}: fails: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
