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

/** The events to append to `log` so that just the nodes in `wanted` stand. */
export function leadTo(wanted, log) {
  const present = standing(log);
  let shared = 0;
  while (shared < present.length && present[shared].event === wanted[shared]?.event) shared++;
  const added = shared < present.length ? [{ type: "undo", back_to: present[shared].seq - 1 }] : [];
  const moved = new Map(wanted.slice(0, shared).map(({ seq }) => [seq, seq]));
  for (const { seq, event } of wanted.slice(shared)) {
    if (event.type !== "amend") added.push(event);
    else if (moved.has(event.target)) added.push({ ...event, target: moved.get(event.target) });
    else continue;
    moved.set(seq, log.length + added.length);
  }
  return added;
}
