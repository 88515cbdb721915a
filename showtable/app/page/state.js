// This tab's work and its history. Only the server changes the work, and only if the result can be drawn.

import { ask, server, upload } from "./api.js";
import { clearFaults, fault, toast } from "./dom.js";

const STEPS = 200;
const NO_PICTURE = { words: {}, targets: [], palette: [], assumptions: [], findings: [] };
const blank = () => ({ work: null, view: null, place: null, past: [], future: [], page: 0 });

export const state = blank();
const watchers = [];
const waiting = [];
let busy = false;
let lastKey = null;

/** Calls `render` whenever what `pick` gives has changed. */
export function watch(pick, render) {
  let last;
  watchers.push(() => {
    const now = JSON.stringify(state.view ? [pick(state)] : null);
    if (now !== last && state.view) render(state);
    last = now;
  });
}

/** Keeps a text box true to the work, except while it is being typed in. */
export function bind(input, pick) {
  watchers.push(() => {
    if (state.view && document.activeElement !== input) input.value = pick(state) ?? "";
  });
  return input;
}

export function notify() {
  document.body.classList.toggle("undrawn", Boolean(state.view?.problem));
  document.body.dataset.screen = state.view ? "editor" : "start";
  watchers.forEach((watcher) => watcher());
  try {
    sessionStorage.setItem("tab", JSON.stringify({ ...state, view: null }));
  } catch {
    sessionStorage.setItem("tab", JSON.stringify({ ...blank(), place: state.place }));
  }
}

/** Requests go one at a time. Of several with one key, such as keystrokes, only the last is sent. */
function queued(task, control, key) {
  return new Promise((resolve) => {
    if (key && waiting.at(-1)?.key === key) waiting.pop().resolve(false);
    waiting.push({ task, control, key, resolve });
    drain();
  });
}

async function drain() {
  if (busy) return;
  busy = true;
  document.body.setAttribute("aria-busy", true);
  while (waiting.length) {
    const { task, control, resolve } = waiting.shift();
    try {
      await task();
      clearFaults();
      notify();
      resolve(true);
    } catch (error) {
      fault(control, error);
      resolve(false);
    }
  }
  busy = false;
  document.body.removeAttribute("aria-busy");
}

async function draw(work, { change = {}, place = state.place, keep = true, page = state.page, strict = false } = {}) {
  const answer = await ask("change", { work, change, place, keep, page, has_picture: strict });
  Object.assign(state, { work: answer.work, view: { ...NO_PICTURE, ...answer.view }, place: answer.place, page: answer.view.page ?? 0 });
  if (answer.dropped.length) toast(`Left out, as the data no longer fits: ${answer.dropped.join(", ")}.`);
}

async function step(change, key) {
  const before = state.work;
  await draw(before, { change, strict: Boolean(state.view.picture) });
  if (JSON.stringify(before) === JSON.stringify(state.work)) return;
  if (!key || key !== lastKey) state.past = [...state.past.slice(-STEPS), before];
  state.future = [];
  lastKey = key;
}

/** `asked` may be a function of the work as it will be by then. Changes with one key are undone as one. */
export const change = (asked, control, key) =>
  queued(async () => step(await (typeof asked === "function" ? asked(state.work) : asked), key), control, key);

export const setWords = (name, text, control) =>
  change(text.trim() ? { patch: { [name]: text } } : { clear: [name] }, control, name);

/** What was asked for. A model's sentence has slots for its figures, so that is given as printed. */
export function ownWords(name) {
  const { design } = state.work;
  const proven = design.proofs?.some(({ text }) => text === design[name]);
  return proven ? (state.view.words[name] ?? design[name]) : design[name];
}

function travel(from, to) {
  return queued(async () => {
    const now = state.work;
    if (!state[from].length) return;
    await draw(state[from].at(-1));
    state[from].pop();
    state[to].push(now);
    lastKey = null;
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
export const turnTo = (page) => queued(() => draw(state.work, { page, keep: Boolean(state.place) }));
export const settled = () => queued(() => {});

async function begin(work, place, keep) {
  await draw(work, { place, keep, page: 0 });
  Object.assign(state, { past: [], future: [] });
  lastKey = null;
}

/** An example is not kept until it is changed. */
export const open = (work, place, control) => queued(() => begin(work, place ?? null, Boolean(place)), control);

/** Saved work opens as itself. A table starts new work, or takes the place of the present one's data. */
export function take(file, control) {
  return queued(async () => {
    if (file.name.toLowerCase().endsWith(server.suffix)) return begin(await upload("work", file), null, true);
    const table = await upload("table", file);
    return state.view ? step({ work: { table, sheet: null, encoding: null } }) : begin({ table }, null, true);
  }, control);
}

export const takeText = (text, control) => take(new File([text], "table.txt"), control);

export const close = () => queued(() => Object.assign(state, blank()));

export async function resume() {
  const kept = JSON.parse(sessionStorage.getItem("tab"));
  const restore = async () => {
    await draw(kept.work, { place: kept.place, keep: false, page: kept.page });
    Object.assign(state, { past: kept.past, future: kept.future });
  };
  if (!(kept?.work && (await queued(restore)))) notify();
}
