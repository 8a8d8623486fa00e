"""Wrong: splits a pair only on the first move, and remembers boards without their hands."""

import zuma


class Solution(zuma.Solution):
    def splits(self, moves):
        return moves == 0

    def key(self, board, hand):
        return board
