// Puts the solver's answers into words.

/** @import { ZumaGame, ZumaSolution } from "../protocol.js" */
/** @import { Verdict } from "../status.js" */
import { counted, grouped, listed, sentence } from "../words.js";
import { notation } from "./line.js";

/** The most moves of a play that a sentence spells out. */
const MOST_LISTED = 8;

/**
 * @param {ZumaSolution} now The answer for the board on show.
 * @param {ZumaSolution | undefined} start The answer for the puzzle, once that is known.
 * @param {number} played How many balls have been played.
 * @returns {Verdict}
 */
export function verdictOf(now, start, played) {
  if (now.status === "unknown") return unknown(now);
  if (now.balls === null) {
    const reason = sentence(now.reason ?? "");
    const isLost = start !== undefined && start.moves.length > 0;
    const headline = `This board ${isLost ? "can no longer" : "cannot"} be cleared.`;
    return {
      tone: "bad",
      headline,
      detail: isLost ? `${reason} Undo, and try another way.` : reason,
    };
  }
  if (played === 0) {
    if (now.balls === 0) return { tone: "plain", headline: "The board is empty." };
    const headline = `This board can be cleared with ${counted(now.balls, "ball")}.`;
    return { tone: "good", headline, detail: "No play uses fewer." };
  }
  const [total, best] = [played + now.balls, start?.balls];
  const shortfall = best ? `The best play takes ${grouped(best)}.` : "";
  if (now.balls === 0) {
    const detail = total === best ? "That is the fewest possible." : shortfall;
    return { tone: "won", headline: `Cleared with ${counted(played, "ball")}!`, detail };
  }
  const headline = `It can still be cleared, with ${counted(now.balls, "more ball")}.`;
  if (total === best) return { tone: "good", headline, detail: "You are on a best play." };
  const detail = `That makes ${grouped(total)} in all. ${shortfall}`;
  return { tone: best ? "open" : "good", headline, detail };
}

/**
 * What a solution should return, and why.
 * @param {ZumaSolution} solution
 * @returns {[string, string]}
 */
export function rightAnswer({ status, balls, moves, reason }) {
  if (status === "unknown") return ["unknown", "A limit was reached."];
  if (balls === null) return ["-1", sentence(reason ?? "")];
  return [String(balls), `Best play: ${listed(moves.map(notation), MOST_LISTED) || "no move"}.`];
}

/** @param {ZumaGame} game */
export function startingRunNote({ has_run, rules }) {
  if (!has_run) return "";
  const fate = rules === "arcade" ? "stays until it is hit" : "vanishes after the first move";
  return `A run that is there from the start ${fate}.`;
}

/**
 * @param {ZumaSolution} solution
 * @returns {Verdict}
 */
function unknown({ limit, lower = 0, upper }) {
  const detail = upper
    ? `It can be cleared, and the fewest balls is from ${grouped(lower)} to ${grouped(upper)}.`
    : `If it can be cleared, that takes at least ${counted(lower, "ball")}.`;
  return { tone: "open", headline: `Unknown: the ${limit} limit was reached.`, detail };
}
