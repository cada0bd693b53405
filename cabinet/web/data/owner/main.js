// The owner's pages: the menu, and showing the page that the URL's fragment names.
// A page's module exports `render(signal)`, which returns its content. `signal` aborts on leaving.

import { clearToast } from "./actions.js";
import { errorText, fill, h, note, row } from "./dom.js";
import { followEvents, onEvents } from "./events.js";

const PAGES = {
  overview: { title: "Overview", icon: "screen" },
  health: { title: "Faults and doctor", icon: "spanner" },
  switches: { title: "Switch test", icon: "stick" },
  settings: { title: "Settings", icon: "cog" },
  audits: { title: "Credits and audits", icon: "bars" },
  scores: { title: "High scores", icon: "cup" },
  questions: { title: "Question packs", icon: "question" },
  roms: { title: "ROMs", icon: "pad" },
  access: { title: "Guests and pairing", icon: "player" },
  wiring: { title: "Wiring chart", icon: "plug" },
  system: { title: "Backup and power", icon: "power" },
};

const menuButton = document.querySelector("#menu");
const nav = document.querySelector("nav");
const heading = document.querySelector("h1");
const content = document.querySelector("#page");
let visit = new AbortController();

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const name = Object.hasOwn(PAGES, location.hash.slice(1)) ? location.hash.slice(1) : "overview";
  for (const link of nav.children) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  heading.textContent = PAGES[name].title;
  document.title = `${PAGES[name].title} · Cabinet`;
  content.ariaBusy = "true";
  fill(content, note("Loading…"));
  let children;
  try {
    children = await (await import(`./${name}.js`)).render(signal);
  } catch (error) {
    console.error(error);
    const reload = () => location.reload(); // a browser does not retry a module that failed to load
    children = [errorText(error.message), row(h("button", { onclick: reload }, "Try again"))];
    onEvents(["online"], reload, signal);
  }
  if (signal.aborted) return;
  fill(content, children);
  content.ariaBusy = null;
}

function setMenuOpen(isOpen) {
  menuButton.setAttribute("aria-expanded", isOpen);
}

for (const [name, { title, icon }] of Object.entries(PAGES)) {
  const picture = h("img", { src: `/static/icons/${icon}.svg`, alt: "" });
  nav.append(h("a", { href: `#${name}`, onclick: () => setMenuOpen(false) }, picture, title));
}
menuButton.onclick = () => setMenuOpen(menuButton.getAttribute("aria-expanded") !== "true");
addEventListener("hashchange", () => {
  clearToast();
  show();
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
});
// Otherwise a file that is dropped beside a drop zone replaces the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
followEvents();
show();
