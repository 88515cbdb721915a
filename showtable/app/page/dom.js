// Elements and the controls made of them. Text is only ever set as text, never as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(3).filter(Boolean));
  return element;
}

/** h("p.hint", {title: "…"}, "Words") */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return filled(element, attributes, children);
}

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) => h("i.icon", { "aria-hidden": true, style: { "mask-image": `url(icons/${name}.svg)` } });

export const button = (kind, picture, text, onclick) =>
  h(`button.${kind}`, { type: "button", onclick, "data-key": text }, picture && icon(picture), text);

export const iconButton = (picture, label, onclick) =>
  h("button.quiet.square", { type: "button", onclick, "aria-label": label, title: label, "data-key": label }, icon(picture));

export const field = (label, control) => h("div.field", {}, h("label", {}, h("span.label", {}, label), control));

export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** Options are values, or [value, text]. */
export function select(label, options, value, onchange) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (value && !pairs.some(([each]) => each === value)) pairs.push([value, value]);
  const choices = pairs.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return h("select", { "aria-label": label, "data-key": label, onchange }, choices);
}

export function filePicker(accept, take) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    if (input.files[0]) take(input.files[0]);
    input.value = "";
  });
  return input;
}

/** Replaces the children, and gives the focus back to the one with the same key. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat(3).filter(Boolean));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function clearFaults() {
  document.querySelectorAll(".fault").forEach((each) => each.remove());
}

/** Says what went wrong beside the control, or over the picture if that has gone. */
export function fault(control, error) {
  clearFaults();
  const home = control?.checkVisibility() && control.closest(".field, section");
  if (!home) return toast(error.message, true);
  const message = h("p.fault", { role: "alert" }, icon("circle-alert"), h("span", {}, error.message));
  home.append(message);
  message.scrollIntoView({ block: "nearest" });
}

export function toast(text, isFault = false) {
  document.querySelector(".toast")?.remove();
  const close = iconButton("x", "Dismiss", () => message.remove());
  const message = h(isFault ? "div.toast.fault" : "div.toast", { role: "alert" }, h("span", {}, text), close);
  document.body.append(message);
  if (!isFault) setTimeout(() => message.remove(), 2500 + 50 * text.length);
}

export const titled = (name) => name[0].toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
