// Telling a scorer what was cancelled and by whom, and offering to bring it back.
import { broughtBack, cancellationAt } from "./cancellations.js";
import { sameEvents } from "./compare.js";
import { button, h } from "./dom.js";
import { rewrite } from "./rewrite.js";
import { choices, closeSheet, openSheet } from "./sheets.js";
import { looksBack } from "./stream.js";
import { counted, describe, scoreline } from "./words.js";

/** @typedef {import("./cancellations.js").Cancellation} Cancellation */
/** @typedef {import("./compare.js").MatchEvent} MatchEvent */
/** @typedef {any} Desk */

const LINES = 50;

/** @param {Desk} desk @param {number[]} seqs */
const stillCancelled = (desk, seqs) =>
  seqs.map((seq) => cancellationAt(desk.outbox.events, seq)).filter((found) => found !== null);

/** @param {Desk} desk @param {number[]} seqs */
const removals = (desk, seqs) => stillCancelled(desk, seqs).filter(({ gone }) => gone.length);

/** @param {Desk} desk @param {Cancellation} cancellation @returns {string[]} */
function lines(desk, { was, gone }) {
  const isGone = new Set(gone);
  const steps = desk.forecast.steps(was);
  return steps
    .filter((/** @type {{event: MatchEvent}} */ step) => isGone.has(step.event))
    .map((/** @type {object} */ step) => describe(step, desk));
}

/** Such as "Bram cancelled 2 events". @param {Desk} desk @param {Cancellation} cancellation */
function headline(desk, cancellation) {
  const { seq, gone, came } = cancellation;
  const { events, news } = desk.outbox;
  const who = news.cancelled_by[seq] ?? "This phone";
  if (!gone.length) return `${who} put in ${counted(came.length, "earlier event")}`;
  const what = gone.length > 1 ? counted(gone.length, "event") : `“${lines(desk, cancellation)}”`;
  return `${who} ${events[seq - 1].events?.length ? "changed" : "cancelled"} ${what}`;
}

/** @param {Desk} desk @param {number} seq */
function offerBack(desk, seq) {
  const { forecast, outbox } = desk;
  const { events } = outbox;
  const cancellation = cancellationAt(events, seq);
  if (!cancellation) return closeSheet();
  const { was } = cancellation;
  const both = broughtBack(events, cancellation, forecast.fits);

  /** @param {string} label @param {MatchEvent[]} play @param {string} effect */
  function option(label, play, effect) {
    const choose = () => {
      // The match may have moved on while the sheet was open, and the score shown with it.
      if (!sameEvents(events, outbox.events)) return offerBack(desk, seq);
      outbox.dismiss([seq]);
      desk.rewriteTo(play);
    };
    const hint = `${scoreline(forecast.state(play))}. ${effect}`;
    return desk.may(rewrite(events, play)[0]) && [label, choose, { hint }];
  }

  const nothingSince = both && sameEvents(both, was);
  const options = [
    both &&
      option(
        cancellation.gone.length ? "Bring back" : "Take it out",
        both,
        nothingSince ? "As it was" : "Keeps what came since",
      ),
    !nothingSince && option("Go back to how it was", was, "Cancels what came since"),
  ].filter(Boolean);
  const told = lines(desk, cancellation);
  const shown = told.slice(0, LINES).map((line) => h("li", {}, line));
  if (told.length > LINES) shown.push(h("li", {}, `and ${told.length - LINES} more`));
  openSheet(
    headline(desk, cancellation),
    h("ol", { class: "lost", tabindex: 0, "aria-label": "What was cancelled" }, shown),
    !options.length && h("p", {}, "The match has finished. Only an organiser can change it now."),
    choices([
      ...options,
      ["Leave it", () => outbox.dismiss([seq]), { hint: `Stays ${scoreline(desk.latest)}` }],
    ]),
  );
}

/** @param {Desk} desk @param {Cancellation[]} found */
function openList(desk, found) {
  const row = (/** @type {Cancellation} */ each) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => offerBack(desk, each.seq) },
        h("span", {}, headline(desk, each)),
        h("small", { class: "muted num" }, `It was ${scoreline(desk.forecast.state(each.was))}`),
      ),
    );
  openSheet(
    "Cancelled",
    h(
      "p",
      { class: "muted small" },
      found.length ? "Tap one to bring it back." : "It is all back.",
    ),
    h("ol", { class: "history" }, found.map(row).reverse()),
  );
}

/** A button for the list of all that was ever cancelled, if anything was. @param {Desk} desk */
export function cancelledButton(desk) {
  /** @type {MatchEvent[]} */
  const events = desk.outbox.events;
  const seqs = events.flatMap((event, index) => (looksBack(event) ? [index + 1] : []));
  const open = () => openList(desk, removals(desk, seqs));
  return (
    seqs.length > 0 && button("Cancelled events", open, /** @type {any} */ ({ kind: "quiet" }))
  );
}

/** What others have cancelled, until it is dismissed; else this phone's own last. @param {Desk} desk */
export function cancelledNotice(desk) {
  const { outbox, justCancelled } = desk;
  const untold = stillCancelled(desk, outbox.untold);
  const own = justCancelled?.length === outbox.events.length ? [justCancelled.seq] : [];
  const found = untold.length ? untold : removals(desk, own);
  if (!found.length) return null;
  const latest = found[found.length - 1];
  const more = found.length > 1 ? `, after ${counted(found.length - 1, "other change")}` : "";
  const was = scoreline(desk.forecast.state(found[0].was));
  const score = was === scoreline(desk.latest) ? "" : ` It was ${was}.`;
  const review = () => (found.length > 1 ? openList(desk, found) : offerBack(desk, latest.seq));
  function dismiss() {
    desk.justCancelled = null;
    outbox.dismiss(outbox.untold);
  }
  return h(
    "div",
    { id: "cancelled", class: "notice warning with-buttons" },
    h("p", {}, `${headline(desk, latest)}${more}.${score}`),
    button(latest.gone.length ? "Bring back…" : "Review…", review),
    button("OK", dismiss),
  );
}
