"""Runs a Python solution: harness.py METHOD SNAKE_CASE_METHOD ORIGINAL CASES ANSWERS."""

from __future__ import annotations

import os
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

COPY = "rowgames_solution.py"

# The judge imports these, and every name in them. `typing` comes first, so that `Counter` is the
# real class, and `builtins` last, so that `pow` and `open` keep their meaning.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins"
).split()


def load(original: str) -> dict[str, Any]:
    """Runs the solution's file as an imported module, so that its own main block is skipped."""
    module = sys.modules["rowgames_solution"] = types.ModuleType("rowgames_solution")
    names = vars(module)
    for name in MODULES:
        exec(f"from {name} import *", names)
    exec("import " + ", ".join(MODULES), names)
    names.update(__file__=original, xrange=range)
    with open(COPY, encoding="utf-8") as file:
        source = file.read()
    if "Sorted" in source:
        try:
            exec("from sortedcontainers import SortedDict, SortedList, SortedSet", names)
        except ImportError:
            pass
    sys.path.append(os.path.dirname(original))
    exec(compile(source, COPY, "exec", dont_inherit=True), names)
    return names


def find(names: dict[str, Any], *methods: str) -> Callable[..., Any]:
    """The function to call for a case. Like the judge, it makes a new object each time."""
    solution: Any = names.get("Solution")
    for method in methods:
        if hasattr(solution, method):
            return lambda *values: getattr(solution(), method)(*values)
        if callable(names.get(method)):
            return lambda *values: names[method](*values)
    sys.exit(f"found no class Solution with a method {methods[0]}, and no function of that name")


def main() -> None:
    method, snake_case_method, original, cases_path, answers_path = sys.argv[1:]
    sys.argv = [original]
    sys.setrecursionlimit(10_000)
    with open(cases_path, encoding="utf-8") as cases:
        lines = cases.read().splitlines()
    with open(answers_path, "a", encoding="utf-8", buffering=1) as answers:
        solve = find(load(original), method, snake_case_method)
        answers.write("loaded\n")
        for line in lines:
            answer = solve(*line.split("\t"))
            text = repr(answer) if isinstance(answer, str) else str(answer)
            answers.write(" ".join(text[:200].split()) + "\n")


try:
    main()
except Exception as error:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    print(file=sys.__stderr__)
    traceback.print_exception(type(error), error, frames, limit=-4, file=sys.__stderr__)
    sys.exit(1)
