// The live view, the status and the current faults.

import { get } from "../api.js";
import { badge, card, facts, h, note, refreshable, withCode } from "./dom.js";
import { latest, onEvents } from "./events.js";
import { capitalised, number } from "./format.js";
import { liveView } from "./live_view.js";

const SCREENS = { attract: "Attract mode", service: "Service menu", menu: "Game menu" };

export async function render(signal) {
  const { titles } = await get("plays");
  const details = await refreshable(async () => describe(await get("status"), titles));
  const refresh = () => details.refresh().catch(() => {}); // the banner reports an outage
  onEvents(["screen", "credits", "fault", "restored", "missed"], refresh, signal);
  const marquee = h("p", { class: "marquee" });
  showMarquee(marquee, signal);
  const cabinet = h("div", { class: "bezel" }, marquee, liveView(signal));
  return h("div", { class: "overview" }, cabinet, details);
}

function showMarquee(element, signal) {
  const update = () => (element.textContent = latest.marquee?.text ?? "");
  onEvents(["marquee"], update, signal);
  update();
}

function describe(status, titles) {
  const inputs = Object.entries(status.inputs).map(([name, state]) =>
    state === "ok" ? badge(name, "ok") : badge(`${name}: ${state}`, "problem"),
  );
  const summary = facts({
    Screen: SCREENS[status.screen] ?? capitalised(status.screen),
    Game: status.game && `${titles[status.game] ?? status.game}${status.paused ? " (paused)" : ""}`,
    Credits: number(status.credits),
    Controls: inputs.length ? h("span", { class: "badges" }, inputs) : "None",
    Display: status.display_mode ?? capitalised(status.display),
    Sound: status.sound_output ?? "None",
    "Missed frames": number(status.missed),
  });
  const isHidden = status.screen === "program";
  const caveat = isHidden && note("The live view cannot show an emulator or another program.");
  return [card("Status", summary, caveat), card("Faults", faults(status.faults))];
}

function faults(byPart) {
  const item = ([part, text]) =>
    h("li", null, badge(part, "problem"), h("p", null, withCode(text)));
  const items = Object.entries(byPart).map(item);
  return [
    items.length ? h("ul", { class: "list" }, items) : h("p", { class: "good" }, "No faults."),
    h("a", { href: "#health" }, "Recent faults and doctor"),
  ];
}
