// The page's questions to the library.

import { run } from "./host.js";

/** The largest file that is opened. */
const MOST_BYTES = 8 << 20;

/** @type {Promise<unknown>} */
let lastBoard = Promise.resolve();

/**
 * The board of `input`. These are quick, so they wait for each other and keep to one worker.
 * @param {Input} input
 * @param {{nth?: number, game?: Board["game"], edit?: Edit, tools?: boolean}} options
 * @returns {Promise<Board>}
 */
export function boardOf(input, options = {}) {
  const board = lastBoard.then(async () => {
    const size = typeof input === "string" ? input.length : input.byteLength;
    checkSize(size);
    return JSON.parse(await run("convert", input, { ...options, format: "scene" }));
  });
  lastBoard = board.catch(() => {});
  return board;
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > MOST_BYTES) throw new Error(`The workbench opens at most ${MOST_BYTES >> 20} MiB.`);
}

/**
 * A command's answer about the puzzle of `work`. It throws once `signal` is aborted, even if the
 * answer has come.
 * @param {string} command
 * @param {Work} work
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(command, work, options, signal) {
  await lastBoard;
  const onlyStatedRules = work.onlyStatedRules || work.mode === "set";
  const answer = await run(command, work.record, { "only-stated-rules": onlyStatedRules, ...options }, signal);
  signal?.throwIfAborted();
  return answer;
}

/**
 * @param {"hint" | "explain"} command
 * @param {Work} work
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<Steps>}
 */
export async function stepsOf(command, work, options, signal) {
  return JSON.parse(await ask(command, work, { ...options, format: "scene" }, signal));
}

/**
 * The record of a new puzzle.
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function generate(options, signal) {
  const report = await run("generate", "", options, signal);
  signal.throwIfAborted();
  if (report.status !== "done") throw new Error("No such puzzle turned up in time. Try again, or ask for another.");
  // A seed may be too large for JSON.stringify.
  return JSON.stringify({ ...report, seed: undefined });
}

/** The game as the library takes it. Centre marks are a cell's candidates. @param {Game} game @returns {Board["game"]} */
export function played({ digits, centre }) {
  return { placed: digits, marks: centre };
}
