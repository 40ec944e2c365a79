// Times the workbench on both hosts, from a click or a key to the frame that shows its answer.
//
//   node workbench.js PUZZLES DRAFTS
//
// Each file has a JSON record on each line. Run it beside `hosts.js`, as the browser tests are run.

import { readFileSync } from "node:fs";
import { HOSTS, launch } from "./hosts.js";

const [puzzles, drafts] = process.argv.slice(2).map((path) => readFileSync(path, "utf8").trim().split("\n"));

/** The milliseconds from a click on `button` until `shown` is on the page. */
const timed = (page, button, shown) => page.evaluate(async ([button, shown]) => {
  const start = performance.now();
  document.querySelector(button).click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(shown));
  return performance.now() - start;
}, [button, shown]);

async function open(page, record) {
  await page.evaluate((record) => {
    document.querySelector("#open").click();
    document.querySelector("#pasted").value = record;
    document.querySelector("#read").click();
  }, record);
  await page.waitForSelector("#open-dialog", { state: "hidden" });
}

function report(what, times) {
  const at = (share) => Math.round(times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  console.log(`${what}: of ${times.length}, median ${at(0.5)} ms, nine in ten ${at(0.9)} ms, slowest ${at(1)} ms`);
}

for (const [name, start] of Object.entries(HOSTS)) {
  const [browser, host] = await Promise.all([launch(), start()]);
  const [starts, hints, edits] = [[], [], []];
  let page;
  for (let round = 0; round < 3; round++) {
    await page?.close();
    page = await browser.newPage();
    await page.goto(host.address, { waitUntil: "commit" });
    starts.push(await (await page.waitForFunction(() => document.body?.dataset.view === "play" && performance.now())).jsonValue());
  }
  for (const record of puzzles) {
    await open(page, record);
    while (await page.locator("[aria-label*=': empty'], [aria-label*=': centre']").count()) {
      hints.push(await timed(page, "#hint", "[data-view=steps]"));
      await timed(page, "#apply", "[data-view=play]");
    }
  }
  for (const [index, record] of drafts.entries()) {
    await open(page, record);
    const isShown = "#verdict:not(.waiting)";
    await timed(page, "#to-set", isShown);
    const rules = await page.locator("#stated li").count();
    if (rules) edits.push(await page.evaluate(async ([nth, rules, isShown]) => {
      const start = performance.now();
      document.querySelectorAll("#stated button")[nth].click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelectorAll("#stated li").length === rules || !document.querySelector(isShown));
      return performance.now() - start;
    }, [(index * 7919) % rules, rules, isShown]));
  }
  report(`${name}, a first visit`, starts);
  report(`${name}, a hint`, hints);
  report(`${name}, the true candidates after a rule is removed`, edits);
  await Promise.all([browser.close(), host.stop()]);
}
