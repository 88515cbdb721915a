// Puts the page together, and listens for what can happen anywhere on it.

import { h, icon } from "./dom.js";
import { chartPanel, stylePanel } from "./panels/look.js";
import { dataPanel } from "./panels/data.js";
import { wordsPanel } from "./panels/words.js";
import { popover } from "./popover.js";
import { stage } from "./stage.js";
import { refresh, startScreen } from "./start.js";
import { redo, resume, state, take, takeText, undo, watch } from "./state.js";
import { rest } from "./thumbnails.js";
import { dialog, toolbar } from "./toolbar.js";
import { wishBox } from "./wishes.js";

const PANELS = [
  ["Data", "table-2", dataPanel()],
  ["Chart", "chart-bar-big", chartPanel()],
  ["Style", "palette", stylePanel()],
  ["Words", "type", wordsPanel()],
];

function sidebar() {
  const panels = PANELS.map(([name, , content]) => h("div.panel", { role: "tabpanel", "aria-label": name }, content));
  const tabs = PANELS.map(([name, picture], n) =>
    h("button", { type: "button", role: "tab", onclick: () => show(n), onkeydown: (event) => step(event, n) }, icon(picture), name),
  );
  const side = h("aside.side", {}, h("div.tabs", { role: "tablist" }, tabs), panels);

  function show(chosen) {
    tabs.forEach((tab, n) => {
      tab.setAttribute("aria-selected", n === chosen);
      tab.tabIndex = n === chosen ? 0 : -1;
      panels[n].hidden = n !== chosen;
    });
    side.dataset.panel = PANELS[chosen][0];
    sessionStorage.setItem("panel", chosen);
  }

  function step(event, from) {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by) tabs.at((from + by) % tabs.length).focus(), document.activeElement.click();
  }

  watch(({ view }) => Boolean(view.problem), ({ view }) => view.problem && show(0));
  show(Number(sessionStorage.getItem("panel") ?? 1));
  return side;
}

const isTyping = (event) => event.target.matches?.("textarea, input[type=text], input[type=number]");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const intakeBox = () => [...document.querySelectorAll(".intake textarea")].find((each) => each.checkVisibility());

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && state.view && !isTyping(event) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  key === "y" || event.shiftKey ? redo() : undo();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (isTyping(event)) return;
  if (text.trim()) takeText(text, intakeBox());
  else if (event.clipboardData.files[0]) take(event.clipboardData.files[0], intakeBox());
});
addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), document.body.classList.add("dropping")));
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  if (!hasFiles(event)) return;
  event.preventDefault();
  if (await take(event.dataTransfer.files[0], intakeBox())) dialog.close();
});

watch(({ work }) => work, rest);
watch(({ view }) => view.words.headline, ({ view }) => (document.title = `${view.words.headline ?? view.name} · ShowTable`));

const start = startScreen();
document.body.append(start, h("div.editor", {}, toolbar(), sidebar(), stage(wishBox())), popover, dialog);
new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && ((document.title = "ShowTable"), refresh())).observe(start);
resume();
