// What a correction does to the events after it, and the ruling that keeps them as they were.

/** @typedef {import("./compare.js").MatchEvent} MatchEvent */
/** @typedef {{event: MatchEvent, before: any, after: any}} Step */
/** @typedef {{put: MatchEvent[], state: any, ruling?: Step}} Way */

/** What a step did, by which to tell that it still means the same. @param {Step} step */
function meaning({ event, before, after }) {
  if (["note", "result", "forfeit"].includes(event.type)) return "";
  const gains = ["home", "away"].map(
    (side) => after.score[side].points - before.score[side].points,
  );
  return [after.possession, ...gains].join();
}

/**
 * The legal ways to put `draft` in the place of `count` steps from `index`.
 * @param {any} forecast
 * @param {Step[]} steps
 * @param {{index: number, count: number, draft: MatchEvent[]}} change
 * @returns {{ways: Way[], harmless: boolean}} `harmless` if the rest follows on unchanged.
 */
export function waysToCorrect(forecast, steps, { index, count, draft }) {
  const events = steps.map(({ event }) => event);
  const [earlier, later] = [events.slice(0, index), events.slice(index + count)];

  /** @param {MatchEvent[]} put */
  function tried(put) {
    const play = [...earlier, ...put, ...later];
    if (!forecast.fits(play)) return null;
    /** @type {Step[]} */
    const after = forecast.steps(play);
    const last = index + put.length - 1;
    const meant = (/** @type {Step[]} */ some) => some.map(meaning).join(" ");
    const unchanged = meant(after.slice(last + 1)) === meant(steps.slice(index + count));
    return { put, state: forecast.state(play), unchanged, last: after[last] };
  }

  const plain = tried(draft);
  if (plain?.unchanged) return { ways: [plain], harmless: true };
  const ruling = later.length > 0 && forecast.rulingFor(steps[index + count].before);
  const ruled = ruling && tried([...draft, { ...ruling, t: steps[index].event.t }]);
  const ways = [ruled && { ...ruled, ruling: ruled.last }, plain];
  return { ways: ways.filter(Boolean), harmless: false };
}
