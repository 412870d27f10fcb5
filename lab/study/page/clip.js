import { make } from "./dom.js";

/** @import { Draft } from "./memory.js" */

const retryMilliseconds = 2000;

/**
 * A clip that can be paused and seen again, but not skipped.
 * @param {string} source @param {Draft} draft @param {() => void} changed
 */
export function clip(source, draft, changed) {
  const video = make("video", {
    src: source,
    preload: "auto",
    playsInline: true,
    disablePictureInPicture: true,
    ariaLabel: "The clip to be judged",
  });
  const button = make("button", { type: "button" });
  const progress = make("progress", { value: 0, ariaLabel: "How much of the clip has played" });
  const refresh = () => {
    const again = draft.seen && draft.reached === 0;
    button.textContent = !video.paused ? "Pause" : again ? "Watch again" : "Play the clip";
    button.className = !video.paused || draft.seen ? "quiet" : "";
  };

  video.onclick = button.onclick = () =>
    video.paused ? video.play().catch(refresh) : video.pause();
  video.onplay = video.onpause = video.onemptied = refresh;
  video.oncontextmenu = (event) => event.preventDefault();
  // To seek at all makes an iPhone show the first frame.
  video.onloadedmetadata = () => (video.currentTime = Math.max(draft.reached, 0.001));
  video.ontimeupdate = () => {
    if (!video.duration || !video.isConnected) return;
    progress.value = video.currentTime / video.duration;
    draft.reached = video.ended ? 0 : video.currentTime;
    changed();
  };
  video.onended = () => {
    Object.assign(draft, { seen: true, reached: 0 });
    refresh();
    changed();
  };
  video.onerror = () => {
    button.textContent = "Still loading…";
    setTimeout(() => video.isConnected && video.load(), retryMilliseconds);
  };
  document.onvisibilitychange = () => document.hidden && video.pause();
  refresh();
  return make(
    "div",
    { className: "stage" },
    video,
    make("div", { className: "controls" }, button, progress),
  );
}

/** @param {string} source @param {Draft} draft */
export function picture(source, draft) {
  const image = make("img", { src: source, alt: "The picture to be judged" });
  image.onload = () => (draft.seen = true);
  image.onerror = () =>
    setTimeout(() => image.isConnected && (image.src = source), retryMilliseconds);
  return make("div", { className: "stage" }, image);
}
