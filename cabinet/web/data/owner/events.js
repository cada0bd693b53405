// Follows the cabinet's events, and notices when it stops or this device is unpaired.

import { follow, get } from "../api.js";

const events = new EventTarget();
const banner = document.querySelector("#offline");

/** The last event of each kind, by its name. */
export const latest = {};

/** Call `listener` on each of these events, until `signal` aborts. "online" follows an outage. */
export function onEvents(names, listener, signal) {
  for (const name of names) events.addEventListener(name, listener, { signal });
}

export function followEvents() {
  follow("events", { onMessage, onClose });
}

function onMessage(message) {
  latest[message.event] = message;
  if (!banner.hidden) {
    banner.hidden = true;
    events.dispatchEvent(new Event("online"));
  }
  events.dispatchEvent(new Event(message.event));
}

async function onClose() {
  try {
    if ((await get("session")).role !== "owner") location.replace(`/pair${location.hash}`);
  } catch (error) {
    const text = `${error.message} Reconnecting…`;
    if (banner.textContent !== text) banner.textContent = text; // or it is read out again
    banner.hidden = false;
  }
}
