// The installed package, under node and in Chromium. `.ci/run` copies this beside it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import test from "node:test";
import { chromium } from "playwright-core";
import * as xsolve from "xsolve";
import { inWorker } from "xsolve/worker";

const { XSOLVE_ROOT: root, XSOLVE_PROGRAM: path } = process.env;
const SMALL = "3.2..........1.3";
const ENDLESS = ".".repeat(256);
const program = (...words) => spawnSync(path, words, { encoding: "utf8", maxBuffer: 1e8 }).stdout;

test("each command gives the program's JSON", () => {
  const { inputs, calls } = JSON.parse(readFileSync(`${root}/tests/samples/calls.json`, "utf8"));
  for (const [name, options, sources] of calls) {
    const flags = Object.entries(options).map(([flag, it]) => `--${flag}${it === true ? "" : `=${it}`}`);
    for (const source of sources) {
      const text = source ? program(...inputs[source]) : undefined;
      writeFileSync("input.txt", text ?? "");
      const lines = program(name, "-f", "json", ...flags, ...(source ? ["input.txt"] : []));
      const expected = lines.replaceAll('"source":"input.txt",', "").trim().split("\n");
      assert.deepEqual(xsolve.reports(name, text, options), expected.map((it) => JSON.parse(it)));
    }
  }
});

test("a puzzle can be text, rows or a report", () => {
  const rows = [[3, 0, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 3]];
  const bytes = new TextEncoder().encode(SMALL).buffer;
  for (const puzzle of [SMALL, rows, Uint8Array.from(rows.flat()), bytes, Buffer.from(SMALL), xsolve.check(SMALL)]) {
    assert.equal(xsolve.solve(puzzle).solution, "3421123443122143");
  }
});

test("large numbers keep all their digits, and puzzles with no seed differ", () => {
  const seed = 2n ** 63n + 1n;
  assert.equal(xsolve.generate(1, { seed })[0].seed, seed);
  assert.notEqual(xsolve.generate()[0].result, xsolve.generate()[0].result);
});

test("an exact cover has multiplicities, costs and names", () => {
  const rota = "2:3|day\nA: day |9007199254740993\nB: day |7\nC: day";
  const ranked = xsolve.cover(rota, { cheapest: 2 }).map(({ names, cost }) => [names, cost]);
  assert.deepEqual(ranked, [[["B", "C"], 7], [["A", "C"], 9007199254740993n]]);
});

test("bad input throws with its place, and a search obeys its timeout", () => {
  const expected = { name: "InputError", line: 2, column: 16, message: /symbol 7 is out of range/ };
  assert.throws(() => xsolve.solve("\n3.2..........1.7", { box: "2x2" }), expected);
  assert.throws(() => xsolve.solve(SMALL, { colour: 1 }), xsolve.InputError);
  assert.equal(xsolve.count(ENDLESS, { timeout: 0.05 }).status, "timeout");
});

test("a search in a worker can be cancelled", async () => {
  const signal = AbortSignal.timeout(300);
  await assert.rejects(inWorker("count", ENDLESS, { signal }), { name: "TimeoutError" });
  await assert.rejects(inWorker("solve", "nonsense"), xsolve.InputError);
  assert.equal((await inWorker("check", SMALL)).status, "unique");
});

test("the examples of the docs run", () => {
  for (const page of ["README.md", "docs/javascript.md"]) {
    const examples = [...readFileSync(`${root}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.ok(examples.length > 0);
    for (const [, example] of examples) {
      writeFileSync("example.mjs", example);
      execFileSync(process.execPath, ["example.mjs"]);
    }
  }
});

test("the package runs in Chromium, and in a worker there", async (context) => {
  const types = { js: "text/javascript", wasm: "application/wasm" };
  const server = createServer(async (request, response) => {
    const content = await readFile(`node_modules/xsolve${request.url}`).catch(() => "");
    response.setHeader("content-type", types[request.url.split(".").pop()] ?? "text/html");
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const found = await page.evaluate(async ([small, endless]) => {
    const { solve } = await import("/lib/browser.js");
    const { inWorker } = await import("/lib/browser-worker.js");
    const stopped = inWorker("count", endless, { signal: AbortSignal.timeout(300) });
    const reason = await stopped.catch((error) => error.name);
    return [solve(small).solution, reason, (await inWorker("check", small)).status];
  }, [SMALL, ENDLESS]);
  assert.deepEqual(found, ["3421123443122143", "TimeoutError", "unique"]);
});
