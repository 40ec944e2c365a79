// Starts the workbench on its two hosts, and a browser. XSOLVE_FIREFOX names a Firefox to use.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium, firefox } from "playwright-core";

const TYPES = { css: "text/css", js: "text/javascript", svg: "image/svg+xml", wasm: "application/wasm" };

export const HOSTS = {
  async program() {
    const server = spawn(process.env.XSOLVE_PROGRAM, ["open", "--no-browser", "--port", "0"]);
    const [line] = await once(server.stdout, "data");
    return { address: String(line).trim(), stop: () => server.kill() };
  },
  async folder() {
    const server = createServer(async (request, response) => {
      const path = request.url === "/" ? "/index.html" : request.url;
      const content = await readFile(`workbench${path}`).catch(() => undefined);
      response.writeHead(content ? 200 : 404, { "content-type": TYPES[path.split(".").pop()] ?? "text/html" });
      response.end(content);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const stop = () => server.close().closeAllConnections();
    return { address: `http://127.0.0.1:${server.address().port}/`, stop };
  },
};

export function launch() {
  const { XSOLVE_FIREFOX: executablePath } = process.env;
  if (executablePath) return firefox.launch({ channel: "moz-firefox", executablePath });
  return chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
}
