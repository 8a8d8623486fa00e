// Runs a JavaScript solution on one batch. It is a classic worker, so that the solution is not in
// strict mode unless it asks, as on LeetCode. The block keeps our names from the solution.

{
  /** @typedef {import("../protocol.js").JavaScriptSetup} Setup */
  /** @typedef {import("../protocol.js").Task} Task */
  const MOST_FRAMES = 4;

  /** @type {(message: import("../protocol.js").FromSolution) => void} */
  const post = self.postMessage.bind(self);
  const scope = /** @type {Record<string, any>} */ (self);
  /** Where the code that was compiled last was loaded from. Once it runs, that is the solution. */
  let address = "";
  /** How many more characters of output the page takes. */
  let room = 0;

  /**
   * @param {string} body
   * @param {string[]} parameters
   * @returns {Function}
   */
  const compile = (body, parameters) => {
    const text = `self.compiled = function (${parameters}) { ${body}\n};`;
    address = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    importScripts(address);
    return scope.compiled;
  };

  /** @param {unknown} value */
  const inspect = (value) => {
    if (typeof value === "string") return `'${value}'`;
    if (typeof value !== "object" || value instanceof Error) return String(value);
    if (value instanceof Promise) return "a Promise";
    try {
      const isCollection = (/** @type {unknown} */ part) =>
        part instanceof Map || part instanceof Set;
      return JSON.stringify(value, (_key, part) => (isCollection(part) ? [...part] : part));
    } catch {
      return Object.prototype.toString.call(value);
    }
  };

  /** @param {unknown} output */
  const write = (output) => {
    const text = String(output).slice(0, room);
    room -= text.length;
    if (text) post({ kind: "printed", text });
  };

  /** @param {unknown[]} values */
  const print = (...values) => {
    if (room === 0) return;
    write(`${values.map((each) => (typeof each === "string" ? each : inspect(each))).join(" ")}\n`);
  };

  /**
   * @param {Partial<ErrorEvent>} event
   * @param {string} source
   */
  const describe = ({ error, filename, lineno = 0 }, source) => {
    const lines = source.split(/\r\n?|\n/);
    const frames = String(error?.stack).split(`${address}:`).slice(1);
    const numbers = frames.map((frame) => Number.parseInt(frame, 10));
    if (numbers.length === 0 && filename === address) numbers.push(Math.min(lineno, lines.length));
    const places = [...new Set(numbers)].slice(0, MOST_FRAMES);
    const message = typeof error === "string" ? error : inspect(error);
    return [
      message.replace("Failed to execute 'importScripts' on 'WorkerGlobalScope': ", ""),
      ...places.map((line) => `  at line ${line}: ${lines[line - 1]?.trim() ?? ""}`),
    ].join("\n");
  };

  /**
   * @param {Setup} setup
   * @param {Task} task
   */
  const run = ({ loader, packages }, { source, methods, cases }) => {
    /** @param {string} name */
    const require = (name) => {
      if (!packages) throw new Error(`this copy of the page was built without ${name}`);
      if (!scope.supplied) {
        // As it loads, lodash reads the global `_`, and so asks for itself.
        scope.supplied = { packages: { lodash: undefined } };
        importScripts(packages);
      }
      if (Object.hasOwn(scope.supplied.packages, name)) return scope.supplied.packages[name];
      throw new Error(`there is no module ${name} here; only LeetCode's packages are supplied`);
    };
    const module = { exports: /** @type {any} */ (null) };
    compile(loader, ["module"])(module);
    const solve = module.exports.load(source, methods[0], { require, compile, inspect });
    post({ kind: "loaded" });
    try {
      for (const values of cases) post({ kind: "answer", text: solve(values) });
    } catch (error) {
      post({ kind: "threw", text: describe({ error }, source) });
    }
  };

  /** @param {MessageEvent<Setup>} event */
  self.onmessage = ({ data: setup }) => {
    /** @param {MessageEvent<Task>} event */
    self.onmessage = ({ data: task }) => {
      self.onmessage = null;
      room = task.room;
      // A syntax error has its line only in this event, so nothing that loading throws is caught.
      self.addEventListener("error", (event) => {
        event.preventDefault();
        post({ kind: "threw", text: describe(event, task.source) });
      });
      // The browser's own console would choke on a flood, and so would the page on messages.
      for (const name of Object.keys(console)) scope.console[name] = () => {};
      for (const name of ["log", "info", "debug", "warn", "error", "table", "dir"]) {
        // A proxy is never inlined. Chromium cannot end an endless loop into which `print` is.
        scope.console[name] = new Proxy(print, {});
      }
      scope.process = { stdout: { write }, stderr: { write }, argv: [], env: {} };
      scope.postMessage = undefined;
      run(setup, task);
    };
    post({ kind: "ready" });
  };
}
