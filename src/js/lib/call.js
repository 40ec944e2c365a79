// Calls a command on this thread.

import { run } from "../wasm/xsolve.js";
import { InputError, parseReports, request, result } from "./protocol.js";

/**
 * @param {import("./protocol.js").Request} asked
 * @returns {string}
 */
export function output(asked) {
  try {
    return run(...asked);
  } catch (error) {
    // A refusal comes as its message. Anything else is a fault of xsolve's own.
    throw typeof error === "string" ? new InputError(error) : error;
  }
}

/**
 * @param {string} name
 * @returns {(input?: any, options?: import("./protocol.js").Options) => unknown}
 */
export function command(name) {
  return (input, options = {}) => result(name, options, output(request(name, input, options)));
}

/**
 * @param {string} name
 * @param {import("./protocol.js").PuzzleLike} puzzles
 * @param {import("./protocol.js").Options} options
 * @returns {unknown[]}
 */
export function reports(name, puzzles, options = {}) {
  return parseReports(output(request(name, puzzles, options)));
}
