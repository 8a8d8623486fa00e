"""Wrong: inserts only beside the same color."""

import zuma


class Solution(zuma.Solution):
    def splits(self, moves):
        return False
