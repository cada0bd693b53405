// The guests' link and its QR code, and the devices that are paired.

import { get, post, remove } from "../api.js";
import { actionButton, dangerButton } from "./actions.js";
import { card, code, h, note, refreshable, row } from "./dom.js";
import { onEvents } from "./events.js";
import { count } from "./format.js";

export async function render(signal) {
  const build = (refresh) => Promise.all([guests(refresh), pairings()]);
  const page = await refreshable(build, { class: "cards wide" });
  onEvents(["revoked", "online"], () => page.refresh().catch(() => {}), signal);
  return page;
}

async function guests(refresh) {
  const { url } = await get("guest-link");
  const src = `/api/guest-link.svg?${Date.now()}`; // a new URL, or the browser keeps the old code
  const renew = () => post("guest-link").then(refresh);
  const isLoopback = ["127.0.0.1", "[::1]"].includes(new URL(url).hostname);
  return card(
    "Guests' link",
    h("img", { class: "qr-code", src, alt: "QR code of the guests' link" }),
    h("a", { class: "link", href: url, target: "_blank" }, url),
    isLoopback &&
      note(
        "It works on this machine only. For a phone, start with ",
        code("--listen 0.0.0.0"),
        ".",
      ),
    note("It turns a phone into a controller, and gives nothing else. It lasts one evening."),
    row(
      dangerButton(
        "Change the link",
        "Change the guests' link?",
        "Every guest must scan the new code.",
        renew,
      ),
    ),
  );
}

async function pairings() {
  const paired = (await get("pairings")).count;
  const leaveAfter = (path) => () => remove(path).then(() => location.replace("/pair"));
  const consequence = "This device is unpaired too, and the guests' link changes.";
  return card(
    "Paired devices",
    h("p", null, `${count(paired, "device")} can open these pages.`),
    note("To pair another, open this address on it, and enter the code from the service menu."),
    row(
      actionButton("Unpair this device", leaveAfter("session")),
      dangerButton("Unpair all", "Unpair every device?", consequence, leaveAfter("pairings")),
    ),
  );
}
