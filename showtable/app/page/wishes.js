// Wishes in plain words, if the editor was started with a model.

import { post, read, server } from "./api.js";
import { button, clearFaults, fault, h, icon, refill } from "./dom.js";
import { change, settled, state, watch } from "./state.js";
import { thumbnail } from "./thumbnails.js";

const STAGES = { reflect: "Looking it over…", refine: "Redrawing…", deliver: "Finishing…" };

async function* events(reply) {
  if (reply.headers.get("Content-Type").includes("/json")) await read(reply);
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

export function wishBox() {
  if (!server.model) return null;
  let running = null;
  const text = h("input", { type: "text", maxlength: 2000, "aria-label": "A wish", placeholder: "Say what you would like, such as “calmer, and for a board meeting”" });
  const go = button("primary", null, "Ask", send);
  const stop = button("plain", "square", "Stop", () => running.abort());
  const rounds = h("div.row.rounds");
  const status = h("span.hint", { role: "status" });
  stop.hidden = true;
  text.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && send());

  const use = (design) => change({ work: { design } }, text);
  watch(({ work }) => work.table, () => (running?.abort(), refill(rounds), refill(status), (text.value = "")));

  function show(work, drafts) {
    drafts.forEach(({ design, verdict }, n) => {
      if (!rounds.children[n]) {
        const image = h("img", { alt: "" });
        const card = h("button.round", { type: "button", onclick: () => use(design) }, image, n ? `Round ${n}` : "Before");
        rounds.append(card);
        thumbnail(card, { work: { ...work, design } }, (picture) => picture && (image.src = picture), true);
      }
      rounds.children[n].title = verdict;
    });
  }

  async function send() {
    if (running || !text.value.trim()) return;
    running = new AbortController();
    await settled();
    const { work } = state;
    let last = { drafts: [] };
    let [outcome, failure] = ["Stopped.", null];
    clearFaults();
    refill(rounds);
    [go.hidden, stop.hidden, status.textContent] = [true, false, "Asking…"];
    try {
      for await (const event of events(await post("wish", JSON.stringify({ work, text: text.value }), running.signal))) {
        if (event.error) throw new Error(event.error);
        if (event.stage in STAGES) status.textContent = STAGES[event.stage];
        if (event.drafts) show(work, (last = event).drafts);
        if (event.done) outcome = ["Done.", ...event.notes].join(" ");
        if (event.done === false) throw new Error(event.notes.join(" "));
      }
    } catch (error) {
      if (!running.signal.aborted) [failure, outcome] = [error, ""];
    }
    // What was changed by hand meanwhile is not overwritten.
    const untouched = JSON.stringify(state.work) === JSON.stringify(work);
    const best = last.best > 0 && last.drafts[last.best];
    if (best && untouched) await use(best.design);
    if (!best) refill(rounds);
    if (failure) fault(text, failure);
    const advice = best && !untouched ? " Click a round to use it." : "";
    status.textContent = state.work?.table === work.table ? (outcome + advice).trim() : "";
    [go.hidden, stop.hidden, running] = [false, true, null];
  }

  const { name, host } = server.model;
  return h(
    "div.field.wishes",
    {},
    h("div.row.progress", {}, rounds, status),
    h("div.row.wish", {}, icon("sparkles"), text, go, stop),
    h("p.hint", {}, `Nothing is sent until you ask. Then your words, the table and the picture go to ${name} at ${host}.`),
  );
}
