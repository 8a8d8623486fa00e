"""Wrong: its table outlives a case, and is keyed by the board alone."""

import zuma


class Solution(zuma.Solution):
    known = {}  # noqa: RUF012

    def findMinStep(self, board, hand):
        if board not in self.known:
            self.known[board] = super().findMinStep(board, hand)
        return self.known[board]
