// Turns fingers into held controls. Each finger holds a button, or steers the stick or the disc.

const DISC = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split(" ");
const DEAD_ZONE = 0.22; // of the base's radius
const DIAGONAL_RATIO = Math.tan((28 * Math.PI) / 180); // straight pushes get the wider sectors
const HAPTIC_MS = 12;

export class Touches {
  #fingers = new Map(); // by pointer id: the element, and the controls that it holds
  #onMove;
  #controlsOf;
  held = new Set();

  /** `controlsOf(button)` lists what a button holds. `onMove(control, pressed, time)` reports it. */
  constructor(surface, controlsOf, onMove) {
    this.#onMove = onMove;
    this.#controlsOf = controlsOf;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    window.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, (event) => this.#lift([event.pointerId], event.timeStamp));
    }
    window.addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
    // Safari zooms, magnifies and selects in spite of touch-action and user-select.
    for (const type of ["touchstart", "touchend", "gesturestart", "contextmenu"]) {
      surface.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
        passive: false,
      });
    }
  }

  releaseAll() {
    this.#lift([...this.#fingers.keys()], performance.now());
  }

  #down(event) {
    const element = event.target.closest("[data-control], [data-ways]");
    if (!element) return;
    const controls = element.dataset.ways ? steer(element, event) : this.#controlsOf(element);
    this.#fingers.set(event.pointerId, { element, controls });
    element.classList.add("held");
    this.#report(event.timeStamp);
  }

  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    if (finger.element.dataset.ways) {
      finger.controls = steer(finger.element, event);
    } else if ("slide" in finger.element.dataset) {
      const under = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-slide]");
      if (!under || under === finger.element) return;
      finger.element.classList.remove("held");
      under.classList.add("held");
      Object.assign(finger, { element: under, controls: this.#controlsOf(under) });
    }
    this.#report(event.timeStamp);
  }

  #lift(pointerIds, time) {
    for (const id of pointerIds) {
      const element = this.#fingers.get(id)?.element;
      this.#fingers.delete(id);
      element?.classList.remove("held");
      element?.querySelector(".knob")?.style.removeProperty("translate");
    }
    this.#report(time);
  }

  #report(time) {
    const before = this.held;
    this.held = new Set([...this.#fingers.values()].flatMap((finger) => finger.controls));
    const pressed = [...this.held].filter((control) => !before.has(control));
    // Presses go first, so that a thumb that rolls round the disc never seems to have left it.
    for (const control of pressed) this.#onMove(control, true, time);
    for (const control of before) if (!this.held.has(control)) this.#onMove(control, false, time);
    if (pressed.length) vibrate(HAPTIC_MS);
  }
}

export function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
}

/** Move the knob under the finger, and return the directions that it holds. */
function steer(element, event) {
  const base = element.querySelector(".base").getBoundingClientRect();
  const radius = base.width / 2;
  const x = (event.clientX - base.left) / radius - 1;
  const y = (event.clientY - base.top) / radius - 1;
  const distance = Math.hypot(x, y);
  const reach = (radius * 0.58) / Math.max(distance, 0.58);
  element.querySelector(".knob").style.translate = `${x * reach}px ${y * reach}px`;
  if (distance < DEAD_ZONE) return [];
  if (element.dataset.ways === "16") {
    return [`disc_${DISC.at(Math.round((Math.atan2(x, -y) / Math.PI) * 8))}`];
  }
  const across = Math.abs(x) > Math.abs(y) * DIAGONAL_RATIO ? [x > 0 ? "right" : "left"] : [];
  const along = Math.abs(y) > Math.abs(x) * DIAGONAL_RATIO ? [y > 0 ? "down" : "up"] : [];
  return [...across, ...along];
}
