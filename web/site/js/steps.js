// Opens the Grundy value of a run or a heap to the step that gives it.

/** @import { Ask, Part, Step } from "./protocol.js" */
import { make, onPress, table } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Status } from "./status.js";
import { listed } from "./words.js";

/** The most different sizes that get a button, and the most values that a sentence lists. */
const MOST = { offered: 40, listed: 24 };

/** @typedef {(ask: Ask, size: string) => Promise<Step>} Explain */

export class Steps {
  #root;
  #noun;
  #chips = make("div", { class: "chips", role: "group", "aria-label": "Values to open" });
  #step = make("div", { class: "step", role: "region", "aria-label": "The step" });
  #status;
  /** @type {Explain | null} */
  #explain = null;
  #offered = "";

  /**
   * @param {HTMLElement} root
   * @param {"run" | "heap"} noun
   */
  constructor(root, noun) {
    this.#root = root;
    this.#noun = noun;
    const status = make("div", { class: "status small" });
    this.#status = new Status(status);
    const lead = make("p", { class: "fine" }, "Open a value to see where it comes from.");
    root.append(lead, this.#chips, status, this.#step);
    root.hidden = true;
  }

  /**
   * Shows a button for each different size. The same sizes again leave the open step open.
   * @param {Part[]} parts
   * @param {Explain | null} explain
   */
  offer(parts, explain) {
    this.#explain = explain;
    if (JSON.stringify(parts) === this.#offered) return;
    this.#offered = JSON.stringify(parts);
    this.#status.clear();
    const distinct = [...new Map(parts.map((part) => [part.size, part])).values()];
    const buttons = distinct.slice(0, MOST.offered).map(({ size, value }) => {
      const name = `A ${this.#noun} of ${size} is worth ${value}`;
      const button = make(
        "button",
        { type: "button", value: size, "aria-expanded": "false" },
        name,
      );
      return onPress(button, () => this.#open(button.ariaExpanded === "true" ? null : size));
    });
    keepingFocus(this.#root.parentElement ?? this.#root, () => {
      this.#chips.replaceChildren(...buttons);
      this.#step.replaceChildren();
      this.#root.hidden = parts.length === 0;
    });
  }

  /** @param {string | null} size */
  #open(size) {
    const explain = this.#explain;
    for (const button of this.#chips.querySelectorAll("button")) {
      button.ariaExpanded = String(button.value === size);
    }
    this.#status.clear();
    keepingFocus(this.#step, () => this.#step.replaceChildren());
    if (size === null || !explain) return;
    this.#status.run("Working it out…", async ({ ask }) => {
      this.#step.replaceChildren(...this.#drawn(await explain(ask, size)));
      this.#step.firstElementChild?.scrollIntoView({ block: "nearest" });
      return undefined;
    });
  }

  /** @param {Step} step */
  #drawn({ size, value, options, is_cut, above }) {
    const name = `${this.#noun} of ${size}`;
    if (options.length === 0) return [make("p", {}, `A ${name} has no move, so its value is 0.`)];
    const rows = options.map(({ move, leaves, value }) => {
      const values = leaves.map((part) => part.value);
      const sum = values.length > 1 ? `${values.join(" xor ")} = ${value}` : value;
      return [move, this.#links(leaves), sum];
    });
    const below = { 0: [], 1: ["0"], 2: ["0", "1"] }[value] ?? [`0 to ${BigInt(value) - 1n}`];
    const reached = listed([...below, ...above], MOST.listed);
    const cut = "There are too many moves to list, so here is one for each of the least values.";
    return [
      make(
        "p",
        {},
        `The moves in a ${name} reach ${reached}. The least number that they miss is `,
        make("strong", {}, value),
        ", so that is its value.",
      ),
      table(["Move", `The ${this.#noun}s left`, "Their XOR"], rows),
      make("p", { class: "fine" }, is_cut ? cut : "A move and its mirror image count as one."),
    ];
  }

  /**
   * What a move leaves. Each part opens to its own step.
   * @param {Part[]} leaves
   */
  #links(leaves) {
    const links = leaves.map(({ size }) => {
      const label = `Open a ${this.#noun} of ${size}`;
      const button = make("button", { type: "button", class: "link", "aria-label": label }, size);
      return onPress(button, () => this.#open(size));
    });
    const words = links.flatMap((link, place) => (place > 0 ? [" and ", link] : [link]));
    return make("span", {}, ...(words.length > 0 ? words : ["none"]));
  }
}
