// Draws the row of balls with a button in each gap, and animates a move's cascade.

/** @import { Move, Position } from "../protocol.js" */
import { indexAt, make, roveFocus, wantsMotion } from "../dom.js";
import { ball, burst, gapInWords } from "./ball.js";

/** Pixels. A row wraps when its balls would be smaller than the least that a finger can pick. */
const SIZE = { most: 62, least: 24, wrapped: 29 };
/** The height of a line, in balls. The room above the groove is for the ball being aimed. */
const LINE = { single: 2.5, wrapped: 2.2 };
/** Milliseconds. `slide` matches the transition in the style sheet. */
const TIME = { slide: 260, pop: 380 };
/** A longer board or cascade is not animated: it would be a long wait, with little to see. */
const MOST_ANIMATED = { balls: 200, waves: 12 };

export class Board {
  #root;
  #track = make("div", { class: "track" });
  #grooves = make("div");
  #gaps = make("div");
  #ballLayer = make("div");
  #sparks = make("div");
  #letters = "";
  /** @type {HTMLElement[]} */
  #balls = [];
  /** How many balls the layout has room for, so that they keep their size during a game. */
  #room = 0;
  #layout = { size: SIZE.most, columns: 1, line: LINE.single, width: 0 };
  #focused = 0;
  /** Ends the animation that is running. */
  #hurry = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#track.append(this.#grooves, this.#ballLayer, this.#sparks, this.#gaps);
    root.append(this.#track);
    roveFocus(root);
    root.addEventListener("focusin", ({ target }) => {
      this.#focused = indexAt(target) ?? this.#focused;
    });
    new ResizeObserver(() => {
      // In the next frame, since a new layout changes the height that is being observed.
      requestAnimationFrame(() => {
        if (root.clientWidth !== this.#layout.width) this.#redraw();
      });
    }).observe(root);
  }

  /** While a move is being played, the gaps belong to a board that is gone. */
  get isBusy() {
    return this.#root.getAttribute("aria-busy") === "true";
  }

  set isBusy(isBusy) {
    this.#root.setAttribute("aria-busy", String(isBusy));
  }

  /** @param {string} letters The board of a new game. */
  fit(letters) {
    this.#room = letters.length + 1;
  }

  /** @param {string} letters */
  show(letters) {
    this.#letters = letters;
    this.#balls = [...letters].map(ball);
    this.#ballLayer.replaceChildren(...this.#balls);
    this.#root.setAttribute("aria-label", `Board: ${[...letters].join(" ") || "empty"}`);
    this.#root.classList.toggle("cleared", letters === "");
    this.#redraw();
  }

  /** Cuts the animation short. */
  hurry() {
    this.#hurry.abort();
  }

  /**
   * Plays the move that leads from the board on show to `position`.
   * @param {Position} position
   * @param {DOMRect | undefined} from Where the ball comes from.
   */
  async play({ move, cascade, board }, from) {
    this.#hurry = new AbortController();
    if (move && wantsMotion() && this.#balls.length <= MOST_ANIMATED.balls) {
      await this.#insert(move, from);
      for (const [wave, runs] of cascade.slice(0, MOST_ANIMATED.waves).entries()) {
        await this.#vanish(
          runs.flatMap(({ start, end }) => this.#balls.slice(start, end)),
          wave,
        );
      }
    }
    this.show(board);
  }

  /**
   * Shows a ball above a gap.
   * @param {"aim" | "hint"} kind
   * @param {Move | null} move
   * @param {Element | null} [gap] Where a row wraps, one gap is in two places.
   */
  mark(kind, move, gap = this.#gaps.querySelector(`button[data-index="${move?.index}"]`)) {
    this.#gaps.querySelector(`.${kind}`)?.remove();
    if (!move || !gap) return;
    gap.append(make("span", { class: `marker ${kind}` }, ball(move.color)));
    if (kind === "hint") gap.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Move} move
   * @param {DOMRect | undefined} from
   */
  async #insert({ color, index }, from) {
    const played = ball(color);
    this.#balls.splice(index, 0, played);
    this.#ballLayer.append(played);
    this.#place();
    const to = played.getBoundingClientRect();
    const [x, y] = from ? [from.x - to.x, from.y - to.y] : [0, -to.height];
    played.animate(
      { transform: [`translate(${x}px, ${y}px)`, "none"], zIndex: [1, 1] },
      { duration: TIME.slide, easing: "cubic-bezier(0.3, 0, 0.2, 1)" },
    );
    await this.#wait(TIME.slide);
  }

  /**
   * @param {HTMLElement[]} doomed
   * @param {number} wave
   */
  async #vanish(doomed, wave) {
    const frames = {
      transform: ["none", "scale(1.16)", "scale(1.16)", "scale(0.2)"],
      filter: ["none", "brightness(1.25)", "brightness(1.25)", "brightness(1.6)"],
      opacity: [1, 1, 1, 0],
    };
    for (const each of doomed) each.animate(frames, { duration: TIME.pop, fill: "forwards" });
    const chain = make("span", { class: "chain", "aria-hidden": "true" }, `×${wave + 1}`);
    chain.style.translate = doomed[doomed.length >> 1]?.style.translate ?? "";
    if (wave > 0) this.#ballLayer.append(chain);
    await this.#wait(TIME.pop);
    for (const each of doomed) {
      if (!this.#hurry.signal.aborted) burst(each, this.#sparks);
      each.remove();
    }
    this.#balls = this.#balls.filter((each) => each.isConnected);
    this.#place();
    if (this.#balls.length > 0) await this.#wait(TIME.slide);
  }

  /** @param {number} milliseconds */
  #wait(milliseconds) {
    const { signal } = this.#hurry;
    return new Promise((resolve) => {
      signal.addEventListener("abort", resolve);
      setTimeout(resolve, signal.aborted ? 0 : milliseconds);
    });
  }

  #redraw() {
    const width = this.#root.clientWidth;
    this.#room = Math.max(this.#room, this.#balls.length);
    // The gaps at the ends stick out by half a ball each.
    const fitted = Math.min(Math.floor(width / (this.#room + 1)), SIZE.most);
    const isWrapped = fitted < SIZE.least;
    const size = isWrapped ? SIZE.wrapped : fitted;
    const lines = Math.ceil(this.#room / Math.max(Math.floor(width / size) - 1, 1));
    const line = isWrapped ? LINE.wrapped : Math.max(LINE.single, 84 / size);
    this.#layout = { size, columns: Math.ceil(this.#room / lines), line, width };

    const grooves = Array.from({ length: lines }, () => make("div", { class: "groove" }));
    this.#grooves.replaceChildren(...grooves);
    this.#root.classList.toggle("long", lines > 6);
    this.#track.style.setProperty("--size", `${size}px`);
    this.#track.style.setProperty("--line", `${size * line}px`);
    this.#track.style.width = `${(this.#layout.columns + 1) * size}px`;
    this.#place();
    this.#drawGaps();
  }

  #place() {
    for (const [index, each] of this.#balls.entries()) this.#put(each, index, 0.5);
  }

  /**
   * Puts `element` on the line of ball `index`, `shift` balls to the right of the gap before it.
   * @param {HTMLElement} element
   * @param {number} index
   * @param {number} shift
   */
  #put(element, index, shift) {
    const { size, columns, line } = this.#layout;
    const indent = columns >= this.#room ? Math.max(columns - this.#balls.length, 0) / 2 : 0;
    const [x, y] = [indent + (index % columns) + shift, Math.floor(index / columns) * line];
    element.style.translate = `${x * size}px ${y * size}px`;
    return element;
  }

  #drawGaps() {
    const { length } = this.#letters;
    const hadFocus = this.#gaps.contains(document.activeElement);
    const hint = this.#gaps.querySelector(".hint");
    const hinted = indexAt(hint);
    this.#focused = Math.min(this.#focused, length);
    if (hadFocus && length === 0) this.#root.focus({ preventScroll: true });
    this.#gaps.replaceChildren();
    for (let index = 0; length > 0 && index <= length; index++) {
      const shared = { class: "gap", "data-index": String(index) };
      const button = make("button", {
        ...shared,
        type: "button",
        tabindex: index === this.#focused ? "0" : "-1",
        "aria-label": `Gap ${index}, ${gapInWords(this.#letters, index)}`,
      });
      if (hint && index === hinted) button.append(hint);
      this.#gaps.append(
        index < length ? this.#put(button, index, 0) : this.#put(button, index - 1, 1),
      );
      if (index > 0 && index < length && index % this.#layout.columns === 0) {
        this.#gaps.append(this.#put(make("span", shared), index - 1, 1));
      }
      if (hadFocus && index === this.#focused) button.focus({ preventScroll: true });
    }
  }
}
