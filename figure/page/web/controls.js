/** Turns taps, keys and buttons into calls on the player, and shows the player's state. */

import { byId, setText } from "#dom";
import { followLink, linkTo } from "#link";
import { clockText } from "#words";

/** @import { Following, Player } from "#player" */

const ZOOM_STEP = 1.4;
const TURN_STEP = Math.PI / 12;
const PAN_STEP = 0.1;
/** A pointer that strays by more pixels than this is dragging, and not tapping. */
const TAP_SLACK = 8;

const slider = byId("time", HTMLInputElement);
const speedMenu = byId("speed", HTMLSelectElement);
const followMenu = byId("follow", HTMLSelectElement);

/** @param {Player} player */
function bindButtons(player) {
  const { camera } = player.stage;
  const buttons = {
    play: () => player.togglePlay(),
    "previous-mark": () => player.goToEvent(-1),
    "next-mark": () => player.goToEvent(1),
    "next-animal": () => player.chooseNext(1),
    "zoom-in": () => camera.zoom(1 / ZOOM_STEP),
    "zoom-out": () => camera.zoom(ZOOM_STEP),
    turn: () => camera.turn(3 * TURN_STEP, 0),
    "open-help": () => byId("help", HTMLDialogElement).showModal(),
    "close-card": () => {
      player.choose(null);
      player.stage.canvas.focus();
    },
    "copy-link": () => {
      const field = byId("link", HTMLInputElement);
      field.value = linkTo(player);
      byId("share", HTMLDialogElement).showModal();
      field.select();
    },
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  // In a notebook the page has no address of its own.
  byId("copy-link").hidden = location.protocol === "about:";
}

/** @param {Player} player */
function bindMenus(player) {
  speedMenu.append(...player.speeds.map((speed) => new Option(`${speed}×`, String(speed))));
  speedMenu.addEventListener("change", () => (player.speed = Number(speedMenu.value)));
  followMenu.addEventListener("change", () =>
    player.follow(/** @type {Following} */ (followMenu.value)),
  );
}

/** @param {Player} player */
function bindSlider(player) {
  slider.max = String(player.herd.end);
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => (player.isHeld = true));
  for (const type of ["pointerup", "pointercancel", "touchend"])
    addEventListener(type, () => (player.isHeld = false));
}

/** @param {Player} player */
function bindKeys(player) {
  const { camera, canvas } = player.stage;
  /** @type {Record<string, number[]>} right, and up */
  const arrows = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": () => player.togglePlay(),
    ",": () => player.skip(-1),
    ".": () => player.skip(1),
    home: () => player.seek(0),
    "[": () => player.changeSpeed(-1),
    "]": () => player.changeSpeed(1),
    b: () => player.goToEvent(-1),
    e: () => player.goToEvent(1),
    n: () => player.chooseNext(1),
    p: () => player.chooseNext(-1),
    escape: () => player.choose(null),
    "+": () => camera.zoom(1 / ZOOM_STEP),
    "=": () => camera.zoom(1 / ZOOM_STEP),
    "-": () => camera.zoom(ZOOM_STEP),
    f: () => {
      const { options, selectedIndex } = followMenu;
      player.follow(/** @type {Following} */ (options[(selectedIndex + 1) % options.length].value));
      followMenu.value = player.following;
    },
  };
  addEventListener("keydown", (event) => {
    // A button or a menu that has the focus keeps its own keys.
    if (event.target !== canvas && event.target !== document.body) return;
    const key = event.key.toLowerCase();
    // Many keyboards need AltGr, which counts as Ctrl and Alt, for a bracket.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (isShortcut || !(key in keys || key in arrows)) return;
    event.preventDefault();
    if (key in keys) return keys[key]();
    const [right, up] = arrows[key];
    if (event.shiftKey) camera.pan(right * PAN_STEP, up * PAN_STEP);
    else camera.turn(right * TURN_STEP, (up * TURN_STEP) / 2);
  });
}

/** @param {Player} player */
function bindTaps(player) {
  const { stage } = player;
  const pixelOf = (/** @type {PointerEvent} */ event) =>
    new THREE.Vector2(event.offsetX, event.offsetY);
  /** @type {{pixel: THREE.Vector2, id: number | null} | null} */
  let press = null;
  // The animal is found when the finger lands, since it may have run on by the time it lifts.
  stage.canvas.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    const isFirst = event.isPrimary && event.button === 0;
    press = isFirst ? { pixel, id: stage.animalAt(pixel)?.id ?? null } : null;
  });
  stage.canvas.addEventListener("pointermove", (event) => {
    if (press && pixelOf(event).distanceTo(press.pixel) > TAP_SLACK) press = null;
  });
  stage.canvas.addEventListener("pointerup", () => {
    if (press) player.choose(press.id);
    press = null;
  });
}

/** @param {Player} player */
export function bindControls(player) {
  for (const bind of [bindButtons, bindMenus, bindSlider, bindKeys, bindTaps]) bind(player);
  addEventListener("hashchange", () => followLink(player));
  followLink(player);
}

/** @param {Player} player */
export function showControls(player) {
  const { time, herd } = player;
  const clock = clockText(time, herd.end);
  byId("play").setAttribute("aria-label", player.isPlaying ? "Pause" : "Play");
  setText(byId("clock"), `${clock} / ${clockText(herd.end, herd.end)}`);
  if (!player.isHeld) slider.valueAsNumber = time;
  slider.setAttribute("aria-valuetext", clock);
  // Setting a menu's value while it is open would undo the watcher's choice.
  for (const [menu, value] of /** @type {const} */ ([
    [speedMenu, String(player.speed)],
    [followMenu, player.following],
  ])) {
    if (menu.dataset.shown !== value) menu.value = menu.dataset.shown = value;
  }
  for (const id of ["previous-mark", "next-mark"])
    byId(id, HTMLButtonElement).disabled = herd.run.marks.length === 0;
}
