// Runs a JavaScript solution: harness.cjs METHOD SNAKE_CASE_METHOD ORIGINAL CASES ANSWERS.
"use strict";

const fs = require("fs");
const vm = require("vm");
const { createRequire } = require("module");
const { inspect } = require("util");

const COPY = "rowgames_solution.js";
const [method, , original, casesPath, answersPath] = process.argv.splice(2);

/** The queue that the judge supplies, under the names that its versions have had. */
class Queue {
  #items;
  #head = 0;
  constructor(items = []) { this.#items = [...items]; }
  static fromArray(items) { return new Queue(items); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items[this.#items.length - 1]; }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clear() { this.#head = this.#items.length; }
}

/**
 * Turns a module's `import` and `export` lines into a script's, on the same lines.
 * @param {string} source
 * @returns {string}
 */
function asScript(source) {
  const binding = (names) => names.replace(/^\*\s*as\b/, "").replace(/\bas\b/g, ":");
  return source
    .replace(/^#!/, "//")
    .replace(/^import\s+([\w$\s{},*]+?)\s*from\s*(["'].+?["'])/gm,
      (_, names, from) => `const ${binding(names)} = require(${from})`)
    .replace(/^export\s*\{[^}]*\}/gm, (line) => line.replace(/[^\n]/g, ""))
    .replace(/^export\s+default\s+(?!(function|class)\s+[\w$])/gm, "module.exports = ")
    .replace(/^export\s+(default\s+)?/gm, "");
}

/** @returns {(...values: string[]) => unknown} the function to call for a case */
function load() {
  const ownRequire = createRequire(original);
  globalThis.Queue = Queue;
  try {
    globalThis._ = ownRequire("lodash");
  } catch {
    // The judge has lodash. Without it, only a solution that uses it fails, and says why.
  }
  const source = asScript(fs.readFileSync(COPY, "utf8"));
  const own = { exports: {} };
  const named = (name) => `typeof ${name} === "function" ? ${name} : undefined`;
  const body = `${source}\n;return [${named(method)}, ${named("Solution")}];`;
  const run = vm.compileFunction(body, ["require", "module", "exports"], { filename: COPY });
  const [bare, Solution] = run(ownRequire, own, own.exports);
  if (bare) return bare;
  if (Solution?.prototype?.[method]) return (...values) => new Solution()[method](...values);
  const exported = [Solution?.[method], own.exports?.[method], own.exports];
  const found = exported.find((value) => typeof value === "function" && value !== Solution);
  if (found) return found;
  throw `found no function ${method}, and no class Solution with a method of that name`;
}

try {
  const lines = fs.readFileSync(casesPath, "utf8").split("\n").slice(0, -1);
  const answers = fs.openSync(answersPath, "a");
  const solve = load();
  fs.writeSync(answers, "loaded\n");
  for (const line of lines) {
    const answer = solve(...line.split("\t"));
    const text = typeof answer === "number" ? String(answer) : inspect(answer);
    fs.writeSync(answers, text.slice(0, 200).replace(/\s+/g, " ") + "\n");
  }
} catch (error) {
  const report = String(error?.stack ?? error).split("\n");
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes(COPY);
  console.error("\n" + report.filter((line) => !isOurs(line)).slice(0, 8).join("\n"));
  process.exitCode = 1;
  process.stderr.write("", () => process.exit());
}
