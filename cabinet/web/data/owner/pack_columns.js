// Lets the owner say what each column of a table holds, and writes that as `--columns` takes it.

import { field, fill, h, note, row, select } from "./dom.js";

const ROLES = {
  "": "Ignore",
  question: "Question",
  right: "Right answer",
  wrong: "Wrong answer",
  options: "Option",
  correct: "Key (A-D, 1-4)",
  subject: "Subject",
  grade: "Grade",
  picture: "Picture",
};
const SHARED_ROLES = ["wrong", "options"];
const NUMBERING = { "": "Detect", 1: "1 is the first option", 0: "0 is the first option" };
const CELLS_SHOWN = 3;

const choices = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

/** `onChange` is given `{ spec, header }`, or `{ missing }` with what must still be chosen. */
export function columnEditor({ rows, roles, header, error }, onChange) {
  if (!rows.length) return null;
  const width = Math.max(...rows.map((cells) => cells.length));
  const roleOf = (column) => Object.keys(ROLES).find((role) => roles[role]?.includes(column + 1));
  const assigned = Array.from({ length: width }, (_, column) => roleOf(column) ?? "");
  const editor = h("div", { class: "stack" });
  let firstNumber = "";
  let isGuess = Boolean(error) && assigned.some(Boolean);

  function assign(column, role) {
    const previous = assigned.indexOf(role);
    if (role && previous >= 0 && !SHARED_ROLES.includes(role)) assigned[previous] = "";
    assigned[column] = role;
    apply();
  }

  function apply() {
    isGuess = false;
    draw();
    onChange({ ...specification(assigned, firstNumber), header });
  }

  function columnCard(role, column) {
    const list = select({ id: `column-${column}` }, choices(ROLES), role, (to) =>
      assign(column, to),
    );
    const cells = rows.slice(0, CELLS_SHOWN).map((cells) => h("p", { dir: "auto" }, cells[column]));
    return h(
      "div",
      { class: role ? "column" : "column ignored" },
      field(`Column ${column + 1}`, list),
      cells,
    );
  }

  function headerChoice() {
    const onchange = ({ target }) => ((header = target.checked), apply());
    const box = h("input", { id: "header", type: "checkbox", checked: header, onchange });
    return h("label", { class: "tick" }, box, "The first row has headings, not a question");
  }

  function draw() {
    const setNumbering = (value) => ((firstNumber = value), apply());
    const numbering = select({ id: "numbering" }, choices(NUMBERING), firstNumber, setNumbering);
    fill(
      editor,
      h("h3", null, "What each column holds"),
      h("div", { class: header ? "columns headed" : "columns" }, assigned.map(columnCard)),
      headerChoice(),
      assigned.includes("correct") && row(field("Where a key is a number", numbering)),
      isGuess &&
        row(h("button", { onclick: apply }, "Try these columns"), note("They are a guess.")),
    );
  }

  draw();
  return editor;
}

function specification(assigned, firstNumber) {
  const columnsOf = (role) =>
    assigned.flatMap((other, column) => (other === role ? column + 1 : []));
  const has = (role) => assigned.includes(role);
  const [byAnswer, byKey] = [has("right") || has("wrong"), has("options") || has("correct")];
  if (byAnswer && byKey) {
    return {
      missing: "Choose a right answer with wrong answers, or options with a key, but not both.",
    };
  }
  const needed = ["question", ...(byKey ? ["options", "correct"] : ["right", "wrong"])];
  const missing = needed.filter((role) => !has(role)).map((role) => ROLES[role]);
  if (missing.length) return { missing: `Still to choose: ${missing.join(", ")}.` };
  const parts = [...new Set(assigned)]
    .filter(Boolean)
    .map((role) => `${role}=${columnsOf(role).join("+")}`);
  return { spec: [...parts, ...(byKey && firstNumber ? [`from=${firstNumber}`] : [])].join(",") };
}
