"""Wrong: ignores hand colors that are not on the board."""

import zuma


class Solution(zuma.Solution):
    def usable(self, board, hand):
        return [ball for ball in hand if ball in board]
