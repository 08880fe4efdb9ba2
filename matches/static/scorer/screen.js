// Everything around a game's pad: the scoreboard, notices, the breaks and the bottom bar.
import { LockedOut } from "./api.js";
import { disagreement } from "./conflict.js";
import { button, h, show } from "./dom.js";
import { isRunning } from "./forecast.js";
import { correctionBanner, correctionBar, historyList, openHistory } from "./history.js";
import { askNote, endPeriod, openMenu } from "./menu.js";
import { standing } from "./stream.js";
import { detailButton } from "./terms.js";
import { SIDES, counted, describe, minutes, periodName, periodWord } from "./words.js";

const RECENT = 40;
const part = (id) => document.getElementById(id);

function team(desk, side) {
  const { latest, pad } = desk;
  return h(
    "div",
    { class: `team ${side}${latest.possession === side ? " on-the-ball" : ""}` },
    h("span", { class: "name" }, desk.names[side]),
    h("span", { class: "points" }, h("b", { id: `${side}-points` }, latest.score[side].points), h("small", {}, pad.scoreDetail?.(latest.score[side]))),
  );
}

function clockFace({ clock, latest, rules }) {
  if (!isRunning(latest)) {
    const words = { scheduled: "Ready", live: "Break", finished: "Full time", abandoned: "Abandoned" };
    return h("div", { class: "clock stopped" }, words[latest.status]);
  }
  const left = clock.length - clock.elapsed;
  const period = periodName(latest.period, rules);
  return button(clock.timeUp ? `+${minutes(-left)}` : minutes(Math.ceil(left)), () => clock.toggle(), {
    id: "clock",
    key: "P",
    kind: `clock${clock.timeUp ? " time-up" : ""}`,
    hint: clock.paused ? "▶\uFE0E Paused" : clock.timeUp ? "Time!" : `❙❙ ${period}`,
    pressed: clock.paused,
    title: "Pause or restart the clock",
  });
}

function saving({ queue, trouble, stuck }) {
  const waiting = queue.length ? ` · ${queue.length} waiting` : "";
  if (stuck || trouble instanceof LockedOut) return ["bad", `Not sent${waiting}`];
  if (trouble) return ["warn", `Offline${waiting}`];
  return queue.length ? ["sending", "Saving…"] : ["saved", "All saved"];
}

function notices({ outbox, match }) {
  const { trouble, kept, queue } = outbox;
  const notice = (tone, ...words) => h("p", { class: `notice ${tone}` }, words);
  // Leaving this tab would lose a queue that could not be stored.
  const signIn = kept ? { href: `/account/sign-in/?next=${location.pathname}` } : { href: "/account/sign-in/", target: "_blank" };
  const lockedOut = match.key
    ? "This link no longer works. Carry on, then scan the match’s new code with this phone to send what is waiting."
    : ["You are signed out. Carry on, and ", h("a", signIn, "sign in"), " to send what is waiting."];
  return [
    trouble instanceof LockedOut ? notice("error", lockedOut) : trouble?.message && notice("warning", trouble.message),
    !kept && trouble && notice("error", `This browser cannot store anything. Keep this page open, or ${counted(queue.length, "event")} will be lost.`),
  ];
}

const panel = (heading, words, ...actions) =>
  h("div", { class: "panel" }, h("div", { class: "panel-words" }, h("h2", {}, heading), h("p", { class: "muted" }, words)), actions);

function interval(desk) {
  const { state, rules, pad } = desk;
  const start = button(`Start the ${periodName(state.period + 1, rules)}`, () => desk.record({ type: "period_start" }), {
    kind: "primary huge",
    key: "S",
  });
  if (state.period) return panel(`End of the ${periodName(state.period, rules)}`, pad.atTheBreak, start);
  const length = `${rules.periods} × ${counted(rules.period_minutes, "minute")}`;
  const detail = rules.detail === "key" ? "key moments only" : "full detail";
  const settings = [!desk.outbox.events.length && detailButton(desk), pad.beforeTheMatch?.()];
  return panel(desk.match.game_name, `${length}, ${detail}. The clock starts when you do.`, settings, start);
}

function fullTime({ state, names, match, outbox }) {
  const won = state.winner in names ? `${names[state.winner]} wins` : state.winner ? "A draw" : "No winner";
  const winnerFirst = SIDES.map((side) => state.score[side].points).sort((one, other) => other - one).join("–");
  const heading = state.status === "abandoned" ? "Match abandoned" : state.forfeit ? `${won} by forfeit` : `${won}, ${winnerFirst}`;
  if (outbox.queue.length) return panel(heading, "Not everything has been sent yet. Keep this page open until it says “All saved”.");
  const onward = match.page && h("a", { class: "tap primary", href: match.page }, "See the match and its statistics");
  return panel(heading, "Everything is saved. A slip at the whistle can still be undone.", onward);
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
  const last = standing(outbox.events).at(-1);
  const undoes = last && describe(steps.findLast(({ seq }) => seq === last.seq) ?? last, desk);
  return [
    button("↶ Undo", () => desk.record({ type: "undo" }), { id: "undo", kind: "wide", key: "U", hint: undoes, disabled: !last || Boolean(outbox.throwing) }),
    button("Log", () => openHistory(desk), { key: "L" }),
    button("Note", () => askNote(desk), { key: "N", kind: "optional" }),
    button("End", () => endPeriod(desk), { id: "end", key: "E", hint: periodWord(desk.rules), disabled: !isRunning(state) || Boolean(outbox.throwing) }),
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
  show(part("notices"), notices(desk), desk.correction && !blocked && correctionBanner(desk));
  show(part("pad"), middle(desk));
  show(part("bar"), !blocked && bar(desk));
  show(part("recent"), !blocked && historyList(desk, RECENT));
  show(part("spoken"), last && describe(last, desk));
  drawScoreboard(desk);
}
