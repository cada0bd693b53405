// The phone's connection to the cabinet. cabinet/input/phone_messages.py defines the messages.

const RETRY_MS = 250;
const REFUSED_RETRY_MS = 2000;
const SILENCE_MS = 2000; // the cabinet pings five times a second
const CONNECT_MS = 5000;
const EXPIRED = "This link has expired. Scan the QR code on the cabinet's screen.";

/** Storage that lasts for the page's life if the browser blocks localStorage. */
export const stored = (() => {
  try {
    return window.localStorage ?? {};
  } catch {
    return {};
  }
})();

stored.phoneKey ??= crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Stays connected while the page is visible. A hidden page disconnects, to release its controls. */
export class Connection {
  #socket = null;
  #timer = 0;
  #handlers;

  /** `handlers` has `layout()`, `onOpen()`, `onView(view)` and `onDown(reason, waitsForUser)`. */
  constructor(handlers) {
    this.#handlers = handlers;
    document.addEventListener("visibilitychange", () => this.open());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    window.addEventListener("pagehide", () => this.#close());
    this.open();
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  open() {
    this.#close();
    if (document.hidden) return;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/phone`);
    this.#socket = socket;
    this.#after(CONNECT_MS, () => this.#lost());
    socket.onopen = () => {
      const number = Number(stored.phoneNumber) || 0;
      this.send({ type: "hello", key: stored.phoneKey, layout: this.#handlers.layout(), number });
      this.#handlers.onOpen();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lost();
  }

  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lost());
    if (message.type === "ping") {
      this.send({ type: "pong", sent: message.sent, time: performance.now() });
    } else if (message.type === "view") {
      stored.phoneNumber = message.number;
      this.#socket.hasView = true;
      this.#handlers.onView(message);
    } else if (message.type === "closed") {
      const delay = this.#socket.hasView ? RETRY_MS : REFUSED_RETRY_MS;
      this.#close();
      this.#handlers.onDown(message.reason, !message.retry);
      if (message.retry) this.#after(delay, () => this.open());
    }
  }

  /** A browser does not say why a WebSocket was refused, so ask whether the link is still valid. */
  async #lost() {
    const hadView = this.#socket?.hasView;
    this.#close();
    this.#after(hadView ? RETRY_MS : REFUSED_RETRY_MS / 2, () => this.open());
    if (hadView) return this.#handlers.onDown("Reconnecting…", false);
    const session = await fetch("/api/session").then((reply) => reply.json(), () => null);
    if (this.#socket?.hasView) return;
    if (session?.role === "stranger") this.#close();
    const problem = session?.error ?? "The cabinet cannot be reached. Check your Wi-Fi.";
    const reason = { stranger: EXPIRED, guest: "Reconnecting…", owner: "Reconnecting…" };
    this.#handlers.onDown(reason[session?.role] ?? problem, false);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
