// Puts the solver's answers into words.

/** @import { ZumaSolution } from "../protocol.js" */
/** @import { Verdict } from "../status.js" */
import { counted, grouped, sentence } from "../words.js";

/**
 * @param {ZumaSolution} now The answer for the board on show.
 * @param {ZumaSolution} start The answer for the puzzle.
 * @param {number} played How many balls have been played.
 * @returns {Verdict}
 */
export function verdictOf(now, start, played) {
  if (now.status === "unknown") return unknown(now);
  if (now.balls === null) {
    const reason = sentence(now.reason ?? "");
    const isLost = start.moves.length > 0;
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
  const [total, best] = [played + now.balls, start.balls];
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
 * @param {ZumaSolution} solution
 * @returns {Verdict}
 */
function unknown({ limit, lower = 0, upper }) {
  const detail = upper
    ? `It can be cleared, and the fewest balls is from ${grouped(lower)} to ${grouped(upper)}.`
    : `If it can be cleared, that takes at least ${counted(lower, "ball")}.`;
  return { tone: "open", headline: `Unknown: the ${limit} limit was reached.`, detail };
}
