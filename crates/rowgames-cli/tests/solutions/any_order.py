"""Wrong: removes runs in any order, as if a cascade could be held back."""

# ruff: noqa: F821 - the judge supplies these names


def findMinStep(board, hand):
    @cache
    def fewest(board, hand):
        best, start = inf if board else 0, 0
        for color, run in groupby(board):
            end = start + len(list(run))
            lacking = max(0, 3 - (end - start))
            if hand.count(color) >= lacking:
                rest = fewest(board[:start] + board[end:], hand.replace(color, "", lacking))
                best = min(best, lacking + rest)
            start = end
        return best

    return -1 if fewest(board, hand) == inf else fewest(board, hand)
