from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal, TypeAlias, final

from rowgames._limits import Limit, Limits, Method, Proof

__all__ = [
    "DEFAULT_LISTED",
    "DEFAULT_MIB",
    "DEFAULT_NODES",
    "DEFAULT_SECONDS",
    "SECONDS_TO_COMPARE",
    "VERSION",
    "ZumaSteps",
    "can_win",
    "find_min_step",
    "flip_compare",
    "flip_moves",
    "flip_solve",
    "flip_solve_many",
    "flip_trace",
    "flip_why",
    "generate_possible_next_moves",
    "heaps_expand",
    "heaps_period",
    "heaps_quotients",
    "heaps_solve",
    "heaps_survey",
    "heaps_values",
    "heaps_why",
    "run_command",
    "zuma_compare",
    "zuma_generate",
    "zuma_moves",
    "zuma_solve",
    "zuma_solve_many",
    "zuma_trace",
    "zuma_why",
]

DEFAULT_LISTED: Final[int]
DEFAULT_MIB: Final[int]
DEFAULT_NODES: Final[int]
DEFAULT_SECONDS: Final[int]
SECONDS_TO_COMPARE: Final[int]
VERSION: Final[str]

def find_min_step(board: str, hand: str) -> int:
    """The fewest balls from `hand` that clear `board`, or -1 (LeetCode 488)."""

def can_win(row: str) -> bool:
    """Whether the first player can force a win in Flip Game (LeetCode 294)."""

def generate_possible_next_moves(row: str) -> list[str]:
    """Every row that one move of Flip Game leads to, from left to right (LeetCode 293)."""

def run_command(arguments: Sequence[str]) -> int: ...

_ZumaFields: TypeAlias = tuple[
    str,  # board
    str | None,  # hand
    Literal["solved", "impossible", "unknown"],  # status
    int | None,  # balls
    list[tuple[str, int]],  # moves
    int | None,  # lower
    int | None,  # upper
    str | None,  # reason
    Limit | None,  # limit
    int,  # positions
    int,  # memo_hits
]
_StepFields: TypeAlias = tuple[
    tuple[str, int],  # move
    str,  # placed
    list[tuple[str, list[tuple[int, int]]]],  # cascade
    str,  # after
]

def zuma_solve(
    board: str, hand: str | None, rules: str, method: str, limits: Limits
) -> _ZumaFields: ...
def zuma_solve_many(
    cases: Iterable[Sequence[str | None]], rules: str, method: str, limits: Limits
) -> list[_ZumaFields]: ...
def zuma_generate(
    count: int,
    seed: int,
    sizes: tuple[int, int, int, int],
    demands: tuple[bool, bool, bool],
    rules: str,
    limits: Limits,
) -> tuple[list[_ZumaFields], tuple[str, Limit | Literal["search"]] | None]: ...

@final
class ZumaSteps:
    def __new__(
        cls, board: str, hand: str | None, rules: str, moves: Iterable[object]
    ) -> ZumaSteps: ...
    @property
    def board(self) -> str: ...
    def __iter__(self) -> ZumaSteps: ...
    def __next__(self) -> _StepFields: ...

_FlipFields: TypeAlias = tuple[
    str,  # row
    int,  # width
    bool,  # misere
    Literal["solved", "unknown"],  # status
    bool | None,  # first_player_wins
    int | None,  # grundy
    list[int] | None,  # winning_moves
    Limit | None,  # limit
    int,  # positions
    int,  # memo_hits
]

def flip_moves(row: str, width: int, limits: Limits) -> list[str]: ...
def flip_solve(row: str, width: int, misere: bool, method: str, limits: Limits) -> _FlipFields: ...
def flip_solve_many(
    rows: Iterable[str], width: int, misere: bool, method: str, limits: Limits
) -> list[_FlipFields]: ...

_HeapsFields: TypeAlias = tuple[
    str,  # rule
    list[int],  # heaps
    Literal["solved", "unknown"],  # status
    bool | None,  # first_player_wins
    int | None,  # grundy
    list[int] | None,  # values
    tuple[int, int, list[int]] | None,  # winning_move
    Limit | None,  # limit
    int,  # positions
]
_PeriodFields: TypeAlias = tuple[
    str,  # rule
    int | None,  # preperiod
    int | None,  # period
    int,  # computed_to
    Limit | None,  # limit
    Proof | None,  # proof
    int | None,  # memory_needed
]
_SummaryFields: TypeAlias = tuple[
    int,  # last
    int,  # max
    int,  # max_heap
    str,  # checksum
    int | None,  # mask
    int | None,  # mask_parity
    int | None,  # rare_heaps
    int | None,  # last_rare
    list[int] | None,  # counts
]
_SurveyFields: TypeAlias = tuple[_PeriodFields, _SummaryFields]

def heaps_values(
    rule: str, first: int, last: int, limits: Limits
) -> tuple[array[int], Limit | None]: ...
def heaps_period(rule: str, last: int | None, limits: Limits) -> _PeriodFields: ...
def heaps_solve(rule: str, heaps: Iterable[int], misere: bool, limits: Limits) -> _HeapsFields: ...
def heaps_expand(patterns: Iterable[str]) -> list[str]: ...
def heaps_survey(
    rules: Iterable[str], last: int, limits: Limits, poll: Callable[[], None] | None
) -> list[_SurveyFields]: ...
def zuma_compare(
    board: str, hand: str | None, rules: str, limits: Limits
) -> list[tuple[Method, _ZumaFields, float]]: ...
def flip_compare(
    row: str, width: int, misere: bool, limits: Limits
) -> list[tuple[Method, _FlipFields, float]]: ...

# The functions below give a deep result as the command's JSON.

def heaps_quotients(
    rules: Iterable[str], last: int | None, limits: Limits, poll: Callable[[], None] | None
) -> list[str]: ...

_Tracing: TypeAlias = tuple[str, int, int | None]  # method, trace_limit and trace_depth

def zuma_moves(board: str, hand: str | None, rules: str, limits: Limits) -> str: ...
def zuma_why(
    board: str, hand: str | None, rules: str, limits: Limits
) -> tuple[_ZumaFields, tuple[str, list[str]] | None]: ...
def zuma_trace(
    board: str, hand: str | None, rules: str, options: _Tracing, limits: Limits
) -> tuple[_ZumaFields, str]: ...
def flip_trace(
    row: str, width: int, misere: bool, options: _Tracing, limits: Limits
) -> tuple[_FlipFields, str]: ...
def flip_why(
    row: str, width: int, misere: bool, listed: int, limits: Limits
) -> tuple[bool, str]: ...
def heaps_why(
    rule: str, heaps: Iterable[int], misere: bool, listed: int, limits: Limits
) -> tuple[bool, str]: ...
