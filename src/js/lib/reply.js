// What a worker sends back for a request.

import { run } from "../wasm/xsolve.js";

/**
 * @param {import("./protocol.js").Request} asked
 * @returns {import("./pool.js").Reply}
 */
export function reply(asked) {
  try {
    return { output: run(...asked) };
  } catch (error) {
    return typeof error === "string" ? { refusal: error } : { fault: String(error) };
  }
}
