// Right. It uses the judge's Queue, prints as it goes, and has a main block and an export.
const settle = (row) => (/(.)\1\1/.test(row) ? settle(row.replace(/(.)\1{2,}/g, "")) : row);

export const findMinStep = (board, hand) => {
  process.stdout.write("solving");
  const queue = new Queue([[board, [...hand].sort().join("")]]);
  const seen = new Set();
  while (!queue.isEmpty()) {
    const [row, balls] = queue.dequeue();
    if (row === "") return hand.length - balls.length;
    for (let gap = 0; gap < row.length; gap++) {
      for (const color of new Set(balls)) {
        if ((row[gap - 1] === row[gap]) === (color === row[gap])) continue;
        const next = [settle(row.slice(0, gap) + color + row.slice(gap)), balls.replace(color, "")];
        if (seen.size < seen.add(next.join()).size) queue.enqueue(next);
      }
    }
  }
  return -1;
};

if (require.main === module) throw new Error("the main block ran");
