// The chart of plays: a stacked bar for each day.

import { h, note, table } from "./dom.js";
import { count, number } from "./format.js";

const COLOURS = ["#48d6f0", "#ffbe30", "#f45cbe", "#5ce27a", "#9d8cff", "#ff8a5c"];
const OTHER_COLOUR = "#a9a9c8";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const dayLabel = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });

export function playsChart({ titles, days }) {
  const series = mostPlayed(titles, days);
  if (!series.length) return note(`Nothing has been played in the last ${days.length} days.`);
  const totals = days.map(({ plays }) => sum(Object.values(plays)));
  const top = axisTop(Math.max(...totals));
  const bar = ({ date }, day) => {
    const part = ({ colour, plays }) =>
      plays[day] > 0 &&
      h("span", { style: { height: `${(100 * plays[day]) / top}%`, background: colour } });
    return h(
      "div",
      { title: `${dayLabel(date)}: ${count(totals[day], "play")}` },
      series.map(part),
    );
  };
  const axis = (name, labels) =>
    h(
      "div",
      { class: name },
      labels.map((text) => h("span", null, text)),
    );
  const description = `${count(sum(totals), "play")} in the last ${days.length} days`;
  const dates = [days[0], days[days.length >> 1], days.at(-1)].map(({ date }) => dayLabel(date));
  return [
    h("p", null, `${description}.`),
    h(
      "div",
      { class: "chart", role: "img", "aria-label": `Bar chart of ${description}` },
      axis("y-axis", [top, top / 2, 0].map(number)),
      h("div", { class: "bars" }, days.map(bar)),
      axis("x-axis", dates),
    ),
    h("ul", { class: "legend" }, series.map(legendItem)),
    h("details", null, h("summary", null, "Show as a table"), asTable(series, days, totals)),
  ];
}

/** One series for each colour, and one for all the other games together. */
function mostPlayed(titles, days) {
  const seriesOf = (title, games, colour) => {
    const plays = days.map((day) => sum(games.map((game) => day.plays[game] ?? 0)));
    return { title, colour, plays, total: sum(plays) };
  };
  const total = (game) => seriesOf("", [game]).total;
  const games = [...new Set(days.flatMap(({ plays }) => Object.keys(plays)))];
  const others = games.sort((a, b) => total(b) - total(a)).splice(COLOURS.length);
  const named = games.map((game, rank) => seriesOf(titles[game] ?? game, [game], COLOURS[rank]));
  return [...named, seriesOf("Others", others, OTHER_COLOUR)].filter((series) => series.total);
}

/** A round number whose half is whole. */
function axisTop(highest) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  return Math.ceil(highest / step) * step;
}

function legendItem({ title, colour, total }) {
  return h(
    "li",
    null,
    h("span", { style: { background: colour } }),
    title,
    h("small", null, number(total)),
  );
}

function asTable(series, days, totals) {
  const rows = days.map(({ date }, day) => [
    dayLabel(date),
    ...series.map(({ plays }) => number(plays[day])),
  ]);
  const played = rows.filter((_, day) => totals[day]).reverse();
  const headings = ["Day", ...series.map(({ title }) => title)];
  return table(
    "Plays by day",
    headings,
    played,
    series.map((_, index) => index + 1),
  );
}
