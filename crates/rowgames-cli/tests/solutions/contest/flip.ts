// Right: a contest program that XORs the Grundy values of the runs.
import * as readline from "node:readline";

const values: number[] = [0, 0];
for (let run = 2; run <= 60; run++) {
  const options = values.slice(0, run - 1).map((value, left) => value ^ values[run - 2 - left]);
  for (values[run] = 0; options.includes(values[run]); ) values[run]++;
}

for await (const row of readline.createInterface({ input: process.stdin })) {
  let total: number = 0;
  for (const run of row.split("-")) total ^= values[run.length];
  console.log(total !== 0);
}
