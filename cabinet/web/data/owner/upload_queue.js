// Uploads ROMs and pictures one at a time. The queue carries on while another page is shown.

import { get, upload, withQuery } from "../api.js";
import { badge, errorText, fill, h, note } from "./dom.js";
import { progressBar } from "./file_picker.js";
import { bytes } from "./format.js";

const CONFLICT = 409;

export const uploadList = h("ul", { class: "list uploads", "aria-label": "Uploads" });
/** Has an "uploaded" event for each file that is saved. */
export const uploads = new EventTarget();
let queue = Promise.resolve();
let unfinished = 0;

addEventListener("beforeunload", (event) => unfinished && event.preventDefault());

export function enqueue(library, files) {
  if (!unfinished) fill(uploadList);
  for (const file of files) start(uploadList.appendChild(h("li")), library, file, false);
}

function start(item, library, file, replace) {
  const cancelled = new AbortController();
  const progress = progressBar(`Uploading ${file.name}`);
  const button = (label, onclick) =>
    h("button", { class: "quiet", "aria-label": `${label} ${file.name}`, onclick }, label);
  const retry = (label, replacing) => button(label, () => start(item, library, file, replacing));
  function show(detail, action) {
    const title = h(
      "h3",
      null,
      file.name,
      " ",
      h("small", null, `${library.title}, ${bytes(file.size)}`),
    );
    fill(item, h("div", null, title, detail), action);
  }

  async function run() {
    try {
      await send(library, file, replace, {
        onProgress: progress.onProgress,
        signal: cancelled.signal,
      });
      show(null, badge("Saved", "ok"));
      uploads.dispatchEvent(new Event("uploaded"));
    } catch (error) {
      if (error.status === CONFLICT) show(note(error.message), retry("Replace", true));
      else if (!cancelled.signal.aborted) show(errorText(error.message), retry("Retry", replace));
    }
    unfinished -= 1;
  }

  cancelled.signal.onabort = () => show(note("Cancelled."), retry("Retry", replace));
  show(
    progress,
    button("Cancel", () => cancelled.abort()),
  );
  unfinished += 1;
  queue = queue.then(run);
}

async function send(library, file, replace, options) {
  options.signal.throwIfAborted();
  const path = `libraries/${encodeURIComponent(library.name)}`;
  await get(withQuery(`${path}/upload-check`, { file: file.name, size: file.size, replace }));
  await upload(withQuery(`${path}/files`, { file: file.name, replace }), file, options);
}
