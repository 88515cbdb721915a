// The table as a grid that can be edited, with how each column was read.

import { ask } from "../api.js";
import { button, fault, h, iconButton, refill, section, select } from "../dom.js";
import { intake } from "../start.js";
import { change, state, watch } from "../state.js";
import { dialog, showDialog } from "../toolbar.js";
import { whenSeen } from "./gallery.js";
import { filters, summary } from "./shape.js";

const ROLES = Object.entries({
  label: "Labels", value: "Values", time: "Dates", group: "Groups", rank: "Ranks", target: "Targets",
  id: "Codes", base: "Sample sizes", spread: "± margins", note: "Text", out: "Left out", auto: "Automatic",
});
const ENCODINGS = Object.entries({
  "": "Guessed letters", cp1252: "Western", cp1250: "Central European", cp1251: "Cyrillic", cp1253: "Greek", cp1254: "Turkish",
  cp1255: "Hebrew", cp1256: "Arabic", cp1257: "Baltic", cp932: "Japanese", cp949: "Korean", gb18030: "Simplified Chinese", cp950: "Traditional Chinese",
});
const number = (n) => n.toLocaleString("en");

const head = h("div.row.source");
const table = h("table");
const foot = h("div.row.spread");
const shaping = h("div");
let at = { block: 0, start: 0 };
let layout;

function setRole({ name }, { target }) {
  const role = target.value;
  change(({ design }) => {
    const clear = [["shape.drop", name], ["reading.columns", name]];
    if (role === "out") return { clear: ["shape.columns"], patch: { shape: { drop: [...(design.shape?.drop ?? []), name] } } };
    return role === "auto" ? { clear } : { clear, patch: { reading: { columns: [{ name, role }] } } };
  }, target).then((done) => done || load());
}

function cell(label, row, column) {
  const move = (event) => {
    const by = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && !event.isComposing) event.preventDefault(), (table.querySelector(`[data-key="${row + by} ${column}"]`) ?? table).focus();
  };
  const input = h("input", { type: "text", size: 1, "aria-label": label, "data-key": `${row} ${column}`, onkeydown: move, onfocus: () => input.select() });
  const { block } = at;
  input.addEventListener("change", () => change({ cell: { block, row, column, text: input.value } }, input));
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    change({ cell: { action: "paste", block, row, column, text } }, input);
  });
  return input;
}

function build({ columns, rows, start, block }) {
  const remove = (row) => iconButton("x", `Remove row ${row + 1}`, () => change({ cell: { action: "remove", block, row } }, table));
  const header = columns.map((column, c) =>
    h("th", { scope: "col" }, cell(`Name of column ${c + 1}`, -1, c), select(`Read ${column.name} as`, ROLES, "", (event) => setRole(column, event))),
  );
  const line = (_, r) =>
    h("tr", {}, columns.map(({ name }, c) => h("td", {}, cell(`${name}, row ${start + r + 1}`, start + r, c))), h("td.end", {}, remove(start + r)));
  refill(table, h("thead", {}, h("tr", {}, header, h("td.end"))), h("tbody", {}, rows.map(line)));
}

/** The cells are made again only if the grid's outline changes, so that typing in one is never cut short. */
function fill(grid, { design }) {
  const outline = JSON.stringify([grid.columns.map(({ name }) => name), grid.rows.length, grid.start, grid.block]);
  if (outline !== layout) build(grid);
  layout = outline;
  const texts = [grid.columns.map(({ text }) => text), ...grid.rows];
  const roles = grid.columns.map(({ name, role }) => (design.shape?.drop?.includes(name) ? "out" : role));
  table.querySelectorAll("select").forEach((each, c) => (each.value = roles[c]));
  [...table.rows].forEach((row, r) =>
    row.querySelectorAll("input").forEach((input, c) => {
      input.parentElement.dataset.role = roles[c];
      input.size = Math.min(Math.max(texts[r][c].length, 1), 24);
      if (input !== document.activeElement || input.value === input.defaultValue) input.value = texts[r][c];
      input.defaultValue = texts[r][c];
    }),
  );
}

function surround(grid) {
  const { start, step, count, block } = grid;
  const go = (place) => ((at = { ...at, ...place }), load());
  const replace = () => showDialog("New data for this design", intake("Use it", () => dialog.close()));
  refill(
    head,
    h("h2", {}, "Your table"),
    grid.sheets.length > 1 && select("Sheet", grid.sheets, grid.sheet, ({ target }) => change({ work: { sheet: target.value } }, target).then(load)),
    grid.guessed && select("Encoding", ENCODINGS, state.work.encoding, ({ target }) => change({ work: { encoding: target.value || null } }, target).then(load)),
    grid.blocks.length > 1 && select("Table", grid.blocks.map((name, n) => [n, name]), block, ({ target }) => go({ block: Number(target.value), start: 0 })),
    button("quiet", "replace", "New data", replace),
  );
  const add = async () => (await change({ cell: { action: "add", block } }, table)) && go({ start: count }).then(() => table.querySelector("tbody tr:last-child input").focus());
  const pager = [
    iconButton("chevron-left", "Earlier rows", () => go({ start: start ? start - step : count })),
    `${number(start + 1)}–${number(start + grid.rows.length)} of ${number(count)}`,
    iconButton("chevron-right", "Later rows", () => go({ start: start + step < count ? start + step : 0 })),
  ];
  refill(foot, button("quiet", "plus", "Add a row", add), h("div.row.hint", {}, grid.columns.length > 3 && `${grid.columns.length} columns${count > step ? "" : ", "}`, count > step ? pager : `${count} ${count > 1 ? "rows" : "row"}`));
}

async function load() {
  const { work, view } = state;
  const grid = work && (await ask("rows", { work, ...at }).catch((error) => fault(table, error)));
  if (!grid || work !== state.work) return;
  at = { block: grid.block, start: grid.start };
  surround(grid);
  fill(grid, work);
  refill(shaping, filters(grid.columns, work.design.shape ?? {}), summary(grid.columns, work.design.shape ?? {}, view.shape));
}

export function dataPanel() {
  table.tabIndex = -1;
  const panel = h("div", {}, h("section", {}, head, h("div.grid", {}, table), foot), shaping);
  const touch = whenSeen(panel, load, 0);
  // Each time that the editor opens, so that no earlier table can be seen or typed in.
  watch(() => true, () => ([table, head, foot, shaping].forEach((part) => refill(part)), (at = { block: 0, start: 0 }), (layout = null)));
  watch(({ work }) => work, touch);
  return panel;
}
