// Runs the library, one request at a time. The page cancels a request by ending the worker.

import { answer, initSync } from "../wasm/rowgames_web.js";

/** @param {MessageEvent<{ module: WebAssembly.Module, request: string }>} event */
self.onmessage = ({ data: { module, request } }) => {
  try {
    initSync({ module });
    self.postMessage(answer(request));
  } catch (error) {
    self.postMessage(JSON.stringify({ fault: `the solver failed (${error})` }));
  }
};
