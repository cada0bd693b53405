// Credits, the chart of plays and the audits.

import { get, post, remove } from "../api.js";
import { actionButton, dangerButton } from "./actions.js";
import { playsChart } from "./chart.js";
import { card, cards, facts, h, refreshable, row } from "./dom.js";
import { onEvents } from "./events.js";
import { number } from "./format.js";

export async function render(signal) {
  const page = await refreshable(build);
  onEvents(["credits", "coin", "result", "restored"], () => page.refresh().catch(() => {}), signal);
  return page;
}

async function build(refresh) {
  const [status, plays, audits] = await Promise.all(["status", "plays", "audits"].map(get));
  const clearAudits = dangerButton(
    "Clear audits",
    "Clear the audits?",
    "Every counter returns to zero. Credits and high scores stay.",
    () => remove("audits").then(refresh),
  );
  return [
    credits(status.credits, refresh),
    card("Plays", playsChart(plays)),
    cards(Object.entries(audits).map(([title, rows]) => card(title, facts(rows)))),
    row(clearAudits),
  ];
}

function credits(balance, refresh) {
  const add = () => post("credits").then(refresh);
  const clear = () => remove("credits").then(refresh);
  return card(
    "Credits",
    row(
      h("output", { class: "balance", "aria-label": "Credits held" }, number(balance)),
      actionButton("Add a credit", add, { id: "add-credit", class: "primary" }),
      dangerButton("Clear", "Clear the credits?", "Players lose them.", clear, {
        disabled: !balance,
      }),
    ),
  );
}
