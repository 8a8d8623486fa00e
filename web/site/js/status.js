// The line that gives a verdict, and during long work shows its progress and a way to cancel.

/** @import { Ask, Progress } from "./protocol.js" */
import { make, onPress } from "./dom.js";
import { ask } from "./engine.js";
import { grouped, messageOf } from "./words.js";

/**
 * @typedef {object} Verdict
 * @property {"good" | "bad" | "open" | "plain" | "won" | "busy"} tone
 * @property {string} headline
 * @property {string} [detail]
 * @property {{ label: string, run: () => void }} [action]
 */

/** Quicker work is over before a spinner could be read. */
const PATIENCE_MS = 250;

export class Status {
  #root;
  #headline = make("strong");
  #detail = make("span");
  /** Outside the live region, or a screen reader would read every count. */
  #progress = make("span");
  #button = make("button", { type: "button", hidden: "" });
  /** @type {Verdict["action"]} */
  #action;
  #running = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const live = make("div", { role: "status" }, this.#headline, " ", this.#detail);
    const mark = make("span", { class: "mark", "aria-hidden": "true" });
    root.append(mark, make("div", { class: "words" }, live, this.#progress), this.#button);
    onPress(this.#button, () => this.#action?.run());
  }

  /** @param {Verdict} verdict */
  show({ tone, headline, detail = "", action }) {
    this.#root.dataset.tone = tone;
    this.#headline.textContent = headline;
    this.#detail.textContent = detail;
    this.#progress.textContent = "";
    this.#action = action;
    this.#button.hidden = !action;
    this.#button.textContent = action?.label ?? "";
  }

  focusAction() {
    this.#button.focus({ preventScroll: true });
  }

  /** Ends the work that is running, and shows nothing of it. */
  stop() {
    this.#running.abort();
  }

  clear() {
    this.stop();
    this.show({ tone: "plain", headline: "" });
    delete this.#root.dataset.tone;
  }

  /**
   * Runs `work` in place of any other, and shows the verdict that it returns. Once it is stopped,
   * its `ask` throws.
   * @param {string} label
   * @param {(ask: Ask, signal: AbortSignal) => Promise<Verdict | undefined>} work
   */
  async run(label, work) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const again = { label: "Try again", run: () => this.run(label, work) };
    const cancel = () => {
      this.stop();
      this.show({ tone: "open", headline: "Cancelled.", action: again });
    };
    let isBusy = false;
    const timer = setTimeout(() => {
      isBusy = true;
      this.show({ tone: "busy", headline: label, action: { label: "Cancel", run: cancel } });
    }, PATIENCE_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
    /** @param {Progress} progress */
    const onProgress = ({ unit, done, total }) => {
      const whole = total === null ? "" : ` of ${grouped(total)}`;
      if (isBusy) this.#progress.textContent = `${grouped(done)}${whole} ${unit}`;
    };
    try {
      const verdict = await work(
        (name, argument) => ask(name, argument, { signal, onProgress }),
        signal,
      );
      if (verdict && !signal.aborted) this.show(verdict);
    } catch (error) {
      if (!signal.aborted) this.show({ tone: "bad", headline: messageOf(error), action: again });
    } finally {
      clearTimeout(timer);
    }
  }
}
