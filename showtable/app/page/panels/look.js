// The kind of chart, and its style.

import { ask, upload } from "../api.js";
import { button, filePicker, h, refill, section, select } from "../dom.js";
import { bind, change, state, watch } from "../state.js";
import { gallery, whenSeen } from "./gallery.js";

const SIZES = [["auto", "Wide"], ["slide", "Slide"], ["square", "Square"], ["story", "Story"]];
const DECIMALS = [["", "As in the table"], ["0", "1,235"], ["1", "1,234.6"], ["2", "1,234.57"], ["3", "1,234.568"]];

/** Offers the server's choices whenever the work has changed and the panel is in sight. */
function offering(panel, offer, mark) {
  let offered;
  async function render() {
    const { work } = state;
    const choices = work && (await ask("choices", { work }).catch(() => null));
    if (choices && work === state.work) offer(work, choices), mark(state), (offered = work.table);
  }
  const [soon, later] = [whenSeen(panel, render, 0), whenSeen(panel, render, 250)];
  watch(({ work }) => work, ({ work }) => (mark(state), work.table === offered ? later() : soon()));
  return panel;
}

export function chartPanel() {
  const illustrate = (kit) => (kit ? { patch: { kit } } : { clear: ["panels", "kit"] });
  const [apt, others] = [gallery("Suggestions", illustrate), gallery("Illustrations", illustrate)];
  const forms = gallery("Charts", (form) => ({ clear: ["panels"], patch: { panels: [{ form }] } }));
  const named = (names) => names.map((name) => ({ name }));
  return offering(
    h("div", {}, section("For this table", apt.element), section("Charts", forms.element), section("More illustrations", others.element)),
    (work, choices) => {
      apt.offer(work, named(["", ...choices.apt]));
      forms.offer(work, choices.forms);
      others.offer(work, named(choices.kits));
    },
    ({ work: { design } }) => {
      const form = design.panels?.[0]?.form;
      apt.mark(design.kit ?? (form ? null : ""));
      forms.mark(design.kit ? null : form);
      others.mark(design.kit);
    },
  );
}

function sizes() {
  const named = h("div.segments.wide", { role: "group", "aria-label": "Size" });
  const resize = (size) => change({ work: { size } }, named);
  const side = (label, key) =>
    bind(h("input", { type: "number", "aria-label": label, onchange: () => resize(`${width.value}x${height.value}`) }), ({ view }) => view[key]);
  const [width, height] = [side("Width", "width"), side("Height", "height")];
  const choice = (chosen, [size, name]) =>
    h("button", { type: "button", "aria-pressed": size === chosen, "data-key": size, onclick: () => resize(size) }, name);
  watch(({ work }) => work.size, ({ work }) => refill(named, SIZES.map((each) => choice(work.size, each))));

  const setDecimals = ({ target }) => change(target.value ? { patch: { decimals: Number(target.value) } } : { clear: ["decimals"] }, target);
  const decimals = bind(select("Numbers", DECIMALS, "", setDecimals), ({ work }) => work.design.decimals);
  const pixels = h("div", {}, h("span.label", {}, "Pixels"), h("div.row", {}, width, "×", height));
  return section("Size and numbers", h("div.field", {}, named), h("div.pair", {}, pixels, h("label", {}, h("span.label", {}, "Numbers"), decimals)));
}

function brand() {
  const wells = h("div.row.swatches");
  /** A brand is laid on a theme, so the one in use is kept. */
  const set = (values, key) =>
    change(async (work) => ({ patch: { theme: state.view.theme }, work: { brand: { ...work.brand, ...(await values(work)) } } }), wells, key);
  const well = (label, color, values) => {
    const input = h("input.swatch", { type: "color", "aria-label": label, title: label });
    input.addEventListener("input", () => set(() => values(input.value), label));
    return bind(input, (state) => color(state) ?? "#ffffff");
  };
  const colour = (n) =>
    well(`Brand colour ${n + 1}`, ({ view }) => view.palette[n], (color) => {
      const length = Math.max(n + 1, state.work.brand?.palette.length ?? 0);
      return { palette: Array.from({ length }, (_, at) => (at === n ? color : state.view.palette[at])) };
    });
  wells.append(...[0, 1, 2, 3].map(colour));
  const ground = well("Background", ({ view }) => view.ground, (color) => ({ ground: color }));

  const picker = filePicker("image/png, image/jpeg", (file) => set(async () => ({ logo: await upload("logo", file) })));
  const actions = h("div.row");
  watch(
    ({ work }) => [Boolean(work.brand), work.brand?.logo],
    ({ work }) =>
      refill(
        actions,
        work.brand?.logo ? button("plain", "x", "Remove the logo", () => set(() => ({ logo: null }))) : button("plain", "image-plus", "Add a logo", () => picker.click()),
        work.brand && button("quiet", "rotate-ccw", "No brand", () => change({ work: { brand: null } }, wells)),
      ),
  );
  const labelled = (label, control) => h("div", {}, h("span.label", {}, label), control);
  return section("Your brand", h("div.pair", {}, labelled("Colours", wells), labelled("Background", ground)), actions, picker);
}

export function stylePanel() {
  const themes = gallery("Themes", (theme) => (theme ? { patch: { theme } } : { clear: ["theme"] }));
  const caution = h("p.hint.caution", {}, "An illustration has its own colours, so a brand or a theme takes its place.");
  watch(({ view }) => view.illustrated, ({ view }) => (caution.hidden = !view.illustrated));
  return offering(
    h("div", {}, sizes(), caution, brand(), section("Themes", themes.element)),
    (work, choices) => themes.offer(work, [{ name: "" }, ...choices.themes]),
    ({ work }) => themes.mark(work.design.theme ?? ""),
  );
}
