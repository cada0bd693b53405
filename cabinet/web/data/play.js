// The phone controller: shows the cabinet's view of this phone, and sends it each press.

import { Connection, stored } from "./play-connection.js";
import { Touches, vibrate } from "./play-touch.js";

const LAYOUTS = ["stick", "hand", "keyboard"];
const KEY_ROWS = [
  [..."1234567890"],
  [..."qwertyuiop"],
  [..."asdfghjkl", "minus"],
  ["shift", ..."zxcvbnm", "backspace"],
  ["esc", "comma", "space", "period", "return"],
];
const KEY_NAMES = { minus: "-", comma: ",", period: ".", shift: "⇧", backspace: "⌫" };
const ANSWER_DIGITS = ["key_2", "key_6", "key_8", "key_4"];
const ANSWER_ARROWS = ["up", "right", "down", "left"];
const ANSWER_HOLD_MS = 60; // an arrow key only answers once it has been held for 40 ms
const REPEATED_TAP_MS = 400; // a second tap to say "ready" must not answer
const QUESTION_VIBRATION_MS = [30, 60, 30];

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const skipsReading = () => !view.labels.steer && view.labels.fire;

let view = { labels: {}, shortcuts: {}, answers: [] };
let layout = ownLayout();
let panel = null;
let readyTime = -Infinity;

function ownLayout() {
  return LAYOUTS.includes(stored.phoneLayout) ? stored.phoneLayout : "stick";
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function buildButtons() {
  for (const row of KEY_ROWS) {
    const keys = row.map((control) => {
      const key = element("div");
      Object.assign(key.dataset, { control, name: KEY_NAMES[control] ?? control });
      return key;
    });
    one("#keys").append(element("div", {}, ...keys));
  }
  for (const button of all("[data-control], .answer")) {
    button.role = "button";
    button.append(element("b", {}, button.dataset.name ?? ""), element("span", { dir: "auto" }));
  }
}

/** Shift latches for one key, as on a phone's own keyboard. */
function controlsOf(button) {
  const { control } = button.dataset;
  const shift = one("[data-control=shift]").classList;
  if (button.matches(".answer")) {
    const isRepeat = performance.now() - readyTime < REPEATED_TAP_MS;
    if (isRepeat || skipsReading()) readyTime = performance.now();
    if (isRepeat) return [];
    if (view.labels.steer && !one(".chosen")) button.classList.add("chosen");
  }
  if (control === "shift") {
    shift.toggle("latched");
    return [];
  }
  const isShifted = shift.contains("latched") && control.length === 1;
  shift.remove("latched");
  return isShifted ? ["shift", control] : [control];
}

function sendMove(control, pressed, time) {
  if (panel === "answers" && ANSWER_ARROWS.includes(control) && !pressed) {
    const from = layout;
    const release = { type: "move", control, pressed, time: time + ANSWER_HOLD_MS };
    setTimeout(() => layout === from && connection.send(release), ANSWER_HOLD_MS);
  } else {
    connection.send({ type: "move", control, pressed, time });
  }
}

function setLayout(chosen) {
  if (chosen === layout) return;
  touches.releaseAll();
  layout = chosen;
  connection.send({ type: "switch", layout });
}

function showView(next) {
  if (next.program_layout !== (view.program_layout ?? null)) {
    setLayout(next.program_layout ?? ownLayout());
  }
  const isNewQuestion = next.answers.join("\n") !== view.answers.join("\n");
  if (isNewQuestion) one(".chosen")?.classList.remove("chosen");
  if (next.answers.length && !view.answers.length) vibrate(QUESTION_VIBRATION_MS);
  view = next;
  showNotice(view.notice, false);
  render();
}

function render() {
  const wanted = view.answers.length ? "answers" : layout;
  if (wanted !== panel) touches.releaseAll();
  panel = wanted;
  for (const section of all("section")) section.hidden = section.id !== panel;
  for (const button of all("nav button")) {
    button.ariaPressed = button.dataset.layout === layout;
    button.disabled = button.dataset.layout === "keyboard" && Boolean(view.program_layout);
  }
  const phone = `Phone ${view.number ?? ""}`;
  one("#seat").textContent = view.seat || phone;
  one("#title").textContent = [view.seat && phone, view.title].filter(Boolean).join(" · ");
  one("#overlay-title").textContent = view.title || "Cabinet";
  document.body.style.setProperty("--seat", view.colour || "var(--cyan)");
  renderLabels();
  renderAnswers();
}

function renderLabels() {
  for (const button of all("[data-control]:not(.answer)")) {
    const label = view.labels[button.dataset.control] ?? "";
    const repeatsName = label.toLowerCase() === button.dataset.name?.toLowerCase();
    button.lastChild.textContent = repeatsName ? "" : label;
    button.classList.toggle("unused", !label);
    button.hidden = "optional" in button.dataset && !label;
  }
  for (const label of all("[data-label]")) {
    label.textContent = view.labels.steer ?? "";
    label.parentElement.classList.toggle("unused", !view.labels.steer);
  }
  const { steer, fire, back } = view.labels;
  const uses = Object.entries({ ARROWS: steer, RETURN: fire, "⌫": back, ...view.shortcuts });
  for (const digit of "1234567890") uses.push([digit, view.labels[digit]]);
  const items = uses.filter(([, use]) => use);
  one("#shortcuts").replaceChildren(
    ...items.map(([key, use]) => element("li", {}, element("kbd", {}, key), ` ${use}`)),
  );
}

/** While a press would end the reading time, every answer button does that. */
function renderAnswers() {
  const skips = skipsReading();
  const fire = { stick: "fire", hand: "key_enter", keyboard: "return" }[layout];
  const controls = layout === "keyboard" ? ANSWER_ARROWS : ANSWER_DIGITS;
  all(".answer").forEach((button, index) => {
    const text = view.answers[index] ?? "";
    button.dataset.control = skips ? fire : controls[index];
    button.lastChild.textContent = text || (skips ? "Tap when ready" : "");
    button.classList.toggle("long", text.length > 40);
    button.classList.toggle("unused", !view.labels.steer);
  });
}

function showNotice(text, waitsForUser) {
  one("#notice").hidden = !text;
  one("#notice p").textContent = text;
  one("#notice button").hidden = !waitsForUser;
}

buildButtons();
const touches = new Touches(one("main"), controlsOf, sendMove);
const connection = new Connection({
  layout: () => layout,
  onOpen: () => touches.held.forEach((control) => sendMove(control, true, performance.now())),
  onView: showView,
  onDown: showNotice,
});
for (const button of all("nav button")) {
  button.onclick = () => {
    if (!view.program_layout) stored.phoneLayout = button.dataset.layout;
    setLayout(button.dataset.layout);
    render();
  };
}
one("#notice button").onclick = () => connection.open();
render();
