// The system's browser: the one that CHROMIUM names, or the first on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");

export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
