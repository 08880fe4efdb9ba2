// Telling whether two events are the same one, or two scorers' taps for the same moment.

/** @typedef {{type: string, t?: number, id?: string, [field: string]: any}} MatchEvent */

// Two fingers never find quite the same point of a pitch.
const NEAR_YARDS = 10;
// One scorer may leave these out where the other gives them.
const OPTIONAL = ["figure", "to", "die"];

/** @type {WeakMap<MatchEvent, string>} */
const signatures = new WeakMap();

/** @param {any} value @returns {any} */
function canonical(value) {
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object") return value;
  const names = Object.keys(value).filter(
    (name) => name !== "id" && (value[name] ?? null) !== null,
  );
  return Object.fromEntries(names.sort().map((name) => [name, canonical(value[name])]));
}

/**
 * Equal for an event and a copy of it that was stored again, under another id.
 * @param {MatchEvent} event
 */
export function signature(event) {
  const text = signatures.get(event) ?? JSON.stringify(canonical(event));
  signatures.set(event, text);
  return text;
}

/**
 * How many events at the start of the two lists are the same.
 * @param {MatchEvent[]} one
 * @param {MatchEvent[]} other
 */
export function sharedStart(one, other) {
  const most = Math.min(one.length, other.length);
  let count = 0;
  while (count < most && signature(one[count]) === signature(other[count])) count++;
  return count;
}

/** @param {MatchEvent[]} one @param {MatchEvent[]} other */
export const sameEvents = (one, other) =>
  one.length === other.length && sharedStart(one, other) === one.length;

/**
 * Whether two taps say the same thing, whenever each was made.
 * @param {MatchEvent} one
 * @param {MatchEvent} other
 */
export function alike(one, other) {
  const [a, b] = [one, other].map((event) => canonical({ ...event, t: null }));
  return Object.keys({ ...a, ...b }).every((name) => {
    if (!(name in a && name in b)) return OPTIONAL.includes(name);
    if (Array.isArray(a[name]) && typeof a[name][0] === "number") {
      return Math.hypot(a[name][0] - b[name][0], a[name][1] - b[name][1]) <= NEAR_YARDS;
    }
    return JSON.stringify(a[name]) === JSON.stringify(b[name]);
  });
}
