// Runs each match's clock wherever the page has a place for it, and the big screen's siren.
import { armSiren, sirenIsArmed, soundSiren } from "../scorer/siren.js";
import { clockText, elapsedAt } from "../scorer/time.js";
import { serverNow } from "../streams/follow.js";
import "./screen.js";

const TICK_MS = 200;
// A screen that wakes from sleep does not sound for a period that ended long ago.
const SIREN_LATE_SECONDS = 3;

/** @typedef {{clock: import("../scorer/time.js").MatchClock, length: number}} Running */

/** @type {Record<string, Running>} By match. */
let clocks = {};
/** @type {Set<string>} The matches that had time left at the last tick. */
let withTimeLeft = new Set();
let arming = false;

/** @param {Record<string, Running>} latest */
export function takeClocks(latest) {
  clocks = latest;
  tick();
}

function tick() {
  const now = serverNow();
  const sirenButton = document.getElementById("siren");
  if (sirenButton && !arming) {
    arming = true;
    armSiren();
  }
  sirenButton?.toggleAttribute("hidden", sirenIsArmed());

  const hadTimeLeft = withTimeLeft;
  withTimeLeft = new Set();
  let siren = false;
  for (const place of document.querySelectorAll("[data-clock]")) {
    const match = place.getAttribute("data-clock") ?? "";
    let text = "";
    if (clocks[match] && now !== null) {
      const { clock, length } = clocks[match];
      const elapsed = elapsedAt(clock, now);
      text = clockText(elapsed, length) + (clock.since === null ? " paused" : "");
      place.classList.toggle("time-up", elapsed >= length);
      if (elapsed < length) withTimeLeft.add(match);
      else siren ||= hadTimeLeft.has(match) && elapsed - length < SIREN_LATE_SECONDS;
    }
    if (place.textContent !== text) place.textContent = text;
  }
  if (siren && sirenButton) soundSiren();
}

setInterval(tick, TICK_MS);
