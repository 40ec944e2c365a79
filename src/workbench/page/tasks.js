// Runs one search at a time, with its progress and a way to stop it. Any change to the work stops it
// too, so an answer is never shown for a position that has gone.

import { cause, element, notify, onClick } from "./elements.js";
import { change, listen, now } from "./work.js";

/** A quicker search than this shows no progress. */
const QUIET_MS = 400;

/** @type {AbortController | undefined} */
let running;

/**
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<unknown>} search
 * @returns {Promise<boolean>} Whether it came to its end.
 */
export async function task(doing, search) {
  stop();
  const own = (running = new AbortController());
  const start = Date.now();
  const ticker = setInterval(() => {
    if (own.signal.aborted) return;
    element("progress").hidden = false;
    element("doing").textContent = `${doing}, ${Math.floor((Date.now() - start) / 1000)} s`;
  }, QUIET_MS);
  try {
    await search(own.signal);
    return true;
  } catch (error) {
    if (!own.signal.aborted) report(cause(error));
    return false;
  } finally {
    clearInterval(ticker);
    if (running === own) stop();
  }
}

function stop() {
  running?.abort();
  running = undefined;
  element("progress").hidden = true;
}

/** Where the program names a flag, the page has a button. @param {string} message */
function report(message) {
  const [doubt, advice] = message.split("; state any rule that is missing");
  if (advice === undefined) return notify(message);
  const act = () => change({ ...now.work, onlyStatedRules: true });
  notify(`${doubt}. You can add a missing rule under Set.`, { label: "Go by the rules that were read", act });
}

listen("work", stop);
onClick("stop", stop);
