// Runs commands in the WebAssembly package, in a worker. The static folder has this as `host.js`.

import { inWorker } from "./lib/browser-worker.js";

// Browsers allow this only over HTTPS or from localhost.
navigator.serviceWorker?.register("offline.js").catch(console.warn);

/**
 * A command's report, or its output if the options name a format.
 * @param {string} command
 * @param {Input} input
 * @param {Options} options
 * @param {AbortSignal} [signal] Ends the worker.
 * @returns {Promise<any>}
 */
export async function run(command, input, options, signal) {
  const answer = await inWorker(command, command === "generate" ? 1 : input, { ...options, signal });
  return Array.isArray(answer) ? answer[0] : answer;
}

/** Nothing is opened but by a link. @returns {Promise<Input | undefined>} */
export async function firstInput() {
  return undefined;
}
