// Powerplay's question packs: adding one, and those that are installed.

import { get, remove, withQuery } from "../api.js";
import { dangerButton } from "./actions.js";
import { card, fill, h, note, refreshable } from "./dom.js";
import { filePicker } from "./file_picker.js";
import { capitalised, count, number } from "./format.js";
import { packImport } from "./pack_import.js";

const FORMATS = "Or drop it here: CSV, TSV, xlsx, JSON, OpenTriviaQA, Aiken, GIFT or Moodle XML.";

export async function render() {
  const packs = await refreshable(packList);
  const preview = h("div", { class: "stack" });
  const close = () => {
    fill(preview);
    return packs.refresh();
  };
  const picker = filePicker("Choose a file", FORMATS, ([file]) =>
    fill(preview, packImport(file, close)),
  );
  return [card("Add a pack", picker, preview), card("Packs", packs)];
}

async function packList(refresh) {
  const item = ({ name, questions, subjects }, index) => {
    const counts = Object.entries(subjects).filter(([, amount]) => amount);
    const bySubject = counts.map(
      ([subject, amount]) => `${capitalised(subject)} ${number(amount)}`,
    );
    const size = count(questions, "question");
    const removePack = () => remove(withQuery("packs", { name })).then(refresh);
    const attributes = { class: "danger quiet", "aria-label": `Remove ${name}` };
    const isBuiltIn = index === 0;
    return h(
      "li",
      null,
      h("div", null, h("h3", { dir: "auto" }, name), note([size, ...bySubject].join(" · "))),
      !isBuiltIn &&
        dangerButton("Remove", `Remove “${name}”?`, `It has ${size}.`, removePack, attributes),
    );
  };
  return h("ul", { class: "list", "aria-label": "Packs" }, (await get("packs")).map(item));
}
