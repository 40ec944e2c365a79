// Starts the workbench, and shows what the work is.
//
// `work.js` is the one store, to which the other modules listen. `board.js` draws it, under the
// layer of `selection.js`. `keys.js` hands input to `entry.js` in play, and to `draft.js` and its
// `palette.js` in setting. `help.js`, `practice.js` and `analysis.js` put questions to `library.js`
// as `tasks.js`, and `steps.js` shows reasoning. `opening.js` and `sharing.js` bring work in and
// take it out, through `saves.js` and `links.js`.

import { describer } from "./board.js";
import "./analysis.js";
import { control, dialog, element, make, onClick, press } from "./elements.js";
import "./keys.js";
import { start } from "./opening.js";
import { TECHNIQUES, practise } from "./practice.js";
import { label } from "./selection.js";
import shared from "./shared.js";
import "./sharing.js";
import { listen, now, switchTo } from "./work.js";

function showAbout() {
  const { title, author, wording, unread, picture } = now.board;
  const { practice, mode } = now.work;
  const heading = practice ? `Practice: ${practice.title}` : title || (mode === "set" ? "Untitled draft" : "Sudoku");
  element("title").textContent = heading;
  document.title = `${heading} \u00b7 xsolve`;
  element("byline").textContent = author && `by ${author}`;
  press(element("to-play"), mode === "play");
  press(element("to-set"), mode === "set");
  const rules = [...(wording ? [make("p", "wording", wording)] : []), ...shared.ruleKey(picture.signs, picture.signs.key)];
  if (unread.length) rules.push(make("p", "faint", `xsolve did not read these parts of the input, and neither draws nor uses them: ${unread.join(", ")}.`));
  element("about").replaceChildren(...(rules.length ? [make("h3", "", "Rules"), ...rules] : []));
}

listen("work", showAbout);
for (const topic of /** @type {const} */ (["work", "board", "selection"])) listen(topic, () => label(describer()));

onClick("to-play", () => now.work && switchTo("play"));
onClick("to-set", () => now.work && switchTo("set"));
element("technique").append(...Object.entries(TECHNIQUES).map(([name, title]) => new Option(title, name)));
onClick("practise", () => {
  dialog("new-dialog").close();
  practise(control("technique").value);
});
for (const each of document.querySelectorAll("dialog")) each.querySelector(".top button")?.addEventListener("click", () => each.close());

await start();
