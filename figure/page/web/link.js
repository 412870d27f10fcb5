/** An address that ends in "#t=12.5&animal=7" names a moment and an animal. */

/** @import { Player } from "#player" */

/**
 * A named moment is held until the watcher plays. Whatever makes no sense is passed over.
 * @param {Player} player
 */
export function followLink(player) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [time, id] = ["t", "animal"].map((name) => Number(fields.get(name) || NaN));
  const [track] = player.herd.reel.tracksOf(id);
  if (Number.isFinite(time)) {
    player.seek(time);
    player.isPlaying = false;
  } else if (track) {
    player.seek(player.herd.reel.times.at(track.first));
  }
  if (track) player.choose(id);
}

/** @param {Player} player */
export function linkTo({ time, chosen }) {
  const address = new URL(location.href);
  address.hash = `t=${Number(time.toFixed(2))}${chosen === null ? "" : `&animal=${chosen}`}`;
  return address.href;
}
