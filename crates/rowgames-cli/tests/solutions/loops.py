"""Never answers when the hand holds five balls of one color."""

import zuma


class Solution(zuma.Solution):
    def findMinStep(self, board, hand):
        while hand == hand[0] * 5:
            pass
        return super().findMinStep(board, hand)
