// Runs commands in workers. A search cannot hear a message, so to cancel one ends its worker.

import { InputError, request, result } from "./protocol.js";

/** @typedef {{output: string} | {refusal: string} | {fault: string}} Reply */
/**
 * @typedef {object} Thread
 * @property {(asked: import("./protocol.js").Request) => Promise<Reply>} ask
 * @property {() => void} end
 */

/**
 * @param {() => Thread} start
 * @returns {(name: string, input?: any, options?: Record<string, any>) => Promise<unknown>}
 */
export function inWorkers(start) {
  /** @type {Thread | undefined} */
  let idle;
  return async (name, input, { signal, ...options } = {}) => {
    signal?.throwIfAborted();
    const asked = request(name, input, options);
    const thread = idle ?? start();
    idle = undefined;
    let onAbort = () => {};
    const aborted = new Promise((_, reject) => (onAbort = () => reject(signal.reason)));
    signal?.addEventListener("abort", onAbort);
    let isSound = false;
    try {
      /** @type {Reply} */
      const reply = await Promise.race([thread.ask(asked), aborted]);
      if ("fault" in reply) throw new Error(reply.fault);
      isSound = true;
      if ("refusal" in reply) throw new InputError(reply.refusal);
      return result(name, options, reply.output);
    } finally {
      signal?.removeEventListener("abort", onAbort);
      if (isSound && !idle) idle = thread;
      else thread.end();
    }
  };
}
