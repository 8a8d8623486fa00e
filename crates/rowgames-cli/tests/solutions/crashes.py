"""Runs off the end of a table on a board of more than 12 balls."""

import zuma


class Solution(zuma.Solution):
    def findMinStep(self, board, hand):
        lengths = [0] * 13
        lengths[len(board)] += 1
        return super().findMinStep(board, hand)
