// The match so far, and correcting an event in it.
import { button, h } from "./dom.js";
import { choices, openSheet } from "./sheets.js";
import { standing } from "./stream.js";
import { counted, describe, minutes, scoreline } from "./words.js";

/** The latest `most` steps, newest first. */
export function historyList(desk, most) {
  const { steps } = desk;
  if (!steps.length) return h("p", { class: "muted" }, "Nothing has been recorded yet.");
  const row = (step) => {
    const scored = scoreline(step.before) !== scoreline(step.after);
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: step.seq > desk.outbox.base && "waiting", onclick: () => offerCorrections(desk, steps, step) },
        h("time", {}, step.event.t === undefined ? "" : minutes(step.event.t)),
        h("span", {}, describe(step, desk)),
        scored && h("b", {}, scoreline(step.after)),
        h("small", { class: "muted num" }, `#${step.seq}`),
      ),
    );
  };
  return h("ol", { class: "history" }, steps.slice(-most).reverse().map(row));
}

export function openHistory(desk) {
  openSheet("The match so far", h("p", { class: "muted small" }, "Tap an event to correct it."), historyList(desk, Infinity));
}

/** `steps` are those that were listed: an answer from the server has since made the desk’s anew. */
function offerCorrections(desk, steps, step) {
  const { seq } = step;
  // After an earlier correction, several events may stand in the place of one.
  const group = steps.filter((other) => other.seq === seq);
  const place = group.indexOf(step);
  const events = group.map(({ event: { id, ...event } }) => event);
  const [earlier, later] = [events.slice(0, place), events.slice(place + 1)];
  const begin = (verb, rest) => () => desk.beginCorrection({ step, verb, earlier, draft: [], later: rest });
  const since = standing(desk.outbox.events).filter((node) => node.seq >= seq).length;
  desk.endCorrection();
  openSheet(
    describe(step, desk),
    choices([
      ["Change it", begin("Instead of", later), { hint: "Tap what really happened" }],
      ["Add before it", begin("Before", [events[place], ...later]), { hint: "Tap what was missed" }],
      ["Delete it", () => desk.record({ type: "amend", target: seq, events: [...earlier, ...later] }), { hint: "Later events stay" }],
      ["Undo back to here", () => desk.record({ type: "undo", back_to: seq - 1 }), { hint: `Cancels ${counted(since, "event")}`, kind: "danger" }],
    ]),
  );
}

export function correctionBanner(desk) {
  const { step, verb, draft } = desk.correction;
  return h(
    "div",
    { class: "notice warning" },
    h("b", {}, `${verb} “${describe(step, desk)}”: `),
    draft.length ? draft.map((added) => describe(added, desk)).join("; ") : "tap what happened, then save.",
  );
}

export function correctionBar(desk) {
  const { step, earlier, draft, later } = desk.correction;
  function save() {
    desk.endCorrection();
    desk.record({ type: "amend", target: step.seq, events: [...earlier, ...draft.map(({ event }) => event), ...later] });
  }
  return [
    button("Undo", () => (draft.pop(), desk.redraw()), { key: "U", disabled: !draft.length }),
    button("Cancel", () => desk.endCorrection()),
    button("Save", save, { kind: "primary wide", disabled: !draft.length }),
  ];
}
