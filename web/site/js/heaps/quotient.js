// The misère quotient of the rule on show.

/** @import { Quotient, Words } from "../protocol.js" */
/** @import { Verdict } from "../status.js" */
import { byId, make } from "../dom.js";
import { Form } from "../form.js";
import { Status } from "../status.js";
import { counted, grouped } from "../words.js";

/** How long to work on a quotient: at first, and on request. Many never end. */
const SEARCH_MS = { usual: 3000, long: 60_000 };

export class QuotientPanel {
  #root = byId("heaps-quotient");
  #form = new Form("heaps-quotient-form", async () => this.follow(this.#rule));
  #status = new Status(byId("heaps-quotient-status"));
  #tables = byId("heaps-quotient-tables");
  /** @type {string | null} */
  #rule = null;

  constructor() {
    this.#root.addEventListener("toggle", () => this.follow(this.#rule));
  }

  /** @param {string | null} rule Nothing is computed while the panel is closed. */
  follow(rule) {
    this.#rule = rule;
    this.#status.clear();
    this.#tables.replaceChildren();
    if (rule !== null && this.#root.hasAttribute("open")) this.#compute(rule, SEARCH_MS.usual);
  }

  /**
   * @param {string} rule
   * @param {number} milliseconds
   */
  #compute(rule, milliseconds) {
    const question = { rule, to: this.#form.text("to"), milliseconds };
    this.#status.run("Computing the quotient…", async ({ ask }) => {
      const quotient = await ask("heapsQuotient", question);
      this.#tables.replaceChildren(...drawn(quotient));
      if (quotient.limit !== "time" || milliseconds === SEARCH_MS.long) return verdictOf(quotient);
      const run = () => this.#compute(rule, SEARCH_MS.long);
      return { ...verdictOf(quotient), action: { label: "Go on for a minute", run } };
    });
  }
}

/**
 * @param {Quotient} quotient
 * @returns {Verdict}
 */
function verdictOf({ order, losing, last, preperiod, period, limit }) {
  const size = `${grouped(order)}, with ${counted(losing, "losing element")}`;
  if (limit) {
    const detail = `For the heaps up to ${last}, which is as far as it got, the order is ${size}.`;
    return { tone: "open", headline: `Unknown: the ${limit} limit was reached.`, detail };
  }
  const detail =
    period === null
      ? `It covers every sum of heaps up to ${last}.`
      : `It covers every heap: the pretending function has period ${grouped(period)} from heap ${grouped(preperiod ?? 0)}.`;
  return { tone: "good", headline: `Order ${size}.`, detail };
}

/** @param {Quotient} quotient */
function drawn({ generators, relations, losing_elements, pretending }) {
  /** @type {[string, Words, boolean][]} */
  const lists = [
    ["Generators", generators, false],
    ["Relations", relations, false],
    ["Losing elements", losing_elements, false],
    ["The element of each heap", pretending, true],
  ];
  return lists.flatMap(([title, { words, is_cut }, isNumbered]) => {
    const items = words.map((word, heap) =>
      make("li", {}, ...(isNumbered ? [make("small", {}, `${heap} `)] : []), ...raised(word)),
    );
    if (is_cut || items.length === 0) items.push(make("li", {}, is_cut ? "and more" : "none"));
    return [
      make("h2", {}, title),
      make("ul", { class: isNumbered ? "terms grid" : "terms" }, ...items),
    ];
  });
}

/**
 * A word such as `ab^2`, with its exponents raised.
 * @param {string} word
 */
function raised(word) {
  return word.split(/\^(\d+)/).map((part, place) => (place % 2 ? make("sup", {}, part) : part));
}
