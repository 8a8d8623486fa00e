// Sends requests to the library. Each gets a worker to itself, so a long solve delays nothing.

/** @import { Progress, Requests } from "./protocol.js" */

/** WebAssembly never gives memory back, so a worker that ran for this long is not kept. */
const RETIRE_AFTER_MS = 1000;
const MOST_IDLE = 2;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Compiles the library, once. It does not stream, since not every host names the file's type. */
export function load() {
  compiled ??= fetch(new URL("../wasm/rowgames_web_bg.wasm", import.meta.url)).then(
    async (response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    },
  );
  return compiled;
}

/**
 * Rejects with the library's message for bad input, and with the signal's reason on an abort.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} argument
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Progress) => void }} [options]
 * @returns {Promise<Requests[Name][1]>}
 */
export async function ask(name, argument, { signal, onProgress } = {}) {
  const module = await load();
  signal?.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const started = performance.now();
  return new Promise((resolve, reject) => {
    /** @param {boolean} isSound */
    const release = (isSound) => {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = null;
      const wasQuick = performance.now() - started < RETIRE_AFTER_MS;
      if (isSound && wasQuick && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const abort = () => {
      release(false);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    worker.onerror = () => {
      release(false);
      reject(new Error("the solver could not start; check the connection"));
    };
    worker.onmessage = ({ data }) => {
      const { progress, result, error, fault } = JSON.parse(data);
      if (progress) return onProgress?.(progress);
      release(!fault);
      if (result) resolve(result);
      else reject(new Error(error ?? fault));
    };
    worker.postMessage({ module, request: JSON.stringify({ ask: name, with: argument }, mended) });
  });
}

/**
 * Half of a surrogate pair is not text, and would be refused as bad JSON, not as a bad character.
 * @param {string} _key
 * @param {unknown} value
 */
function mended(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
