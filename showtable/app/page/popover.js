// What opens when a part of the picture is clicked.

import { button, field, h, icon, iconButton, refill, titled } from "./dom.js";
import { change, ownWords, setWords, state, watch } from "./state.js";

const GAP = 10;
const TITLES = { hero: "Large figure" };

export const popover = h("div.popover", { popover: "auto", role: "dialog", "aria-label": "Change this part" });
let sync = () => {};
let giveFocusBack = () => {};

watch(({ work }) => work, () => sync());
popover.addEventListener("keydown", (event) => {
  const finished = event.key === "Enter" && event.target.matches("textarea, [type=text]") && !event.isComposing;
  if (finished || event.key === "Escape") event.preventDefault();
  if (finished) (popover.querySelector(".done") ?? popover.querySelector(".square")).click();
  if (event.key === "Escape") close();
});

function close() {
  popover.hidePopover();
  giveFocusBack();
}

const heading = (title) => h("div.row.spread", {}, title, iconButton("x", "Close", close));

export function edit(target, box, sheet, refocus) {
  giveFocusBack = refocus;
  sync = () => {};
  if (target.names) showMark(target.names, target.names[0]);
  else if (target.field) showWords(target.field);
  else if (target.note) showNote(target.note);
  else showLine(target.line);
  popover.showPopover();
  place(box, target.names && sheet);
  const first = popover.querySelector("textarea, .toggle");
  first.focus();
  first.select?.();
}

/** Under the words that it changes, or else beside the whole picture, since a mark's change may move all of it. */
export function place(box, sheet) {
  const { offsetWidth: width, offsetHeight: height } = popover;
  const within = (at, size, room) => `${Math.max(GAP, Math.min(at, room - size - GAP))}px`;
  const beside = sheet && sheet.left > width + GAP;
  const level = box.bottom + GAP + height < innerHeight ? box.bottom + GAP : box.top - GAP - height;
  popover.style.left = within(beside ? sheet.left - GAP - width : box.left, width, innerWidth);
  popover.style.top = within(beside ? (box.top + box.bottom) / 2 - 28 : level, height + 50, innerHeight);
}

const closing = (asked, control) => async () => (await change(asked(), control)) && close();

function showText(title, text, actions, done = close) {
  text.setAttribute("aria-label", title);
  const foot = h("div.row.spread", {}, h("div.row", {}, actions), button("plain.done", null, "Done", done));
  refill(popover, heading(h("h2", {}, title)), h("div.field", {}, text), foot);
}

/** A note that came with the table is part of the data, and so changes only when it is finished. */
function showNote(note) {
  const text = h("textarea", { rows: 3 }, note);
  const reword = (words) => closing(() => (words() === note ? {} : { cell: { action: "note", note, text: words() } }), text);
  showText("The table's note", text, button("quiet", "trash", "Remove", reword(() => "")), reword(() => text.value));
}

function showLine(value) {
  const relabel = () => change({ patch: { lines: [{ value, text: text.value }] } }, text, `line ${value}`);
  const text = h("textarea", { rows: 2, oninput: relabel }, state.work.design.lines.find((line) => line.value === value)?.text);
  showText(`Line at ${value}`, text, button("quiet", "trash", "Remove", closing(() => ({ clear: [["lines", value]] }), text)));
}

function showWords(name) {
  const text = h("textarea", { rows: 3, oninput: () => setWords(name, text.value, text) });
  text.value = ownWords(name) ?? state.view.words[name] ?? "";
  const reset = closing(() => ({ clear: [name] }), text);
  showText(TITLES[name] ?? titled(name), text, [
    name in state.view.words ? button("quiet", "rotate-ccw", "Automatic", reset) : button("quiet", "trash", "Remove", reset),
    name === "hero" && iconButton("trash", "Remove", closing(() => ({ patch: { hero: "" } }), text)),
  ]);
}

function showMark(names, label) {
  const { colored } = state.view;
  const painted = !colored ? label : colored.length === 1 ? colored[0] : [label, ...names].find((name) => colored.includes(name));
  const about = (list) => (list === "colors" ? painted : label);
  const entry = (list) => state.work.design[list]?.find((each) => each.label === about(list));
  const set = (list, values, control) =>
    change(values ? { patch: { [list]: [{ label: about(list), ...values }] } } : { clear: [[list, about(list)]] }, control, `${list} ${label}`);

  const isLit = (work) => work.design.highlight?.includes(label) ?? false;
  const flip = (work) =>
    isLit(work) ? { clear: [["highlight", label]] } : { patch: { highlight: [...(work.design.highlight ?? []), label] } };
  const toggle = h("button.toggle", { type: "button", role: "switch", onclick: () => change(flip, toggle) }, "Highlight");

  const swatch = (color) =>
    h("button.swatch", { type: "button", "aria-label": `Colour ${color}`, value: color, style: { background: color }, onclick: () => set("colors", { color }, own) });
  const own = h("input", { type: "color", "aria-label": "Any colour", oninput: () => set("colors", { color: own.value }, own) });
  const swatches = state.view.palette.slice(0, 6).map(swatch);
  const reset = iconButton("rotate-ccw", "Automatic colour", () => set("colors", null, own));
  const colours = h("div.row.swatches", {}, swatches, h("label.swatch.any", { title: "Any colour" }, icon("plus"), own), reset);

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
    painted && h("div.field", {}, h("span.label", {}, painted === label ? "Colour" : `Colour of ${painted}`), colours),
    field("Name", typed("rename", label)),
    field("Note", typed("notes", "A few words beside it")),
  );
  sync = () => {
    toggle.setAttribute("aria-checked", isLit(state.work));
    for (const each of swatches) each.setAttribute("aria-pressed", each.value === entry("colors")?.color);
  };
  sync();
}
