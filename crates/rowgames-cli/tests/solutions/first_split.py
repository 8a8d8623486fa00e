"""Wrong: splits a pair only on the first move."""

import zuma


class Solution(zuma.Solution):
    def splits(self, moves):
        return moves == 0
