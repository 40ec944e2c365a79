// Makes the static folder of the workbench: node src/workbench/static/build.js FOLDER [PACKAGE]
//
// PACKAGE is the folder of an npm package that is built already. Without it, one is built first.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} path @returns {string} */
const source = (path) => fileURLToPath(new URL(path, import.meta.url));

const [folder, builtPackage] = process.argv.slice(2);
if (!folder || (existsSync(folder) && readdirSync(folder).length && !existsSync(join(folder, "offline.js")))) {
  console.error("usage: node build.js FOLDER, where the folder is new, empty or an earlier build");
  process.exit(2);
}
if (!builtPackage) await import("../../js/build.js");

/** @param {string} path @returns {boolean} */
const filter = (path) => !/\.ts$|\.gitignore$/.test(path);
cpSync(source("../page"), folder, { recursive: true, filter });
cpSync(source("host.js"), join(folder, "host.js"));
for (const part of ["lib", "wasm"]) {
  cpSync(join(builtPackage ?? source("../../js"), part), join(folder, part), { recursive: true, filter });
}
for (const [path, name] of readFileSync(source("../page/index.html"), "utf8").matchAll(/explanation\/([\w.]+)/g)) {
  cpSync(source(`../../write/explanation/html/${name}`), join(folder, path));
}

const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
const files = paths.filter((path) => path !== "offline.js" && statSync(join(folder, path)).isFile());
const version = files.reduce((hash, path) => hash.update(readFileSync(join(folder, path))), createHash("sha256")).digest("hex");
const listed = JSON.stringify({ version, files: ["./", ...files.map((path) => path.replaceAll(sep, "/"))] });
const script = readFileSync(source("offline.js"), "utf8").replace(/(?<=const FOLDER = ).*(?=;)/, listed);
writeFileSync(join(folder, "offline.js"), script);
