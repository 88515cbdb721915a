// The first screen: bring a table, carry on with earlier work, or open an example.

import { ask } from "./api.js";
import { button, fault, filePicker, h, icon, iconButton, refill, section } from "./dom.js";
import { open, take, takeText } from "./state.js";
import { thumbnail } from "./thumbnails.js";

const RECENT_AT_FIRST = 4;
const lists = h("div.lists");

/** A place to paste, type or choose a table. `taken` is called once one has been drawn. */
export function intake(action, taken = () => {}) {
  const finish = async (attempt) => (await attempt) && ((text.value = ""), (draw.hidden = true), taken());
  const picker = filePicker(null, (file) => finish(take(file, text)));
  const draw = button("plain", null, action, () => finish(takeText(text.value, text)));
  const text = h("textarea", {
    "aria-label": "Paste a table",
    placeholder: "Paste cells from a spreadsheet here, or drop a file",
    spellcheck: "false",
    wrap: "off",
    oninput: () => (draw.hidden = !text.value.trim()),
    onpaste(event) {
      const pasted = event.clipboardData.getData("text/plain");
      if (text.value.trim() || !pasted.trim().includes("\n")) return;
      event.preventDefault(); // a text box would take seconds to lay out a large table
      finish(takeText(pasted, text));
    },
  });
  draw.hidden = true;
  const choose = button("primary", "folder-open", "Choose a file", () => picker.click());
  const kinds = h("span.hint", {}, "Excel, CSV, Markdown, JSON, or work that you saved");
  return h("div.field", {}, h("div.intake", {}, text, h("div.row", {}, kinds, draw, choose, picker)));
}

function card({ title, work, place, changed }) {
  const image = h("img", { alt: "" });
  const when = changed && new Date(changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const opener = h(
    "button.card",
    { type: "button", onclick: () => open(work, place, opener) },
    h("span.frame", {}, image),
    h("span.name", {}, title),
    when && h("span.hint", {}, when),
  );
  thumbnail(opener, { work }, (picture) => picture && (image.src = picture));
  const forget = () =>
    confirm(`Delete “${title}” and the editor's copy of its table?`) &&
    ask("forget", { id: place.id }).then(refresh, (error) => fault(opener, error));
  return h("div.entry", {}, opener, place && iconButton("trash", `Delete ${title}`, forget));
}

export async function refresh() {
  const { examples, recent } = await ask("start");
  const shown = h("div.cards", {}, recent.slice(0, RECENT_AT_FIRST).map(card));
  const more = button("quiet", null, `Show all ${recent.length}`, () => {
    shown.append(...recent.slice(RECENT_AT_FIRST).map(card));
    more.remove();
  });
  refill(
    lists,
    recent.length > 0 && section("Carry on", shown, recent.length > RECENT_AT_FIRST && more),
    section("Or try an example", h("div.cards", {}, examples.map(card))),
  );
}

export const wordmark = () => h("span.wordmark", {}, h("span.bars", {}, h("b"), h("b"), h("b")), "ShowTable");

export const startScreen = () =>
  h(
    "main.start",
    {},
    h("header", {}, wordmark()),
    h(
      "div.welcome",
      {},
      h(
        "div",
        {},
        h("h1", {}, "Turn a table into ", h("em", {}, "a picture")),
        h("p.lead", {}, "See it finished at once, true to every number. Then point at whatever you would like to change."),
        h("p.hint.private", {}, icon("lock"), "It runs on this computer, with no account."),
      ),
      intake("Draw it"),
    ),
    lists,
  );
