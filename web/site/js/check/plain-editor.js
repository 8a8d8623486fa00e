// The editor of a site that was built without Node.js, and so has no CodeMirror.

import { make } from "../dom.js";

/** @type {import("./protocol.js").MakeEditor} */
export const makeEditor = (parent, onChange, onRun) => {
  const typing = { spellcheck: "false", autocapitalize: "none", autocorrect: "off", wrap: "off" };
  const area = parent.appendChild(make("textarea", { "aria-label": "Your solution", ...typing }));
  area.addEventListener("input", onChange);
  area.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) onRun();
  });
  return {
    text: () => area.value,
    open(text) {
      area.value = text;
    },
    showLine(line) {
      const lines = area.value.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      area.focus();
      area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    },
  };
};
