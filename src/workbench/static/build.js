// Makes the static folder of the workbench: node src/workbench/static/build.js FOLDER [PACKAGE]
//
// PACKAGE is the folder of an npm package that is built already. Without it, one is built first.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} path @returns {string} */
const source = (path) => fileURLToPath(new URL(path, import.meta.url));

const [folder, builtPackage] = process.argv.slice(2);
if (!folder || (existsSync(folder) && readdirSync(folder).length && !existsSync(join(folder, "offline.js")))) {
  console.error("usage: node build.js FOLDER, where the folder is new, empty or an earlier build");
  process.exit(2);
}
if (!builtPackage) await import("../../js/build.js");

/** The files of this build. The folder may hold others, which a server need not have. @type {Set<string>} */
const copied = new Set();

/** @param {string} from @param {string} to */
function copy(from, to) {
  /** @type {(path: string, copy: string) => boolean} */
  const filter = (path, copy) => {
    if (/\.ts$|\.gitignore$/.test(path)) return false;
    if (statSync(path).isFile()) copied.add(relative(folder, copy));
    return true;
  };
  cpSync(from, join(folder, to), { recursive: true, filter });
}

copy(source("../page"), "");
copy(source("host.js"), "host.js");
for (const part of ["lib", "wasm"]) copy(join(builtPackage ?? source("../../js"), part), part);
for (const [path, name] of readFileSync(source("../page/index.html"), "utf8").matchAll(/explanation\/([\w.]+)/g)) {
  copy(source(`../../write/explanation/html/${name}`), path);
}

const files = [...copied].sort();
const version = files.reduce((hash, path) => hash.update(readFileSync(join(folder, path))), createHash("sha256")).digest("hex");
const listed = JSON.stringify({ version, files: ["./", ...files.map((path) => path.replaceAll(sep, "/"))] });
const script = readFileSync(source("offline.js"), "utf8").replace(/(?<=const FOLDER = ).*(?=;)/, listed);
writeFileSync(join(folder, "offline.js"), script);
