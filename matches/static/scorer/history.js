// The match so far, and correcting an event in it.
import { cancelledButton } from "./cancelled.js";
import { sameEvents, signature } from "./compare.js";
import { waysToCorrect } from "./corrections.js";
import { button, h } from "./dom.js";
import { eventsOf, withoutId } from "./rewrite.js";
import { choices, openSheet } from "./sheets.js";
import { counted, describe, minutes, scoreline } from "./words.js";

/** The latest `most` steps, newest first. */
export function historyList(desk, most) {
  const { steps } = desk;
  if (!steps.length) return h("p", { class: "muted" }, "Nothing has been recorded yet.");
  const waiting = new Set(desk.outbox.queue.flatMap((event) => event.events ?? [event]));
  const row = (step) => {
    const scored = scoreline(step.before) !== scoreline(step.after);
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: waiting.has(step.event) && "waiting", onclick: () => offerCorrections(desk, step) },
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
  const head = h("div", { class: "history-head" }, h("p", { class: "muted small" }, "Tap an event to correct it."), cancelledButton(desk));
  openSheet("The match so far", head, historyList(desk, Infinity));
}

/** Where `step` is now: another phone may have changed the match since it was listed. -1 if it is gone. */
function placeOf(desk, step) {
  const same = (other) => other.seq === step.seq && signature(other.event) === signature(step.event);
  const exact = desk.steps.findIndex((other) => other.event === step.event);
  return exact >= 0 ? exact : desk.steps.findIndex(same);
}

const sayGone = () => openSheet("Nothing was changed", h("p", {}, "Another phone has just changed or cancelled that event."));

/** `action`, unless the match has moved on since its sheet was drawn: then `again` draws it afresh. */
function ifUnchanged(desk, action, again) {
  const { events } = desk.outbox;
  return () => (sameEvents(events, desk.outbox.events) ? action() : again());
}

function offerCorrections(desk, step) {
  desk.endCorrection();
  const index = placeOf(desk, step);
  if (index < 0) return sayGone();
  const begin = (verb, count) => () => desk.beginCorrection({ step, verb, count, draft: [] });
  const kept = eventsOf(desk.steps.slice(0, index));
  const [mayAmend, mayUndo] = ["amend", "undo"].map((type) => desk.may({ type }));
  const later = desk.steps.length - index - 1;
  const goes = `Cancels this${later ? ` and ${counted(later, "later event")}` : ""}`;
  const undoBack = ifUnchanged(desk, () => desk.rewriteTo(kept), () => offerCorrections(desk, step));
  const why = mayUndo ? "To change it, first undo the end of the match." : "Only an organiser can change it now.";
  openSheet(
    describe(step, desk),
    !mayAmend && h("p", {}, `The match has finished. ${why}`),
    choices([
      mayAmend && ["Change it", begin("Instead of", 1), { hint: "Tap what really happened" }],
      mayAmend && ["Add before it", begin("Before", 0), { hint: "Tap what was missed" }],
      mayAmend && ["Delete it", () => correct(desk, step, 1, []), { hint: "Later events stay" }],
      mayUndo && ["Undo back to here", undoBack, { hint: `${scoreline(desk.steps[index].before)}. ${goes}`, kind: "danger" }],
    ]),
  );
}

/** Put `draft` in the place of `count` events from `step`, asking first if that changes what follows. */
function correct(desk, step, count, draft) {
  const { steps } = desk;
  const index = placeOf(desk, step);
  if (index < 0) return desk.endCorrection(), sayGone();
  const { ways, harmless } = waysToCorrect(desk.forecast, steps, { index, count, draft });

  function save({ put }) {
    // After an earlier correction, several events may stand in the place of one.
    const beside = (some) => eventsOf(some.filter(({ seq }) => seq === step.seq));
    const events = [...beside(steps.slice(0, index)), ...put, ...beside(steps.slice(index + count))].map(withoutId);
    desk.endCorrection();
    desk.record({ type: "amend", target: step.seq, events });
  }

  if (harmless) return save(ways[0]);
  if (!ways.length) {
    return openSheet(
      "Nothing was changed",
      h("p", {}, "What was recorded afterwards could not follow on from that, even with a ruling."),
      h("p", { class: "muted" }, "If the rest went differently too, tap the event in the log and choose “Undo back to here”."),
    );
  }
  const option = (way) => [
    way.ruling ? "Add the ruling" : "Let the rest follow on",
    ifUnchanged(desk, () => save(way), () => correct(desk, step, count, draft)),
    { hint: `${scoreline(way.state)}. ${way.ruling ? describe(way.ruling, desk) : "Later events change sides or worth"}`, kind: way.ruling && "primary" },
  ];
  const words = ways[0].ruling ? " A ruling puts the ball where the next one was played from, so that they all stay as they were." : "";
  openSheet("And the later events?", h("p", {}, `They were recorded from another position.${words}`), choices(ways.map(option)));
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
  const { step, count, draft } = desk.correction;
  return [
    button("Undo", () => (draft.pop(), desk.redraw()), { key: "U", disabled: !draft.length }),
    button("Cancel", () => desk.endCorrection()),
    button("Save", () => correct(desk, step, count, eventsOf(draft)), { kind: "primary wide", disabled: !draft.length }),
  ];
}
