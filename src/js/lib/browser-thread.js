// The script of a worker in a browser.

import init from "../wasm/xsolve.js";
import { reply } from "./reply.js";

// A message that came while this script waited would be lost, so the handler does the waiting.
const loaded = init();
self.onmessage = (event) =>
  loaded.then(
    () => self.postMessage(reply(event.data)),
    (error) => self.postMessage({ fault: String(error) }),
  );
