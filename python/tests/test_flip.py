import functools
import itertools

import pytest

import rowgames
from rowgames import flip

ROWS = ["".join(row) for length in range(10) for row in itertools.product("+-", repeat=length)]


def plain_moves(row, width):
    starts = [at for at in range(len(row)) if row.startswith("+" * width, at)]
    return {at: row[:at] + "-" * width + row[at + width :] for at in starts}


@functools.cache
def plain_win(row, width, misere):
    after = plain_moves(row, width).values()
    return any(not plain_win(each, width, misere) for each in after) if after else misere


def test_the_judges_functions_match_a_plain_search():
    for row in ROWS:
        assert rowgames.can_win(row) is plain_win(row, 2, False)
        assert rowgames.generate_possible_next_moves(row) == list(plain_moves(row, 2).values())


@pytest.mark.parametrize("method", ["auto", "memo", "brute"])
@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("width", [2, 3])
def test_every_option_matches_a_plain_search(width, misere, method):
    options = {"width": width, "misere": misere, "method": method}
    for row, solution in zip(ROWS, flip.solve_many(ROWS, **options), strict=True):
        moves = plain_moves(row, width)
        winning = tuple(at for at in moves if not plain_win(moves[at], width, misere))
        assert solution == flip.solve(row, **options)
        assert (solution.row, solution.width, solution.misere) == (row, width, misere)
        assert (solution.status, solution.limit) == ("solved", None)
        assert solution.first_player_wins is plain_win(row, width, misere)
        assert solution.winning_moves == winning
        assert (solution.grundy is None) == (misere or method != "auto")
        assert flip.moves(row, width=width) == list(moves.values())


def test_a_long_row():
    # Equal runs cancel, and leave the four pluses at the end.
    row = "+++++-" * 2_000_000 + "++++"
    assert rowgames.can_win(row)
    assert not rowgames.can_win(row[:-4])
    solution = flip.solve(row)
    assert (solution.grundy, solution.winning_moves) == (2, (len(row) - 3,))
