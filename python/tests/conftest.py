import csv
from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "crates/rowgames/tests/zuma/cases"


@pytest.fixture
def known_answers():
    """Reads a set of Zuma cases as triples of a board, a hand and the answer."""

    def read(name):
        with (CASES / f"zuma-{name}.tsv").open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return [(row["board"], row.get("hand"), int(row["answer"])) for row in rows]

    return read
