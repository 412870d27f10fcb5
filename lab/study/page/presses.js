// The second half of a double click or tap must not press whatever has taken the first one's place.
// A browser counts a mouse's clicks, but not every phone counts taps, so those go by place and time.

/** How long it takes to see that the screen has changed, and to stop tapping. */
const reactionMilliseconds = 700;
const fingerPixels = 48;

/** @type {PointerEvent | undefined} */
let lastPress;
/** @type {PointerEvent | undefined} */
let pressBeforeScreen;
/** The tap that brought this screen. @type {{ x: number, y: number, until: number } | undefined} */
let spentTap;
let replacedSinceClick = false;
let repeatedTap = false;

/** To be called when the screen has been replaced, or has scrolled by itself. */
export function ignoreRepeatedPress() {
  replacedSinceClick = true;
  pressBeforeScreen = lastPress;
  spentTap = lastPress && {
    x: lastPress.clientX,
    y: lastPress.clientY,
    until: performance.now() + reactionMilliseconds,
  };
  repeatedTap = false;
}

document.addEventListener(
  "pointerdown",
  (press) => {
    lastPress = press;
    repeatedTap =
      press.pointerType !== "mouse" &&
      spentTap !== undefined &&
      press.timeStamp < spentTap.until &&
      Math.hypot(press.clientX - spentTap.x, press.clientY - spentTap.y) < fingerPixels;
    spentTap =
      spentTap && repeatedTap
        ? { ...spentTap, until: press.timeStamp + reactionMilliseconds }
        : undefined;
  },
  { capture: true },
);

for (const type of /** @type {const} */ (["mousedown", "click"])) {
  document.addEventListener(
    type,
    (event) => {
      if (event.detail === 0) return; // from a key
      // A finger may have come down on the old screen, and lift from the new one.
      const straddles = lastPress === pressBeforeScreen && event.timeStamp < (spentTap?.until ?? 0);
      if (repeatedTap || straddles || (event.detail > 1 && replacedSinceClick)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        replacedSinceClick = false;
      }
    },
    { capture: true },
  );
}
