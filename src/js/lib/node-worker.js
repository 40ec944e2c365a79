// Commands in a worker, under node.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { inWorkers } from "./pool.js";

export const inWorker = inWorkers(() => {
  const worker = new Worker(new URL("./node-thread.js", import.meta.url), { execArgv: [] });
  return {
    async ask(asked) {
      worker.ref();
      worker.postMessage(asked);
      const [reply] = await once(worker, "message");
      // An idle worker must not keep the process alive.
      worker.unref();
      return reply;
    },
    end: () => void worker.terminate(),
  };
});
