// The system's browsers: the one that a variable names, or the first on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** One that is missing keeps its usual name, so that only a test that needs it fails. */
function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? candidates.find(existsSync) ?? names[0];
}

export const chromium = () => ({
  executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]),
  args: ["--disable-gpu", "--disable-quic"],
});

export const firefox = () => ({
  executablePath: find("FIREFOX", ["firefox", "firefox-esr", "firefox.exe"]),
});
