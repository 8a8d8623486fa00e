// A check: the judge in its worker, and the solution's runs that it asks for.

/** @import { Batch, FromJudge, Game, Judged, Language, Refusal } from "./protocol.js" */
/** @import { Job } from "../status.js" */
import { asJson, load } from "../engine.js";
import { held } from "../files.js";
import { grouped } from "../words.js";
import { LANGUAGES, prepare } from "./languages.js";
import { MOST_PRINTED, run } from "./runner.js";

/** Runs in flight at once. Half the processors are left, so that a case's time is its own. */
const LANES = Math.min(Math.max(navigator.hardwareConcurrency >> 1, 1), 4);

/** @typedef {Parameters<typeof run>[0]} Solution */
/** @typedef {{ text: string, isOfExample: boolean }} Printed */

/**
 * It is kept between checks, since it holds the cases. It runs nothing of the learner's.
 * @type {Worker | undefined}
 */
let judge;

async function judgeWorker() {
  const [engine, script] = await Promise.all([load("judge"), held("js/check/workers/judge.js")]);
  judge ??= new Worker(script, { type: "module" });
  return { engine, worker: judge };
}

/**
 * Has the judge draw a game's cases, ahead of the first check.
 * @param {Game} game
 */
export async function warmUp(game) {
  const { engine, worker } = await judgeWorker();
  worker.postMessage({ engine, game });
}

/**
 * @param {{ game: Game, language: Language, source: string }} draft
 * @param {Job} job
 * @returns {Promise<(Judged | Refusal) & { printed: Printed }>}
 */
export async function check({ game, language, source }, job) {
  const printed = { text: "", isOfExample: false };
  /** @param {string} text */
  const onPrint = (text) => {
    if (printed.text.length < MOST_PRINTED) printed.text += text;
  };
  let solution;
  try {
    solution = { ...(await prepare(language, source, job.tell)), signal: job.signal };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { problem: "the solution does not load", output: String(error), printed };
  }
  const { limit_ms, start_up_ms } = LANGUAGES[language];
  const order = asJson({ game, source, limit_ms, start_up_ms, lanes: LANES });
  job.tell("Starting the cases");
  const result = await judged({ game, order }, solution, job, onPrint);
  // What it printed on the counterexample says more than what it printed first.
  if (printed.text && "batch" in result && result.batch && result.report.verdict !== "timeout") {
    Object.assign(printed, { text: "", isOfExample: true });
    await runToEnd(solution, result.batch, onPrint);
  }
  job.signal.throwIfAborted();
  return { ...result, printed };
}

/**
 * @param {{ game: Game, order: string }} request
 * @param {Solution} solution
 * @param {Job} job
 * @param {(text: string) => void} onPrint
 * @returns {Promise<Judged | Refusal>}
 */
async function judged(request, solution, { tell, soFar }, onPrint) {
  const { engine, worker } = await judgeWorker();
  const { port1: own, port2: theirs } = new MessageChannel();
  worker.postMessage({ engine, ...request }, [theirs]);
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => {
      worker.terminate();
      judge = undefined;
      reject(new Error(`the judge failed (${message})`));
    };
    /** @param {MessageEvent<FromJudge>} event */
    own.onmessage = ({ data, ports: [port] }) => {
      if ("batch" in data && port) {
        const relay = (/** @type {unknown} */ next) => port.postMessage(asJson(next));
        port.onmessage = run(solution, JSON.parse(data.batch), relay, onPrint);
      } else if ("done" in data) {
        tell(`${grouped(data.done)} of ${grouped(data.total)} cases`);
      } else if ("timedOut" in data) {
        soFar({ tone: "busy", headline: "Time-out.", detail: data.timedOut }, "");
      } else if ("reply" in data) {
        const { result, error } = JSON.parse(data.reply);
        resolve(result ?? { problem: error, output: "" });
      }
    };
  });
}

/**
 * @param {Solution} solution
 * @param {Batch} batch Of one case.
 * @param {(text: string) => void} onPrint
 */
async function runToEnd(solution, batch, onPrint) {
  let stop = () => {};
  await new Promise((resolve) => {
    stop = run(solution, batch, resolve, onPrint);
  });
  stop();
}
