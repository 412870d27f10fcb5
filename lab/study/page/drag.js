import { make } from "./dom.js";

/** How far a pointer must travel before it counts as a drag, and not as a shaky tap. */
const fingerSlackPixels = 12;
const mouseSlackPixels = 3;
const thumbPixels = 16;

/**
 * Wraps a slider so that only a sideways drag or a key moves it. A bare one jumps to wherever it is
 * touched, also by a stray tap or by a swipe that is meant to scroll.
 * @param {HTMLInputElement} input
 */
export function dragged(input) {
  const track = make("span", { className: "track" }, input);
  /** @type {{ press: PointerEvent, from: number, moving: boolean } | undefined} */
  let drag;

  /** @param {number} value */
  function set(value) {
    if (input.disabled) return;
    input.valueAsNumber = value; // which keeps it within the range
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  track.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    drag = { press, from: input.valueAsNumber, moving: false };
    track.setPointerCapture(press.pointerId);
  });
  track.addEventListener("pointermove", ({ pointerId, pointerType, clientX, clientY }) => {
    if (pointerId !== drag?.press.pointerId) return;
    const [across, down] = [clientX - drag.press.clientX, clientY - drag.press.clientY];
    if (!drag.moving) {
      const slack = pointerType === "mouse" ? mouseSlackPixels : fingerSlackPixels;
      if (Math.hypot(across, down) < slack) return;
      drag.moving = Math.abs(across) > 1.5 * Math.abs(down);
      if (!drag.moving) {
        drag = undefined;
        return;
      }
    }
    const range = Number(input.max) - Number(input.min);
    set(drag.from + (range * across) / (track.clientWidth - thumbPixels));
  });
  track.addEventListener("pointerup", () => (drag = undefined));
  // The browser has taken the gesture for a scroll or a pinch after all.
  track.addEventListener("pointercancel", () => {
    if (drag?.moving) set(drag.from);
    drag = undefined;
  });
  return track;
}
