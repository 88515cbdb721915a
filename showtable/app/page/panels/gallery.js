// A choice among live pictures of this table.

import { h, refill, titled } from "../dom.js";
import { change } from "../state.js";
import { thumbnail } from "../thumbnails.js";

/** Calls `render` after `touch`, once the element is in sight and the work has been still for a moment. */
export function whenSeen(element, render, delay) {
  let [seen, stale, timer] = [false, false];
  const run = () => seen && stale && ((stale = false), render());
  new IntersectionObserver((entries) => ((seen = entries.at(-1).isIntersecting), run())).observe(element);
  return () => {
    stale = true;
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  };
}

/** `changeFor(name)` is what choosing it asks; with no name, the rules choose. */
export function gallery(what, changeFor) {
  const cards = new Map();
  const shown = h("div.cards", { role: "group", "aria-label": what });
  const summary = h("summary");
  const reasons = h("dl");
  const unsuited = h("details", { hidden: true }, summary, reasons);
  const misfits = new Map();

  function cardFor(name) {
    const title = name ? titled(name) : "Automatic";
    const card = h("button.card", { type: "button", "data-key": name }, h("span.frame", {}, h("img", { alt: "" })), h("span.name", {}, title));
    card.addEventListener("click", () => change(changeFor(name), card));
    cards.set(name, card);
    return card;
  }

  function explain() {
    unsuited.hidden = !misfits.size;
    summary.textContent = `${misfits.size} ${misfits.size > 1 ? "do" : "does"} not suit this table`;
    refill(reasons, [...misfits].map(([name, why]) => [h("dt", {}, titled(name)), h("dd", {}, why[0].toUpperCase() + why.slice(1))]));
  }

  /** Each option has a `name`, and may have `suits` and `why`. */
  function offer(work, options) {
    // One that could not be drawn last time stays out of sight while it is tried again, so that nothing jumps.
    const offered = new Set(options.map(({ name }) => name));
    for (const name of misfits.keys()) if (!offered.has(name)) misfits.delete(name);
    for (const { name, suits, why } of options) if (suits === false) misfits.set(name, why);
    const suited = options.filter(({ suits }) => suits !== false);
    refill(shown, suited.map(({ name }) => cards.get(name) ?? cardFor(name)));
    for (const { name, why } of suited) {
      const card = cards.get(name);
      card.title = why ?? "";
      card.classList.add("stale");
      card.classList.toggle("misfit", misfits.has(name));
      thumbnail(card, { work, change: changeFor(name) }, (picture, reason) => {
        if (picture) (card.querySelector("img").src = picture), misfits.delete(name);
        else misfits.set(name, reason.replace("The kit cannot draw this table: ", ""));
        card.className = picture ? "card" : "card misfit";
        explain();
      });
    }
    explain();
  }

  const mark = (chosen) => cards.forEach((card, name) => card.setAttribute("aria-pressed", name === chosen));
  return { element: [h("div.field", {}, shown), unsuited], offer, mark };
}
