// Reading a match's clock, as the server keeps it. It uses no DOM and no device's own date.

const LONGEST = 86_400;

/**
 * @typedef {object} MatchClock Moments are the server's, in seconds since 1970.
 * @property {number} period
 * @property {number} elapsed Seconds played at `since`.
 * @property {number | null} since Null while the clock is stopped.
 * @property {boolean} in_play False from the end of the period.
 * @property {number | null} set_at When a scorer last started, paused or set it.
 */

/**
 * Seconds played in the clock's period.
 * @param {MatchClock} clock
 * @param {number} serverMs
 */
export function elapsedAt({ elapsed, since }, serverMs) {
  return Math.min(LONGEST, elapsed + (since === null ? 0 : Math.max(0, serverMs / 1000 - since)));
}

/**
 * The time left, as "4:59", or the time over, as "+0:02".
 * @param {number} elapsed
 * @param {number} length The period's, in seconds.
 */
export function clockText(elapsed, length) {
  const over = elapsed >= length;
  const whole = over ? Math.floor(elapsed - length) : Math.ceil(length - elapsed);
  return `${over ? "+" : ""}${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
