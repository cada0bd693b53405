// The picture of the cabinet's screen. It asks for the next only when the last has arrived, so a
// slow network gets fewer pictures and never old ones.

import { h } from "./dom.js";

const RETRY_MS = 1000;
const TIMEOUT_MS = 10_000;

export function liveView(signal) {
  const size = { width: 640, height: 360 };
  const canvas = h("canvas", { ...size, class: "live", role: "img", "aria-label": "Live view" });
  keepDrawing(canvas, signal);
  return canvas;
}

async function keepDrawing(canvas, signal) {
  let etag = "";
  while (!signal.aborted) {
    await new Promise(requestAnimationFrame); // which waits for as long as the tab is hidden
    try {
      const options = {
        headers: { "If-None-Match": etag },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      };
      const response = await fetch("/api/screen.png", options);
      if (response.status !== 304) {
        draw(canvas, await createImageBitmap(await response.blob()));
        etag = response.headers.get("ETag");
      }
      canvas.dataset.state = "live";
    } catch {
      canvas.dataset.state = "stale";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function draw(canvas, picture) {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
}
