// The form that generates puzzles.

/** @import { Puzzle, Recipe } from "../protocol.js" */
import { byId, field, find, make, onPress } from "../dom.js";
import { Status } from "../status.js";

/** @type {Record<string, Recipe>} */
const LEVELS = {
  Easy: { length: "8", colors: "3", balls: "2", spare: "1", split: false },
  Medium: { length: "11", colors: "3", balls: "3", spare: "1", split: false },
  Hard: { length: "16", colors: "4", balls: "5", spare: "0", split: false },
  Tricky: { length: "12", colors: "3", balls: "3", spare: "0", split: true },
};
const FIRST_LEVEL = "Medium";
const NUMBERS = /** @type {const} */ (["length", "colors", "balls", "spare"]);

export class Maker {
  #form = find("#zuma-recipe", HTMLFormElement);
  #levels = byId("zuma-levels");
  #status = new Status(byId("zuma-maker"));
  #start;

  /** @param {(puzzle: Puzzle) => Promise<void>} start */
  constructor(start) {
    this.#start = start;
    for (const [name, recipe] of Object.entries(LEVELS)) {
      const choose = () => {
        this.#fill(name, recipe);
        this.generate();
      };
      this.#levels.append(onPress(make("button", { type: "button" }, name), choose));
    }
    if (LEVELS[FIRST_LEVEL]) this.#fill(FIRST_LEVEL, LEVELS[FIRST_LEVEL]);
    this.#form.addEventListener("input", () => this.#markLevel(null));
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.generate();
    });
  }

  async generate() {
    /** @param {string} name */
    const text = (name) => field(this.#form, name).value;
    await this.#status.run("Looking for a puzzle…", async (ask) => {
      const puzzle = await ask("zumaGenerate", {
        length: text("length"),
        colors: text("colors"),
        balls: text("balls"),
        spare: text("spare"),
        split: field(this.#form, "split").checked,
        seed: Math.floor(Math.random() * 2 ** 32),
      });
      await this.#start(puzzle);
      return undefined;
    });
    // The button beside the board starts this too, and from there a refusal may be out of sight.
    document.querySelector("#zuma-maker[data-tone=bad]")?.scrollIntoView({ block: "nearest" });
  }

  stop() {
    this.#status.clear();
  }

  /**
   * @param {string} level
   * @param {Recipe} recipe
   */
  #fill(level, recipe) {
    for (const name of NUMBERS) field(this.#form, name).value = recipe[name];
    field(this.#form, "split").checked = recipe.split;
    this.#markLevel(level);
  }

  /** @param {string | null} level */
  #markLevel(level) {
    for (const button of this.#levels.children) {
      button.setAttribute("aria-pressed", String(button.textContent === level));
    }
  }
}
