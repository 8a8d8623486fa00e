// The page's two budgets. `cargo xtask web --bench` runs this.

import { chromium } from "@playwright/test";
import * as browsers from "./browsers.js";
import { JAVASCRIPT, PYTHON } from "./solutions.js";

/** What release c0be7e5 loads for each of its views, uncompressed, by the method below. */
const RELEASED_BYTES = 875_855;
const MOST_BYTES = Math.floor(1.25 * RELEASED_BYTES);
const MOST_SECONDS = 3;
const ROUNDS = 3;

const site = process.env.SITE_URL;
const browser = await chromium.launch(browsers.chromium());
let isMissed = false;

function report(name, value, most) {
  const shown = (number) => number.toLocaleString("en-US", { maximumFractionDigits: 2 });
  const verdict = most === undefined ? "" : value <= most ? "met" : "MISSED";
  isMissed ||= verdict === "MISSED";
  console.log(`| ${name} | ${shown(value)} | ${most ? shown(most) : ""} | ${verdict} |`);
}

/** The bodies of all the files that a new visitor fetches, until the network has gone quiet. */
async function firstViewBytes(hash) {
  const page = await browser.newPage();
  const files = new Set();
  page.on("request", (request) => files.add(request.url().split("#")[0]));
  await page.goto(site + hash);
  await page.getByText(/can be cleared with|Your turn|Period \d/).waitFor();
  await page.waitForTimeout(1000);
  await page.close();
  const fetched = [...files].filter((url) => !url.startsWith("blob:")).map((url) => fetch(url));
  const bodies = await Promise.all(fetched.map(async (reply) => (await reply).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + body.byteLength, 0);
}

/** From pressing Check, as soon as a new visitor's page has an editor, until the trap is named. */
async function secondsToCatch(language, source) {
  const page = await browser.newPage();
  await page.goto(`${site}#check?game=zuma`);
  await page.getByRole("radio", { name: language }).check();
  await page.getByRole("textbox", { name: "Your solution" }).fill(source);
  const seconds = await page.evaluate(async () => {
    const [result, started] = [document.querySelector("#check-report"), performance.now()];
    document.querySelector("#check-run").click();
    await new Promise((done) => {
      const status = document.querySelector("#check-status");
      const look = () => status.dataset.tone !== "busy" && done();
      new MutationObserver(look).observe(status, { attributes: true });
    });
    if (!result.textContent.includes("The trap: same-color")) throw new Error(result.textContent);
    return (performance.now() - started) / 1000;
  });
  await page.close();
  return seconds;
}

try {
  console.log("| Measure | Result | Budget | |\n|---|--:|--:|---|");
  for (const hash of ["#zuma", "#flip", "#heaps"]) {
    report(`First view of ${hash}, bytes`, await firstViewBytes(hash), MOST_BYTES);
  }
  for (const [language, source, most] of [
    ["JavaScript", JAVASCRIPT, MOST_SECONDS],
    ["Python", PYTHON],
  ]) {
    const times = [];
    while (times.length < ROUNDS) times.push(await secondsToCatch(language, source));
    report(`Wrong ${language} caught, median s`, times.sort((a, b) => a - b)[ROUNDS >> 1], most);
  }
} finally {
  await browser.close();
}
process.exitCode = isMissed ? 1 : 0;
