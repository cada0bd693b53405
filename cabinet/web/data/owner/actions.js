// Buttons that act on the cabinet: asking first, and saying how it went.

import { fill, h, row } from "./dom.js";

const TOAST_MS = 5000;
const toastElement = document.querySelector("#toast");
let toastTimer;

/** Show a message. An error stays until it is dismissed or replaced. */
export function toast(message, isError = false) {
  clearTimeout(toastTimer);
  const dismiss = isError && h("button", { onclick: clearToast }, "Dismiss");
  fill(
    toastElement,
    h("div", { class: isError ? "failed" : "done" }, h("p", null, message), dismiss),
  );
  if (!isError) toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  fill(toastElement);
}

/** Run an action, and show the message that it returns, or its error. */
export async function attempt(action) {
  try {
    const message = await action();
    if (typeof message === "string") toast(message);
  } catch (error) {
    toast(error.message, true);
  }
}

/** Ask before something that cannot be undone. Resolves to whether the owner agreed. */
export function confirm(question, consequence, verb) {
  const buttons = row(
    h("button", { value: "", autofocus: true }, "Cancel"),
    h("button", { value: "yes", class: "danger" }, verb),
  );
  const form = h(
    "form",
    { method: "dialog", class: "card" },
    h("h3", { id: "question" }, question),
  );
  form.append(h("p", null, consequence), buttons);
  const dialog = document.body.appendChild(h("dialog", { "aria-labelledby": "question" }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** A button that ignores presses while its action runs. `disabled` would lose the keyboard's focus. */
export function actionButton(label, action, attributes) {
  const button = h("button", { type: "button", ...attributes, onclick }, label);
  async function onclick() {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await attempt(action);
    button.ariaBusy = null;
  }
  return button;
}

/** An `actionButton` that asks first. */
export function dangerButton(label, question, consequence, action, attributes) {
  const ask = async () => (await confirm(question, consequence, label)) && action();
  return actionButton(label, ask, { class: "danger", ...attributes });
}
