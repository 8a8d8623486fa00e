"""Runs a survey as the tasks of an executor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rowgames import _native
from rowgames._limits import Limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

#: Enough to keep a large cluster busy, and few enough that a scheduler takes them in seconds.
MAX_TASKS = 4096


class Abandon:
    """Stops the tasks that are running in this process, which `Future.cancel` cannot do."""

    def __init__(self) -> None:
        self.is_set = False

    def poll(self) -> None:
        if self.is_set:
            raise RuntimeError("the survey was abandoned")


def survey(
    executor: Executor, rules: list[str], to: int, limits: Limits
) -> list[_native._SurveyFields]:
    # Bad arguments are reported here, and not by every worker.
    _native.heaps_survey([], to, limits, None)
    # Neighboring codes tend to be equally hard, so the rules are dealt out in turn.
    tasks = min(len(rules), MAX_TASKS)
    abandon, futures = Abandon(), []
    try:
        for first in range(tasks):
            futures.append(executor.submit(survey_task, rules[first::tasks], to, limits, abandon))
        shares = [future.result() for future in futures]
    except BaseException:
        for future in futures:
            future.cancel()
        abandon.is_set = True
        raise
    return [shares[index % tasks][index // tasks] for index in range(len(rules))]


def survey_task(
    rules: list[str], to: int, limits: Limits, abandon: Abandon
) -> list[_native._SurveyFields]:
    return _native.heaps_survey(rules, to, limits, abandon.poll)
