// What passes between the page, the judge's worker and the workers that run a solution.

import type { Engine } from "../protocol.js";

export type Game = "zuma" | "flip";
export type Language = "python" | "javascript" | "typescript";

export type Order = {
  game: Game;
  source: string;
  limit_ms: number;
  start_up_ms: number;
  lanes: number;
};
/** To the judge's worker. With no order, it only draws the game's cases. */
export type ToJudge = { engine: Engine; game: Game; order?: string };
/** From it, on the check's own port. A batch comes with a port for its run. */
export type FromJudge =
  { batch: string } | { done: number; total: number } | { timedOut: string } | { reply: string };

/** The names that the solution's method may have, and the arguments of each call. */
export type Batch = { methods: string[]; cases: string[][]; limit_ms: number };
/** What a run does next. All but an answer end it. */
export type Next =
  | { kind: "answer"; text: string }
  | { kind: "stalled" | "cancelled" }
  | { kind: "crashed"; ending: string; output: string }
  | { kind: "refused"; problem: string; output: string };

/** To a solution's worker: its set-up, once, and then a run or the request to stop one. */
export type Task = { source: string; methods: string[]; cases: string[][]; room: number };
export type JavaScriptSetup = { loader: string; packages: string | null };
export type PythonSetup = {
  loader: string;
  files: Record<"main" | "glue" | "binary" | "library" | "lock", string>;
  snapshot: Uint8Array | null;
};
/** From it. `idle` says that it can take another run. */
export type FromSolution =
  | { kind: "ready"; snapshot?: Uint8Array }
  | { kind: "loaded" | "idle" }
  | { kind: "answer" | "printed" | "threw" | "broken"; text: string };

export type Wording = {
  headline: string;
  summary: string;
  example: { input: string; shrunk_from: string | null; expected: string; got: string } | null;
  notes: { title: string; text: string; lines: string[] }[];
  test_box: string | null;
};
/** The parts of `rowgames check --format json` that the page reads. */
export type Report = {
  verdict: "passed" | "wrong" | "timeout" | "crashed" | "unknown";
  counterexample: { board?: string; hand?: string; row?: string; got: unknown } | null;
};
/** `batch` runs the counterexample alone. */
export type Judged = { report: Report; wording: Wording; batch: Batch | null };
export type Refusal = { problem: string; output: string };

export type Editor = {
  text(): string;
  /** Shows another document, with a history of its own. */
  open(text: string, language: Language): void;
  showLine(line: number): void;
};
export type MakeEditor = (parent: HTMLElement, onChange: () => void, onRun: () => void) => Editor;
