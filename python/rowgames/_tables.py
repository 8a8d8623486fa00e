"""Draws trees and tables as HTML, for notebooks. All text is escaped here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import Protocol

#: A notebook saves what it shows, so a drawing has at most this many lines.
MAX_LINES = 500
#: The most characters of a board or a row in a line.
MAX_TEXT = 80
#: The most words of a list in a line.
MAX_WORDS = 120
#: A deeper line of a tree is drawn at this depth.
MAX_DEPTH = 24

_MARKED = "background:#f7d03866;font-weight:bold"


class Answered(Protocol):
    """A solution of either game."""

    @property
    def positions(self) -> int: ...
    @property
    def memo_hits(self) -> int: ...
    def _answer(self) -> str: ...


def figure(caption: str, parts: Iterable[str]) -> str:
    """A caption over `parts`, which are HTML."""
    return f"<div><p><b>{escape(caption)}.</b></p>{''.join(parts)}</div>"


def note(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def table(headings: Sequence[object], lines: Sequence[Sequence[object]]) -> str:
    def row(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}> ' for cell in cells)}</tr>"

    body = "".join(row("td", line) for line in lines[:MAX_LINES])
    return f"<table>{row('th', headings)}{body}</table>{_left_out(len(lines))}"


def short(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…"


def listed(words: Sequence[str]) -> str:
    more = f" and {len(words) - MAX_WORDS:,} more" if len(words) > MAX_WORDS else ""
    return ", ".join(words[:MAX_WORDS]) + more


def tree(solution: Answered, lines: Sequence[tuple[int, str, int | None]], is_cut: bool) -> str:
    """Each line has its depth, its text, and the line that it was remembered from."""
    drawn = []
    for index, (depth, text, source) in enumerate(lines[:MAX_LINES]):
        line = f"{f'#{index}':>4} {'│ ' * min(depth, MAX_DEPTH)}{escape(text)}"
        if source is not None:
            line += f', <span style="{_MARKED}">remembered from #{source}</span>'
        drawn.append(line)
    caption = f"Answer {solution._answer()}: {solution.positions:,} positions"
    caption += f", {solution.memo_hits:,} from the memo table"
    text = "\n".join(drawn)
    cut = note("The trace is cut short of the whole search.") if is_cut else ""
    return figure(caption, [f"<pre>{text}</pre>", _left_out(len(lines)), cut])


def trials(each: Iterable[tuple[str, Answered, float]]) -> str:
    lines = [
        (method, found._answer(), f"{found.positions:,}", f"{found.memo_hits:,}", f"{seconds:.6f}")
        for method, found, seconds in each
    ]
    return table(("method", "answer", "positions", "memo hits", "seconds"), lines)


def derivation(
    size: int, value: int, moves: Iterable[tuple[Sequence[int], Sequence[int], int]], is_cut: bool
) -> str:
    lines = [
        (" and ".join(map(str, leaves)) or "nothing", " ^ ".join(map(str, values)) or "0", xor)
        for leaves, values, xor in moves
    ]
    parts = [table(("a move leaves", "values", "XOR"), lines)] if lines else []
    if is_cut:
        parts.append(note("Of its many moves, these are one for each of the least XORs."))
    return figure(f"Size {size} has the value {value}, the least that no move reaches", parts)


def steps(
    wins: bool, values: Iterable[str], replies: Sequence[tuple[object, object]], is_cut: bool
) -> str:
    parts = list(values)
    if replies:
        lines = [(move, "none is left" if reply is None else reply) for move, reply in replies]
        parts.append(table(("move", "winning reply"), lines))
    if is_cut:
        parts.append(note("Only the first of each list are shown."))
    return figure(f"The first player {'wins' if wins else 'loses'}", parts)


def _left_out(lines: int) -> str:
    return note(f"… {lines - MAX_LINES:,} more lines not drawn") if lines > MAX_LINES else ""
