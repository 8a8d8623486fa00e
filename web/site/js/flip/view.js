// A game of Flip Game against the solver.

/** @import { Save, Settings } from "../link.js" */
/** @import { FlipGame, FlipSetup, FlipSolution } from "../protocol.js" */
/** @import { Verdict } from "../status.js" */
import { byId, enable, field, find, onPress, onSubmit, pause, reveal, showError } from "../dom.js";
import { ask } from "../engine.js";
import { choiceOf, movesOf } from "../link.js";
import { Status } from "../status.js";
import { counted, listed } from "../words.js";
import { Row, spanInWords } from "./row.js";

const OPENING = { row: "++++++-++++-+++++" };
/** Long enough to see one's own move land before the reply. */
const REPLY_AFTER_MS = 700;
/** The most values or moves that the note spells out. */
const MOST_LISTED = 12;

export class FlipView {
  keys = ["row", "go", "width", "misere", "moves"];
  #save;
  #form = find("#flip-form", HTMLFormElement);
  #status = new Status(byId("flip-status"));
  #row = new Row(byId("flip-row"), (move) => this.#playTo([...this.#game.moves, move]));
  /** @type {FlipGame} */
  #game = { start: "", width: 2, misere: false, moves: [], row: "", legal: [] };
  /** The player's first turn: 0 or 1. */
  #firstTurn = 0;
  /** @type {FlipSolution | null} */
  #solution = null;
  #shown = { values: false, winning: false };

  /** @param {Save} save */
  constructor(save) {
    this.#save = save;
    onPress(byId("flip-restart"), () => this.#playTo([]));
    onPress(byId("flip-undo"), () => {
      const { moves } = this.#game;
      this.#playTo(moves.slice(0, this.#isYours(moves.length) ? -2 : -1));
    });
    onPress(byId("flip-new"), () => {
      field(this.#form, "row").value = randomRow(this.#game.width);
      this.#form.requestSubmit();
    });
    for (const name of /** @type {const} */ (["values", "winning"])) {
      const button = onPress(byId(`flip-${name}`), () => {
        this.#shown[name] = !this.#shown[name];
        button.setAttribute("aria-pressed", String(this.#shown[name]));
        this.#draw();
      });
    }
    onSubmit(this.#form, async () => {
      const [row, width] = [field(this.#form, "row").value, field(this.#form, "width").value];
      const setup = { row, width, misere: field(this.#form, "misere").checked, moves: [] };
      await this.#begin(setup, field(this.#form, "go").checked, true);
      reveal(byId("flip-row"));
    });
  }

  /** @param {Settings} settings */
  async open(settings) {
    const { row } = Object.keys(settings).length > 0 ? settings : OPENING;
    if (row === undefined) throw new Error("it has no row");
    const misere = choiceOf(settings, "misere", ["no", "yes"]) === "yes";
    const goesFirst = choiceOf(settings, "go", ["first", "second"]) === "first";
    const setup = { row, width: settings.width ?? "2", misere, moves: movesOf(settings) };
    await this.#begin(setup, goesFirst, false);
  }

  close() {
    this.#status.stop();
  }

  /** @param {number} turn */
  #isYours(turn) {
    return turn % 2 === this.#firstTurn;
  }

  /**
   * @param {FlipSetup} setup
   * @param {boolean} goesFirst
   * @param {boolean} isNewGame
   */
  async #begin(setup, goesFirst, isNewGame) {
    const game = await ask("flipReplay", setup);
    this.#firstTurn = goesFirst ? 0 : 1;
    field(this.#form, "row").value = game.start;
    field(this.#form, "width").value = String(game.width);
    field(this.#form, "misere").checked = game.misere;
    find(`[value=${goesFirst ? "first" : "second"}]`, HTMLInputElement, this.#form).checked = true;
    showError(this.#form, "");
    const flipped = game.width === 1 ? "one plus" : `${game.width} adjacent pluses`;
    byId("flip-lead").textContent =
      `Take turns flipping ${flipped} to minus. Whoever makes the last move ` +
      `${game.misere ? "loses" : "wins"}. Your opponent never makes a mistake.`;
    this.#show(game, isNewGame);
    this.#playTo(game.moves);
  }

  /**
   * Goes to the position after `moves`, and has the opponent reply if it is their turn.
   * @param {number[]} moves
   */
  async #playTo(moves) {
    const { start: row, width, misere } = this.#game;
    const setup = { row, width: String(width), misere, moves: moves.map(String) };
    await this.#status.run("Thinking…", async (ask, signal) => {
      this.#show(await ask("flipReplay", setup), false);
      const solution = await ask("flipSolve", setup);
      this.#solution = solution;
      this.#draw();
      const { choice } = solution;
      if (!this.#isYours(moves.length) && choice !== null) {
        pause(REPLY_AFTER_MS).then(() => {
          if (!signal.aborted) this.#playTo([...moves, choice]);
        });
      }
      return this.#verdict(solution);
    });
  }

  /**
   * @param {FlipGame} game
   * @param {boolean} isNewGame
   */
  #show(game, isNewGame) {
    const { start, width, misere, moves } = game;
    this.#game = game;
    this.#solution = null;
    // The row never comes last, since chat programs drop a sign from the end of a link.
    const settings = {
      row: start,
      go: this.#firstTurn === 0 ? "first" : "second",
      ...(width !== 2 && { width: String(width) }),
      ...(misere && { misere: "yes" }),
      ...(moves.length > 0 && { moves: moves.join(",") }),
    };
    this.#save(settings, isNewGame);
    enable(byId("flip-restart"), moves.length > this.#firstTurn);
    enable(byId("flip-undo"), moves.length > this.#firstTurn);
    this.#draw();
  }

  #draw() {
    const [solution, { values, winning }] = [this.#solution, this.#shown];
    this.#row.show({
      game: this.#game,
      isYours: (turn) => this.#isYours(turn),
      runs: values && solution && solution.grundy !== null ? solution.runs : [],
      winning: winning ? (solution?.winning_moves ?? []) : [],
    });
    const isOpen = solution !== null && this.#game.legal.length > 0;
    const notes = isOpen ? [values && this.#sum(solution), winning && this.#wins(solution)] : [];
    byId("flip-note").textContent = notes.filter(Boolean).join(" ");
  }

  /** @param {FlipSolution} solution */
  #sum({ runs, grundy }) {
    if (this.#game.misere) return "Runs have no values when the last mover loses.";
    if (grundy === null) return "";
    if (runs.length === 1) return `The run's value is ${grundy}.`;
    if (runs.length > MOST_LISTED) return `The XOR of the ${runs.length} values is ${grundy}.`;
    return `${runs.map(({ value }) => value).join(" xor ")} = ${grundy}.`;
  }

  /** @param {FlipSolution} solution */
  #wins({ winning_moves: moves }) {
    if (moves === null) return "";
    const mover = this.#isYours(this.#game.moves.length) ? "You have" : "The opponent has";
    if (moves.length === 0) return `${mover} no winning move.`;
    const count = counted(moves.length, "winning move");
    return `${mover} ${count}, starting at ${listed(moves, MOST_LISTED)}.`;
  }

  /**
   * @param {FlipSolution} solution
   * @returns {Verdict}
   */
  #verdict({ first_player_wins: moverWins, limit }) {
    const { moves, legal, width } = this.#game;
    const [isYourTurn, last] = [this.#isYours(moves.length), moves.at(-1)];
    if (moverWins === null) {
      const detail = "The opponent does not guess, so try a shorter row.";
      return { tone: "open", headline: `Unknown: the ${limit} limit was reached.`, detail };
    }
    if (legal.length === 0) {
      const detail = `${isYourTurn ? "You have" : "The opponent has"} no move left.`;
      const action = { label: "Play again", run: () => this.#playTo([]) };
      const shared = { detail, ...(last !== undefined && { action }) };
      if (moverWins === isYourTurn) return { tone: "won", headline: "You win!", ...shared };
      return { tone: "bad", headline: "The opponent wins.", ...shared };
    }
    const flipped = last === undefined ? "" : `flipped ${spanInWords(last, width)}.`;
    if (!isYourTurn) {
      return {
        tone: "plain",
        headline: "The opponent's turn.",
        detail: flipped && `You ${flipped}`,
      };
    }
    const outlook = moverWins ? "You can force a win." : "The opponent can force a win.";
    const detail = flipped ? `The opponent ${flipped} ${outlook}` : outlook;
    return { tone: moverWins ? "good" : "open", headline: "Your turn.", detail };
  }
}

/**
 * Two or three runs, each long enough for a move.
 * @param {number} width
 */
function randomRow(width) {
  /** @param {number} count */
  const below = (count) => Math.floor(Math.random() * count);
  return Array.from({ length: 2 + below(2) }, () => "+".repeat(width + below(7))).join("-");
}
