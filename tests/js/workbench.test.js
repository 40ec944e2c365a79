// The workbench in a browser, on both its hosts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { HOSTS, launch } from "./hosts.js";

const { XSOLVE_ROOT: root, XSOLVE_PROGRAM: program } = process.env;
const [SMALL, SOLUTION] = ["3.2..........1.3", "3421123443122143"];
const sample = (name) => readFileSync(`${root}/tests/samples/workbench/${name}`, "utf8");

const says = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
const holds = (page, cell, text) => page.waitForSelector(`#cell-${cell}[aria-label*=": ${text}"]`);

async function open(page, text) {
  await page.click("#open");
  await page.fill("#pasted", text);
  await page.click("#read");
  await page.waitForSelector("#open-dialog", { state: "hidden" });
}

async function drag(page, ...cells) {
  for (const [at, cell] of cells.entries()) {
    const { x, y, width, height } = await page.locator(`#cell-${cell}`).boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function enter(page, cell, key) {
  await drag(page, cell);
  await page.keyboard.press(key);
}

async function link(page, id) {
  await page.click("#share");
  await page.click(id);
  await page.waitForSelector("#link");
  const text = await page.inputValue("#link");
  await page.click("#share-dialog .top button");
  return text;
}

for (const [name, start] of Object.entries(HOSTS)) {
  describe(`the workbench, from the ${name}`, () => {
    let browser, host;
    before(async () => ([browser, host] = await Promise.all([launch(), start()])));
    after(() => Promise.all([browser.close(), host.stop()]));

    /** Runs `use` on a first visit, and fails if the page threw or broke its content policy. */
    const visit = (title, use, ownHost) => test(title, async (context) => {
      const [profile, { address, stop }, faults] = [await browser.newContext(), ownHost ? await start() : host, []];
      context.after(() => profile.close());
      const tab = async (url = address) => {
        const page = await profile.newPage();
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
        await page.goto(url);
        await page.waitForSelector("[data-view=play]");
        return page;
      };
      await use(await tab(), tab, stop);
      assert.deepEqual(faults, []);
    });

    visit("a puzzle is played to its end, with help by degrees", async (page) => {
      await open(page, SMALL);
      await enter(page, 1, "1");
      await page.click("#check");
      await says(page, "#message.bad", "r1c2 is wrong");
      await page.keyboard.press("Control+z");
      await holds(page, 1, "empty");
      await page.click("#why-digits button:text('1')");
      await says(page, "#message", "r4c2");
      await enter(page, 4, "Shift+Digit2");
      await holds(page, 4, "corner marks 2");
      await page.click("#fill");
      await holds(page, 1, "centre marks 4");
      await page.click("#nudge");
      await says(page, "#message", "look");
      await page.click("#hint");
      await page.click("#apply");
      await page.waitForSelector("[aria-label*=': digit']");
      await page.click("#explain");
      await page.click("#next");
      await says(page, "#step", "Step 1 of 12");
      await page.keyboard.press("Escape");
      await drag(page, 0);
      for (const [cell, digit] of [...SOLUTION].entries()) {
        if (!/: (given|digit)/.test(await page.getAttribute(`#cell-${cell}`, "aria-label"))) await page.keyboard.press(digit);
        await page.keyboard.press("ArrowRight");
        if (cell % 4 === 3) await page.keyboard.press("ArrowDown");
      }
      await says(page, "#message.good", "Solved");
    });

    visit("a variant is set from nothing", async (page) => {
      await page.click("#new");
      await page.selectOption("#shape", "4×4");
      await page.click("#blank");
      await says(page, "#verdict", "288 solutions");
      await page.click("[data-tool=thermo]");
      await drag(page, 0, 1, 2, 3);
      await says(page, "#verdict", /^12 solutions/);
      await page.click("[data-tool=cage]");
      await drag(page, 4, 5);
      await page.fill("#numbers", "3");
      await page.click("#add");
      await says(page, "#verdict.bad", "cage 3 r2c1 r2c2");
      await page.click("#undo");
      await page.fill("#rule", "thermos r1c1");
      await page.press("#rule", "Enter");
      await says(page, "#notice", "did you mean thermo?");
      await page.fill("#rule", "sum 10 r1c1-r1c4");
      await page.press("#rule", "Enter");
      await says(page, "#stated", "sum 10");
      await says(page, "#verdict", /^12 solutions/);
      await page.click("#suggest");
      await says(page, "#findings", "leaves");
      await page.click("#finish");
      await says(page, "#verdict.good", "One solution");
      await page.click("#needless");
      await page.click("#findings [aria-label^='Remove sum']");
      await page.locator("#stated", { hasText: "sum 10" }).waitFor({ state: "detached" });
      await says(page, "#verdict.good", "One solution");
      await page.click("#rate");
      await says(page, "#findings", "Rated");
      const checked = JSON.parse(execFileSync(program, ["check", "-f", "json"], { input: await link(page, "#pad-link") }));
      assert.equal(checked.status, "unique");
      assert.ok(checked.rules.includes("thermo r1c1 r1c2 r1c3 r1c4"));
    });

    visit("work survives bad input, a reload, a link and a second tab", async (page, tab) => {
      await open(page, SMALL);
      await enter(page, 1, "4");
      await page.click("#open");
      await page.fill("#pasted", "3.2..........1.7");
      await page.click("#read");
      await says(page, "#open-fault", "line 1");
      await page.reload();
      await holds(page, 1, "digit 4");
      const other = await tab();
      await enter(other, 3, "1");
      await page.bringToFront();
      await enter(page, 4, "1");
      for (const [own, filled, blank] of [[page, 4, 3], [other, 3, 4]]) {
        await own.reload();
        await holds(own, filled, "digit 1");
        await holds(own, blank, "empty");
      }
      await holds(await tab(await link(page, "#own-link")), 4, "digit 1");
    });

    visit("a save and a link of version 1 open whole, and a title stays text", async (page) => {
      const isWhole = async () => {
        await holds(page, 0, "given 3, colour 3");
        for (const [cell, text] of [[1, "digit 4"], [3, "corner marks 1"], [4, "centre marks 1 2"]]) await holds(page, cell, text);
        assert.equal(await page.textContent("#title"), "<img src=x onerror=alert(1)>");
      };
      await page.evaluate((save) => {
        localStorage.clear();
        localStorage.setItem("xsolve-work-1", save);
      }, sample("save-1.json"));
      await page.reload();
      await isWhole();
      await open(page, SMALL);
      await open(page, sample("link-1.txt"));
      await isWhole();
    });

    visit("regions are painted, and a game outlasts an edit", async (page) => {
      await open(page, SMALL);
      await enter(page, 1, "4");
      await page.click("#to-set");
      await page.click("[data-tool=regions]");
      await enter(page, 2, "1");
      await says(page, "#gesture", "Not yet");
      await page.reload();
      await page.click("[data-tool=regions]");
      await enter(page, 5, "2");
      await says(page, "#stated", "regions 1112122233443344");
      await page.click("#to-play");
      await holds(page, 1, "digit 4");
      assert.ok(await page.isDisabled("#undo"));
    });

    visit("only a right digit lifts the fog", async (page) => {
      await open(page, `${SMALL}\n[Rules]\nfog r1c1 r1c2`);
      await enter(page, 1, "1");
      await page.click("#check");
      await says(page, "#message.bad", "wrong");
      await holds(page, 2, "empty, under fog");
      await enter(page, 1, "4");
      await holds(page, 2, "given 2");
    });

    visit("a practice checks the player's elimination", async (page) => {
      await page.click("#new");
      await page.selectOption("#technique", "pointing");
      await page.click("#practise");
      await says(page, "#message", "Pointing is needed");
      const { practice, game } = await page.evaluate(() => JSON.parse(localStorage[sessionStorage["xsolve-key"]]));
      const rubOut = (candidate) => enter(page, Math.floor(candidate / 9), String((candidate % 9) + 1));
      await rubOut(practice.solution.find((it) => game.centre.includes(it)));
      await says(page, "#message.bad", "cannot go");
      await page.click("#undo");
      await rubOut(practice.removable[0]);
      await says(page, "#message.good", "Right");
    });

    visit("a long search shows progress, and can be stopped", async (page) => {
      await open(page, JSON.stringify({ puzzle: ".".repeat(625), rules: ["anti-knight", "anti-king", "non-consecutive"] }));
      await page.click("#to-set");
      await page.click("#stop");
      await says(page, "#verdict", "stopped");
      await open(page, SMALL);
    });

    if (name !== "folder") return;
    visit("it works offline once it has loaded", async (page, _, stop) => {
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      stop();
      await page.reload();
      await page.click("#hint");
      await page.waitForSelector("#apply");
    }, true);
  });
}
