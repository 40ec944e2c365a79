// A link carries the work in its fragment, which a browser sends to no server.

import { checkSize } from "./library.js";
import { restored, stored } from "./saves.js";

const MARK = "#work=";

/** @param {Work} work @returns {Promise<string>} */
export async function linkTo(work) {
  const packed = new Blob([JSON.stringify(stored(work))]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return location.origin + location.pathname + MARK + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The work in `text`, if that is a link to any workbench. @param {string} text @returns {Promise<Work | undefined>} */
export async function workIn(text) {
  const code = /^\s*\S*#work=(\S*)\s*$/.exec(text)?.[1];
  if (code === undefined) return undefined;
  let value;
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    let size = 0;
    const limit = new TransformStream({
      transform(chunk, rest) {
        checkSize((size += chunk.length));
        rest.enqueue(chunk);
      },
    });
    value = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  } catch {
    throw new Error("This link is cut short, damaged or too large.");
  }
  return restored(value);
}
