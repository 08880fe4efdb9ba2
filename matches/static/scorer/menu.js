// What is needed now and then, in any game.
import { h } from "./dom.js";
import { isRunning } from "./forecast.js";
import { ask, choices, numberField, openSheet, pick, textField } from "./sheets.js";
import { SIDES, minutes, periodName, sideChoices } from "./words.js";

export function askNote(desk) {
  const text = textField("text", "What happened?", { required: true, autofocus: true });
  ask("Note", text, "Add the note", (given) => given.text && desk.record({ type: "note", ...given }));
}

export function endPeriod(desk) {
  const { clock, state, rules } = desk;
  const end = () => desk.record({ type: "period_end" });
  if (clock.timeUp) return end();
  openSheet(
    `End the ${periodName(state.period, rules)}?`,
    h("p", {}, `There is still ${minutes(Math.ceil(clock.length - clock.elapsed))} on the clock.`),
    choices([["End it now", end, { kind: "primary", key: "E" }]]),
  );
}

function askClock({ clock }) {
  const left = Math.max(0, Math.ceil(clock.length - clock.elapsed));
  const fields = [numberField("minutes", "Minutes left", Math.floor(left / 60), 600), numberField("seconds", "Seconds", left % 60, 59)];
  ask("Set the clock", h("div", { class: "field-row" }, fields), "Set the clock", (given) =>
    clock.set(Math.max(0, clock.length - given.minutes * 60 - given.seconds)),
  );
}

function askResult(desk) {
  const parts = Object.keys(desk.forecast.opening.score.home).filter((unit) => unit !== "points");
  const units = parts.length ? parts : ["points"];
  const rows = SIDES.map((side) =>
    h(
      "div",
      { class: "field-row" },
      units.map((unit) => numberField(`${side}-${unit}`, `${desk.names[side]}: ${unit}`, desk.state.score[side][unit], 999)),
    ),
  );
  ask("Final score", rows, "Finish the match with this score", (given) => {
    const scoreOf = (side) => Object.fromEntries(units.map((unit) => [unit, Number(given[`${side}-${unit}`])]));
    desk.record({ type: "result", score: { home: scoreOf("home"), away: scoreOf("away") } });
  });
}

export function askShootout(desk) {
  const fields = SIDES.map((side) => numberField(side, desk.names[side], undefined, 999));
  function check({ target: { form } }) {
    const { home, away } = form.elements;
    away.setCustomValidity(home.value === away.value ? "A shoot-out needs a winner." : "");
  }
  ask("Shoot-out", h("div", { class: "field-row", oninput: check }, fields), "Record the shoot-out", ({ home, away }) => {
    // A tie over two legs can be level when this match is not.
    const aggregate = desk.latest.winner !== "draw" || undefined;
    desk.record({ type: "shootout", score: { home: Number(home), away: Number(away) }, aggregate });
  });
}

function askForfeit(desk) {
  const by = pick("by", "Who forfeits?", [...sideChoices(desk.names), ["both", "Both"]]);
  ask("Forfeit", by, "Record the forfeit", (given) => desk.record({ type: "forfeit", ...given }));
}

function askAbandon(desk) {
  const reason = textField("reason", "Why? (optional)");
  ask("Abandon the match", reason, "Abandon it", (given) => desk.record({ type: "abandon", ...given }));
}

export function openMenu(desk) {
  const { state, match } = desk;
  const mayFinish = desk.may({ type: "forfeit", by: "both" });
  const link = (href, text) => h("a", { class: "button quiet", href }, text);
  openSheet(
    "More",
    choices([
      ...desk.pad.menu(state),
      desk.may({ type: "note" }) && ["Note", () => askNote(desk), { hint: "For the commentary" }],
      isRunning(state) && desk.correction && [`End of the ${periodName(state.period, desk.rules)}`, () => desk.record({ type: "period_end" })],
      isRunning(state) && !desk.correction && ["Set the clock", () => askClock(desk)],
      mayFinish && ["Final score", () => askResult(desk), { hint: "Type it in, and finish" }],
      mayFinish && ["Forfeit", () => askForfeit(desk)],
      state.status === "live" && ["Abandon", () => askAbandon(desk)],
    ]),
    h(
      "div",
      { class: "actions" },
      match.page && link(match.page, "Match page"),
      match.link_page && link(match.link_page, "Scoring link"),
      match.upload_page && mayFinish && link(match.upload_page, "Upload a log"),
      link("/score/", "Other matches"),
      h("button", { class: "button quiet theme-toggle", type: "button" }, "Light or dark"),
    ),
  );
}
