// The sheets for what the players call: fouls, rulings, the toss and the rarer events.
import { button, h } from "../../dom.js";
import { ask, choices, openSheet, pick, redrawSheet, textField } from "../../sheets.js";
import { OPPONENT, SIDES, capital, sideChoices } from "../../words.js";
import { CORNERS } from "./forecast.js";
import { cornerSpot, inCircle, inHalf } from "./geometry.js";

/** `entry` is the flick that is being tapped in. */
export function calls(desk, table, entry, { game, upshot }) {
  const { names, rules } = desk;
  const key = rules.detail === "key";
  const restarts = Object.entries(table.restarts).map(([kind, name]) => [kind, capital(name)]);

  function foul(state) {
    const mayVoid = Boolean(state.beforeFlick);
    const atTheBully = !key && state.due === "bully";
    const call = { by: state.possession ?? state.beforeFlick?.possession ?? "home", voids: (atTheBully && mayVoid) || undefined };
    const set = (changes) => () => (Object.assign(call, changes), redrawSheet("Foul", content()));
    const toggle = (name, label, more) => button(label, set({ [name]: !call[name] || undefined }), { pressed: Boolean(call[name]), ...more });

    function kind(name) {
      const event = { type: "foul", ...call, kind: name, at: entry.place, figure: entry.figure };
      const placed = event.at || name === "hand_save" || (!key && (call.voids ? state.beforeFlick : state).ball);
      const record = () => (placed ? desk.record(event) : entry.askPlace("Tap where the foul was.", (at) => desk.record({ ...event, at })));
      return [table.fouls[name], record, { hint: placed ? upshot(state, game.apply(state, event)) : "Then tap where", "data-foul": name }];
    }

    const content = () => [
      h(
        "div",
        { class: "choices call" },
        SIDES.map((side, index) => button(`By ${names[side]}`, set({ by: side }), { pressed: call.by === side, key: String(index + 1), "data-by": side })),
        toggle("deliberate", "Deliberate", { key: "D" }),
        toggle("voids", "During the last flick", { key: "V", disabled: !mayVoid }),
      ),
      h("div", { class: "fouls" }, choices((atTheBully && !call.voids ? ["encroachment"] : table.foul_kinds).map(kind))),
    ];
    openSheet("Foul", content());
  }

  function offside(side) {
    const record = (at) => desk.record({ type: "offside", at, side: key ? side : undefined, figure: entry.figure });
    const fits = (point) => inHalf(point, OPPONENT[side]);
    if (entry.place && fits(entry.place)) record(entry.place);
    else entry.askPlace(`Tap where the figure was, in ${names[OPPONENT[side]]}’s half.`, record, fits);
  }

  function moveSpot(state) {
    if (state.spot_choice === "circle") {
      entry.askPlace("Tap where in the circle it is taken.", (at) => entry.add({ at }), (point) => inCircle(point, state.possession));
    } else {
      entry.askPlace("Tap where on the goal line it is taken.", (point) => entry.add({ at: cornerSpot(state, point) }));
    }
  }

  function setPiece() {
    const fields = [pick("side", "Whose?", sideChoices(names)), pick("kind", "Which?", restarts, "penalty_corner")];
    ask("A restart", fields, "Now tap how it went", ({ side, kind }) => entry.take(kind, side));
  }

  /** What else is known of the flick that is about to be tapped. */
  function details(state) {
    const flag = (name, label, hint) => [label, () => entry.add({ [name]: !entry.details[name] || undefined }), { hint, pressed: Boolean(entry.details[name]) }];
    const point = (name, label, hint, question) => [
      label, () => entry.askPlace(question, (place) => entry.add({ [name]: place })), { hint, pressed: Boolean(entry.details[name]) },
    ];
    return [
      flag("shot", "A shot", "Though not saved or scored"),
      flag("touched", "Touched a figure", "Starts the run of three afresh"),
      flag("rolling", "Ball still rolling", "No goal, after a corner"),
      point("figure_at", "Figure started at…", "No goal from its own half", "Tap where the figure started."),
      point("touch_at", "Last touched at…", "No corner outside the 25", "Tap where the ball was last touched."),
      state.spot_choice
        ? ["Move the spot", () => moveSpot(state), { hint: "The taker’s choice" }]
        : (state.due === "flick" || !state.ball) && point("at", "Ball was at…", "If not where it is drawn", "Tap where the ball was."),
    ];
  }

  function other(state) {
    const open = key || state.due === "flick";
    const each = (label, action) => SIDES.map((side) => [label, () => action(side), { hint: names[side] }]);
    const clearing = !key && (state.due === "push_in" || CORNERS.includes(state.due));
    const events = [
      ...(open ? each("Keeper’s own goal", (by) => desk.record({ type: "keeper_own_goal", by })) : []),
      ...(clearing ? each("Figure flicked clear", (side) => desk.record({ type: "clear", side, figure: entry.figure })) : []),
      ...(rules.offside && key ? each("Off-side", offside) : []),
      rules.offside && !key && open && ["Off-side", () => offside(state.possession), { hint: names[state.possession], key: "O" }],
    ];
    openSheet("Other events", choices(events), h("h3", { class: "eyebrow about" }, "About the next flick"), choices(details(state)));
  }

  function ruling(state) {
    const fields = [
      pick("due", "What is due?", [["flick", "Flick"], ["bully", "Bully"], ...restarts], state.due),
      pick("side", "To whom?", sideChoices(names), state.possession ?? "home"),
      textField("reason", "Why? (optional)"),
    ];
    ask("Ruling", fields, "Carry on from there", ({ side, ...given }) => {
      const event = { type: "ruling", ...given, side: given.due === "bully" ? undefined : side };
      if (given.due === "bully" || given.due.startsWith("penalty")) desk.record(event);
      else entry.askPlace("Tap where the ball is.", (at) => desk.record({ ...event, at }));
    });
  }

  function toss() {
    const fields = [pick("winner", "Who won it?", sideChoices(names)), pick("defends", "Which end do they defend, as you see it?", [["left", "Left"], ["right", "Right"]])];
    ask("The toss", fields, "Record the toss", (given) => desk.record({ type: "toss", ...given }));
  }

  return { foul, other, setPiece, ruling, toss };
}
