"""Wrong: takes runs of 4k+1 pluses to lose. All its other values are right."""

# ruff: noqa: F821 - the judge supplies these names


def canWin(currentState):
    @cache
    def value(run):
        options = {value(left) ^ value(run - left - 2) for left in range(run - 1)}
        return next(n for n in count() if n not in options)

    runs = [len(run) for run in currentState.split("-")]
    return reduce(xor, (0 if run % 4 == 1 else value(run) for run in runs)) != 0
