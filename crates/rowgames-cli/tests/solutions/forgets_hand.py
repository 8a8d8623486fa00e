"""Wrong: remembers a board without its hand."""

import zuma


class Solution(zuma.Solution):
    def key(self, board, hand):
        return board
