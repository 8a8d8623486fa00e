"""The explanations that several games share: traces, comparisons, and the steps behind a value.

The functions that make them are in `rowgames.zuma`, `rowgames.flip` and `rowgames.heaps`. Each of
`Trace`, `Comparison` and `Steps` draws itself in a notebook.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from rowgames import _tables
from rowgames._limits import Method

__all__ = ["Comparison", "Derivation", "Node", "Reply", "Steps", "Trace", "Trial", "ValuedMove"]

Outcome = (
    Literal["searched"]
    | Literal["remembered"]
    | Literal["cleared"]
    | Literal["counted"]
    | Literal["out_of_moves"]
    | Literal["no_move"]
    | Literal["unfinished"]
)

_Solution = TypeVar("_Solution", bound=_tables.Answered)
_Node = TypeVar("_Node", bound="Node")
_Move = TypeVar("_Move")


@dataclass(frozen=True, slots=True)
class Node:
    """A position that a search examined. Each game's `Node` adds the position and its value.

    Attributes:
        depth: How many moves lead here. Its parent is the last node before it that is less deep.
        outcome: How the search came by the value, as the command's JSON names it.
        first_found: For the outcome "remembered", the index of the node that was searched.
    """

    depth: int
    outcome: Outcome
    first_found: int | None

    def _describe(self) -> str:
        return self.outcome


@dataclass(frozen=True, slots=True)
class Trace(Generic[_Solution, _Node]):
    """A search, position by position.

    Attributes:
        solution: What the search found, with its `positions` and `memo_hits`.
        nodes: The positions in the order of the search.
        cut: Whether `trace_limit`, `trace_depth` or memory left any position out.
    """

    solution: _Solution
    nodes: tuple[_Node, ...]
    cut: bool

    def _repr_html_(self) -> str:
        lines = [(node.depth, node._describe(), node.first_found) for node in self.nodes]
        return _tables.tree(self.solution, lines, self.cut)


@dataclass(frozen=True, slots=True)
class Trial(Generic[_Solution]):
    """One method's answer, and its cost.

    Attributes:
        method: The method.
        solution: What it found, with its `positions` and `memo_hits`. It may be unknown.
        seconds: How long it took. `==` ignores it.
    """

    method: Method
    solution: _Solution
    seconds: float = field(compare=False)


@dataclass(frozen=True, slots=True)
class Comparison(Generic[_Solution]):
    """One case solved by every method.

    Attributes:
        methods: The trials of "brute", "memo" and "auto", in that order.
    """

    methods: tuple[Trial[_Solution], ...]

    def _repr_html_(self) -> str:
        return _tables.trials([(each.method, each.solution, each.seconds) for each in self.methods])


@dataclass(frozen=True, slots=True)
class ValuedMove:
    """A move from one run or heap, and the value of what it leaves.

    Attributes:
        leaves: The runs or heaps that are left, the smaller first.
        values: The Grundy value of each.
        xor: Their XOR, which is the value that the move reaches.
    """

    leaves: tuple[int, ...]
    values: tuple[int, ...]
    xor: int


@dataclass(frozen=True, slots=True)
class Derivation:
    """Why a run or heap has its value: that is the least number which no move reaches.

    Attributes:
        size: The pluses in the run, or the tokens in the heap.
        value: Its Grundy value. The moves reach every smaller number.
        moves: The moves. A move and its mirror image count as one.
        moves_cut: Whether they are too many to list. Then there is one for each of the least XORs.
        reached_above: The numbers above `value` that some move reaches.
    """

    size: int
    value: int
    moves: tuple[ValuedMove, ...]
    moves_cut: bool
    reached_above: tuple[int, ...]

    def _repr_html_(self) -> str:
        moves = [(move.leaves, move.values, move.xor) for move in self.moves]
        return _tables.derivation(self.size, self.value, moves, self.moves_cut)


@dataclass(frozen=True, slots=True)
class Reply(Generic[_Move]):
    """A move from a losing position, and how the opponent wins after it.

    Attributes:
        move: The first player's move.
        reply: A winning reply. None in misère play if the opponent has no move, and so has won.
    """

    move: _Move
    reply: _Move | None


@dataclass(frozen=True, slots=True)
class Steps(Generic[_Move]):
    """The reasoning behind the answer for a row or a sum of heaps.

    Attributes:
        first_player_wins: The answer.
        values: A step for each size of run or heap. Misère play has none.
        values_cut: Whether there are more sizes than are listed.
        replies: If the first player loses, the reply to each of their moves.
        replies_cut: Whether there are more moves than are listed.
    """

    first_player_wins: bool
    values: tuple[Derivation, ...]
    values_cut: bool
    replies: tuple[Reply[_Move], ...]
    replies_cut: bool

    def _repr_html_(self) -> str:
        values = [each._repr_html_() for each in self.values]
        replies = [(each.move, each.reply) for each in self.replies]
        is_cut = self.values_cut or self.replies_cut
        return _tables.steps(self.first_player_wins, values, replies, is_cut)


def _trace(
    solution: _Solution, text: str, node: Callable[[dict[str, Any]], _Node]
) -> Trace[_Solution, _Node]:
    found = json.loads(text)
    return Trace(solution, tuple(map(node, found["trace"])), found["trace_cut"])


def _steps(wins: bool, text: str, move: Callable[[Any], _Move]) -> Steps[_Move]:
    found = json.loads(text)
    replies = tuple(
        Reply(move(each["move"]), None if each["reply"] is None else move(each["reply"]))
        for each in found["replies"]
    )
    values = tuple(map(_derivation, found["values"]))
    return Steps(wins, values, found["values_cut"], replies, found["replies_cut"])


def _derivation(found: dict[str, Any]) -> Derivation:
    moves = tuple(
        ValuedMove(tuple(each["leaves"]), tuple(each["values"]), each["xor"])
        for each in found["moves"]
    )
    above = tuple(found["reached_above"])
    return Derivation(found["size"], found["value"], moves, found["moves_cut"], above)
