// Requests to the routes under /api/. Each rejects with an ApiError whose message is fit to show.

const RECONNECT_MS = 1000;
const UNREACHABLE = "The cabinet cannot be reached. Check that it is on, and on this network.";
const UPLOAD_FAILED =
  "The upload failed. The cabinet cannot be reached, or the file is too large, or it has changed " +
  "since you chose it.";

export class ApiError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
export const put = (path, body) => request("PUT", path, body);
export const remove = (path) => request("DELETE", path);

/** A path with its query string, leaving out parameters that are empty. */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  return `${path}?${new URLSearchParams(given)}`;
}

/** Send a file as the body. `onProgress` is given the fraction sent, which fetch cannot report. */
export function upload(path, file, { onProgress, signal } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open("POST", `/api/${path}`);
    xhr.responseType = "json";
    xhr.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    xhr.onload = () =>
      xhr.status === 200 ? resolve(xhr.response) : reject(refusal(xhr.status, xhr.response));
    xhr.onerror = () => reject(new ApiError(UPLOAD_FAILED));
    xhr.onabort = () => reject(signal.reason);
    signal?.addEventListener("abort", () => xhr.abort());
    xhr.send(file);
  });
}

/** Follow a WebSocket, reconnecting until `signal` aborts. A message is JSON, or else a Blob. */
export function follow(path, { onMessage, onClose, signal }) {
  if (signal?.aborted) return;
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);
  const close = () => socket.close();
  socket.onmessage = ({ data }) =>
    onMessage(data instanceof Blob ? data : JSON.parse(data), socket);
  socket.onclose = () => {
    signal?.removeEventListener("abort", close);
    if (signal?.aborted) return;
    onClose?.();
    setTimeout(() => follow(path, { onMessage, onClose, signal }), RECONNECT_MS);
  };
  signal?.addEventListener("abort", close);
}

async function request(method, path, body) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { method, ...(body && json) });
    answer = await response.json();
  } catch {
    if (!response || response.ok) throw new ApiError(UNREACHABLE);
  }
  if (!response.ok) throw refusal(response.status, answer);
  return answer;
}

function refusal(status, answer) {
  const message = answer?.error ?? `The web service failed with status ${status}. See its log.`;
  return new ApiError(message, status);
}
