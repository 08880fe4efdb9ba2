// What each undo and correction took out of a match, and how to bring it back.
import { sameEvents, signature } from "./compare.js";
import { isRepeatedAmend, lastTime, playOf } from "./rewrite.js";
import { looksBack } from "./stream.js";

/** @typedef {import("./compare.js").MatchEvent} MatchEvent */
/**
 * @typedef {object} Cancellation
 * @property {number} seq Of the undo or amend.
 * @property {MatchEvent[]} was The play just before it.
 * @property {MatchEvent[]} gone What it took out that is still out.
 * @property {MatchEvent[]} came What it put in that is still in.
 */

/**
 * The events by their content, as one that is brought back is a copy. Repeats are numbered.
 * @param {MatchEvent[]} play
 */
function byContent(play) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    play.map((event) => {
      const said = signature(event);
      counts.set(said, (counts.get(said) ?? 0) + 1);
      return [`${counts.get(said)} ${said}`, event];
    }),
  );
}

/**
 * What event `seq` changed. Null if it was nothing, or is all as it was again.
 * @param {MatchEvent[]} stream
 * @param {number} seq
 * @returns {Cancellation | null}
 */
export function cancellationAt(stream, seq) {
  const event = stream[seq - 1];
  if (!event || !looksBack(event) || isRepeatedAmend(stream, seq - 1)) return null;
  let end = seq;
  while (isRepeatedAmend(stream, end)) end++;
  const [was, after, now] = [seq - 1, end, stream.length].map((length) =>
    byContent(playOf(stream.slice(0, length))),
  );
  const gone = [...was].filter(([key]) => !after.has(key) && !now.has(key)).map(([, each]) => each);
  const came = [...now].filter(([key]) => after.has(key) && !was.has(key)).map(([, each]) => each);
  // Putting an event in takes none out, and can still hand later ones to the other side.
  return gone.length || came.length ? { seq, was: [...was.values()], gone, came } : null;
}

/**
 * The `seq` of each event after the first `seen` that cancelled some of what those showed.
 * @param {MatchEvent[]} stream
 * @param {number} seen
 * @param {Set<string | undefined>} ownIds Events that this phone sent, which are no news to it.
 */
export function cancelledSince(stream, seen, ownIds) {
  const suspects = stream.flatMap((event, index) =>
    index >= seen && looksBack(event) && !(event.id && ownIds.has(event.id)) ? [index + 1] : [],
  );
  if (!suspects.length) return [];
  const shown = new Set(playOf(stream.slice(0, seen)).map(signature));
  return suspects.filter((seq) => {
    const found = cancellationAt(stream, seq);
    return found && (!found.gone.length || found.gone.some((event) => shown.has(signature(event))));
  });
}

/**
 * The play with a cancellation taken back and all since kept. Null if the rules forbid that.
 * @param {MatchEvent[]} stream
 * @param {Cancellation} cancellation
 * @param {(play: MatchEvent[]) => boolean} fits
 */
export function broughtBack(stream, { was, gone, came }, fits) {
  const [isGone, isNew] = [new Set(gone), new Set(came)];
  const now = [...byContent(playOf(stream))].filter(([, event]) => !isNew.has(event));
  const standsNow = new Set(now.map(([key]) => key));
  // Each goes back behind the nearest event before it that still stands.
  /** @type {Map<string, MatchEvent[]>} */
  const behind = new Map();
  let anchor = "";
  for (const [key, event] of byContent(was)) {
    if (isGone.has(event)) behind.set(anchor, [...(behind.get(anchor) ?? []), event]);
    else if (standsNow.has(key)) anchor = key;
  }
  const inPlace = now.flatMap(([key, event]) => [event, ...(behind.get(key) ?? [])]);
  inPlace.unshift(...(behind.get("") ?? []));

  const kept = now.map(([, event]) => event);
  const periods = (/** @type {MatchEvent[]} */ play) =>
    play.filter(({ type }) => type === "period_start").length;
  const wasTheEnd =
    gone.length > 0 && sameEvents(was.slice(-gone.length), gone) && periods(was) === periods(kept);
  const happenedLater = wasTheEnd && (gone[0].t ?? -1) >= lastTime(kept);
  return (happenedLater ? [[...kept, ...gone], inPlace] : [inPlace]).find(fits) ?? null;
}
