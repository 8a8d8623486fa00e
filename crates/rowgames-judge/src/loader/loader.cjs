// Loads a JavaScript solution as LeetCode does.
// @ts-check
"use strict";

/**
 * What differs between Node and a browser.
 * @typedef {object} Host
 * @property {(name: string) => any} require gives a package, or throws
 * @property {(body: string, parameters: string[]) => Function} compile makes a function
 * @property {(value: unknown) => string} inspect shows a value, with quotes around a string
 */

const ANSWER_LENGTH = 200;

/**
 * LeetCode's queue, under the names that its versions have had. Most solutions need nothing else,
 * so this one spares them a package.
 * @template T
 */
class Queue {
  #items;
  #head = 0;
  /** @param {Iterable<T>} items */
  constructor(items = []) { this.#items = [...items]; }
  /** @template U @param {U[]} items */
  static fromArray(items) { return new Queue(items); }
  /** @param {T} item */
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
  /** @param {T} item */
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  front() { return this.isEmpty() ? null : this.#items[this.#head]; }
  back() { return this.isEmpty() ? null : this.#items[this.#items.length - 1]; }
  size() { return this.#items.length - this.#head; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.#items.slice(this.#head); }
  clone() { return new Queue(this.toArray()); }
  clear() { this.#head = this.#items.length; }
}

/**
 * Defines the globals that LeetCode supplies. A package is loaded when it is first used.
 * @param {string} source
 * @param {Host} host
 */
function supply(source, host) {
  // Version 6 dropped the `priority` option and the `element` wrapper, which older solutions use.
  const isOlder = /\.element\b|\bpriority\s*:|\{\s*element\b/.test(source);
  const queues = () => host.require(isOlder ? "priority-queue-5" : "@datastructures-js/priority-queue");
  const supplied = {
    _: () => host.require("lodash"),
    Queue: () => Queue,
    Deque: () => host.require("@datastructures-js/deque").Deque,
    PriorityQueue: () => queues().PriorityQueue,
    MinPriorityQueue: () => queues().MinPriorityQueue,
    MaxPriorityQueue: () => queues().MaxPriorityQueue,
  };
  for (const [name, make] of Object.entries(supplied)) {
    /** @param {unknown} value */
    const set = (value) => {
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(globalThis, name, { get: () => set(make()), set, configurable: true });
  }
}

/**
 * Turns a module's `import` and `export` lines into a script's, on the same lines.
 * @param {string} source
 * @returns {string}
 */
function asScript(source) {
  /** @param {string} names */
  const binding = (names) => names.replace(/^\*\s*as\b/, "").replace(/\bas\b/g, ":");
  return source
    .replace(/^#!/, "//")
    .replace(/^import\s+([\w$\s{},*]+?)\s*from\s*(["'].+?["'])/gm,
      (_, names, from) => `const ${binding(names)} = require(${from})`)
    .replace(/^export\s*\{[^}]*\}/gm, (line) => line.replace(/[^\n]/g, ""))
    .replace(/^export\s+default\s+(?!(function|class)\s+[\w$])/gm, "module.exports = ")
    .replace(/^export\s+(default\s+)?/gm, "");
}

/**
 * Runs the solution's top level.
 * @param {string} source
 * @param {string} method
 * @param {Host} host
 * @returns {Function} the function to call for a case
 */
function find(source, method, host) {
  /** @type {{exports: any}} */
  const own = { exports: {} };
  /** @param {string} name */
  const named = (name) => `typeof ${name} === "function" ? ${name} : undefined`;
  const body = `${asScript(source)}\n;return [${named(method)}, ${named("Solution")}];`;
  const run = host.compile(body, ["require", "module", "exports"]);
  const [bare, Solution] = run(host.require, own, own.exports);
  if (bare) return bare;
  if (Solution?.prototype?.[method]) {
    return (/** @type {string[]} */ ...values) => new Solution()[method](...values);
  }
  const exported = [Solution?.[method], own.exports?.[method], own.exports];
  const found = exported.find((value) => typeof value === "function" && value !== Solution);
  if (found) return found;
  throw `found no function ${method}, and no class Solution with a method of that name`;
}

/**
 * @param {string} source
 * @param {string} method
 * @param {Host} host
 * @returns {(values: string[]) => string} from a case's values to the answer, on one line
 */
function load(source, method, host) {
  supply(source, host);
  const solve = find(source, method, host);
  return (values) => {
    const answer = solve(...values);
    const isNumber = typeof answer === "number" || typeof answer === "bigint";
    const text = isNumber ? String(answer) : host.inspect(answer);
    return text.slice(0, ANSWER_LENGTH).replace(/\s+/g, " ");
  };
}

module.exports = { asScript, load, supply };
