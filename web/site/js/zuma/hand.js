// The balls in hand: a radio button for each color.

/** @import { Pile } from "../protocol.js" */
import { make } from "../dom.js";
import { keepingFocus } from "../focus.js";
import { grouped } from "../words.js";
import { ball } from "./ball.js";

export class Hand {
  #root;
  /** @type {string[]} */
  #colors = [];
  #chosen = "";
  #onChoice;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onChoice
   */
  constructor(root, onChoice) {
    this.#root = root;
    this.#onChoice = onChoice;
    root.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) this.choose(target.value);
    });
  }

  /** The color to play, or "" when the hand is empty. */
  get chosen() {
    return this.#chosen;
  }

  /** @param {Pile[]} piles */
  show(piles) {
    this.#colors = piles.filter(({ count }) => count !== 0).map(({ color }) => color);
    keepingFocus(this.#root, () => this.#root.replaceChildren(...piles.map(pile)));
    if (!this.choose(this.#chosen)) {
      this.#chosen = "";
      this.choose(this.#colors[0] ?? "");
    }
  }

  /**
   * Returns whether there is such a ball to choose.
   * @param {string} color
   */
  choose(color) {
    if (!this.#colors.includes(color)) return false;
    this.#chosen = color;
    for (const input of this.#root.querySelectorAll("input")) input.checked = input.value === color;
    this.#onChoice();
    return true;
  }

  /** @param {number} step */
  cycle(step) {
    const next = (this.#colors.indexOf(this.#chosen) + step) % this.#colors.length;
    return this.choose(this.#colors.at(next) ?? "");
  }

  /** @param {string} color */
  placeOf(color) {
    return this.#root.querySelector(`[data-color="${color}"]`)?.getBoundingClientRect();
  }
}

/** @param {Pile} pile */
function pile({ color, count }) {
  const label = `${color}, ${count === null ? "unlimited" : `${count} left`}`;
  const input = make("input", { type: "radio", name: "ball", value: color, "aria-label": label });
  input.disabled = count === 0;
  const tally = count === null ? "∞" : `×${grouped(count)}`;
  const badge = make("span", { class: "tally", "aria-hidden": "true" }, tally);
  return make("label", { class: "pile" }, input, ball(color), badge);
}
