// Which rows are drawn, and how they are summarised.

import { button, h, iconButton, section, select } from "../dom.js";
import { change } from "../state.js";

const TESTS = [["=", "is"], ["!=", "is not"], [">", "is over"], [">=", "is at least"], ["<", "is under"], ["<=", "is at most"]];
const OPERATIONS = [["", "As it is"], ["sum", "Total"], ["mean", "Average"], ["median", "Median"], ["count", "Count"]];
const GRAINS = [["", "as typed"], "day", "week", "month", "quarter", "year", "weekday", "hour"];
const SUMMARY = ["by", "summary", "layout", "columns", "top", "all"];

export function filters(columns, { where = [] }) {
  const set = (list) => change(list.length ? { patch: { shape: { where: list } } } : { clear: ["shape.where"] }, value);
  const add = () => set([...where, { column: column.value, test: test.value, value: value.value }]);
  const column = select("Filter column", columns.map(({ name }) => name));
  const test = select("Filter test", TESTS);
  const value = h("input", { type: "text", "aria-label": "Filter value", "data-key": "value", onkeydown: (event) => event.key === "Enter" && add() });
  const item = (filter) => {
    const text = `${filter.column} ${new Map(TESTS).get(filter.test ?? "=")} ${filter.value}`;
    return h("li", {}, h("span", {}, text), iconButton("x", `Remove: ${text}`, () => set(where.filter((each) => each !== filter))));
  };
  return section("Keep only rows where", h("div.field", {}, h("div.row", {}, column, test, value, button("plain", null, "Filter", add))), h("ul.asked", {}, where.map(item)));
}

/** Shows what was `done`, by the rules or as `asked`. A change to it states the whole summary. */
export function summary(columns, asked, done) {
  const names = (wanted) => columns.filter(wanted).map(({ name }) => name);
  const [numbers, keys] = [names(({ role }) => role === "value"), names(({ role }) => role !== "value")];
  const [first, second] = done.by ?? [];
  const clear = SUMMARY.map((name) => `shape.${name}`);

  function restate({ target }) {
    if (!operation.value) return change({ clear, patch: { shape: { all: true } } }, target);
    const dated = target !== by && grain.value;
    const shape = {
      summary: { operation: operation.value, column: (operation.value !== "count" && of.value) || null },
      by: [{ column: by.value, grain: dated || null }, ...(split.value ? [{ column: split.value }] : [])],
    };
    change({ clear: clear.slice(0, 4), patch: { shape } }, target);
  }
  const operation = select("Summary", OPERATIONS, done.summary?.operation ?? "", restate);
  const of = select("Of column", numbers, done.summary?.column, restate);
  const by = select("For each", [...keys, ...numbers], first?.column, restate);
  const grain = select("Period", GRAINS, first?.grain ?? "", restate);
  const split = select("Split by", [["", "nothing"], ...keys], second?.column ?? "", restate);
  const isDate = first?.grain || columns.some(({ name, role }) => name === by.value && role === "time");

  const limit = ({ target }) =>
    change({ clear: ["shape.top", "shape.all"], patch: { shape: target.value ? { top: Number(target.value) } : { all: true } } }, target);
  const top = h("input", { type: "number", min: 1, placeholder: "all", value: done.top, "aria-label": "Rows to show", "data-key": "top", onchange: limit });
  const drawn = numbers.filter((name) => (done.columns?.length ? done.columns.includes(name) : !done.drop?.includes(name)));
  const chip = (name) => {
    const columns = numbers.filter((each) => drawn.includes(each) !== (each === name));
    const flip = ({ target }) => change({ clear: ["shape.drop"], patch: { shape: { columns } } }, target);
    return h("button.chip", { type: "button", "aria-pressed": drawn.includes(name), "data-key": `chip ${name}`, onclick: flip }, name);
  };
  const line = (...parts) => h("div.row.sentence", {}, parts);
  return section(
    "Summarise",
    h(
      "div.field",
      {},
      line(h("span", {}, "Show"), operation, operation.value && operation.value !== "count" && ["of", of]),
      operation.value && [line(h("span", {}, "For each"), by, isDate && grain), line(h("span", {}, "Split by"), split)],
      !operation.value && numbers.length > 1 && line(h("span", {}, "Columns"), h("div.chips", {}, numbers.map(chip))),
      line(h("span", {}, "Keep top"), top, SUMMARY.some((name) => name in asked) && button("quiet", "rotate-ccw", "Automatic", () => change({ clear }, top))),
    ),
  );
}
