// The words on the picture, target lines, and a list of what was done to its marks.

import { button, field, h, iconButton, refill, section } from "../dom.js";
import { bind, change, ownWords, setWords, watch } from "../state.js";

function words(name, label, example, rows) {
  const text = h(rows ? "textarea" : "input", rows ? { rows } : { type: "text" });
  const isTopic = name === "topic";
  text.addEventListener("input", () => (isTopic ? change({ work: { topic: text.value } }, text, name) : setWords(name, text.value, text)));
  watch(({ view }) => view.words[name], ({ view }) => (text.placeholder = view.words[name] || example));
  return field(label, bind(text, ({ work }) => (isTopic ? work.topic : ownWords(name))));
}

/** Lists what `entries` gives of a design, each as [words, what to clear]. */
function removable(entries) {
  const list = h("ul.asked");
  const item = ([text, path]) => h("li", {}, h("span", {}, text), iconButton("x", `Remove: ${text}`, () => change({ clear: [path] }, list)));
  watch(({ work }) => entries(work.design), ({ work }) => refill(list, entries(work.design).map(item)));
  return list;
}

function targetLine() {
  const add = async () => value.value.trim() && (await change({ line: [value.value, text.value] }, value)) && (value.value = text.value = "");
  const box = (label) => h("input", { type: "text", placeholder: label, "aria-label": `${label} of the line`, onkeydown: (event) => event.key === "Enter" && add() });
  const [value, text] = [box("Value"), box("Label")];
  const lines = ({ lines = [] }) => lines.map((line) => [`${line.text || "Line"} at ${line.value}`, ["lines", line.value]]);
  return section("Target line", h("div.field", {}, h("div.row", {}, value, text, button("plain", null, "Add", add))), removable(lines));
}

const marks = ({ highlight, colors = [], rename = [], notes = [], ranges = [] }) => [
  ...(highlight ?? []).map((label) => [`${label} is highlighted`, ["highlight", label]]),
  ...colors.map(({ label, color }) => [`${label} is coloured ${color}`, ["colors", label]]),
  ...rename.map(({ label, text }) => [`${label} is called ${text}`, ["rename", label]]),
  ...notes.map(({ label, text }) => [`${label}: ${text}`, ["notes", label]]),
  ...ranges.map(({ start, end }) => [`${start} to ${end} is shaded`, ["ranges", start]]),
];

export const wordsPanel = () => [
  section(
    "Words",
    words("topic", "What is the table about?", "Such as: cups sold at our café"),
    words("headline", "Headline", "", 2),
    words("subtitle", "Subtitle", "", 2),
    h("div.pair", {}, words("source", "Source", "Source: …"), words("footnote", "Footnote", "")),
  ),
  targetLine(),
  section("Marks", removable(marks), h("p.hint", {}, "Click a mark in the picture to highlight, colour, rename or annotate it.")),
];
