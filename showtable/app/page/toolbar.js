// Undo and redo, and every way out.

import { ask, post, read } from "./api.js";
import { button, fault, h, icon, iconButton, refill, toast } from "./dom.js";
import { wordmark } from "./start.js";
import { close, redo, settled, state, undo, watch } from "./state.js";

const FORMATS = [
  ["png", "image", "PNG", "For posts, mail and documents"],
  ["svg", "pen-tool", "SVG", "For the web, or a drawing program"],
  ["pdf", "file-text", "PDF", "For print"],
  ["pptx", "presentation", "PowerPoint", "A slide that you can edit"],
];

export const dialog = h("dialog");

export function showDialog(title, ...content) {
  dialog.setAttribute("aria-label", title);
  refill(dialog, h("div.row.spread", {}, h("h2", {}, title), iconButton("x", "Close", () => dialog.close())), content);
  dialog.showModal();
}

async function download(format) {
  const reply = await post("download", JSON.stringify({ work: state.work, format }));
  const named = reply.headers.get("Content-Disposition") ?? (await read(reply));
  const href = URL.createObjectURL(await reply.blob());
  h("a", { href, download: decodeURIComponent(named.split("''")[1]) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyAltText() {
  await navigator.clipboard.writeText(state.view.alt);
  toast("The alt text is copied.");
}

async function copyCommand() {
  const { command, folder } = await ask("command", { work: state.work });
  const copied = await navigator.clipboard.writeText(command).then(() => "It is copied. ", () => "");
  showDialog(
    "The command for this picture",
    h("pre", { tabindex: 0 }, command),
    h("p.hint", {}, `${copied}Run it from any folder. The files that it names are kept in ${folder}.`),
  );
}

/** Waits for any change that is still being drawn, so that what leaves is what is shown. */
const attempt = (action) => (event) => {
  const control = event.currentTarget;
  control.classList.add("working");
  settled()
    .then(action)
    .then(() => control.closest("[popover]")?.hidePopover(), (error) => fault(control, error))
    .finally(() => control.classList.remove("working"));
};

function menu(kind, picture, label, items) {
  const item = ([action, picture, name, use]) =>
    h("button.item", { type: "button", onclick: attempt(action) }, icon(picture), h("span", {}, h("b", {}, name), h("span.hint", {}, use)));
  const list = h("div.menu.field", { popover: "auto" }, items.map(item));
  const opener = h(`button.${kind}`, { type: "button" }, icon(picture), label);
  opener.popoverTargetElement = list;
  list.addEventListener("beforetoggle", () => (list.style.right = `${innerWidth - opener.getBoundingClientRect().right}px`));
  return [opener, list];
}

export function toolbar() {
  const back = iconButton("undo-2", "Undo", undo);
  const forward = iconButton("redo-2", "Redo", redo);
  const name = h("span.file");
  watch(
    ({ past, future, view }) => [past.length, future.length, view.name],
    ({ past, future, view }) => {
      back.setAttribute("aria-disabled", !past.length);
      forward.setAttribute("aria-disabled", !future.length);
      name.textContent = view.name;
    },
  );
  return h(
    "header.toolbar",
    {},
    h("button.home", { type: "button", onclick: close, title: "Back to the start. Your work is kept." }, wordmark()),
    name,
    back,
    forward,
    h("span.rule"),
    button("quiet", "file-plus", "New", close),
    button("quiet", "save", "Save work", attempt(() => download("work"))),
    menu("quiet", "copy", "Copy", [
      [copyAltText, "accessibility", "Alt text", "The picture in words"],
      [copyCommand, "terminal", "Command", "Makes this picture in a terminal"],
    ]),
    menu("primary", "download", "Download", FORMATS.map(([format, ...rest]) => [() => download(format), ...rest])),
  );
}
