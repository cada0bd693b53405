// Where each wire goes, as `cabinet config wiring` prints and draws it.

import { get } from "../api.js";
import { card, h, note, row, table } from "./dom.js";

const PICTURE = "/api/wiring.svg";

export async function render() {
  const { boards, warnings } = await get("wiring");
  const wired = boards.filter(({ rows }) => rows.length);
  if (!wired.length)
    return note("Nothing is wired to this cabinet's pins. USB controls need no chart.");
  const link = (label, attributes) =>
    h("a", { class: "button", href: PICTURE, ...attributes }, label);
  return [
    warningCards(warnings),
    card(
      "Diagram",
      row(
        link("Open full size", { target: "_blank" }),
        link("Download", { download: "wiring.svg" }),
      ),
      h("img", {
        class: "diagram",
        src: PICTURE,
        alt: "The wiring diagram. The tables below list its wires.",
      }),
    ),
    h(
      "div",
      { class: "cards wide" },
      wired.map(({ name, title, headings, rows }) =>
        card([name, h("small", null, title)], table(name, headings, rows)),
      ),
    ),
  ];
}

/** Each warning begins with its heading and a colon. */
function warningCards(warnings) {
  const groups = new Map();
  for (const warning of warnings) {
    const [heading, ...text] = warning.split(": ");
    groups.set(heading, [...(groups.get(heading) ?? []), h("li", null, text.join(": "))]);
  }
  return [...groups].map(([heading, items]) => card(heading, h("ul", null, items)));
}
