"""Loads a Python solution as LeetCode does, and says what went wrong in one."""

from __future__ import annotations

import linecache
import re
import sys
import traceback
import types
from collections.abc import Callable, Sequence
from typing import Any

COPY = "rowgames_solution.py"
ANSWER_LENGTH = 200
SHOWN_FRAMES = 4

# LeetCode imports these, and every name in them. `typing` comes first, so that `Counter` is the
# real class, and `builtins` last, so that `pow` and `open` keep their meaning.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins"
).split()

# What Python 3 says of Python 2's code, and the lines that it rejects with no hint.
PYTHON_2_ERROR = re.compile(
    r"Missing parentheses in call to '(print|exec)'|multiple exception types must be"
    r"|(Function|Lambda expression) parameters cannot be parenthesized"
    r"|name '(raw_input|xrange|unicode|unichr|basestring|long|cmp)' is not defined"
    r"|attribute '(maxint|has_key|iteritems|iterkeys|itervalues)'"
    r"|No module named '(Queue|StringIO|cStringIO|sets)'|'cmp' is an invalid keyword"
)
PYTHON_2_LINE = re.compile(r"<>|\b\d+L\b|`|^\s*print\s+[\w\"']|^\s*except\s+\w+\s*,")
PYTHON_2_ADVICE = (
    "This looks like Python 2, and only Python 3 is run. Write it for LeetCode's Python3, or "
    "convert it with 2to3."
)


class MissingMethodError(Exception):
    """The solution has nothing to call."""


def load(source: str, methods: Sequence[str], path: str = COPY) -> Callable[[Sequence[str]], str]:
    """The function from a case's values to the text of the solution's answer.

    The solution runs as an imported module that lies at `path`, so its own main block is skipped.
    """
    module = sys.modules["rowgames_solution"] = types.ModuleType("rowgames_solution")
    names = vars(module)
    for name in MODULES:
        exec(f"from {name} import *", names)
    exec("import " + ", ".join(MODULES), names)
    names.update(__file__=path, xrange=range)
    if "Sorted" in source:
        try:
            exec("from sortedcontainers import SortedDict, SortedList, SortedSet", names)
        except ImportError:
            pass
    sys.setrecursionlimit(10_000)
    exec(compiled(source), names)
    solve = find(names, methods)
    return lambda values: answer_text(solve(*values))


def compiled(source: str) -> types.CodeType:
    """The solution's code. Its lines show in a traceback, though no file need hold them."""
    linecache.cache[COPY] = (len(source), None, source.splitlines(keepends=True), COPY)
    return compile(source, COPY, "exec", dont_inherit=True)


def find(names: dict[str, Any], methods: Sequence[str]) -> Callable[..., Any]:
    """The function to call for a case. Like LeetCode, it makes a new object each time."""
    solution: Any = names.get("Solution")
    for method in methods:
        if hasattr(solution, method):
            return lambda *values: getattr(solution(), method)(*values)
        if callable(names.get(method)):
            return lambda *values: names[method](*values)
    raise MissingMethodError(
        f"found no class Solution with a method {methods[0]}, and no function of that name"
    )


def answer_text(answer: object) -> str:
    """One line. A string keeps its quotes, so that "2" is not taken for 2."""
    text = repr(answer) if isinstance(answer, str) else str(answer)
    return " ".join(text[:ANSWER_LENGTH].split())


def describe(error: BaseException) -> str:
    """The error with the last of the solution's own frames."""
    if isinstance(error, MissingMethodError):
        return str(error)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != COPY:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames, limit=-SHOWN_FRAMES))
    line = error.text if isinstance(error, SyntaxError) else None
    if PYTHON_2_ERROR.search(str(error)) or PYTHON_2_LINE.search(line or ""):
        text += PYTHON_2_ADVICE
    return text.rstrip()
