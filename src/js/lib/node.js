// The package under node.

import { readFileSync } from "node:fs";
import { initSync } from "../wasm/xsolve.js";

initSync({ module: readFileSync(new URL("../wasm/xsolve_bg.wasm", import.meta.url)) });

export * from "./commands.js";
