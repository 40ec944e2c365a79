// The script of a worker under node.

import { parentPort } from "node:worker_threads";
import "./node.js";
import { reply } from "./reply.js";

parentPort?.on("message", (asked) => parentPort?.postMessage(reply(asked)));
