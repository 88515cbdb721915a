// What opens when a part of the picture is clicked.

import { button, field, h, icon, iconButton, refill, titled } from "./dom.js";
import { change, setWords, state, watch } from "./state.js";

const GAP = 10;
const TITLES = { hero: "Large figure" };

export const popover = h("div.popover", { popover: "auto", role: "dialog", "aria-label": "Change this part" });
let sync = () => {};
let giveFocusBack = () => {};

watch(({ work }) => work, () => sync());
popover.addEventListener("keydown", (event) => {
  const finished = event.key === "Enter" && event.target.matches("textarea, [type=text]") && !event.isComposing;
  if (finished || event.key === "Escape") event.preventDefault(), close();
});

function close() {
  popover.hidePopover();
  giveFocusBack();
}

const heading = (title) => h("div.row.spread", {}, title, iconButton("x", "Close", close));

export function edit(target, box, refocus) {
  giveFocusBack = refocus;
  sync = () => {};
  target.field ? showWords(target.field) : showMark(target.names, target.names[0]);
  popover.showPopover();
  place(box, Boolean(target.field));
  const first = popover.querySelector("textarea, .toggle");
  first.focus();
  first.select?.();
}

/** Under words, and beside a mark, so that what is being changed stays in sight. */
function place(box, under) {
  const { offsetWidth: width, offsetHeight: height } = popover;
  const within = (at, size, room) => `${Math.max(GAP, Math.min(at, room - size - GAP))}px`;
  const side = box.right + GAP + width < innerWidth ? box.right + GAP : box.left - GAP - width;
  const level = box.bottom + GAP + height < innerHeight ? box.bottom + GAP : box.top - GAP - height;
  popover.style.left = within(under ? box.left : side, width, innerWidth);
  popover.style.top = within(under ? level : (box.top + box.bottom - height) / 2, height + 40, innerHeight);
}

function showWords(name) {
  const title = TITLES[name] ?? titled(name);
  const text = h("textarea", { rows: 3, "aria-label": title, oninput: () => setWords(name, text.value, text) });
  text.value = state.work.design[name] ?? state.view.words[name] ?? "";
  const finish = (asked) => async () => (await change(asked, text)) && close();
  const actions = [
    name in state.view.words && button("quiet", "rotate-ccw", "Write it for me", finish({ clear: [name] })),
    name === "hero" && button("quiet", "trash", "Remove", finish({ patch: { hero: "" } })),
  ];
  refill(popover, heading(h("h2", {}, title)), h("div.field", {}, text), h("div.row.spread", {}, h("div.row", {}, actions), button("plain", null, "Done", close)));
}

function showMark(names, label) {
  const entry = (list) => state.work.design[list]?.find((each) => each.label === label);
  const set = (list, values, control) =>
    change(values ? { patch: { [list]: [{ label, ...values }] } } : { clear: [[list, label]] }, control, `${list} ${label}`);

  const isLit = (work) => work.design.highlight?.includes(label) ?? false;
  const flip = (work) =>
    isLit(work) ? { clear: [["highlight", label]] } : { patch: { highlight: [...(work.design.highlight ?? []), label] } };
  const toggle = h("button.toggle", { type: "button", role: "switch", onclick: () => change(flip, toggle) }, "Highlight");

  const swatch = (color) =>
    h("button.swatch", { type: "button", "aria-label": `Colour ${color}`, value: color, style: { background: color }, onclick: () => set("colors", { color }, own) });
  const own = h("input", { type: "color", "aria-label": "Any colour", oninput: () => set("colors", { color: own.value }, own) });
  const swatches = state.view.palette.slice(0, 6).map(swatch);
  const reset = iconButton("rotate-ccw", "Automatic colour", () => set("colors", null, own));

  const typed = (list, placeholder) => {
    const input = h("input", { type: "text", placeholder, value: entry(list)?.text });
    input.addEventListener("input", () => set(list, input.value.trim() && { text: input.value }, input));
    return input;
  };
  const tab = (name) =>
    h("button", { type: "button", "aria-pressed": name === label, "data-key": name, onclick: () => showMark(names, name) }, name);

  refill(
    popover,
    heading(names.length > 1 ? h("div.segments", {}, names.map(tab)) : h("h2", {}, label)),
    h("div.field", {}, toggle),
    h("div.field", {}, h("span.label", {}, "Colour"), h("div.row.swatches", {}, swatches, h("label.swatch.any", { title: "Any colour" }, icon("plus"), own), reset)),
    field("Name", typed("rename", label)),
    field("Note", typed("notes", "A few words beside it")),
  );
  sync = () => {
    toggle.setAttribute("aria-checked", isLit(state.work));
    for (const each of swatches) each.setAttribute("aria-pressed", each.value === entry("colors")?.color);
  };
  sync();
}
