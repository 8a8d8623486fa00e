// Draws the row of signs as buttons, with what the player has asked to see.

/** @import { FlipGame, FlipSolution } from "../protocol.js" */
import { enable, indexAt, make } from "../dom.js";
import { keepingFocus, roveFocus } from "../focus.js";
import { countHidden, follow } from "../scroll.js";
import { counted } from "../words.js";

/**
 * @typedef {object} Picture
 * @property {FlipGame} game
 * @property {(turn: number) => boolean} isYours Whether a turn, from 0, is the player's.
 * @property {FlipSolution["runs"]} runs The runs whose values are shown.
 * @property {number[]} winning The winning moves that are shown.
 */

export class Row {
  #root;
  #width = 0;
  /**
   * For each sign, the move that pressing it makes.
   * @type {(number | undefined)[]}
   */
  #moves = [];
  #signs = "";
  #layout = { items: 0, columns: 1, lineHeight: 1 };
  #countHidden;

  /**
   * @param {HTMLElement} root
   * @param {(index: number) => void} play
   */
  constructor(root, play) {
    this.#root = root;
    roveFocus(root);
    this.#countHidden = countHidden(
      root,
      (count) => counted(count, "more sign"),
      () => this.#layout,
    );
    // In the next frame, since the counts change the size that is being observed.
    new ResizeObserver(() => requestAnimationFrame(() => this.#markWraps())).observe(root);
    root.addEventListener("click", ({ target }) => {
      const move = this.#moveAt(target);
      if (move !== undefined) play(move);
    });
    for (const type of ["pointerover", "focusin"]) {
      root.addEventListener(type, ({ target }) => this.#aim(this.#moveAt(target)));
    }
    for (const type of ["pointerleave", "focusout"]) {
      root.addEventListener(type, () => this.#aim(undefined));
    }
  }

  /** @param {Picture} picture */
  show({ game, isYours, runs, winning }) {
    const { row, width, moves } = game;
    this.#width = width;
    this.#signs = row;
    // A sign starts the move that it makes, unless it is too near the end of its run.
    this.#moves = Array.from(row, () => undefined);
    if (isYours(moves.length)) {
      for (const move of game.legal) this.#moves.fill(move, move, move + width);
    }
    const flippers = Array.from(row, () => "");
    for (const [turn, move] of moves.entries()) {
      flippers.fill(isYours(turn) ? "you" : "opponent", move, move + width);
    }

    this.#resize(row.length);
    for (const [index, cell] of this.#root.querySelectorAll("button").entries()) {
      const [move, isPlus] = [this.#moves[index], row[index] === "+"];
      const run = runs.find(({ start, end }) => start <= index && index < end);
      const wins = move !== undefined && winning.includes(move);
      const classes = {
        winning: winning.includes(index),
        "in-run": run !== undefined,
        "run-start": run?.start === index,
        "run-end": run?.end === index + 1,
        "run-even": run !== undefined && (run.end - run.start) % 2 === 0,
        plus: isPlus,
      };
      for (const [name, isOn] of Object.entries(classes)) cell.classList.toggle(name, isOn);
      cell.dataset.by = flippers[index];
      cell.dataset.value = run && index === (run.start + run.end - 1) >> 1 ? String(run.value) : "";
      const name = [
        `${isPlus ? "Plus" : "Minus"} ${index}`,
        move !== undefined && `flips ${spanInWords(move, width)}`,
        wins && "a winning move",
        run && `in a run of value ${run.value}`,
      ];
      cell.setAttribute("aria-label", name.filter(Boolean).join(", "));
      enable(cell, move !== undefined);
    }
    this.#aim(this.#moveAt(this.#root.querySelector(":focus-visible")));
    this.#markWraps();
  }

  /** @param {number} index The sign to bring into sight. */
  follow(index) {
    const cell = this.#root.children[index];
    if (cell) follow(this.#root, cell);
  }

  /** Marks both ends of each line break that falls inside a run. */
  #markWraps() {
    const cells = [...this.#root.querySelectorAll("button")];
    const top = cells[0]?.offsetTop ?? 0;
    const second = cells.find((cell) => cell.offsetTop > top);
    const columns = second ? cells.indexOf(second) : cells.length || 1;
    const lineHeight = second ? second.offsetTop - top : this.#root.clientHeight || 1;
    this.#layout = { items: cells.length, columns, lineHeight };
    /** @param {number} gap */
    const partsRun = (gap) => gap % columns === 0 && this.#signs.slice(gap - 1, gap + 1) === "++";
    for (const [index, cell] of cells.entries()) {
      cell.classList.toggle("goes-on", partsRun(index + 1));
      cell.classList.toggle("went-on", partsRun(index));
    }
    this.#countHidden();
  }

  /**
   * The buttons are kept between moves, and with them the focus and the flips under way.
   * @param {number} length
   */
  #resize(length) {
    if (this.#root.childElementCount === length) return;
    const cells = Array.from({ length }, (_, index) => {
      const attributes = { type: "button", tabindex: index ? "-1" : "0", "data-index": `${index}` };
      const parts = ["tile", "tie"].map((name) => make("span", { class: name }));
      return make("button", { class: "cell", ...attributes }, ...parts);
    });
    keepingFocus(this.#root, () => this.#root.replaceChildren(...cells));
    this.#root.style.setProperty("--count", String(length));
  }

  /** @param {EventTarget | null} target */
  #moveAt(target) {
    return this.#moves[indexAt(target) ?? -1];
  }

  /** @param {number | undefined} move */
  #aim(move) {
    for (const [index, cell] of [...this.#root.children].entries()) {
      cell.classList.toggle(
        "aimed",
        move !== undefined && move <= index && index < move + this.#width,
      );
    }
  }
}

/**
 * The signs that a move flips.
 * @param {number} move
 * @param {number} width
 */
export function spanInWords(move, width) {
  return width === 1 ? String(move) : `${move} ${width === 2 ? "and" : "to"} ${move + width - 1}`;
}
