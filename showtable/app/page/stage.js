// The picture, with what can be pointed at laid over it, and what is said about it underneath.

import { field, h, icon, iconButton, refill, svg, titled } from "./dom.js";
import { edit, place, popover } from "./popover.js";
import { change, state, turnTo, watch } from "./state.js";
import { thumbnail } from "./thumbnails.js";

const PADDING = 6;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const image = h("img.picture");
const overlay = svg("svg", { class: "targets", role: "group", "aria-label": "Parts of the picture", onkeydown: move });
const sheet = h("div.sheet", {}, image, overlay);
const report = h("div.report");
const question = h("div.question");
let chosen = null;

popover.addEventListener("beforetoggle", ({ newState }) => {
  if (newState === "closed") overlay.querySelector(".chosen")?.classList.remove("chosen"), (chosen = null);
});

const keyOf = ({ field, note, line, names }) => (field ? titled(field) : (note ?? names?.join(" · ") ?? `the line at ${line}`));

function shapeOf(target) {
  const [x, y, width, height] = target.box;
  const grow = target.text || Math.min(width, height) < 12 ? PADDING : 0;
  const box = { x: x - grow, y: y - grow, width: width + 2 * grow, height: height + 2 * grow, rx: 6, class: target.text ? "text" : null };
  return target.path ? svg("path", { d: target.path, class: target.open ? "line" : null }) : svg("rect", box);
}

/** One stop for the keyboard for each thing named. Tab reaches the picture, and the arrows move within it. */
function drawTargets({ view }) {
  if (!view.picture) return;
  const groups = new Map();
  for (const target of view.targets) {
    const key = keyOf(target);
    if (!groups.has(key)) {
      const open = (event) => {
        popover.hidePopover();
        chosen = key;
        event.currentTarget.classList.add("chosen");
        edit(target, event.target.getBoundingClientRect(), sheet.getBoundingClientRect(), () => focusOn(key));
      };
      const group = svg("g", {
        role: "button",
        tabindex: groups.size ? -1 : 0,
        "aria-label": `Change ${key}`,
        class: key === chosen ? "chosen" : null,
        "data-key": key,
        onclick: open,
        onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open(event)),
      });
      groups.set(key, group);
    }
    groups.get(key).append(shapeOf(target));
  }
  overlay.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
  refill(overlay, [...groups.values()]);
  const rewritten = view.targets.some((target) => target.field && keyOf(target) === chosen);
  if (rewritten) place(groups.get(chosen).getBoundingClientRect()); // words may have grown a line
}

const focusOn = (key) => overlay.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();

function move(event) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const all = [...overlay.children];
  all.at((all.indexOf(event.target) + ARROWS[event.key]) % all.length).focus();
}

function drawReport({ view }) {
  const line = (kind, picture, text) => h(`li.${kind}`, {}, icon(picture), h("span", {}, text));
  const turn = (by) => () => turnTo((state.page + by + view.pages) % view.pages);
  const pager = h(
    "div.row",
    {},
    iconButton("chevron-left", "Previous page", turn(-1)),
    `Page ${view.page + 1} of ${view.pages}`,
    iconButton("chevron-right", "Next page", turn(1)),
  );
  const verdict = view.findings.length
    ? line("flawed", "triangle-alert", "The check found something to look at")
    : line("true", "badge-check", "The chart is true to the table");
  const said = [
    ...view.findings.map((text) => line("flawed", "dot", text)),
    ...view.assumptions.map((text) => line("assumed", "info", text)),
  ];
  refill(
    report,
    h("div.row.spread", {}, h("ul", {}, verdict), view.pages > 1 && pager, h("ul", {}, line("tip", "mouse-pointer-click", "Click any words or marks to change them"))),
    said.length > 0 && h("ul.said", { tabindex: 0, "aria-label": "What to know about this picture" }, said),
  );
}

/** In place of the picture, while the table needs more to be said of it. */
function drawProblem({ view: { problem, suggestions }, work }) {
  if (!problem) return refill(question);
  const card = ({ title, patch }) => {
    const image = h("img", { alt: "" });
    const choice = h("button.card", { type: "button", onclick: () => change({ patch }) }, h("span.frame", {}, image), h("span.name", {}, title));
    thumbnail(choice, { work, change: { patch } }, (picture) => (picture ? (image.src = picture) : choice.remove()));
    return choice;
  };
  const topic = h("input", { type: "text", value: work.topic, onchange: () => change({ work: { topic: topic.value } }, topic) });
  const choices = [h("div.cards", {}, suggestions.map(card)), field("Or say it in your own words, and press Enter", topic)];
  refill(question, h("h1", {}, suggestions.length ? "What should the picture show?" : "This table needs a change first"), h("p", {}, problem), suggestions.length > 0 && choices);
}

export function stage(...under) {
  watch(
    ({ view }) => view.picture,
    ({ view, work }) => {
      if (!view.picture) return;
      image.src = view.picture;
      image.alt = view.alt;
      sheet.classList.toggle("tall", work.size === "auto" && view.height > view.width); // too small to read, were it fitted
      sheet.style.setProperty("--ratio", view.width / view.height);
    },
  );
  watch(({ view }) => [view.targets, view.width, view.height], drawTargets);
  watch(({ view }) => [view.findings, view.assumptions, view.page, view.pages], drawReport);
  watch(({ view, work }) => view.problem && [view.problem, work], drawProblem);
  return h("main.stage", {}, h("div.easel", {}, sheet, question), report, under);
}
