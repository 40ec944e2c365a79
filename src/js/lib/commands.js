// Written by `SNAPSHOTS=overwrite cargo test bindings`. Do not edit.

import { command } from "./call.js";

export { reports } from "./call.js";
export { InputError } from "./protocol.js";
export const solve = command("solve");
export const check = command("check");
export const count = command("count");
export const candidates = command("candidates");
export const explain = command("explain");
export const hint = command("hint");
export const verify = command("verify");
export const score = command("score");
export const rate = command("rate");
export const generate = command("generate");
export const suggest = command("suggest");
export const harden = command("harden");
export const repair = command("repair");
export const minimize = command("minimize");
export const canon = command("canon");
export const convert = command("convert");
export const cover = command("cover");
