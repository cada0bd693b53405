// Choosing files by tapping or by dropping them, and showing an upload's progress.

import { h } from "./dom.js";

/**
 * It sets no `accept`, because iOS then disables files of the types that it does not know, as it
 * does not know a ROM's. The cabinet checks the type.
 */
export function filePicker(label, hint, onFiles, { multiple = false } = {}) {
  const input = h("input", { type: "file", class: "visually-hidden", multiple, onchange });
  const zone = h("label", { class: "drop-zone", ondragover, ondragleave, ondrop }, input);
  zone.append(h("span", { class: "button primary" }, label), h("small", null, hint));

  function onchange() {
    take(input.files);
    input.value = ""; // so that the same file can be chosen again
  }
  function ondragover(event) {
    event.preventDefault();
    zone.classList.add("over");
  }
  function ondragleave() {
    zone.classList.remove("over");
  }
  function ondrop(event) {
    event.preventDefault();
    ondragleave();
    take(event.dataTransfer.files);
  }
  function take(files) {
    if (files.length) onFiles([...files]);
  }
  return zone;
}

/** Once the whole file is sent, the bar shows only that the cabinet is busy with it. */
export function progressBar(label) {
  const bar = h("progress", { "aria-label": label, max: 1, value: 0 });
  bar.onProgress = (fraction) =>
    fraction < 1 ? bar.setAttribute("value", fraction) : bar.removeAttribute("value");
  return bar;
}
