// What `undo` and `amend` do to a list of events. An event's `seq` is its place in the list, from 1.

/** The events that no undo has cancelled, as {seq, event}. */
export function standing(events) {
  const nodes = [];
  events.forEach((event, index) => {
    if (event.type !== "undo") nodes.push({ seq: index + 1, event });
    else if (event.back_to === undefined) nodes.pop();
    else while (nodes.at(-1)?.seq > event.back_to) nodes.pop();
  });
  return nodes;
}

/** The match as it is played: what stands, with every amend in its target's place. */
export function played(events) {
  const nodes = standing(events);
  const replaced = new Map();
  for (const { seq, event } of [...nodes].reverse()) {
    if (event.type === "amend" && !replaced.has(seq) && !replaced.has(event.target)) {
      replaced.set(event.target, event.events);
    }
  }
  return nodes
    .flatMap(({ seq, event }) => (replaced.get(seq) ?? [event]).map((event) => ({ seq, event })))
    .filter(({ event }) => event.type !== "amend");
}

export const looksBack = (event) => event.type === "undo" || event.type === "amend";
