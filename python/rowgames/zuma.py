"""Zuma: clear a row of colored balls with the fewest insertions (LeetCode 488).

A board is a letter from A to Z for each ball. A hand is letters too, and may have counts, as in
"R12W3". A hand of None has any number of balls of any color. `help(rowgames)` has the limits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap
from typing import Literal

from rowgames import _drawing, _native
from rowgames._limits import Limit, LimitError, Method, finished
from rowgames._native import DEFAULT_MIB, DEFAULT_SECONDS

__all__ = [
    "Move",
    "Replay",
    "Solution",
    "Step",
    "Wave",
    "generate",
    "replay",
    "solve",
    "solve_many",
]


@dataclass(frozen=True, slots=True)
class Move:
    """One insertion. `str` writes it as "W@9".

    Attributes:
        color: The letter played.
        index: The number of balls to its left, on the board as it stands at that move.
    """

    color: str
    index: int

    def __str__(self) -> str:
        return f"{self.color}@{self.index}"


@dataclass(frozen=True, slots=True)
class Wave:
    """One step of a cascade.

    Attributes:
        board: The board with the runs still on it.
        runs: The indexes of each run that vanishes, from left to right.
    """

    board: str
    runs: tuple[range, ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One move and all that follows from it.

    Attributes:
        move: The move.
        placed: The board with the new ball in it, before anything vanishes.
        cascade: Its waves in order. There are none if the move removes nothing.
        after: The board when the cascade has ended.
    """

    move: Move
    placed: str
    cascade: tuple[Wave, ...]
    after: str


@dataclass(frozen=True, slots=True)
class Solution:
    """A puzzle with its answer. It draws its play in a notebook.

    Attributes:
        board: The starting board, in upper case.
        hand: A letter for each ball in the hand, or None if it is unlimited.
        status: "solved", "impossible", or "unknown" if a limit was reached.
        balls: The fewest balls that clear the board. None unless it is solved.
        moves: The shortest play known. It is empty if none is.
        lower: No play has fewer balls. None if the board is impossible.
        upper: The length of the shortest play known, or None.
        reason: Why the board is impossible, for people, or None.
        limit: What stopped the solver, or None.
        positions: How many positions and table entries were examined. `==` ignores it.
    """

    board: str
    hand: str | None
    status: Literal["solved", "impossible", "unknown"]
    balls: int | None
    moves: tuple[Move, ...]
    lower: int | None
    upper: int | None
    reason: str | None
    limit: Limit | None
    positions: int = field(compare=False)

    def steps(self) -> Iterator[Step]:
        """Each move of the play with its cascade."""
        return _steps(self.board, self.moves)

    def _repr_html_(self) -> str:
        return _drawing.solution(self)


@dataclass(frozen=True, slots=True)
class Replay:
    """A legal sequence of moves on a board. It draws itself in a notebook.

    Attributes:
        board: The starting board, in upper case.
        moves: The moves.
        boards: The board after each move.
        cleared: Whether the board ends empty.
    """

    board: str
    moves: tuple[Move, ...]
    boards: tuple[str, ...]
    cleared: bool

    def steps(self) -> Iterator[Step]:
        """Each move with its cascade."""
        return _steps(self.board, self.moves)

    def _repr_html_(self) -> str:
        return _drawing.replay(self)


def solve(
    board: str,
    hand: str | None,
    *,
    method: Method = "auto",
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MIB,
    threads: int | None = None,
) -> Solution:
    """Find the fewest balls from `hand` that clear `board`, and a play that uses them.

    >>> solution = solve("RRWWRRBBRR", "WB")
    >>> solution.status, solution.balls
    ('solved', 2)

    Every `method` gives the same answer: "auto" is the tuned solver, "memo" is depth-first search
    with a memo table, and "brute" tries every move with no table.

    Raises:
        LimitError: Its `partial` is a `Solution` with the bounds and the best play found.
    """
    limits = (time_limit, memory_limit, threads)
    solution = _solution(_native.zuma_solve(board, hand, method, limits))
    return finished(solution, solution.limit)


def solve_many(
    cases: Iterable[Sequence[str | None]],
    *,
    method: Method = "auto",
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MIB,
    threads: int | None = None,
) -> list[Solution]:
    """Solve pairs of a board and a hand on all cores, and keep their order.

    >>> [each.balls for each in solve_many([("G", "GG"), ("WRRBBW", "RB"), ("RW", None)])]
    [2, None, 4]

    A case that reaches a limit has the status "unknown", and does not stop the others.
    """
    limits = (time_limit, memory_limit, threads)
    return [_solution(fields) for fields in _native.zuma_solve_many(cases, method, limits)]


def replay(board: str, moves: str | Iterable[Move | str], *, hand: str | None = None) -> Replay:
    """Play `moves` on `board`. With a `hand`, only its balls may be played.

    >>> replay("RRWWRRBBRR", "W@9 B@8").boards
    ('RRWWRRBBRWR', '')

    Raises:
        ValueError: At the first move that the rules do not allow.
    """
    if isinstance(moves, str):
        moves = moves.replace(",", " ").split()
    steps = _native.ZumaSteps(board, hand, moves)
    start, played, boards = steps.board, [], []
    for move, _, _, after in steps:
        played.append(_move(*move))
        boards.append(after)
    return Replay(start, tuple(played), tuple(boards), cleared=not steps.board)


def generate(
    count: int = 1,
    *,
    seed: int = 0,
    length: int = 12,
    colors: int = 3,
    balls: int = 3,
    spare: int = 0,
    needs: Literal["split"] | None = None,
    unique: bool = False,
    impossible: bool = False,
    time_limit: float | None = DEFAULT_SECONDS,
    memory_limit: int | None = DEFAULT_MIB,
    threads: int | None = None,
) -> list[Solution]:
    """Make `count` different puzzles, each with its solution.

    >>> [(len(each.board), each.balls) for each in generate(2, seed=7, length=14, balls=4)]
    [(14, 4), (14, 4)]

    Args:
        count: How many puzzles to make.
        seed: A seed gives the same puzzles on every platform, and in the `rowgames` command.
        length: How many balls are on the board.
        colors: How many colors are on the board.
        balls: The answer: the fewest balls that clear the board.
        spare: Extra balls in the hand, which do not change the answer.
        needs: With "split", every shortest play inserts a ball away from its own color.
        unique: Only one first move leads to a shortest play.
        impossible: Near misses: the hand cannot clear the board, but one more ball would.

    Raises:
        ValueError: If counting shows that no such puzzle exists.
        LimitError: If a puzzle reaches a limit, or a long search finds no new one. Its `partial`
            is the list of those made.
    """
    if needs not in (None, "split"):
        raise ValueError('needs must be "split" or None')
    sizes, demands = (length, colors, balls, spare), (needs == "split", unique, impossible)
    limits = (time_limit, memory_limit, threads)
    made, stop = _native.zuma_generate(count, seed, sizes, demands, limits)
    puzzles = [_solution(fields) for fields in made]
    if stop is not None:
        message, limit = stop
        raise LimitError(f"made {len(puzzles)} of {count} puzzles: {message}", limit, puzzles)
    return puzzles


# Making a Move takes about as long as solving a small puzzle, and a batch has few different ones.
_move = lru_cache(maxsize=1024)(Move)


def _solution(fields: _native._ZumaFields) -> Solution:
    board, hand, status, balls, moves, lower, upper, reason, limit, positions = fields
    play = tuple(starmap(_move, moves))
    return Solution(board, hand, status, balls, play, lower, upper, reason, limit, positions)


def _steps(board: str, moves: Iterable[Move]) -> Iterator[Step]:
    for move, placed, cascade, after in _native.ZumaSteps(board, None, moves):
        waves = tuple(Wave(shown, tuple(starmap(range, runs))) for shown, runs in cascade)
        yield Step(_move(*move), placed, waves, after)
