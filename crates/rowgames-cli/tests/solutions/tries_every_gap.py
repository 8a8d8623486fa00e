"""Right but slow: remembers every position, and tries each color in each gap."""

import functools

import zuma


def findMinStep(board, hand):
    @functools.cache
    def fewest(board, hand):
        moves = ((gap, color) for gap in range(len(board) + 1) for color in set(hand))
        rests = (
            fewest(zuma.settle(board[:gap] + color + board[gap:]), hand.replace(color, "", 1))
            for gap, color in moves
        )
        return 1 + min(rests, default=99) if board else 0

    best = fewest(board, "".join(sorted(hand)))
    return best if best < 99 else -1
