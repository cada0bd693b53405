// Shows how a question file is read, lets the owner correct that, and adds it.
// The cabinet keeps no upload, so the file is sent again for each preview.

import { upload, withQuery } from "../api.js";
import { actionButton } from "./actions.js";
import { badge, errorText, field, fill, h, note, row, select } from "./dom.js";
import { progressBar } from "./file_picker.js";
import { bytes, capitalised, count } from "./format.js";
import { columnEditor } from "./pack_columns.js";

const QUESTIONS_SHOWN = 5;
const GRADES = ["For children", "1, easy", "2", "3", "4, expert"];
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  cp1252: "Western European",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp932: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  cp949: "Korean",
};

export function packImport(file, close) {
  const options = { file: file.name, name: file.name.replace(/(.)\.[^.]*$/, "$1") };
  const [fields, columns, result] = ["fields", "stack", "stack"].map((name) =>
    h("div", { class: name }),
  );
  const progress = progressBar("Uploading");
  const add = actionButton("Add", addPack, { class: "primary", disabled: true });
  const cancelled = new AbortController();
  let queue = Promise.resolve();
  let version = 0;

  async function send(path) {
    const { onProgress } = progress;
    progress.hidden = false;
    try {
      return await upload(withQuery(path, options), file, { onProgress, signal: cancelled.signal });
    } finally {
      progress.hidden = true;
    }
  }

  /** Withdraw the preview, and return a function that says whether this is still the last change. */
  function invalidate(message) {
    const current = ++version;
    add.disabled = true;
    fill(result, h("p", { role: "status" }, message));
    return () => current === version;
  }

  // Reading a file takes a Pi seconds, so the changes made meanwhile get one preview between them.
  function preview(changes = {}) {
    Object.assign(options, changes);
    const isLatest = invalidate("Reading the file…");
    queue = queue.then(async () => {
      try {
        const report = isLatest() && (await send("packs/preview"));
        if (isLatest()) show(report, "columns" in changes);
      } catch (error) {
        if (isLatest()) fill(result, errorText(error.message));
      }
    });
  }

  function show(report, keepColumns) {
    if (!fields.children.length) fill(fields, optionFields(options, report, preview));
    if (!keepColumns) fill(columns, columnEditor(report, onColumns));
    fill(result, describe(report));
    add.disabled = !report.playable;
    add.textContent = report.playable ? `Add ${count(report.playable, "question")}` : "Add";
  }

  function onColumns({ spec, header, missing }) {
    if (missing) invalidate(missing);
    else preview({ columns: spec, header });
  }

  async function addPack() {
    panel.inert = true; // the cabinet cannot be stopped once it has the file
    const { pack, added, duplicates } = await send("packs").finally(() => (panel.inert = false));
    await close();
    const already = duplicates ? ` ${count(duplicates, "question")} already there.` : "";
    return `Added ${count(added, "question")} to “${pack}”.${already}`;
  }

  function onCancel() {
    cancelled.abort();
    return close();
  }

  const cancel = actionButton("Cancel", onCancel);
  const title = h("h3", null, file.name, " ", h("small", null, bytes(file.size)));
  const panel = h(
    "div",
    { class: "stack" },
    title,
    fields,
    columns,
    progress,
    result,
    row(add, cancel),
  );
  preview();
  return panel;
}

function optionFields(options, { subjects }, preview) {
  const list = (label, key, none, choices) => {
    const all = [["", none], ...choices].map(([value, text]) => ({ value, label: text }));
    return field(
      label,
      select({ id: `pack-${key}` }, all, "", (value) => preview({ [key]: value })),
    );
  };
  const oninput = ({ target }) => (options.name = target.value);
  return [
    field("Name of the pack", h("input", { id: "pack-name", value: options.name, oninput })),
    list(
      "Subject, where it has none",
      "subject",
      "Any",
      subjects.map((name) => [name, capitalised(name)]),
    ),
    list("Grade, where it has none", "grade", "Any", GRADES.entries()),
    list("Encoding", "encoding", "Detect", Object.entries(ENCODINGS)),
  ];
}

function describe({ error, summary, playable, questions, skipped, skipped_count }) {
  if (!summary) return errorText(error);
  const format = [summary.format, summary.encoding].filter(Boolean).join(", ");
  const counts = [
    badge(`${playable.toLocaleString()} playable`, playable ? "ok" : "problem"),
    skipped_count > 0 && badge(`${skipped_count.toLocaleString()} skipped`, "warning"),
  ];
  const keys = [...new Set(summary.tables.map((table) => table.keys))];
  const answers = keys.length ? ` Answers: ${keys.join("; ")}.` : "";
  // The first, middle and last questions show a misreading that begins part of the way through.
  const all = [...questions.slice(0, QUESTIONS_SHOWN - 2), ...summary.samples];
  const shown = [...new Map(all.map((question) => [question.text, question])).values()];
  return [
    h("p", { role: "status", class: "badges" }, counts),
    error && errorText(error),
    note(`Read as ${format}.${answers}`),
    playable > 0 && h("h3", null, "Check that these answers are right"),
    playable > 0 && h("ul", { class: "list", "aria-label": "Sample questions" }, shown.map(sample)),
    skipped_count > 0 && skippedList(skipped, skipped_count, !playable),
  ];
}

function sample({ text, answer, wrong, subject, grade }) {
  const labels = [subject && capitalised(subject), grade != null && `Grade: ${GRADES[grade]}`];
  const options = [badge(`✓ ${answer}`, "ok"), wrong.map((option) => badge(option, "plain"))];
  const parts = [h("p", { dir: "auto" }, text), h("p", { class: "badges" }, options)];
  return h(
    "li",
    null,
    h("div", { class: "sample" }, parts, note(labels.filter(Boolean).join(" · "))),
  );
}

function skippedList(skipped, total, open) {
  const item = ({ where, why }) => h("li", null, `${capitalised(where)}: ${why}.`);
  const more =
    total > skipped.length && note(`And ${(total - skipped.length).toLocaleString()} more.`);
  return h(
    "details",
    { open },
    h("summary", null, "What was skipped, and why"),
    h("ul", null, skipped.map(item)),
    more,
  );
}
