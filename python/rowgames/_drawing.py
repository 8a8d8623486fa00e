"""Draws Zuma's boards and plays as HTML, for notebooks.

The styles are inline, and each ball carries its letter, so a viewer that strips styles still shows
the play. Text takes the notebook's own color, so it suits light and dark themes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

from rowgames._tables import figure, note

if TYPE_CHECKING:
    from rowgames.zuma import MoveValue, MoveValues, Replay, Solution, Step

#: A notebook saves what it shows, and a long play has millions of balls.
MAX_BALLS = 2000
MAX_ROW = 200
MAX_GAPS = 64

_LEGEND = "[ ] best; - no play; ? unknown; ^ splits a pair"

_BACKGROUNDS = {"R": "#f0645c", "Y": "#f7d038", "B": "#64a5f5", "G": "#4fc47f", "W": "#f7f7f7"}
_BALL = (
    "display:inline-block;width:1.7em;line-height:1.7em;margin:2px;border-radius:50%;"
    "border:1px solid #777;text-align:center;font-weight:bold;color:#111"
)
_PLACED = ";outline:3px solid #a855f7"
_VANISHING = ";opacity:.65;border-style:dashed;text-decoration:line-through"


def solution(solved: Solution) -> str:
    if solved.balls is not None:
        verdict = f"Cleared with {_count(solved.balls, 'ball')}, the fewest possible"
    elif solved.limit is None:
        verdict = f"Impossible: {solved.reason}"
    else:
        verdict = f"Unknown: the {solved.limit} limit was reached, and it takes {solved.lower}"
        verdict += " or more balls" if solved.upper is None else f" to {solved.upper} balls"
    hand = "unlimited" if solved.hand is None else _balls(solved.hand)
    return figure(verdict, [_row("hand", hand), *_play(solved)])


def replay(played: Replay) -> str:
    outcome = "Cleared" if played.cleared else "Not cleared"
    return figure(f"{outcome} after {_count(len(played.moves), 'move')}", _play(played))


def reasons(solved: Solution, each: Iterable[tuple[str, Replay]]) -> str:
    """Each sentence, with the play that bears it out."""
    parts = [_row("hand", _balls(solved.hand or "")), _row("board", _balls(solved.board))]
    for sentence, played in each:
        parts += [note(sentence), *(_play(played) if played.moves else ())]
    return figure("The board cannot be cleared", parts)


def move_map(values: MoveValues) -> str:
    """A column for each gap, and a line for each color."""
    if not values.moves:
        return figure("There is no move", [])
    board, gaps = values.board, range(min(len(values.board) + 1, MAX_GAPS))
    colors = sorted({each.move.color for each in values.moves})
    labels = {color: color for color in colors if values.hand is not None or color in board}
    # With an unlimited hand, the colors that are not on the board are all alike.
    labels.update((color, "other") for color in [each for each in colors if each not in labels][:1])

    def line(label: str, cells: Iterable[str]) -> str:
        columns = "".join(f'<td style="text-align:center">{cell}</td> ' for cell in cells)
        return f"<tr><th>{escape(label)}</th> {columns}</tr>"

    def between(cells: Iterable[str]) -> Iterator[str]:
        return (part for cell in cells for part in (cell, ""))

    lines = [line("", ["", *between(_balls(ball) for ball in board[: len(gaps)])])]
    lines.append(line("gap", between(map(str, gaps))))
    for color, label in labels.items():
        cells = (_worth(values.of(f"{color}@{gap}"), _splits(board, color, gap)) for gap in gaps)
        lines.append(line(label, between(cells)))
    parts = [f"<table>{''.join(lines)}</table>", note(_LEGEND)]
    if len(gaps) <= len(board):
        parts.append(note(f"The first {MAX_GAPS} gaps are drawn."))
    return figure("The length of the best play that starts with each move", parts)


def _splits(board: str, color: str, gap: int) -> bool:
    return 0 < gap < len(board) and board[gap - 1] == board[gap] != color


def _worth(value: MoveValue, splits: bool) -> str:
    text = {"impossible": "-", "unknown": "?"}.get(value.status, escape(str(value.balls)))
    return (f"<b>[{text}]</b>" if value.best else text) + ("^" if splits else "")


def _play(play: Solution | Replay) -> Iterator[str]:
    yield _row("board", _balls(play.board))
    drawn = 0
    for done, step in enumerate(play.steps()):
        for label, board, placed, runs in _frames(step, done + 1):
            if drawn >= MAX_BALLS:
                yield _row("", f"… {_count(len(play.moves) - done, 'move')} not drawn")
                return
            drawn += min(len(board), MAX_ROW)
            yield _row(label, _balls(board, placed, runs))


def _frames(step: Step, number: int) -> Iterator[tuple[str, str, int | None, tuple[range, ...]]]:
    """For each board of a step: its label, the board, the new ball and the runs that vanish."""
    first_runs = step.cascade[0].runs if step.cascade else ()
    yield f"{number}. {step.move}", step.placed, step.move.index, first_runs
    for wave in step.cascade[1:]:
        yield "→", wave.board, None, wave.runs
    if step.cascade:
        yield "→", step.after, None, ()


def _row(label: str, content: str) -> str:
    return (
        '<div style="display:flex;align-items:baseline;gap:.8em">'
        f'<span style="flex:none;min-width:5em;text-align:right">{escape(label)} </span>'
        f"<span>{content}</span></div>"
    )


def _balls(letters: str, placed: int | None = None, runs: tuple[range, ...] = ()) -> str:
    balls = []
    for index, letter in enumerate(letters[:MAX_ROW]):
        style = f"{_BALL};background:{_background(letter)}"
        style += _PLACED if index == placed else ""
        style += _VANISHING if any(index in run for run in runs) else ""
        balls.append(f'<span style="{style}">{escape(letter)}</span>')
    if len(letters) > MAX_ROW:
        balls.append(f" … {len(letters) - MAX_ROW} more")
    return "".join(balls) or "empty"


def _background(letter: str) -> str:
    # Steps of the golden angle keep neighboring letters far apart in hue.
    return _BACKGROUNDS.get(letter, f"hsl({ord(letter) * 137 % 360},60%,72%)")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
