// Runs commands on the program that serves the page. The static folder has another module here.

import { ifStored } from "./saves.js";

/**
 * A command's report, or its output if the options name a format.
 * @param {string} command
 * @param {Input} input
 * @param {Options} options
 * @param {AbortSignal} [signal] Closes the connection, which ends the work.
 * @returns {Promise<any>}
 */
export async function run(command, input, options, signal) {
  const body = new Blob([JSON.stringify(options), "\n", input]);
  const response = await fetch(`run/${command}`, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("xsolve is not answering. Your work is saved; start xsolve open again.");
  });
  const output = await response.text();
  if (!response.ok) throw new Error(output);
  if (options.format) return output;
  const report = JSON.parse(output.split("\n")[0]);
  if (report.status === "invalid") throw new Error(report.error);
  return report;
}

/** What the program was asked to open, if this tab has not yet had it. @returns {Promise<Input | undefined>} */
export async function firstInput() {
  if (ifStored(() => sessionStorage.getItem("xsolve-opened"), null) === location.pathname) return undefined;
  const bytes = await (await fetch("input")).arrayBuffer();
  ifStored(() => sessionStorage.setItem("xsolve-opened", location.pathname), undefined);
  return bytes.byteLength ? bytes : undefined;
}
