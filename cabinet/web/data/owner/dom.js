// Builds elements. A string always becomes a text node, so users' text never becomes markup.

/** h("a", { href, onclick }, ...children). Children may be nested, and null and false are skipped. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children. Focus stays on the control with the same id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  const nodes = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...nodes);
  if (focused) document.getElementById(focused)?.focus();
  return element;
}

/** An element showing what `build(refresh)` returns. Calling `refresh` builds it again. */
export async function refreshable(build, attributes = { class: "stack" }) {
  const element = h("div", attributes);
  let latest = 0;
  async function refresh() {
    const attempt = ++latest;
    const children = await build(refresh);
    if (attempt === latest) fill(element, children);
  }
  await refresh();
  return Object.assign(element, { refresh });
}

export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", null, title), children);
export const cards = (...children) => h("div", { class: "cards" }, children);
export const row = (...children) => h("div", { class: "row" }, children);
export const note = (...children) => h("p", { class: "note" }, children);
export const code = (text) => h("code", null, text);
export const badge = (text, kind) => h("span", { class: `badge ${kind}` }, text);
export const hidden = (text) => h("span", { class: "visually-hidden" }, text);
export const errorText = (text) => h("p", { class: "error", role: "alert" }, text);

/** A message of the cabinet's, in which commands are between backquotes. */
export const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? code(part) : part));

/** A list of labels and values. */
export function facts(values) {
  const rows = Object.entries(values).filter(([, value]) => value != null);
  const pair = ([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value));
  return h("dl", null, rows.map(pair));
}

/** A table that scrolls sideways if it must. `numbers` lists the columns to align right. */
export function table(label, headings, rows, numbers = []) {
  const cell = (tag) => (content, column) =>
    h(tag, { class: numbers.includes(column) && "number" }, content);
  const head = h("thead", null, h("tr", null, headings.map(cell("th"))));
  const body = h(
    "tbody",
    null,
    rows.map((cells) => h("tr", null, cells.map(cell("td")))),
  );
  const region = { class: "scroll", role: "region", "aria-label": label, tabindex: 0 };
  return h("div", region, h("table", null, head, body));
}

/** A drop-down list of `{ value, label }`. `onChange` is given the value, with its own type. */
export function select(attributes, choices, current, onChange) {
  const option = ({ value, label }) => h("option", { selected: value === current }, label);
  const onchange = ({ target }) => onChange(choices[target.selectedIndex].value);
  return h("select", { ...attributes, onchange }, choices.map(option));
}

/** A control under its label. */
export const field = (label, control) =>
  h("div", { class: "field" }, h("label", { for: control.id }, label), control);
