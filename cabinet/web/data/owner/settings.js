// The service menu's settings. The daemon describes each one, so a new setting needs nothing here.

import { get, put, remove } from "../api.js";
import { actionButton, attempt } from "./actions.js";
import { card, h, note, refreshable, row, select } from "./dom.js";

const CONTROLS = { choice, boolean, games, pin };
const PAGE_TITLES = { "Marquee test": "Marquee" };
const PAGE_OF_TYPE = { games: "Games", pin: "Price and PIN" };

export async function render() {
  const intro = note("A change applies at once. Reset returns to the configuration file's value.");
  return [intro, await refreshable(settingCards, { class: "cards masonry" })];
}

async function settingCards(refresh) {
  const pages = new Map();
  for (const setting of await get("settings")) {
    const title = PAGE_OF_TYPE[setting.type] ?? PAGE_TITLES[setting.page] ?? setting.page;
    pages.set(title, [...(pages.get(title) ?? []), settingRow(setting, refresh)]);
  }
  return [...pages].map(([title, rows]) => card(title, rows));
}

function settingRow(setting, refresh) {
  const { key, type, changed } = setting;
  const label = type === "games" ? "Games in the menu" : setting.label;
  // Refreshing after a refusal too puts the control back to the value in force.
  const send = (request, done) => request.finally(refresh).then(() => `${label}: ${done}.`);
  const save = (value) => attempt(() => send(put(`settings/${key}`, { value }), "saved"));
  const reset = () => send(remove(`settings/${key}`), "reset");
  const attributes = { class: "quiet", "aria-label": `Reset ${label}` };
  const words = h("div", null, h("label", { id: `${key}-label`, for: key }, label), hint(setting));
  const resetButton = changed && actionButton("Reset", reset, attributes);
  return h("div", { class: `setting ${type}` }, words, resetButton, CONTROLS[type](setting, save));
}

function hint({ type, value, note: text }) {
  if (type === "pin") return note(`${value ? "A" : "No"} PIN is set for the service menu.`);
  return text ? note(text) : null;
}

function choice({ key, choices, value }, save) {
  const isListed = choices.some((other) => other.value === value);
  const all = isListed ? choices : [...choices, { value, label: String(value) }];
  return select({ id: key }, all, value, save);
}

function boolean({ key, value }, save) {
  return toggle(key, value, save);
}

function games({ key, choices, value: off }, save) {
  const boxes = new Map();
  const unlisted = off.filter((game) => !choices.some(({ value }) => value === game));
  const saveAll = () =>
    save([...unlisted, ...[...boxes.keys()].filter((game) => !boxes.get(game).checked)]);
  const item = ({ value: game, label }) => {
    boxes.set(game, toggle(`${key}-${game}`, !off.includes(game), saveAll));
    return h("label", null, label, boxes.get(game));
  };
  return h("div", { role: "group", "aria-labelledby": `${key}-label` }, choices.map(item));
}

function pin({ key }, save) {
  const digits = { type: "password", inputmode: "numeric", autocomplete: "new-password" };
  const input = h("input", { id: key, ...digits, required: true, placeholder: "4 to 8 digits" });
  function onsubmit(event) {
    event.preventDefault();
    save(input.value);
  }
  return h("form", { onsubmit }, row(input, h("button", null, "Set PIN")));
}

function toggle(id, checked, onChange) {
  const onchange = ({ target }) => onChange(target.checked);
  return h("input", { id, type: "checkbox", role: "switch", checked, onchange });
}
