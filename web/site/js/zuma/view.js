// A game of Zuma: a line of moves, and a cursor that says how many of them are on the board.

/** @import { Save, Settings } from "../link.js" */
/** @import { Ask, Move, Position, Puzzle, ZumaGame, ZumaSolution } from "../protocol.js" */
import { byId, enable, field, find, onPress, onSubmit, reveal, showError } from "../dom.js";
import { ask } from "../engine.js";
import { choiceOf, movesOf } from "../link.js";
import { Status } from "../status.js";
import { counted, messageOf } from "../words.js";
import { Aiming } from "./aiming.js";
import { gapInWords } from "./ball.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { effectOf, Line } from "./line.js";
import { Maker } from "./maker.js";
import { verdictOf } from "./verdict.js";

const OPENING = { board: "RRGGYYBYYRR", hand: "YBBG" };

export class ZumaView {
  keys = ["board", "hand", "unlimited", "moves"];
  #save;
  #form = find("#zuma-form", HTMLFormElement);
  #status = new Status(byId("zuma-status"));
  #board = new Board(byId("zuma-board"));
  #hand = new Hand(byId("zuma-hand"));
  #line = new Line(byId("zuma-line"), (cursor) => this.#queue(() => this.#goTo(cursor)));
  #maker = new Maker((puzzle) => this.#startNew(puzzle));
  /** @type {ZumaGame} */
  #game = {
    hand: "",
    has_run: false,
    positions: [{ move: null, cascade: [], board: "", piles: [] }],
  };
  #cursor = 0;
  /**
   * The answers found in this game, by position.
   * @type {Map<string, ZumaSolution>}
   */
  #answers = new Map();
  #turns = Promise.resolve();
  #waiting = 0;

  /** @param {Save} save */
  constructor(save) {
    this.#save = save;
    new Aiming(this.#board, this.#hand, (move, from) => this.#queue(() => this.#play(move, from)));
    const actions = {
      restart: () => this.#goTo(0),
      undo: () => this.#goTo(this.#cursor - 1),
      next: () => this.#goTo(this.#cursor + 1),
      hint: () => this.#hint(),
      best: () => this.#showBest(),
    };
    for (const [name, action] of Object.entries(actions)) {
      onPress(byId(`zuma-${name}`), () => this.#queue(action));
    }
    onPress(byId("zuma-new"), () => this.#maker.generate());
    const [hand, unlimited] = [field(this.#form, "hand"), field(this.#form, "unlimited")];
    unlimited.addEventListener("change", () => {
      hand.disabled = unlimited.checked;
    });
    onSubmit(this.#form, () => {
      const board = field(this.#form, "board").value;
      return this.#startNew({ board, hand: unlimited.checked ? null : hand.value });
    });
  }

  /** @param {Settings} settings */
  async open(settings) {
    const { board, hand } = Object.keys(settings).length > 0 ? settings : OPENING;
    const isUnlimited = choiceOf(settings, "unlimited", ["no", "yes"]) === "yes";
    if (board === undefined) throw new Error("it has no board");
    if (isUnlimited === (hand !== undefined)) {
      throw new Error("it must have either a hand or unlimited=yes");
    }
    const game = await ask("zumaReplay", { board, hand: hand ?? null, moves: movesOf(settings) });
    await this.#queue(() => this.#begin(game, false));
  }

  close() {
    this.#board.hurry();
    this.#status.stop();
    this.#maker.stop();
  }

  get #position() {
    return this.#game.positions[this.#cursor] ?? this.#game.positions[0];
  }

  /** The moves that are on the board. */
  get #played() {
    return this.#game.positions.slice(0, this.#cursor + 1).flatMap(({ move }) => move ?? []);
  }

  /**
   * Changes take turns, and each cuts short the animation before it, so that no press is lost.
   * @param {() => void | Promise<void>} change
   */
  #queue(change) {
    this.#board.hurry();
    this.#board.isBusy = true;
    this.#waiting += 1;
    this.#turns = this.#turns
      .then(change)
      .catch((error) => this.#status.show({ tone: "bad", headline: messageOf(error) }))
      .then(() => {
        this.#waiting -= 1;
        this.#board.isBusy = this.#waiting > 0;
        // The gap with the focus was drawn while the board was busy, and has no ball above it.
        const focused = byId("zuma-board").querySelector(":focus");
        focused?.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
      });
    return this.#turns;
  }

  /** @param {Puzzle} puzzle */
  async #startNew({ board, hand }) {
    const game = await ask("zumaReplay", { board, hand, moves: [] });
    await this.#queue(() => this.#begin(game, true));
    reveal(byId("zuma-board"));
  }

  /**
   * @param {ZumaGame} game
   * @param {boolean} isNewGame
   */
  #begin(game, isNewGame) {
    const { board } = game.positions[0];
    this.#maker.stop();
    this.#answers.clear();
    this.#setLine(game, "Moves");
    this.#cursor = game.positions.length - 1;
    field(this.#form, "board").value = board;
    field(this.#form, "hand").value = game.hand ?? "";
    field(this.#form, "hand").disabled = game.hand === null;
    field(this.#form, "unlimited").checked = game.hand === null;
    showError(this.#form, "");
    this.#board.fit(board);
    this.#board.show(this.#position.board);
    this.#showPosition(isNewGame);
    this.#judge();
  }

  /**
   * @param {ZumaGame} game
   * @param {string} title
   */
  #setLine(game, title) {
    this.#game = game;
    this.#line.show(game.positions);
    byId("zuma-line-title").textContent = title;
  }

  /** @param {Move[]} moves */
  #replay(moves) {
    const { hand, positions } = this.#game;
    return ask("zumaReplay", { board: positions[0].board, hand, moves: moves.map(notation) });
  }

  /**
   * @param {Move} move
   * @param {DOMRect | undefined} from
   */
  async #play(move, from) {
    const next = this.#game.positions[this.#cursor + 1]?.move;
    if (!next || notation(next) !== notation(move)) {
      this.#setLine(await this.#replay([...this.#played, move]), "Moves");
    }
    await this.#goTo(this.#cursor + 1, from);
  }

  /**
   * @param {number} cursor
   * @param {DOMRect} [from] Where the ball of the next move is now, if it has left the hand.
   */
  async #goTo(cursor, from) {
    const position = this.#game.positions[cursor];
    if (!position) return;
    const move = cursor === this.#cursor + 1 && this.#waiting === 1 ? position.move : null;
    const source = move ? (from ?? this.#hand.placeOf(move.color)) : undefined;
    this.#status.stop();
    this.#cursor = cursor;
    this.#showPosition(false);
    if (move) await this.#board.play(position, source);
    else this.#board.show(position.board);
    this.#judge();
  }

  /**
   * Everything but the board and the verdict, which wait for the cascade.
   * @param {boolean} isNewGame
   */
  #showPosition(isNewGame) {
    const { hand, has_run, positions } = this.#game;
    const { move, board, piles } = this.#position;
    const moves = this.#played.map(notation).join(",");
    /** @type {Settings} */
    const held = hand === null ? { unlimited: "yes" } : { hand };
    this.#save({ board: positions[0].board, ...held, ...(moves && { moves }) }, isNewGame);
    this.#hand.show(piles);
    this.#line.point(this.#cursor);
    this.#board.mark("hint", null);
    byId("zuma-note").textContent =
      has_run && !move ? "A run that is there from the start vanishes after the first move." : "";
    byId("zuma-said").textContent = move
      ? `${move.color} at ${move.index} ${effectOf(this.#position)}, leaving ${counted(board.length, "ball")}.`
      : "";
    this.#enableButtons();
  }

  #enableButtons() {
    const { positions } = this.#game;
    enable(byId("zuma-restart"), this.#cursor > 0);
    enable(byId("zuma-undo"), this.#cursor > 0);
    enable(byId("zuma-next"), this.#cursor < positions.length - 1);
    enable(byId("zuma-hint"), this.#playFrom(this.#position).length > 0);
    enable(byId("zuma-best"), this.#playFrom(positions[0]).length > 0);
  }

  /** @param {Position} position */
  #answerFor(position) {
    return this.#answers.get(JSON.stringify(this.#puzzleAt(position)));
  }

  /** @param {Position} position */
  #playFrom(position) {
    return this.#answerFor(position)?.moves ?? [];
  }

  /**
   * @param {Position} position
   * @returns {Puzzle}
   */
  #puzzleAt({ board, piles }) {
    const counts = piles.map(({ color, count }) => `${color}${count}`).join("");
    return { board, hand: this.#game.hand === null ? null : counts };
  }

  /**
   * @param {Position} position
   * @param {Ask} ask
   */
  async #solve(position, ask) {
    const puzzle = this.#puzzleAt(position);
    const answer = this.#answerFor(position) ?? (await ask("zumaSolve", puzzle));
    this.#answers.set(JSON.stringify(puzzle), answer);
    this.#enableButtons();
    return answer;
  }

  async #judge() {
    if (byId("zuma").hidden) return;
    const [start, position, played] = [this.#game.positions[0], this.#position, this.#cursor];
    await this.#status.run("Solving…", async (ask) => {
      const now = await this.#solve(position, ask);
      const verdict = verdictOf(now, await this.#solve(start, ask), played);
      const action = { label: "Next puzzle", run: () => this.#maker.generate() };
      return verdict.tone === "won" ? { ...verdict, action } : verdict;
    });
    // A cleared board has no gap left to hold the focus.
    if (position.board === "" && byId("zuma-board").matches(":focus")) this.#status.focusAction();
  }

  #hint() {
    const [move] = this.#playFrom(this.#position);
    if (!move) return;
    if (!this.#hand.choose(move.color)) {
      // An unlimited hand does not show every color.
      this.#hand.show([...this.#position.piles, { color: move.color, count: null }]);
      this.#hand.choose(move.color);
    }
    this.#board.mark("hint", move);
    const place = gapInWords(this.#position.board, move.index);
    byId("zuma-note").textContent = `Put ${move.color} in gap ${move.index}, ${place}.`;
  }

  /** Lays out a best play ahead of the cursor. The player's moves stay if they begin one. */
  async #showBest() {
    const start = this.#game.positions[0];
    const [best, own] = [
      this.#playFrom(start),
      [...this.#played, ...this.#playFrom(this.#position)],
    ];
    const keepsOwn = own.length > this.#cursor && own.length <= best.length;
    const isProved = this.#answerFor(start)?.status === "solved";
    const game = await this.#replay(keepsOwn ? own : best);
    this.#setLine(game, isProved ? "Best play" : "Shortest play found");
    if (!keepsOwn) this.#cursor = 0;
    // An entry in the history, so that Back restores the moves that this replaces.
    this.#showPosition(!keepsOwn);
    this.#board.show(this.#position.board);
    this.#judge();
    byId("zuma-note").textContent = "Press Next move to step through the play.";
    byId("zuma-next").focus();
  }
}

/** @param {Move} move */
function notation({ color, index }) {
  return `${color}@${index}`;
}
