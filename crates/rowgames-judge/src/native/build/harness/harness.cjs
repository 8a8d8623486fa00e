// Prepares or runs a JavaScript or TypeScript solution: harness.cjs COPY ORIGINAL PACKAGES STEP...
// @ts-check
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");
const { createRequire } = require("module");
const { inspect } = require("util");
const { asScript, load, supply } = require("./loader.cjs");

const [copy, original, packages, step, ...words] = process.argv.splice(2);
const source = fs.readFileSync(copy, "utf8");

/**
 * A package beside the solution comes before the supplied one.
 * @param {string} name
 */
function resolve(name) {
  try {
    return createRequire(original).resolve(name);
  } catch {
    return createRequire(path.resolve(packages, "package.json")).resolve(name);
  }
}

const host = {
  require: Object.assign((/** @type {string} */ name) => require(resolve(name)), { main: module }),
  /** @type {(body: string, parameters: string[]) => Function} */
  compile: (body, parameters) => vm.compileFunction(body, parameters, { filename: copy }),
  inspect,
};

/** A program as a function, in which it may await as a module can. */
function compileProgram() {
  const body = `return (async () => {${asScript(source)}\n})();`;
  return host.compile(body, ["require", "module", "exports"]);
}

/** @param {any} error */
function fail(error) {
  console.error("\n" + String(error?.stack ?? error));
  process.exitCode = 1;
  process.stderr.write("", () => process.exit());
}

/** @type {Record<string, (...words: string[]) => unknown>} */
const steps = {
  resolve: (...names) => names.forEach(resolve),
  strip() {
    const options = { transforms: ["typescript"], disableESTransforms: true };
    try {
      fs.writeFileSync(copy, host.require("sucrase").transform(source, options).code);
    } catch (/** @type {any} */ error) {
      throw `${copy}:${error.loc?.line ?? 1}: ${error}`;
    }
  },
  compile() {
    try {
      compileProgram();
    } catch (/** @type {any} */ error) {
      throw error.stack.split("\n    at ")[0];
    }
  },
  program() {
    supply(source, host);
    compileProgram()(host.require, module, {}).catch(fail);
  },
  method(name, casesPath, answersPath) {
    const lines = fs.readFileSync(casesPath, "utf8").split("\n").slice(0, -1);
    const answers = fs.openSync(answersPath, "a");
    const solve = load(source, name, host);
    fs.writeSync(answers, "loaded\n");
    for (const line of lines) fs.writeSync(answers, solve(line.split("\t")) + "\n");
  },
};

try {
  steps[step](...words);
} catch (error) {
  fail(error);
}
