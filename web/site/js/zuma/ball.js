// How a ball looks.

import { make } from "../dom.js";

/** These have colors of their own in the style sheet. */
const JUDGES_COLORS = "RYBGW";
/** Steps of this many degrees keep neighbors in the alphabet far apart in hue. */
const GOLDEN_ANGLE = 137.5;
const SPARKS = 6;

/**
 * A picture only: whatever holds it says what it is to a screen reader.
 * @param {string} color
 */
export function ball(color) {
  const element = make(
    "span",
    { class: "ball", "data-color": color, "aria-hidden": "true" },
    color,
  );
  if (!JUDGES_COLORS.includes(color)) {
    const place = color.charCodeAt(0) - "A".charCodeAt(0);
    const lightness = 0.68 + (place % 3) * 0.09;
    element.style.setProperty("--paint", `oklch(${lightness} 0.14 ${310 + place * GOLDEN_ANGLE})`);
  }
  return element;
}

/**
 * Scatters sparks of a ball's color from where it stands.
 * @param {HTMLElement} source
 * @param {HTMLElement} layer
 */
export function burst(source, layer) {
  const background = getComputedStyle(source).getPropertyValue("--paint");
  for (let count = 0; count < SPARKS; count++) {
    const spark = layer.appendChild(make("span", { class: "spark" }));
    Object.assign(spark.style, { background, translate: source.style.translate });
    const turn = `rotate(${(count + Math.random()) / SPARKS}turn)`;
    const flight = [`${turn} translateX(0)`, `${turn} translateX(${300 + 350 * Math.random()}%)`];
    const timing = { duration: 600, easing: "cubic-bezier(0.1, 0.7, 0.3, 1)" };
    spark.animate({ transform: flight, opacity: [1, 1, 0] }, timing).onfinish = () =>
      spark.remove();
  }
}

/**
 * Where a gap is, in words.
 * @param {string} board
 * @param {number} index
 */
export function gapInWords(board, index) {
  if (index === 0) return "at the left end";
  if (index === board.length) return "at the right end";
  return `between ${board[index - 1]} and ${board[index]}`;
}
