"""The usual accepted solution: breadth first, beside the same color or into a pair.

The faulty solutions in this folder import it and take one shortcut each.
"""

import collections
import re


class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        start = (board, "".join(sorted(self.usable(board, hand))))
        queue = collections.deque([(*start, 0)])
        seen = {self.key(*start)}
        while queue:
            board, hand, moves = queue.popleft()
            for gap in range(len(board)):
                in_pair = gap > 0 and board[gap - 1] == board[gap]
                for index, color in enumerate(hand):
                    if index > 0 and hand[index - 1] == color:
                        continue
                    if in_pair == (color == board[gap]) or (in_pair and not self.splits(moves)):
                        continue
                    after = settle(board[:gap] + color + board[gap:])
                    if not after:
                        return moves + 1
                    rest = hand[:index] + hand[index + 1 :]
                    if self.key(after, rest) not in seen:
                        seen.add(self.key(after, rest))
                        queue.append((after, rest, moves + 1))
        return -1

    def usable(self, board, hand):
        return hand

    def splits(self, moves):
        return True

    def key(self, board, hand):
        return board, hand


def settle(board):
    removed = 1
    while removed:
        board, removed = re.subn(r"(.)\1{2,}", "", board)
    return board
