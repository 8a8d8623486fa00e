"""A program written against release 0.1.0. It must go on passing as it is."""

import dataclasses
import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import rowgames
from rowgames import flip, heaps, zuma

LIMITS = {"time_limit": 600, "memory_limit": 512, "threads": 1}


def test_the_judges_functions():
    assert rowgames.find_min_step("RRWWRRBBRR", "WB") == 2
    assert rowgames.can_win("++++") is True
    assert rowgames.generate_possible_next_moves("+++") == ["--+", "+--"]


def test_zuma():
    solution = zuma.solve("RRWWRRBBRR", "WB", method="memo", **LIMITS)
    assert (solution.status, solution.balls, solution.limit) == ("solved", 2, None)
    assert zuma.replay(solution.board, solution.moves, hand=solution.hand).cleared
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert dataclasses.asdict(solution)["board"] == "RRWWRRBBRR"
    assert zuma.solve("WRRBBW", "RB").reason == "two W on the board and none in hand"
    assert [it.balls for it in zuma.solve_many([("R", None), ("R", "R")])] == [2, None]
    assert [len(it.cascade) for it in zuma.replay("RRWWRRBBRR", "W@9 B@8").steps()] == [0, 4]
    (puzzle,) = zuma.generate(1, seed=1, length=12, colors=4, balls=3, spare=1, unique=False)
    assert f"{puzzle.board} {puzzle.hand}" == "GGYYBRRYYRBY BGGY"


def test_flip():
    solution = flip.solve("++++-++", width=2, misere=False, method="auto", **LIMITS)
    assert (solution.first_player_wins, solution.grundy) == (True, 3)
    assert solution.winning_moves == (0, 2)
    assert [it.first_player_wins for it in flip.solve_many(["++", ""], misere=True)] == [
        False,
        True,
    ]
    assert flip.moves("++++", width=3) == ["---+", "+---"]


def test_heaps():
    values = heaps.values("kayles", 5, from_=2, **LIMITS)
    assert (values.typecode, list(values)) == ("H", [2, 3, 1, 4])
    search = heaps.period("kayles")
    assert (search.rule, search.preperiod, search.period) == ("0.77", 71, 12)
    assert heaps.solve("nim", [3, 4, 5]).winning_move == heaps.Move(0, 3, (1,))
    assert heaps.solve("kayles", [1], misere=True).first_player_wins is False
    with ThreadPoolExecutor(2) as executor:
        lines = heaps.survey(["0.07", "0.6"], 1000, executor)
    assert [(line.period, line.last) for line in lines] == [(34, 1000), (None, 1000)]
    assert len(set(lines)) == 2


def test_errors_and_defaults():
    with pytest.raises(ValueError, match="board"):
        zuma.solve("R?", "R")
    with pytest.raises(rowgames.LimitError) as caught:
        zuma.solve("RYBGW" * 4, None, method="brute", time_limit=0.01)
    assert (caught.value.limit, caught.value.partial.status) == ("time", "unknown")
    defaults = inspect.signature(zuma.solve).parameters
    assert (defaults["time_limit"].default, defaults["memory_limit"].default) == (60, 2048)
