// Runs a JavaScript solution: harness.cjs METHOD SNAKE_CASE_METHOD ORIGINAL CASES ANSWERS.
"use strict";

const fs = require("fs");
const vm = require("vm");
const { createRequire } = require("module");
const { inspect } = require("util");
const { load } = require("./loader.cjs");

const COPY = "rowgames_solution.js";
const [method, , original, casesPath, answersPath] = process.argv.splice(2);

const host = {
  require: createRequire(original),
  /** @type {(body: string, parameters: string[]) => Function} */
  compile: (body, parameters) => vm.compileFunction(body, parameters, { filename: COPY }),
  inspect,
};

try {
  const lines = fs.readFileSync(casesPath, "utf8").split("\n").slice(0, -1);
  const answers = fs.openSync(answersPath, "a");
  const solve = load(fs.readFileSync(COPY, "utf8"), method, host);
  fs.writeSync(answers, "loaded\n");
  for (const line of lines) fs.writeSync(answers, solve(line.split("\t")) + "\n");
} catch (error) {
  const report = String(error?.stack ?? error).split("\n");
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes(COPY);
  console.error("\n" + report.filter((line) => !isOurs(line)).slice(0, 8).join("\n"));
  process.exitCode = 1;
  process.stderr.write("", () => process.exit());
}
