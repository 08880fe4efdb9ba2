// Making a match read as wanted, by appending to its stream.
import { sharedStart, signature } from "./compare.js";
import { played, standing } from "./stream.js";

/** @typedef {import("./compare.js").MatchEvent} MatchEvent */
/** @typedef {{seq: number, event: MatchEvent}} Node */

const EVENTS_PER_AMEND = 500;

/** @param {Node[]} nodes */
export const eventsOf = (nodes) => nodes.map(({ event }) => event);

/**
 * The match as it is played, with no undo or amend left in it.
 * @param {MatchEvent[]} stream
 */
export const playOf = (stream) => eventsOf(played(stream));

/** @param {MatchEvent} event @returns {MatchEvent} */
export const withoutId = ({ id: _, ...event }) => event;

/**
 * The events to append to `stream` so that it plays as `wanted`.
 * @param {MatchEvent[]} stream
 * @param {MatchEvent[]} wanted
 * @returns {MatchEvent[]}
 */
export function rewrite(stream, wanted) {
  /** @type {Node[]} */
  const nodes = played(stream);
  const present = eventsOf(nodes);
  const shared = sharedStart(present, wanted);
  if (shared === present.length) return wanted.slice(shared);

  const { seq } = nodes[shared];
  // After a correction, several events may stand in the place of one.
  const first = nodes.findIndex((node) => node.seq === seq);
  const later = eventsOf(nodes.filter((node) => node.seq > seq));
  const end = wanted.length - later.length;
  const restIsKept = end >= first && sharedStart(later, wanted.slice(end)) === later.length;
  if (later.length && restIsKept && end - first <= EVENTS_PER_AMEND) {
    return [{ type: "amend", target: seq, events: wanted.slice(first, end).map(withoutId) }];
  }
  return [{ type: "undo", back_to: seq - 1 }, ...amendsBefore(stream, seq), ...wanted.slice(first)];
}

/**
 * The corrections to events before `seq` that an undo back to it would cancel with the rest.
 * @param {MatchEvent[]} stream
 * @param {number} seq
 */
function amendsBefore(stream, seq) {
  /** @type {Node[]} */
  const amends = standing(stream).filter((node) => node.seq >= seq && node.event.type === "amend");
  const replaced = new Set();
  for (const node of [...amends].reverse()) {
    if (!replaced.has(node.seq)) replaced.add(node.event.target);
  }
  return eventsOf(amends.filter((node) => node.event.target < seq && !replaced.has(node.seq)));
}

/**
 * Whether the event at `index` is an earlier correction that `rewrite` said again after an undo.
 * @param {MatchEvent[]} stream
 * @param {number} index
 */
export function isRepeatedAmend(stream, index) {
  if (stream[index]?.type !== "amend") return false;
  let before = index - 1;
  while (stream[before]?.type === "amend") before--;
  if (stream[before]?.type !== "undo" || stream[before].back_to === undefined) return false;
  const said = signature(stream[index]);
  return stream
    .slice(0, before)
    .some((event) => event.type === "amend" && signature(event) === said);
}

/**
 * What Undo would cancel, and the events that do it. Null if nothing stands.
 * @param {MatchEvent[]} stream
 * @returns {{node: Node, events: MatchEvent[]} | null}
 */
export function undoing(stream) {
  const node = standing(stream).at(-1);
  if (!node) return null;
  const last = isRepeatedAmend(stream, node.seq - 1) && played(stream).at(-1);
  if (!last) return { node, events: [{ type: "undo" }] };
  return { node: last, events: rewrite(stream, playOf(stream).slice(0, -1)) };
}

/**
 * The latest time in the period that `play` ends in.
 * @param {MatchEvent[]} play
 */
export const lastTime = (play) =>
  play.findLast(({ type, t }) => t !== undefined || type === "period_start")?.t ?? 0;
