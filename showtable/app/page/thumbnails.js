// Small pictures, drawn one at a time and only while in sight, so that the large one never waits for them.

import { ask } from "./api.js";

const REST = 250; // milliseconds without a change
const jobs = new Map();
const inSight = new Set();
let running = false;
let timer;

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) isIntersecting ? inSight.add(target) : inSight.delete(target);
  drain();
});

/** `done` is called with the picture, or with null and why it cannot be drawn. */
export function thumbnail(element, question, done, urgent = false) {
  jobs.set(element, { question, done, urgent });
  observer.observe(element);
  queueMicrotask(drain);
}

export function rest() {
  clearTimeout(timer);
  timer = setTimeout(() => ((timer = null), drain()), REST);
}

async function drain() {
  if (running) return;
  running = true;
  for (let element; !timer && (element = next()); ) {
    const job = jobs.get(element);
    const answer = await ask("thumbnail", job.question).catch((error) => ({ why: error.message }));
    if (jobs.get(element) !== job) continue;
    jobs.delete(element);
    job.done(answer.picture ?? null, answer.why);
  }
  running = false;
}

function next() {
  for (const element of jobs.keys()) {
    if (!element.isConnected) jobs.delete(element), inSight.delete(element), observer.unobserve(element);
  }
  const due = [...jobs.keys()].filter((element) => inSight.has(element));
  return due.find((element) => jobs.get(element).urgent) ?? due[0];
}
