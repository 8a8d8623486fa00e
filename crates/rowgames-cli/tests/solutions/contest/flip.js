// Right: a contest program that XORs the Grundy values of the runs.
const values = [0, 0];
for (let run = 2; run <= 60; run++) {
  const options = values.slice(0, run - 1).map((value, left) => value ^ values[run - 2 - left]);
  for (values[run] = 0; options.includes(values[run]); ) values[run]++;
}

if (require.main === module) {
  let total = 0;
  for (const run of require("fs").readFileSync("/dev/stdin", "utf8").trim().split("-")) total ^= values[run.length];
  console.log(total !== 0);
}
