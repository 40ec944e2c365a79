// Links and files that take the work elsewhere.

import { drawPuzzle } from "./board.js";
import { cause, control, dialog, element, make, onClick } from "./elements.js";
import { ask } from "./library.js";
import { linkTo } from "./links.js";
import { now } from "./work.js";

/** The width of a picture. */
const PIXELS = 1600;
/** All that the style sheets say of a drawing. */
const PAINTED = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray", "opacity", "font-family", "font-weight", "text-anchor", "dominant-baseline"];

/** Closing the dialog stops what it began. */
let closing = new AbortController();

/** @param {string} id @param {(signal: AbortSignal) => Promise<string>} act It returns what to tell the user. */
function onShare(id, act) {
  onClick(id, async () => {
    const { signal } = closing;
    element("shared").textContent = "Working\u2026";
    const outcome = await act(signal).catch(cause);
    if (!signal.aborted) element("shared").textContent = outcome;
  });
}

/** @param {string} link */
function showLink(link) {
  element("link-row").hidden = false;
  control("link").value = link;
  control("link").select();
}

/** @param {BlobPart} content @param {string} extension @returns {string} */
function download(content, extension) {
  const name = `${now.board.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim().slice(0, 60) || "puzzle"}.${extension}`;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved as ${name}.`;
}

/** The puzzle in black on white, whatever the page's colours. @returns {Promise<Blob>} */
async function picture() {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const holder = document.body.appendChild(Object.assign(make("div", "light", svg), { id: "picture" }));
  drawPuzzle(svg);
  // A picture has no style sheet, so each shape must carry its own paint.
  for (const node of svg.querySelectorAll("*")) {
    const style = getComputedStyle(node);
    for (const name of PAINTED) node.setAttribute(name, style.getPropertyValue(name));
    node.removeAttribute("style");
  }
  holder.remove();
  const { width, height } = svg.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: Math.round((PIXELS * height) / width) });
  svg.setAttribute("width", String(canvas.width));
  svg.setAttribute("height", String(canvas.height));
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The picture is too large.")))));
}

onClick("share", () => {
  element("link-row").hidden = true;
  element("shared").textContent = "";
  closing = new AbortController();
  dialog("share-dialog").showModal();
});
element("share-dialog").addEventListener("close", () => closing.abort());

onShare("own-link", async () => {
  showLink(await linkTo(now.work));
  return "It holds the puzzle and the position. It also opens if it is pasted into any other workbench.";
});
onShare("pad-link", async (signal) => {
  showLink((await ask("convert", now.work, { format: "fpuzzles" }, signal)).trim());
  return "It holds the title, the author and the rules, and the solution if there is just one.";
});
onShare("copy", async () => {
  await navigator.clipboard.writeText(control("link").value);
  return "Copied.";
});
onShare("save-picture", async () => download(await picture(), "png"));
onShare("save-page", async (signal) => download(await ask("explain", now.work, { format: "html" }, signal), "html"));
onShare("save-file", async (signal) => {
  const record = JSON.parse(now.work.record);
  // Only JSON holds these.
  if (["unread", "wording", "drawings", "candidates"].some((field) => field in record)) return download(`${now.work.record}\n`, "json");
  return download(await ask("convert", now.work, { format: "grid" }, signal), "txt");
});
