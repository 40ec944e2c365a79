// The package in a browser, which fetches the module from beside its script.

import init from "../wasm/xsolve.js";

await init();

export * from "./commands.js";
