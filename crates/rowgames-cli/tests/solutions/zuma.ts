// Right. It has types and an enum, and uses the lodash and the priority queue that LeetCode supplies.
enum Result {
  Impossible = -1,
}

interface Position {
  readonly row: string;
  readonly balls: string;
}

const settle = (row: string): string =>
  /(.)\1\1/.test(row) ? settle(row.replace(/(.)\1{2,}/g, "")) : row;

export function findMinStep(board: string, hand: string): number {
  const queue = new MaxPriorityQueue<Position>((position) => position.balls.length);
  queue.enqueue({ row: board, balls: _.sortBy(hand).join("") });
  const seen = new Set<string>();
  while (!queue.isEmpty()) {
    const { row, balls } = queue.dequeue()!;
    if (row === "") return hand.length - balls.length;
    for (let gap = 0; gap < row.length; gap++) {
      for (const color of new Set(balls)) {
        if ((row[gap - 1] === row[gap]) === (color === row[gap])) continue;
        const next = { row: settle(row.slice(0, gap) + color + row.slice(gap)), balls: balls.replace(color, "") };
        if (seen.size < seen.add(`${next.row} ${next.balls}`).size) queue.enqueue(next);
      }
    }
  }
  return Result.Impossible as number;
}
