// Two phones have each gone on from the same point. Here is what the match could become.
import { alike, sameEvents } from "./compare.js";
import { lastTime, playOf } from "./rewrite.js";
import { played } from "./stream.js";

/** @typedef {import("./compare.js").MatchEvent} MatchEvent */
/**
 * @typedef {object} Forecast
 * @property {(play: MatchEvent[]) => any} state
 * @property {(play: MatchEvent[]) => boolean} fits
 */

// With only key moments recorded, the same tap made further apart than this may be another goal.
const SAME_MOMENT_SECONDS = 30;

/** @param {MatchEvent} event */
const isPlay = (event) => event.type !== "note";

/** @param {MatchEvent[]} one @param {MatchEvent[]} other */
const allAlike = (one, other) =>
  one.length === other.length && one.every((event, index) => alike(event, other[index]));

/**
 * What stands in the place of each of the first `base` events, and what was added after them.
 * @param {MatchEvent[]} stream
 * @param {number} base
 */
function split(stream, base) {
  /** @type {MatchEvent[][]} */
  const past = Array.from({ length: base }, () => []);
  /** @type {MatchEvent[]} */
  const added = [];
  for (const { seq, event } of played(stream)) (past[seq - 1] ?? added).push(event);
  return { past, added };
}

/**
 * For each of their taps that this phone made too, this phone's.
 * @param {MatchEvent[]} theirs
 * @param {MatchEvent[]} mine
 * @param {boolean} keyMoments Else every roll or flick is there, and so they pair off in order.
 */
function pairUp(theirs, mine, keyMoments) {
  /** @type {Map<MatchEvent, MatchEvent>} */
  const pairs = new Map();
  let next = 0;
  for (const tap of mine) {
    const close = (/** @type {MatchEvent} */ other) =>
      tap.type.startsWith("period") ||
      Math.abs((other.t ?? 0) - (tap.t ?? 0)) <= SAME_MOMENT_SECONDS;
    const found = theirs.findIndex(
      (other, index) =>
        (keyMoments ? index >= next && close(other) : index === next) && alike(other, tap),
    );
    if (found >= 0) {
      pairs.set(theirs[found], tap);
      next = found + 1;
    } else if (!keyMoments) break;
  }
  return pairs;
}

/**
 * `play` and then `rest`, whose times are raised where they would run backwards.
 * @param {MatchEvent[]} play
 * @param {MatchEvent[]} rest
 */
function followedBy(play, rest) {
  let floor = lastTime(play);
  const timed = rest.map((event) => {
    floor = event.type === "period_start" ? 0 : Math.max(floor, event.t ?? 0);
    return event.t === undefined || event.t === floor ? event : { ...event, t: floor };
  });
  return [...play, ...timed];
}

/**
 * The plays to choose from. `agreed` is set if there is nothing to ask, and `both` if it fits.
 * @param {{log: MatchEvent[], base: number, queue: MatchEvent[]}} outbox
 *   `log` is the server's stream, and `queue` was tapped after the first `base` events of it.
 * @param {Forecast} forecast
 * @param {boolean} keyMoments
 */
export function reconcile({ log, base, queue }, forecast, keyMoments) {
  const myStream = [...log.slice(0, base), ...queue];
  const [start, their, my] = [log.slice(0, base), log, myStream].map((each) => split(each, base));
  const pairs = pairUp(their.added.filter(isPlay), my.added.filter(isPlay), keyMoments);
  const paired = new Set(pairs.values());
  const myRest = my.added.filter((event) => !paired.has(event));

  const differs = start.past.map((_, at) => !allAlike(my.past[at], their.past[at]));
  const [byMe, byThem] = [my, their].map(({ past }) =>
    start.past.map((was, at) => differs[at] && !sameEvents(was, past[at])),
  );
  const iDiffer = byMe.includes(true) || myRest.some(isPlay);
  const theyDiffer = byThem.includes(true) || their.added.filter(isPlay).length > pairs.size;

  /** @param {boolean[]} useMine */
  const pastWith = (useMine) =>
    their.past.flatMap((events, at) => (useMine[at] ? my.past[at] : events));
  /** @param {MatchEvent[]} one @param {MatchEvent[]} other */
  function endAlike(one, other) {
    const [a, b] = [one, other].map((play) => forecast.state(play));
    return ["home", "away"].every((side) => a.score[side].points === b.score[side].points);
  }

  const theirs = playOf(log);
  const asTapped = playOf(myStream);
  // Their copies of the taps that both made are stored already, so those are the ones to keep.
  const shared = their.added.filter((event) => pairs.has(event) || !isPlay(event));
  const onTheirCopies = followedBy([...pastWith(differs), ...shared], myRest);
  const copiesServe = forecast.fits(onTheirCopies) && endAlike(onTheirCopies, asTapped);
  const mine = copiesServe ? onTheirCopies : asTapped;

  const merged = followedBy([...pastWith(byMe), ...their.added], myRest);
  const clash = byMe.some((changed, at) => changed && byThem[at]);
  const both = !clash && forecast.fits(merged) ? merged : null;
  const onMyCopies = theirs.map((event) => pairs.get(event) ?? event);
  const agree = iDiffer ? !theyDiffer && copiesServe : endAlike(theirs, onMyCopies);
  return { theirs, mine, both: iDiffer && theyDiffer ? both : null, agreed: agree ? both : null };
}
