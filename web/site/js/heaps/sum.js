// Looks up one heap's value, or solves a sum of heaps, under the rule on show.

/** @import { Settings } from "../link.js" */
/** @import { HeapsSum } from "../protocol.js" */
/** @import { Verdict } from "../status.js" */
import { byId } from "../dom.js";
import { Form } from "../form.js";
import { isYes } from "../link.js";
import { Status } from "../status.js";
import { Steps } from "../steps.js";

export class SumCard {
  #form;
  #status = new Status(byId("heaps-sum-status"));
  #steps = new Steps(byId("heaps-steps"), "heap");
  /** @type {string | null} */
  #rule = null;
  /** @type {{ heaps: string, misere: boolean } | null} */
  #question = null;
  /** Its part of the link: the last sum that could be read. */
  settings = /** @type {Settings} */ ({});
  #onChange;

  /** @param {() => void} onChange Called when `settings` changes. */
  constructor(onChange) {
    this.#onChange = onChange;
    const form = new Form("heaps-sum", async () => {
      this.#question = { heaps: form.text("heaps"), misere: form.isTicked("misere") };
      this.follow(this.#rule);
    });
    this.#form = form;
  }

  /** @param {Settings} settings */
  open(settings) {
    const [heaps, misere] = [settings.heaps, isYes(settings, "misere")];
    this.#question = heaps === undefined ? null : { heaps, misere };
    this.settings = heaps === undefined ? {} : linkFor(heaps, misere);
    this.#form.choose({ heaps: heaps?.replaceAll(",", " ") ?? "", misere });
  }

  /** @param {string | null} rule */
  follow(rule) {
    const question = this.#question;
    this.#rule = rule;
    this.#status.clear();
    this.#steps.offer([], null);
    if (rule === null || !question) return;
    this.#status.run("Solving…", async ({ ask }) => {
      const sum = await ask("heapsSum", { rule, ...question });
      this.settings = linkFor(sum.heaps.join(","), question.misere);
      this.#onChange();
      this.#steps.offer(sum.parts, (ask, size) => ask("heapsStep", { rule, size }));
      return verdictOf(sum);
    });
  }
}

/**
 * @param {string} heaps
 * @param {boolean} misere
 */
function linkFor(heaps, misere) {
  return { heaps, ...(misere && { misere: "yes" }) };
}

/**
 * @param {HeapsSum} sum
 * @returns {Verdict}
 */
function verdictOf({ parts, grundy, first_player_wins: wins, winning_move: move, limit }) {
  if (wins === null) return { tone: "open", headline: `Unknown: the ${limit} limit was reached.` };
  const [tone, fate] = wins
    ? /** @type {const} */ (["good", "wins"])
    : /** @type {const} */ (["open", "loses"]);
  const outcome = `The player to move ${fate}.`;
  const how = move ? moveInWords(move) : wins ? "There is no move left to make." : "";
  if (parts.length === 1) {
    return { tone, headline: `G(${parts[0]?.size}) = ${grundy}.`, detail: `${outcome} ${how}` };
  }
  const xor =
    grundy === null ? "" : `${parts.map(({ value }) => value).join(" xor ")} = ${grundy}.`;
  return { tone, headline: outcome, detail: `${xor} ${how}` };
}

/** @param {NonNullable<HeapsSum["winning_move"]>} move */
function moveInWords({ from, taken, leaves }) {
  const verb = taken === "0" ? "Split" : `Take ${taken} from`;
  return `${verb} the heap of ${from}, and leave ${leaves.join(" and ") || "nothing"}.`;
}
