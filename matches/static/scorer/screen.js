// Everything around a game's pad: the scoreboard, notices, the breaks and the bottom bar.
import { LockedOut } from "./api.js";
import { cancelledNotice } from "./cancelled.js";
import { disagreement } from "./conflict.js";
import { button, h, show } from "./dom.js";
import { isRunning } from "./forecast.js";
import { correctionBanner, correctionBar, historyList, openHistory } from "./history.js";
import { askNote, askShootout, endPeriod, openMenu } from "./menu.js";
import { opensOffline } from "./offline.js";
import { undoing } from "./rewrite.js";
import { detailButton } from "./terms.js";
import { clockText } from "./time.js";
import { SIDES, counted, describe, periodName, periodWord } from "./words.js";

const RECENT = 40;
// The letters that two lines of a phone's scoreboard hold.
const NAME_ROOM = 24;
const part = (id) => document.getElementById(id);

function team(desk, side) {
  const { latest, pad } = desk;
  const { names } = desk.match.opening;
  const long = SIDES.some((each) => names[each].length > 11);
  const fits = names[side].length <= NAME_ROOM || matchMedia("(min-width: 40rem)").matches;
  return h(
    "div",
    { class: `team ${side}${latest.possession === side ? " on-the-ball" : ""}` },
    h("span", { class: `name${long ? " long" : ""}` }, fits ? names[side] : desk.names[side]),
    h("span", { class: "points" }, h("b", { id: `${side}-points` }, latest.score[side].points), h("small", {}, pad.scoreDetail?.(latest.score[side]))),
  );
}

function clockFace({ clock, latest, rules }) {
  if (!isRunning(latest)) {
    const words = { scheduled: "Ready", live: "Break", finished: "Full time", abandoned: "Abandoned" };
    return h("div", { class: "clock stopped" }, words[latest.status]);
  }
  const period = periodName(latest.period, rules);
  return button(clockText(clock.elapsed, clock.length), () => clock.toggle(), {
    id: "clock",
    key: "P",
    kind: `clock${clock.timeUp ? " time-up" : ""}`,
    hint: clock.paused ? "▶\uFE0E Paused" : clock.timeUp ? "Time!" : `❙❙ ${period}`,
    pressed: clock.paused,
    title: "Pause or restart the clock",
  });
}

function saving({ queue, trouble, stuck, news, clock }) {
  const waiting = queue.length ? ` · ${queue.length} waiting` : "";
  if (stuck || trouble instanceof LockedOut) return ["bad", `Not sent${waiting}`];
  if (trouble) return ["warn", `Offline${waiting}`];
  if (queue.length || clock.unsent) return ["sending", "Saving…"];
  return news.result.called_off ? ["bad", "Will not count"] : ["saved", "All saved"];
}

function notices({ outbox, match }) {
  const { trouble, kept, queue, news } = outbox;
  const notice = (tone, ...words) => h("p", { class: `notice ${tone}` }, words);
  // Leaving this tab would lose a queue that could not be stored.
  const signIn = kept ? { href: `/account/sign-in/?next=${location.pathname}` } : { href: "/account/sign-in/", target: "_blank" };
  const lockedOut = match.key
    ? "This link no longer works. Carry on, then scan the match’s new code with this phone to send what is waiting."
    : trouble?.signedIn
      ? "Your account can no longer score this match, or the match has been removed. To send what is waiting, ask an organiser for its code and scan it with this phone."
      : ["You are signed out. Carry on, and ", h("a", signIn, "sign in"), " to send what is waiting."];
  return [
    trouble instanceof LockedOut ? notice("error", lockedOut) : trouble?.message && notice("warning", trouble.message),
    !kept && trouble && notice("error", `This browser cannot store anything. Keep this page open, or ${counted(queue.length, "event")} will be lost.`),
    // iOS never asks before it leaves a page.
    kept && trouble && !("onbeforeunload" in window) && !opensOffline() && notice("warning", "Do not reload: this page needs the server in order to open."),
    news.result.called_off ? notice("error", news.result.caveat) : news.cannot_finish && notice("error", news.cannot_finish),
  ];
}

const panel = (heading, words, ...actions) =>
  h("div", { class: "panel" }, h("div", { class: "panel-words" }, h("h2", {}, heading), h("p", { class: "muted" }, words)), actions);

function interval(desk) {
  const { state, rules, pad } = desk;
  const start = button(`Start the ${periodName(state.period + 1, rules)}`, () => desk.record({ type: "period_start" }), {
    kind: "primary huge",
    key: "S",
    disabled: !desk.may({ type: "period_start" }),
  });
  if (state.period) return panel(`End of the ${periodName(state.period, rules)}`, pad.atTheBreak, start);
  const length = `${rules.periods} × ${counted(rules.period_minutes, "minute")}`;
  const detail = rules.detail === "key" ? "key moments only" : "full detail";
  const settings = [!desk.outbox.events.length && detailButton(desk), pad.beforeTheMatch?.()];
  return panel(desk.match.game_name, `${length}, ${detail}. The clock starts when you do.`, settings, start);
}

function fullTime(desk) {
  const { state, match, outbox } = desk;
  const { names } = match.opening;
  const won = state.winner in names ? `${names[state.winner]} wins` : state.winner ? "A draw" : "No winner";
  const winnerFirst = SIDES.map((side) => state.score[side].points).sort((one, other) => other - one).join("–");
  const { shootout } = state;
  const [first, second] = shootout?.away > shootout?.home ? ["away", "home"] : SIDES;
  const played = shootout ? `${names[first]} wins the shoot-out, ${shootout[first]}–${shootout[second]}` : `${won}, ${winnerFirst}`;
  const heading = state.status === "abandoned" ? "Match abandoned" : state.forfeit ? `${won} by forfeit` : played;
  if (outbox.queue.length) return panel(heading, "Not everything has been sent yet. Keep this page open until it says “All saved”.");
  const { version, result } = outbox.news;
  const level = result.needs_shootout && desk.may({ type: "shootout" }) && button("Record the shoot-out", () => askShootout(desk), { kind: "primary" });
  const onward = match.page && h("a", { class: `tap${level ? "" : " primary"}`, href: match.page }, "See the match and its statistics");
  const fate = state.status === "abandoned" ? "It counts for nothing until a final score or a forfeit is recorded." : result.caveat;
  const saved = version !== outbox.log.length && !fate ? "Sent." : result.called_off ? "" : fate ? `Saved. ${fate}` : "Everything is saved.";
  const slips = desk.may({ type: "undo" }) ? "A slip at the whistle can still be undone." : "To correct it, ask an organiser.";
  return panel(heading, `${saved} ${slips}`, level, onward);
}

function middle(desk) {
  const { state } = desk;
  if (desk.storage.takenOver) {
    const here = button("Score here instead", () => location.reload(), { kind: "primary huge" });
    return panel("Open in another tab", "That tab has taken over, with everything that was tapped here.", here);
  }
  if (desk.outbox.stuck) return disagreement(desk);
  if (isRunning(state)) return desk.pad.draw(state);
  return state.due ? interval(desk) : fullTime(desk);
}

function bar(desk) {
  const { state, steps, outbox } = desk;
  const more = button("More", () => openMenu(desk), { key: "." });
  if (desk.correction) return [correctionBar(desk), more];
  const undo = desk.may({ type: "undo" }) && undoing(outbox.events);
  const undoes = undo && describe(steps.findLast(({ seq }) => seq === undo.node.seq) ?? undo.node, desk);
  return [
    button("↶ Undo", () => desk.append(undo.events), { id: "undo", kind: "wide", key: "U", hint: undoes, disabled: !undo || Boolean(outbox.throwing) }),
    button("Log", () => openHistory(desk), { key: "L" }),
    button("Note", () => askNote(desk), { key: "N", kind: "optional", disabled: !desk.may({ type: "note" }) }),
    button("End", () => endPeriod(desk), { id: "end", key: "E", hint: periodWord(desk.rules), disabled: !isRunning(state) || !desk.may({ type: "period_end" }) || Boolean(outbox.throwing) }),
    more,
  ];
}

export function drawScoreboard(desk) {
  const [tone, words] = saving(desk.outbox);
  const centre = h("div", { class: "centre" }, clockFace(desk), h("span", { id: "saving", class: `saving ${tone}` }, words));
  show(part("scoreboard"), team(desk, "home"), centre, team(desk, "away"));
  part("scoreboard").classList.toggle("time-up", isRunning(desk.latest) && desk.clock.timeUp);
  part("end")?.classList.toggle("gold", isRunning(desk.latest) && desk.clock.timeUp);
}

export function draw(desk) {
  const blocked = desk.storage.takenOver || desk.outbox.stuck;
  const last = desk.steps.at(-1);
  show(part("notices"), notices(desk), !blocked && [cancelledNotice(desk), desk.correction && correctionBanner(desk)]);
  show(part("pad"), middle(desk));
  show(part("bar"), !blocked && bar(desk));
  show(part("recent"), !blocked && historyList(desk, RECENT));
  show(part("spoken"), last && describe(last, desk));
  drawScoreboard(desk);
}
