// Zuma solutions with one known mistake: they insert only beside the same color.

export const JAVASCRIPT = `var findMinStep = function (board, hand) {
  if (board === "") return 0;
  let best = -1;
  for (const color of new Set(hand)) {
    for (let gap = 0; gap < board.length; gap++) {
      if (board[gap] !== color || board[gap - 1] === color) continue;
      let row = board.slice(0, gap) + color + board.slice(gap);
      while (/(.)\\1\\1/.test(row)) row = row.replace(/(.)\\1{2,}/g, "");
      const rest = findMinStep(row, hand.replace(color, ""));
      if (rest >= 0 && (best < 0 || rest + 1 < best)) best = rest + 1;
    }
  }
  return best;
};`;

export const PYTHON = `class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        @cache
        def fewest(row: str, balls: str) -> float:
            best = inf if row else 0
            for gap, color in enumerate(row):
                if color in balls and row[gap - 1 : gap] != color:
                    rest, count = row[:gap] + color + row[gap:], 1
                    while count:
                        rest, count = re.subn(r"(.)\\1{2,}", "", rest)
                    best = min(best, 1 + fewest(rest, balls.replace(color, "", 1)))
            return best

        best = fewest(board, "".join(sorted(hand)))
        return -1 if best == inf else best
`;
