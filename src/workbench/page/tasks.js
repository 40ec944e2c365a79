// Runs searches, with their progress and a way to stop them. Any change to the work stops them too,
// so an answer is never shown for a position that has gone.

import { cause, element, notify, onClick } from "./elements.js";
import { change, listen, now } from "./work.js";

/** A quicker search than this shows no progress. */
const QUIET_MS = 400;

/** The search in each lane. @type {Map<string, AbortController>} */
const running = new Map();

/**
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<unknown>} search
 * @param {"question" | "analysis"} [lane] It takes the place of any search in the same lane.
 * @returns {Promise<boolean>} Whether it came to its end.
 */
export async function task(doing, search, lane = "question") {
  const own = new AbortController();
  stop(lane);
  running.set(lane, own);
  const start = Date.now();
  const ticker = setInterval(() => {
    if (own !== (running.get("question") ?? running.get("analysis"))) return;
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
    if (running.get(lane) === own) stop(lane);
  }
}

/** @param {string} lane */
function stop(lane) {
  running.get(lane)?.abort();
  running.delete(lane);
  if (!running.size) element("progress").hidden = true;
}

function stopAll() {
  [...running.keys()].forEach(stop);
}

/** Where the program names a flag, the page has a button. @param {string} message */
function report(message) {
  const [doubt, advice] = message.split("; state any rule that is missing");
  if (advice === undefined) return notify(message);
  const act = () => change({ ...now.work, onlyStatedRules: true });
  notify(`${doubt}. You can add a missing rule under Set.`, { label: "Go by the rules that were read", act });
}

listen("work", stopAll);
onClick("stop", stopAll);
