"""Runs a Python solution: harness.py METHOD SNAKE_CASE_METHOD ORIGINAL CASES ANSWERS."""

import os
import sys

from rowgames_loader import COPY, describe, load


def main() -> None:
    method, snake_case_method, original, cases_path, answers_path = sys.argv[1:]
    sys.argv = [original]
    sys.path.append(os.path.dirname(original))
    with open(COPY, encoding="utf-8") as file:
        source = file.read()
    with open(cases_path, encoding="utf-8") as cases:
        lines = cases.read().splitlines()
    with open(answers_path, "a", encoding="utf-8", buffering=1) as answers:
        solve = load(source, [method, snake_case_method], original)
        answers.write("loaded\n")
        for line in lines:
            answers.write(solve(line.split("\t")) + "\n")


try:
    main()
except Exception as error:
    print("\n" + describe(error), file=sys.__stderr__)
    sys.exit(1)
