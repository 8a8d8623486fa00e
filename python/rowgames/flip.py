"""Flip Game: players take turns flipping "++" to "--", and a player with no move loses.

With `width`, a move flips that many adjacent pluses. With `misere`, the last mover loses.
`help(rowgames)` has the limits.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rowgames import _native
from rowgames._limits import Limit, Method, finished
from rowgames._native import DEFAULT_MIB, DEFAULT_SECONDS

__all__ = ["Solution", "moves", "solve", "solve_many"]


@dataclass(frozen=True, slots=True)
class Solution:
    """A row with its winner.

    Attributes:
        row: The starting row.
        width: How many pluses a move flips.
        misere: Whether the last mover loses.
        status: "solved", or "unknown" if a limit was reached before the winner was proved.
        first_player_wins: Whether the first player can force a win. None if that is unknown.
        grundy: The row's Grundy value. Only the method "auto" has it, and not in misère play.
        winning_moves: The index of the leftmost plus of every winning move. None after a limit.
        limit: What stopped the solver or left no room for the moves, or None.
        positions: How many positions were examined. `==` ignores it.
    """

    row: str
    width: int
    misere: bool
    status: Literal["solved", "unknown"]
    first_player_wins: bool | None
    grundy: int | None
    winning_moves: tuple[int, ...] | None
    limit: Limit | None
    positions: int = field(compare=False)


def solve(
    row: str,
    *,
    width: int = 2,
    misere: bool = False,
    method: Method = "auto",
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MIB,
    threads: int | None = None,
) -> Solution:
    """Find who wins `row`, and every winning move.

    >>> solution = solve("++++-++")
    >>> solution.first_player_wins, solution.grundy, solution.winning_moves
    (True, 3, (0, 2))

    Every `method` gives the same answer: "auto" is the tuned solver, "memo" is depth-first search
    with a memo table, and "brute" tries every move with no table.

    Raises:
        LimitError: Its `partial` is a `Solution`.
    """
    limits = (time_limit, memory_limit, threads)
    solution = _solution(_native.flip_solve(row, width, misere, method, limits))
    return finished(solution, solution.limit)


def solve_many(
    rows: Iterable[str],
    *,
    width: int = 2,
    misere: bool = False,
    method: Method = "auto",
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MIB,
    threads: int | None = None,
) -> list[Solution]:
    """Solve `rows` on all cores, and keep their order.

    >>> [each.first_player_wins for each in solve_many(["++++", "+++++"])]
    [True, False]

    A row that reaches a limit has its `limit` set, and does not stop the others.
    """
    solved = _native.flip_solve_many(
        rows, width, misere, method, (time_limit, memory_limit, threads)
    )
    return [_solution(fields) for fields in solved]


def moves(row: str, *, width: int = 2, memory_limit: int | None = DEFAULT_MIB) -> list[str]:
    """List every row that one move leads to, from left to right.

    >>> moves("++++", width=3)
    ['---+', '+---']

    Raises:
        LimitError: If the list, which grows as the square of the row, would pass `memory_limit`.
    """
    return _native.flip_moves(row, width, (None, memory_limit, None))


def _solution(fields: _native._FlipFields) -> Solution:
    row, width, misere, status, wins, grundy, indexes, limit, positions = fields
    winning_moves = None if indexes is None else tuple(indexes)
    return Solution(row, width, misere, status, wins, grundy, winning_moves, limit, positions)
