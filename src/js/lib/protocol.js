// What goes to the table of commands, and what comes back.

/** @typedef {import("./commands.js").PuzzleLike} PuzzleLike */
/** @typedef {Record<string, unknown>} Options */
/** @typedef {[name: string, options: string, input: Uint8Array]} Request */

/** Bad input or a bad option. The message is the program's. */
export class InputError extends Error {
  /** @param {string} message */
  constructor(message) {
    super(message);
    this.name = "InputError";
    const place = /^line (\d+)(?:, column (\d+))?/.exec(message);
    this.line = place ? Number(place[1]) : undefined;
    this.column = place?.[2] ? Number(place[2]) : undefined;
  }
}

/**
 * JSON, with a bigint as a number of all its digits.
 * @param {unknown} value
 * @returns {string}
 */
function toJson(value) {
  if (typeof value === "bigint") return String(value);
  return JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return String(part);
    return ArrayBuffer.isView(part) ? Array.from(/** @type {Uint8Array} */ (part)) : part;
  });
}

/**
 * @param {unknown} puzzle
 * @returns {string}
 */
const toText = (puzzle) => (typeof puzzle === "string" ? puzzle : toJson(puzzle ?? null));

/**
 * @param {string} name
 * @param {PuzzleLike | number | undefined} input the puzzle, or how many to generate
 * @param {Options} options
 * @returns {Request}
 */
export function request(name, input, options) {
  const given = Object.entries(name === "generate" ? { count: input, ...options } : options);
  const flags = given
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([key, value]) => {
      const flag = key === "rules" ? "rule" : key.replace(/[A-Z]/g, (it) => `-${it.toLowerCase()}`);
      const isGrid = key === "played" || key === "pattern";
      return `${toJson(flag)}:${toJson(isGrid ? toText(value) : value)}`;
    });
  const isFile = input instanceof ArrayBuffer || globalThis.Buffer?.isBuffer(input);
  const bytes = isFile ? new Uint8Array(/** @type {ArrayBuffer} */ (input)) : undefined;
  return [name, `{${flags.join(",")}}`, bytes ?? new TextEncoder().encode(toText(input))];
}

/**
 * The report on each line. A count, a seed or a cost that no number can hold becomes a bigint.
 * @param {string} output
 * @returns {Record<string, unknown>[]}
 */
export function parseReports(output) {
  return output.split("\n").filter(Boolean).map((line) => {
    const report = JSON.parse(line);
    for (const name of ["count", "seed", "cost", "bound"]) {
      const digits = report[name] > Number.MAX_SAFE_INTEGER && new RegExp(`"${name}":(\\d+)`).exec(line);
      if (digits) report[name] = BigInt(digits[1]);
    }
    return report;
  });
}

/**
 * What a call returns: its one report, its list of them, or its output in a format.
 * @param {string} name
 * @param {Options} options
 * @param {string} output
 * @returns {unknown}
 */
export function result(name, options, output) {
  if ((options.format ?? "json") !== "json") return output;
  const reports = parseReports(output);
  const bad = reports.find((report) => report.status === "invalid");
  if (bad) throw new InputError(String(bad.error));
  const isListing = ["solve", "cover"].includes(name) && (options.all || options.limit || options.cheapest);
  if (name === "generate" || (isListing && !options.count)) return reports;
  if (reports.length !== 1) {
    throw new InputError(`there are ${reports.length} puzzles; reports() takes any number`);
  }
  return reports[0];
}
