// When the server and this phone disagree: both sides, and the scorer's choice.
import { button, h } from "./dom.js";
import { rewrite } from "./rewrite.js";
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

function conflictChoices(desk) {
  const { outbox, forecast } = desk;
  const { mine, both } = outbox.choices;
  const gives = (play) => scoreline(forecast.state(play));
  const offer = (label, play, effect) =>
    play && desk.mayOnServer(rewrite(outbox.log, play)[0]) && button(label, () => outbox.settleOn(play), { hint: `${gives(play)}. ${effect}` });
  const dropped = `Drops this phone’s ${counted(outbox.queue.length, "event")}`;
  return [
    button("Keep the server’s", () => outbox.discard(), { hint: `${scoreline(forecast.state(outbox.log, outbox.state))}. ${dropped}` }),
    offer("Keep this phone’s", mine, outbox.forgotten ? "Sends them again" : "Cancels the other’s, who is told"),
    offer("Keep both", both, "What both tapped counts once"),
  ];
}

function cause(outbox, mayChange) {
  const { refusal, forgotten } = outbox;
  if (refusal) return [asksToAgree(outbox) ? "Are you sure?" : "The server refused an event", refusal.message];
  if (forgotten) return ["The server has lost events", "It no longer has some that this phone saw saved. It may have been put back from a backup."];
  const question = mayChange ? "Which is right?" : "It has finished, so only an organiser can change it: save this phone’s version for them.";
  return ["Someone else recorded first", `The match changed before this phone’s events arrived. ${question}`];
}

const asksToAgree = ({ refusal, news }) => news.organiser && Boolean(refusal.champion || refusal.would_void);

function refusalChoices(outbox) {
  const { queue, refusal } = outbox;
  if (asksToAgree(outbox)) {
    return [
      button("Leave it as it was", () => outbox.discard(), { hint: `Drops this phone’s ${counted(queue.length, "event")}` }),
      button(refusal.would_void ? "Void them" : "Change the champion", () => outbox.agree(), { kind: "danger" }),
    ];
  }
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
  const copy = `data:application/json,${encodeURIComponent(JSON.stringify({ game: desk.match.game, rules: desk.rules, ...desk.match.opening.names, events }))}`;
  const [heading, words] = cause(outbox, desk.mayOnServer({ type: "undo" }));
  return h(
    "div",
    { class: "disagreement", role: "alert" },
    h("h2", {}, heading),
    h("p", {}, words),
    h(
      "div",
      { class: "sides" },
      side(desk, "On the server", log, theirsFrom, forecast.state(log, outbox.state)),
      side(desk, "On this phone", events, events.length - outbox.queue.length, forecast.state(events)),
    ),
    h("div", { class: "choices" }, refusal ? refusalChoices(outbox) : conflictChoices(desk)),
    h("a", { class: "small", href: copy, download: `match-${desk.match.id}.json` }, "Save this phone’s version as a log file"),
  );
}
