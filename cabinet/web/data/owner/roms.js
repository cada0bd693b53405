// The ROM libraries: uploading ROMs and pictures, and listing and deleting each one's games.

import { get, remove, withQuery } from "../api.js";
import { dangerButton } from "./actions.js";
import { badge, card, code, field, fill, h, note, select, withCode } from "./dom.js";
import { onEvents } from "./events.js";
import { filePicker } from "./file_picker.js";
import { bytes, count } from "./format.js";
import { enqueue, uploadList, uploads } from "./upload_queue.js";

const GAMES_SHOWN = 100;
let chosenName;

export async function render(signal) {
  let libraries = await get("libraries");
  if (!libraries.length) return noLibraries();
  const chosen = () => libraries.find(({ name }) => name === chosenName) ?? libraries[0];
  const [picker, room, problems, games] = [1, 2, 3, 4].map(() => h("div", { class: "stack" }));
  const search = h("input", { id: "search", type: "search", oninput: () => showGames() });
  let [listedName, roms] = [null, []];

  function showGames() {
    fill(games, gameList(roms, search.value, deleteRom));
  }

  async function deleteRom(file) {
    const path = `libraries/${encodeURIComponent(listedName)}/files`;
    const { deleted } = await remove(withQuery(path, { file }));
    await refresh();
    return `Deleted ${deleted.join(", ")}.`;
  }

  async function refresh() {
    const { name } = chosen();
    const [all, found] = await Promise.all([
      get("libraries"),
      get(`libraries/${encodeURIComponent(name)}/roms`),
    ]);
    if (name !== chosen().name) return;
    [libraries, listedName, roms] = [all, name, found];
    fill(room, note(`${bytes(chosen().free_bytes)} free for uploads, in `, code(chosen().folder)));
    fill(
      problems,
      chosen().problems.map((text) => h("p", { class: "warning" }, withCode(text))),
    );
    showGames();
  }

  function choose(name) {
    chosenName = name;
    fill(picker, libraryPicker(chosen()));
    return refresh();
  }

  // A listing waits for a scan, so one for each of many uploads would take every connection.
  let [queue, isQueued] = [Promise.resolve(), false];
  function refreshQuietly() {
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(() => ((isQueued = false), refresh())).catch(() => {}); // see the banner
  }

  uploads.addEventListener("uploaded", refreshQuietly, { signal });
  onEvents(["online"], refreshQuietly, signal);
  await choose(chosen().name);
  const choices = libraries.map(({ name, title }) => ({ value: name, label: title }));
  const system = field("System", select({ id: "system" }, choices, chosenName, choose));
  return h(
    "div",
    { class: "cards wide" },
    card("Upload", system, picker, room, uploadList),
    card("Games", problems, field("Search", search), games),
  );
}

function libraryPicker(library) {
  const types = (name, list, limit) => `${name}: ${list.join(" ")}, up to ${bytes(limit)}.`;
  const hint = [
    types("ROMs", library.rom_types, library.max_rom_bytes),
    types("Pictures, named as their ROMs", library.picture_types, library.max_picture_bytes),
  ];
  const onFiles = (files) => enqueue(library, files);
  return filePicker("Choose files", hint.join("\n"), onFiles, { multiple: true });
}

function gameList(roms, search, deleteRom) {
  const matches = ({ title, file }) =>
    `${title} ${file}`.toLowerCase().includes(search.trim().toLowerCase());
  const found = roms.filter(matches);
  const item = ({ title, file, picture }) =>
    h(
      "li",
      null,
      h("div", null, h("h3", { dir: "auto" }, title), note(file)),
      picture ? badge("Picture", "plain") : null,
      dangerButton(
        "Delete",
        `Delete ${file}?`,
        "The ROM and any picture beside it are deleted for good. Its saved games are kept.",
        () => deleteRom(file),
        { class: "danger quiet", "aria-label": `Delete ${file}` },
      ),
    );
  const limit = found.length > GAMES_SHOWN ? `, of which the first ${GAMES_SHOWN} are shown` : "";
  return [
    h("p", { role: "status", class: "note" }, `${count(found.length, "game")}${limit}.`),
    h("ul", { class: "list", "aria-label": "Games" }, found.slice(0, GAMES_SHOWN).map(item)),
  ];
}

function noLibraries() {
  const how = [
    "Run ",
    code("sudo cabinet install"),
    ", which makes a folder for each system, or add a ",
  ];
  return card(
    "No libraries",
    h("p", null, how, code("[[library]]"), " table to the configuration file."),
  );
}
