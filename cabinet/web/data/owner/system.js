// Backup, restore, restart and shut down.

import { post, upload } from "../api.js";
import { confirm, dangerButton } from "./actions.js";
import { card, code, errorText, fill, h, note, row } from "./dom.js";
import { filePicker, progressBar } from "./file_picker.js";

export function render() {
  return h("div", { class: "cards wide" }, backup(), restore(), power());
}

function backup() {
  return card(
    "Backup",
    h("p", null, "One file with the credits, scores, saves, settings, audits and question packs."),
    note(
      "It has no ROMs. For the configuration file too, run ",
      code("cabinet backup --full"),
      ".",
    ),
    row(h("a", { class: "button primary", href: "/api/backup" }, "Download a backup")),
  );
}

function restore() {
  const outcome = h("div", { class: "stack", role: "status" });

  async function onFiles([file]) {
    const consequence =
      "It replaces everything that a backup holds, and ends any game in progress.";
    if (!(await confirm(`Restore ${file.name}?`, consequence, "Restore"))) return;
    const progress = progressBar("Restoring");
    fill(outcome, progress);
    try {
      const { kept } = await upload("restore", file, progress);
      const previous = kept && note("What it replaced is kept as ", code(kept), ".");
      fill(outcome, h("p", { class: "good" }, `Restored ${file.name}.`), previous);
    } catch (error) {
      fill(outcome, errorText(error.message));
    }
  }

  const hint = "Or drop it here. The configuration file is not changed.";
  return card("Restore", filePicker("Choose a backup", hint, onFiles), outcome);
}

function power() {
  const send = (action, message) => () => post(`power/${action}`).then(() => message);
  const restart = send("restart", "Restarting. This page reconnects by itself.");
  const shutDown = send("off", "Shutting down. Wait until the screen is off before you unplug it.");
  return card(
    "Power",
    h("p", null, "A game in progress is saved first."),
    row(
      dangerButton(
        "Restart",
        "Restart the cabinet?",
        "Play stops until it has started again.",
        restart,
      ),
      dangerButton(
        "Shut down",
        "Shut the cabinet down?",
        "It cannot be started from here.",
        shutDown,
      ),
    ),
  );
}
