// Subbuteo Hockey: one tap for where the ball went, and one for what happened.
import { button, h } from "../../dom.js";
import { isRunning } from "../../forecast.js";
import { closeSheet, openSheet } from "../../sheets.js";
import { OPPONENT, SIDES, capital } from "../../words.js";
import { calls } from "./calls.js";
import { Entry } from "./entry.js";
import hockeyForecast, { CORNERS, award, breachBy, isRestart, reminders } from "./forecast.js";
import { OWN_LINE, POSTS, clamp, cornerSpot, inCircle, nearerEnd } from "./geometry.js";
import { drawPitch, turn } from "./pitch.js";
import { wording } from "./wording.js";

const FIGURE_KEYS = [..."1234567890-"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export default function hockeyPad(desk, table) {
  const { names, rules, storage } = desk;
  const key = rules.detail === "key";
  const game = hockeyForecast(table, rules);
  const entry = new Entry(() => desk.redraw());
  const { upshot, where, describe, warnings } = wording(desk, table);
  const call = calls(desk, table, entry, { game, upshot });
  let turnedByHand = Boolean(storage.read("turned"));

  function isTurned({ period }) {
    const toss = desk.steps.findLast(({ event }) => event.type === "toss" && event.defends)?.event;
    const homeOnTheRight = Boolean(toss) && (toss.winner === "home") === (toss.defends === "right");
    return (period % 2 === 0) !== (homeOnTheRight !== turnedByHand);
  }

  function turnByHand() {
    turnedByHand = !turnedByHand;
    storage.write("turned", turnedByHand || null);
    desk.redraw();
  }

  /** The state that the next flick is played from. At key detail, null between set pieces. */
  function playedFrom(state) {
    if (!key) return state;
    const { restart } = entry;
    if (!restart) return restart === null && [...CORNERS, "penalty_stroke"].includes(state.due) ? state : null;
    return restart.kind === state.due && restart.side === state.possession ? state : award(state, restart.kind, restart.side);
  }

  function tapPitch(state, point) {
    if (entry.question) return entry.answer(point);
    entry.change({ mark: point });
    if (!key && state.due === "bully" && point[0] !== 50) desk.record({ type: "bully", half: nearerEnd(point), to: entry.place });
  }

  function recordShot(event, placed, spot = (point) => point) {
    if (placed || event.at) desk.record(event);
    else entry.askPlace("Tap where the shot was hit from.", (point) => desk.record({ ...event, at: spot(point) }));
  }

  function outcomes(state) {
    const side = state.possession;
    const other = OPPONENT[side];
    const base = {
      ...(isRestart(state.due) ? { type: "restart", kind: state.due } : { type: "flick" }),
      side: key ? side : undefined,
      figure: entry.figure,
      to: entry.place,
      ...entry.details,
    };

    function outcome(label, fields, options) {
      const event = { ...base, ...fields };
      const next = game.apply(state, event);
      const placed = event.outcome !== "goal" || state.ball || event.at;
      const disallowed = event.outcome === "goal" && next.due !== "bully";
      const hint = !placed ? "Then tap where from" : disallowed ? "Would not stand" : upshot(state, next);
      const spot = state.due === "corner" ? (point) => cornerSpot(state, point) : undefined;
      return button(label, () => recordShot(event, placed, spot), { hint, "data-outcome": label, ...options, ...(disallowed && placed && { kind: "" }) });
    }

    const goal = outcome("Goal", { outcome: "goal" }, { key: "G", kind: "gold" });
    const { crossed } = entry;
    if (crossed) {
      const defender = nearerEnd(entry.place);
      const atGoal = crossed === "goal_line" && defender === other;
      const off = (last, options) => outcome(`Off ${names[last]}`, { outcome: crossed, last_touch: last }, { ...options, "data-outcome": `off ${last}` });
      return [
        off(side, { key: "H", kind: "main" }),
        off(other, { key: "I", kind: "main" }),
        atGoal && outcome("Shot wide", { outcome: crossed, shot: true }, { key: "S" }),
        crossed === "goal_line" && outcome("On purpose", { outcome: crossed, last_touch: defender, deliberate: true }, { key: "D", hint: "Penalty corner" }),
        atGoal && goal,
      ];
    }
    return [
      outcome("Hit", { outcome: "hit" }, { key: "H", kind: `main ${side}` }),
      outcome("Intercepted", { outcome: "intercepted" }, { key: "I", kind: "main" }),
      outcome("Miss", { outcome: "miss", to: undefined }, { key: "M" }),
      outcome("Saved", { outcome: "saved" }, { key: "S" }),
      goal,
    ];
  }

  function bully() {
    const half = (side, index) =>
      button(`${names[side]}’s half`, () => desk.record({ type: "bully", half: side, to: entry.mark && nearerEnd(entry.mark) === side ? entry.place : undefined }), {
        kind: `main ${side}`,
        key: "HA"[index],
        hint: `${names[side]}’s ball`,
      });
    return SIDES.map(half);
  }

  /** At key detail the tap on the pitch is where the shot was hit from. */
  function shots() {
    const at = entry.place;
    const column = (side, keys) => {
      const shot = { type: "flick", side, at, ...entry.details };
      // Nobody has time to say where a wide shot crossed, so it is put just outside the nearer post.
      const to = [OWN_LINE[OPPONENT[side]], at?.[1] < 30 ? POSTS[0] - 2 : POSTS[1] + 2];
      const outside = shot.at && !inCircle(shot.at, OPPONENT[side]);
      const tap = (label, action, index, more) => button(label, action, { key: keys[index], hint: names[side], "data-outcome": `${side} ${label}`, ...more });
      return [
        tap("Goal", () => recordShot({ ...shot, outcome: "goal" }, false), 0, outside ? { kind: "main", hint: `${names[side]}: would not stand` } : { kind: `main ${side}` }),
        tap("Saved", () => desk.record({ ...shot, outcome: "saved" }), 1, { kind: "shot" }),
        tap("Wide", () => desk.record({ ...shot, outcome: "goal_line", to, shot: true }), 2, { kind: "shot" }),
      ];
    };
    const [home, away] = [column("home", "123"), column("away", "456")];
    return [home[0], away[0], ...home.slice(1), ...away.slice(1)];
  }

  /** A short screen has no room for the figures, so there they are in a sheet. */
  const askFigure = (state) => openSheet("Which figure?", figures(state, closeSheet));

  function figures(state, then) {
    const figure = (shortcut, index) => {
      const number = index + 1;
      const run = state.run?.figure === number ? state.run.flicks : 0;
      return button(number, () => (then?.(), entry.change({ figure: entry.figure === number ? undefined : number })), {
        kind: breachBy(state, number) ? "danger" : "",
        key: shortcut,
        hint: "•".repeat(run),
        pressed: entry.figure === number,
        "aria-label": `Figure ${number}`,
      });
    };
    return h("div", { class: "figures", role: "group", "aria-label": "The figure, if you wish" }, FIGURE_KEYS.map(figure));
  }

  function extras(state, from) {
    const open = !key && state.due !== "bully";
    const { figure } = entry;
    const noted = Object.values(entry.details).filter(Boolean).length;
    const playOn = state.ifPlayedOn && button("Play on", () => desk.record({ type: "play_on" }), { kind: "gold", key: "Y", hint: `${names[state.possession]}’s choice` });
    return [
      playOn,
      !key && button(figure ? `Fig. ${figure}` : "Figure", () => askFigure(state), { kind: "figure-button", pressed: Boolean(figure) }),
      open && button("Block", () => desk.record({ type: "block", figure }), { key: "B", hint: `${state.blocks_left} left`, disabled: !state.blocks_left }),
      open && button("On-side", () => desk.record({ type: "onside", figure }), { key: "A" }),
      key && (from ? button("Skip it", () => entry.change({ restart: false, details: {} }), { key: "R" }) : button("Restart…", call.setPiece, { key: "R" })),
      button("Foul…", () => call.foul(state), { key: "F" }),
      (key || state.due !== "bully") && button("Other…", () => call.other(from ?? state), { key: "O", hint: noted > 0 && `${noted} noted` }),
    ];
  }

  function heading(state) {
    if (!state.possession) return ["Bully", h("small", {}, " Tap where the ball went")];
    const name = h("b", { class: `text-${state.possession}` }, names[state.possession]);
    const words = isRestart(state.due) ? [`${capital(table.restarts[state.due])} to `, name] : [name, " to flick"];
    return [words, !CORNERS.includes(state.due) && h("small", {}, ` ${where(state)}`)];
  }

  function advice(state) {
    const urgent = entry.question?.words ?? warnings(state).join(" ");
    const all = reminders(state, table);
    const open = () => openSheet("Watch for", h("ul", {}, all.map((line) => h("li", {}, line))));
    return h(
      "div",
      { class: "advice" },
      urgent && h("p", { role: "alert" }, urgent),
      all.length > 0 && h("button", { type: "button", onclick: open, title: "What to watch for" }, h("span", {}, all.join(" "))),
    );
  }

  function draw(state) {
    const from = playedFrom(state);
    const shown = from ?? state;
    const between = !from && !isRestart(state.due);
    const cancel = button("Cancel", () => entry.change({ question: null }), { key: "X", kind: "main whole" });
    const buttons = entry.question ? cancel : !from ? shots() : from.due === "bully" ? bully() : outcomes(from);
    return h(
      "div",
      { class: "hockey" },
      h("p", { class: "due" }, between ? "Tap where a shot was hit from" : heading(shown)),
      advice(between ? { ...state, due: "flick" } : shown),
      drawPitch({
        names,
        turned: isTurned(state),
        ball: between ? null : (entry.details.at ?? shown.ball),
        side: shown.possession,
        mark: entry.mark,
        onTap: (point) => tapPitch(state, point),
      }),
      !key && figures(state),
      h("div", { class: "outcomes" }, buttons),
      h("div", { class: "extras" }, !entry.question && extras(state, from)),
    );
  }

  /** The arrow keys move the mark five yards, or one with Shift. Enter answers a question with it. */
  function press(event) {
    const { state } = desk;
    if (!isRunning(state)) return false;
    if (event.key === "Enter" && entry.question && entry.mark) return entry.answer(entry.mark), true;
    if (!(event.key in ARROWS)) return false;
    const turned = isTurned(state);
    const step = event.shiftKey ? 1 : 5;
    const moved = turn(entry.mark ?? state.ball ?? [50, 30], turned).map((yards, axis) =>
      clamp(yards + step * ARROWS[event.key][axis], -3, axis ? 63 : 103),
    );
    entry.change({ mark: turn(moved, turned).map((yards) => Math.round(yards * 10) / 10) });
    return true;
  }

  return {
    game,
    describe,
    draw,
    press,
    reset: () => entry.reset(),
    beforeTheMatch: () => button("The toss", call.toss, { hint: "Optional: it sets which way the pitch is drawn" }),
    atTheBreak: "Change ends. The pitch turns round with you.",
    menu: (state) =>
      isRunning(state) ? [["Ruling", () => call.ruling(state), { hint: "Say what is due", key: "R" }], ["Turn the pitch round", turnByHand]] : [],
  };
}
