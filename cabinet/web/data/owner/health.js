// Recent faults, and the findings of `cabinet doctor`.

import { get, remove } from "../api.js";
import { actionButton, dangerButton } from "./actions.js";
import { badge, card, errorText, fill, h, note, refreshable, row, withCode } from "./dom.js";
import { onEvents } from "./events.js";
import { capitalised, count, dateAndTime } from "./format.js";

export async function render(signal) {
  const faults = await refreshable(faultHistory);
  onEvents(["fault", "restored", "missed"], () => faults.refresh().catch(() => {}), signal);
  return [card("Recent faults", faults), doctor()];
}

async function faultHistory(refresh) {
  const faults = await get("faults");
  if (!faults.length) return h("p", { class: "good" }, "No faults have been recorded.");
  const item = ({ part, text, when, times, active }) => {
    const state = active ? badge("Now", "problem") : badge("Past", "plain");
    const detail = note(dateAndTime(when), times > 1 && `, ${count(times, "time")}`);
    return h(
      "li",
      null,
      state,
      h("div", null, h("h3", null, part), h("p", null, withCode(text)), detail),
    );
  };
  const clear = () => remove("faults").then(refresh);
  return [
    h("ul", { class: "list findings" }, faults.map(item)),
    row(
      dangerButton(
        "Clear",
        "Clear the recent faults?",
        "Those that are over are forgotten.",
        clear,
      ),
    ),
  ];
}

function doctor() {
  const results = h("div", { class: "stack" });
  async function run() {
    fill(results, h("progress", { "aria-label": "Checking" }), note("Checking the cabinet…"));
    fill(results, await get("doctor").then(findings, (error) => errorText(error.message)));
  }
  const again = actionButton("Check again", run);
  again.click();
  return card("Doctor", results, row(again));
}

function findings({ checks }) {
  const [problems, warnings, passed] = ["problem", "warning", "ok"].map((status) =>
    checks.filter((check) => check.status === status),
  );
  const list = (items) =>
    items.length > 0 && h("ul", { class: "list findings" }, items.map(finding));
  const summary = `${count(problems.length, "problem")}, ${count(warnings.length, "warning")}.`;
  return [
    h("p", { role: "status", class: problems.length ? "error" : "good" }, summary),
    list([...problems, ...warnings]),
    h("details", null, h("summary", null, `${count(passed.length, "check")} passed`), list(passed)),
  ];
}

function finding({ name, status, detail, cure }) {
  const words = [
    h("h3", null, name),
    h("p", null, withCode(detail)),
    cure && note("Fix: ", withCode(cure)),
  ];
  return h(
    "li",
    null,
    badge(status === "ok" ? "OK" : capitalised(status), status),
    h("div", null, words),
  );
}
