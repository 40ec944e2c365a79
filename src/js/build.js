// Builds the folder `wasm`. It needs Rust, with the target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
// The stack is as large as that of a program's main thread.
const FLAGS = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

/**
 * @param {string[]} words
 * @returns {string} what cargo prints
 */
function cargo(...words) {
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  return execFileSync("cargo", words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const flags = `target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`;
cargo("build", "--locked", "--profile=wasm", "--target", TARGET, "--config", flags);
const folder = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1")).target_directory;
const module = join(folder, TARGET, "wasm", "xsolve_js.wasm");
cargo("run", "--locked", "--package", "xsolve-bindgen", "--", module, "wasm");
