// Commands in a worker, in a browser.

import { inWorkers } from "./pool.js";

export const inWorker = inWorkers(() => {
  const worker = new Worker(new URL("./browser-thread.js", import.meta.url), { type: "module" });
  return {
    ask: (asked) =>
      new Promise((resolve) => {
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => resolve({ fault: event.message ?? "the worker did not load" });
        worker.postMessage(asked);
      }),
    end: () => worker.terminate(),
  };
});
