// Draws the result of a check. Whatever came from the solution enters the page as text.

/** @import { Game, Judged, Refusal } from "./protocol.js" */
/** @import { Printed } from "./judge.js" */
/** @import { Verdict } from "../status.js" */
import { claimFor } from "../claim.js";
import { make, onPress } from "../dom.js";
import { hashOf } from "../link.js";
import { grouped, sentence } from "../words.js";
import { MOST_PRINTED } from "./runner.js";

/** How Python, our own JavaScript worker and sucrase name a line of the solution. */
const LINE = /(?<=rowgames_solution\.py", )line (\d+)|(?<=at )line (\d+)/g;

/**
 * @param {Judged | Refusal} result
 * @returns {Verdict}
 */
export function verdictOf(result) {
  if ("problem" in result) return { tone: "bad", headline: sentence(result.problem) };
  const { headline, summary } = result.wording;
  const tone = result.report.verdict === "passed" ? "won" : "bad";
  return { tone, headline: `${headline}.`, detail: sentence(summary) };
}

/**
 * @param {Game} game
 * @param {(Judged | Refusal) & { printed: Printed }} result
 * @param {(line: number) => void} showLine
 * @returns {HTMLElement[]}
 */
export function reportOf(game, result, showLine) {
  const printed = printedOf(result.printed);
  if ("problem" in result) {
    return [...(result.output ? [errorText(result.output, showLine)] : []), ...printed];
  }
  const { notes, test_box } = result.wording;
  return [
    ...exampleOf(game, result),
    ...notes.flatMap(({ title, text, lines }) => [
      make("h2", {}, title),
      ...(text ? [make("p", {}, text)] : []),
      ...(lines.length > 0 ? [errorText(lines.join("\n"), showLine)] : []),
    ]),
    ...printed,
    ...(test_box ? [make("h2", {}, "For LeetCode's test box"), verbatim(test_box)] : []),
  ];
}

/**
 * @param {Game} game
 * @param {Judged} result
 */
function exampleOf(game, { wording: { example }, report: { counterexample } }) {
  if (!example || !counterexample) return [];
  const facts = [
    ["Input", example.input],
    ["Expected", example.expected],
    ["Got", example.got],
    ...(example.shrunk_from ? [["Shrunk from", example.shrunk_from]] : []),
  ].flatMap(([name = "", value = ""]) => [make("dt", {}, name), make("dd", {}, value)]);
  const { board = "", hand = "", row = "", got } = counterexample;
  /** @type {Record<string, string>} */
  const position = game === "zuma" ? { board, hand } : { row, go: "first" };
  const href = hashOf(game, { ...position, answer: claimFor(got) });
  const open = make("a", { class: "button primary", href }, "Open it on the board");
  return [make("div", { class: "example" }, make("dl", {}, ...facts), open)];
}

/** @param {Printed} printed */
function printedOf({ text, isOfExample }) {
  if (!text) return [];
  const cut = `It printed more than this. The page keeps ${grouped(MOST_PRINTED)} characters, and drops the rest.`;
  return [
    make("h2", {}, isOfExample ? "What it printed on this case" : "What it printed"),
    verbatim(text.slice(0, MOST_PRINTED)),
    ...(text.length >= MOST_PRINTED ? [make("p", { class: "fine" }, cut)] : []),
  ];
}

/**
 * A message in which each line number leads to that line in the editor.
 * @param {string} text
 * @param {(line: number) => void} showLine
 */
function errorText(text, showLine) {
  const parts = [];
  let done = 0;
  for (const { 0: words, 1: first, 2: second, index } of text.matchAll(LINE)) {
    const button = make("button", { type: "button", class: "link" }, words);
    parts.push(
      text.slice(done, index),
      onPress(button, () => showLine(Number(first ?? second))),
    );
    done = index + words.length;
  }
  return verbatim(...parts, text.slice(done));
}

/**
 * It may scroll, so the keyboard must be able to reach it.
 * @param {...(Node | string)} children
 */
function verbatim(...children) {
  return make("pre", { tabindex: "0" }, ...children);
}
