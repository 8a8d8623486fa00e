"""Exact, explained answers for games played on a row.

The judge's three functions are here:

>>> find_min_step("RRWWRRBBRR", "WB")
2
>>> can_win("++++")
True

`rowgames.zuma`, `rowgames.flip` and `rowgames.heaps` give the full results, and `rowgames.explain`
has the types of the explanations that they share. Their solvers take these options,
for which None and 0 both mean no limit:

- `time_limit`: seconds for each case.
- `memory_limit`: MiB for the call's tables.
- `threads`: the most threads to use. The default is all cores.

Bad input raises ValueError. Reaching a limit raises `LimitError`, except in a batch, where it sets
the `limit` of that case's result. Long calls release the GIL and stop on Ctrl-C.
"""

from rowgames import _native, explain, flip, heaps, zuma
from rowgames._limits import LimitError
from rowgames._native import can_win, find_min_step, generate_possible_next_moves

__version__: str = _native.VERSION

__all__ = [
    "LimitError",
    "can_win",
    "explain",
    "find_min_step",
    "flip",
    "generate_possible_next_moves",
    "heaps",
    "zuma",
]
