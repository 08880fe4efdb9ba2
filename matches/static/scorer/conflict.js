// When the server and this phone disagree: both sides, and the scorer's choice.
import { button, h } from "./dom.js";
import { looksBack } from "./stream.js";
import { counted, describe, scoreline } from "./words.js";

const LINES = 50;

function side(desk, title, events, from, state) {
  const { forecast } = desk;
  const first = Math.min(from, events.length);
  const lines = events.slice(first, first + LINES).map((event, index) => {
    const before = forecast.state(events.slice(0, first + index));
    return h("li", {}, describe({ event, before, after: forecast.advance(before, event) }, desk));
  });
  const more = events.length - first - lines.length;
  return h(
    "section",
    { class: "card" },
    h("h3", { class: "eyebrow" }, title),
    h("p", { class: "stat-value" }, scoreline(state)),
    h("ol", { tabindex: 0, "aria-label": title }, lines, more > 0 && h("li", {}, `and ${more} more`)),
  );
}

function conflictChoices(outbox) {
  const mine = counted(outbox.queue.length, "event");
  return [
    button("Keep the server’s", () => outbox.discard(), { hint: `Drops this phone’s ${mine}` }),
    button("Keep this phone’s", () => outbox.overrule(), { hint: "Cancels the other’s events" }),
    !outbox.queue.some(looksBack) && button("Keep both", () => outbox.sendAnyway(), { hint: "The server’s first, then this phone’s" }),
  ];
}

function refusalChoices(outbox) {
  const { queue, refusal } = outbox;
  const mayGoOn = queue.length > 1 && queue[0].type !== "undo" && refusal.code !== "forbidden";
  return [
    mayGoOn && button("Drop that one", () => outbox.skipRefused(), { hint: `Sends the other ${counted(queue.length - 1, "event")}` }),
    button("Keep the server’s", () => outbox.discard(), { hint: `Drops this phone’s ${counted(queue.length, "event")}` }),
    button("Try again", () => outbox.sendAnyway(), { hint: "Sends it unchanged" }),
  ];
}

/** A correction that does not fit has no second version of the match worth showing. */
function refusedCorrection(outbox) {
  return h(
    "div",
    { class: "panel", role: "alert" },
    h(
      "div",
      { class: "panel-words" },
      h("h2", {}, "Nothing was changed"),
      h("p", {}, outbox.refusal.message),
      h("p", { class: "muted" }, "What came afterwards has to follow on. If it went differently too, tap the event in the log and choose “Undo back to here”."),
    ),
    button("Back to the match", () => outbox.discard(), { kind: "primary" }),
  );
}

export function disagreement(desk) {
  const { outbox, forecast } = desk;
  if (outbox.correctionRefused) return refusedCorrection(outbox);
  const { log, base, refusal, events } = outbox;
  const theirsFrom = base < log.length ? base : Math.max(0, log.length - 3);
  const copy = `data:application/json,${encodeURIComponent(JSON.stringify({ game: desk.match.game, rules: desk.rules, ...desk.names, events }))}`;
  return h(
    "div",
    { class: "disagreement", role: "alert" },
    h("h2", {}, refusal ? "The server refused an event" : "Someone else recorded first"),
    h("p", {}, refusal ? refusal.message : "The match changed before this phone’s events arrived. Which is right?"),
    h(
      "div",
      { class: "sides" },
      side(desk, "On the server", log, theirsFrom, forecast.state(log, outbox.state)),
      side(desk, "On this phone", events, events.length - outbox.queue.length, forecast.state(events)),
    ),
    h("div", { class: "choices" }, refusal ? refusalChoices(outbox) : conflictChoices(outbox)),
    h("a", { class: "small", href: copy, download: `match-${desk.match.id}.json` }, "Save this phone’s version as a log file"),
  );
}
