from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Final, Literal, TypeAlias, final

from rowgames._limits import Limit, Limits

__all__ = [
    "DEFAULT_MIB",
    "DEFAULT_SECONDS",
    "VERSION",
    "ZumaSteps",
    "can_win",
    "find_min_step",
    "flip_moves",
    "flip_solve",
    "flip_solve_many",
    "generate_possible_next_moves",
    "heaps_expand",
    "heaps_period",
    "heaps_solve",
    "heaps_survey",
    "heaps_values",
    "zuma_generate",
    "zuma_solve",
    "zuma_solve_many",
]

DEFAULT_MIB: Final[int]
DEFAULT_SECONDS: Final[int]
VERSION: Final[str]

def find_min_step(board: str, hand: str) -> int:
    """The fewest balls from `hand` that clear `board`, or -1 (LeetCode 488)."""

def can_win(row: str) -> bool:
    """Whether the first player can force a win in Flip Game (LeetCode 294)."""

def generate_possible_next_moves(row: str) -> list[str]:
    """Every row that one move of Flip Game leads to, from left to right (LeetCode 293)."""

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
]
_StepFields: TypeAlias = tuple[
    tuple[str, int],  # move
    str,  # placed
    list[tuple[str, list[tuple[int, int]]]],  # cascade
    str,  # after
]

def zuma_solve(board: str, hand: str | None, method: str, limits: Limits) -> _ZumaFields: ...
def zuma_solve_many(
    cases: Iterable[Sequence[str | None]], method: str, limits: Limits
) -> list[_ZumaFields]: ...
def zuma_generate(
    count: int,
    seed: int,
    sizes: tuple[int, int, int, int],
    demands: tuple[bool, bool, bool],
    limits: Limits,
) -> tuple[list[_ZumaFields], tuple[str, Limit | Literal["search"]] | None]: ...

@final
class ZumaSteps:
    def __new__(cls, board: str, hand: str | None, moves: Iterable[object]) -> ZumaSteps: ...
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
