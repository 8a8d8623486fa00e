// The learner's code for each game. It is kept in the browser's own storage, and nowhere else.

/** @import { Game, Language } from "./protocol.js" */

/** @typedef {{ language: Language, source: string }} Draft */

/** @type {Record<Game, Record<Language, string>>} */
export const STARTERS = {
  zuma: {
    python:
      "class Solution:\n    def findMinStep(self, board: str, hand: str) -> int:\n        return -1\n",
    javascript: "var findMinStep = function (board, hand) {\n    return -1;\n};\n",
    typescript: "function findMinStep(board: string, hand: string): number {\n    return -1;\n}\n",
  },
  flip: {
    python:
      "class Solution:\n    def canWin(self, currentState: str) -> bool:\n        return False\n",
    javascript: "var canWin = function (currentState) {\n    return false;\n};\n",
    typescript: "function canWin(currentState: string): boolean {\n    return false;\n}\n",
  },
};

/**
 * The drafts of this visit, which outlast a storage that is full or forbidden.
 * @type {Map<Game, Draft>}
 */
const drafts = new Map();

/**
 * @param {Game} game
 * @returns {Draft | undefined}
 */
export function draftFor(game) {
  if (drafts.has(game)) return drafts.get(game);
  try {
    const { language, source } = JSON.parse(localStorage.getItem(keyOf(game)) ?? "{}");
    const isDraft = Object.hasOwn(STARTERS[game], language) && typeof source === "string";
    return isDraft ? { language, source } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Returns whether it will survive a reload.
 * @param {Game} game
 * @param {Draft} draft
 */
export function keepDraft(game, draft) {
  drafts.set(game, draft);
  try {
    localStorage.setItem(keyOf(game), JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/** @param {Game} game */
function keyOf(game) {
  return `rowgames.draft.${game}`;
}
