// The live switch test: every control, lit while it is held.

import { follow } from "../api.js";
import { card, errorText, fill, h, hidden, note } from "./dom.js";

export function render(signal) {
  const inputs = h("div", { class: "stack" }, note("Waiting for the cabinet…"));
  const lastPress = h(
    "p",
    { role: "status", class: "last-press" },
    "Press any control on the cabinet.",
  );
  const countsOnOpening = new Map();
  const tested = new Map();

  function presses(input, control) {
    const key = `${input.name}/${control.name}`;
    // The daemon's counts start again when it restarts.
    countsOnOpening.set(key, Math.min(control.presses, countsOnOpening.get(key) ?? Infinity));
    const sinceOpening = control.presses - countsOnOpening.get(key);
    if (sinceOpening > (tested.get(key) ?? 0)) {
      fill(lastPress, "Last press: ", h("strong", null, `${input.name} ${control.label}`));
    }
    tested.set(key, sinceOpening);
    return sinceOpening;
  }

  function inputCard(input) {
    const tiles = input.controls.map((control) => tile(control, presses(input, control)));
    const fault = input.fault ? errorText(input.fault) : null;
    return card(
      [input.name, h("small", null, input.kind)],
      fault,
      h("ul", { class: "tiles" }, tiles),
    );
  }

  function onMessage(message) {
    const none = note("This cabinet has no controls yet. Plug one in, or run the wiring wizard.");
    fill(inputs, message.inputs.length ? message.inputs.map(inputCard) : none);
  }

  follow("switches", { onMessage, signal });
  const help = note("A control is lit while it is held, and green once it has worked.");
  const warning =
    "Presses still work the cabinet: they start games, a coin adds a credit, and holding the " +
    "power button shuts it down. In the service menu's switch test, only that button works.";
  return [help, h("p", { class: "warning" }, warning), lastPress, inputs];
}

function tile({ label, held, flag }, presses) {
  const state = [held && "held", presses && "tested", flag && "flagged"].filter(Boolean).join(" ");
  const detail = [presses && `×${presses}`, flag].filter(Boolean).join(" ");
  return h(
    "li",
    { class: state },
    h("span", null, label),
    held && hidden(" held "),
    h("small", null, detail),
  );
}
