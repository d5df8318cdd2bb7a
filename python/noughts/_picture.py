"""Boards as SVG, for notebooks."""

from collections.abc import Mapping
from string import ascii_lowercase

from noughts._engine import Position

CELL = 40
MARGIN = 20
MARKS = {
    "X": '<path d="M-10-10 10 10M10-10-10 10" stroke="#2b62c9"/>',
    "O": '<circle r="11" stroke="#c2417f"/>',
}
INKS = {"W": "#1c7a45", "L": "#b3372f"}


def text(words: object, x: float, y: float) -> str:
    ink = INKS.get(str(words)[:1], "#666")
    return f'<text x="{x}" y="{y + 4}" fill="{ink}" stroke="none">{words}</text>'


def svg(position: Position, notes: Mapping[str, str] | None = None) -> str:
    """The board with its axes, and `notes` in the cells that they name."""
    rows, cols = position.size
    left, half = MARGIN + CELL / 2, CELL / 2
    parts = [text(ascii_lowercase[col], left + CELL * col, MARGIN / 2) for col in range(cols)]
    for row, marks in enumerate(position.tolist()):
        parts.append(text(row + 1, MARGIN / 2, left + CELL * row))
        for col, mark in enumerate(marks):
            name = f"{ascii_lowercase[col]}{row + 1}"
            fill = "#dff3e4" if name in position.line else "none"
            parts += [
                f'<g transform="translate({left + CELL * col} {left + CELL * row})">',
                f'<rect x="{-half}" y="{-half}" width="{CELL}" height="{CELL}" fill="{fill}"',
                ' stroke="#ccc" stroke-width="1"/>',
                text(notes[name], 0, 0) if notes and name in notes else MARKS.get(mark, ""),
                "</g>",
            ]
    width, height = MARGIN + CELL * cols + 2, MARGIN + CELL * rows + 2
    shrink = min(1, 480 / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{width * shrink:.0f}" height="{height * shrink:.0f}" fill="none" stroke-width="4"'
        ' stroke-linecap="round" font-family="sans-serif" font-size="13" text-anchor="middle">'
        f'<title>{position.board}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )
