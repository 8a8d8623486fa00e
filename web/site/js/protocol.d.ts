// What the page may ask of crates/rowgames-web, and what comes back. Text that a player typed is
// sent as it is, so that all checking happens in one place.

export type Limit = "time" | "memory";
export type Progress = { unit: string; done: number; total: number | null };
export type Span = { start: number; end: number };

export type Move = { color: string; index: number };
/** A null hand is the unlimited one, and a null count has no end. */
export type Puzzle = { board: string; hand: string | null };
export type Pile = { color: string; count: number | null };
export type Position = { move: Move | null; cascade: Span[][]; board: string; piles: Pile[] };
export type ZumaGame = {
  hand: string | null;
  has_run: boolean;
  positions: [Position, ...Position[]];
};
export type ZumaSolution = Puzzle & {
  status: "solved" | "impossible" | "unknown";
  balls: number | null;
  moves: Move[];
  reason?: string;
  lower?: number;
  upper?: number | null;
  limit?: Limit;
};
export type Recipe = {
  length: string;
  colors: string;
  balls: string;
  spare: string;
  split: boolean;
};

export type FlipSetup = { row: string; width: string; misere: boolean; moves: string[] };
export type FlipGame = {
  start: string;
  width: number;
  misere: boolean;
  moves: number[];
  row: string;
  legal: number[];
};
export type FlipSolution = {
  first_player_wins: boolean | null;
  grundy: number | null;
  winning_moves: number[] | null;
  runs: (Span & { value: number | null })[];
  choice: number | null;
  limit?: Limit;
};

export type HeapsQuestion = { rule: string; to: string };
export type HeapsRule = { rule: string; to: number | null; max_to: number; moves: string[] };
export type Period = { preperiod: number; period: number; computed_to: number };
export type PeriodSearch =
  | Period
  | { preperiod: null; period: null; computed_to: number; limit?: Limit }
  | { none: string }
  | { unprovable: string };

/** Each request's argument and result. */
export type Requests = {
  zumaReplay: [Puzzle & { moves: string[] }, ZumaGame];
  zumaSolve: [Puzzle, ZumaSolution];
  zumaGenerate: [Recipe & { seed: number }, ZumaSolution & { hand: string }];
  flipReplay: [FlipSetup, FlipGame];
  flipSolve: [FlipSetup, FlipSolution];
  heapsRule: [HeapsQuestion, HeapsRule];
  heapsValues: [HeapsQuestion, { values: number[]; stopped: string | null }];
  heapsPeriod: [{ rule: string; milliseconds: number }, PeriodSearch];
};

export type Ask = <Name extends keyof Requests>(
  name: Name,
  argument: Requests[Name][0],
) => Promise<Requests[Name][1]>;
