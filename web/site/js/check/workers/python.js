// Runs Python solutions in Pyodide, one batch after another. Each loads the solution afresh.

/** @import { FromSolution, PythonSetup, Task } from "../protocol.js" */
/** @import { PyodideInterface } from "pyodide" */

/** Between cases, it looks this often for a request to stop. */
const LISTEN_EVERY_MS = 30;

/** Keeps exceptions in Python, where the loader can describe them. */
const GUARD = `
def guarded(work, *arguments):
    try:
        return True, work(*arguments)
    except BaseException as error:
        return False, describe(error)
    finally:
        sys.stdout.flush()

def begin(source, methods):
    global solve
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    solve = load(source, list(methods))

def call(values):
    return solve(list(values))

for name in MODULES:
    __import__(name)
`;

/** @type {(message: FromSolution) => void} */
const post = self.postMessage.bind(self);
/** How many more characters of output the page takes. */
let room = 0;
let isStopped = false;

/** @param {MessageEvent<PythonSetup>} event */
self.onmessage = ({ data: setup }) => {
  start(setup).catch((error) => post({ kind: "broken", text: String(error) }));
};

/** @param {PythonSetup} setup */
async function start({ loader, files, snapshot }) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(files.main);
  const python = await loadPyodide({
    // Pyodide adds its binary's name to this, which then falls in the fragment and is ignored.
    indexURL: `${files.binary}#`,
    createPyodideModule: (await import(files.glue)).default,
    stdLibURL: files.library,
    lockFileContents: await (await fetch(files.lock)).text(),
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  if (!snapshot) python.runPython(`${loader}\n${GUARD}`);
  // A copy of its memory starts the next worker in a fraction of the time.
  const ready = snapshot ? {} : { snapshot: python.makeMemorySnapshot() };
  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  const write = (bytes) => {
    const text = room > 0 ? decoder.decode(bytes, { stream: true }).slice(0, room) : "";
    room -= text.length;
    if (text) post({ kind: "printed", text });
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
  python.setStdin({ stdin: () => null });

  /** @param {MessageEvent<Task | "stop">} event */
  self.onmessage = ({ data: task }) => {
    isStopped = task === "stop";
    if (task === "stop") return;
    run(python, task).then(
      () => post({ kind: "idle" }),
      // Python itself has failed, most often by overflowing the browser's stack.
      (error) => post({ kind: "threw", text: `Python stopped: ${error}` }),
    );
  };
  post({ kind: "ready", ...ready });
}

/**
 * @param {PyodideInterface} python
 * @param {Task} task
 */
async function run(python, { source, methods, cases, room: allowed }) {
  const [guarded, begin, call] = ["guarded", "begin", "call"].map((name) =>
    python.globals.get(name),
  );
  /**
   * @param {"loaded" | "answer"} kind What to post if it goes well.
   * @param {unknown[]} work
   */
  const attempt = (kind, ...work) => {
    const result = guarded(...work);
    const [isWell, text] = result.toJs();
    result.destroy();
    post({ kind: isWell ? kind : "threw", text });
    return isWell;
  };
  room = allowed;
  if (!attempt("loaded", begin, source, methods)) return;
  let listened = performance.now();
  for (const values of cases) {
    if (isStopped || !attempt("answer", call, values)) return;
    if (performance.now() - listened < LISTEN_EVERY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    listened = performance.now();
  }
}
