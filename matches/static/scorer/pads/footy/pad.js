// Pocket Footy: the faces of the die that is due, one tap a roll.
import { button, h } from "../../dom.js";
import { isRunning } from "../../forecast.js";
import { ask, choices, openSheet, pick, textField } from "../../sheets.js";
import { OPPONENT, SIDES, capital, counted, sideChoices } from "../../words.js";
import footyForecast from "./forecast.js";
import { ground } from "./ground.js";

export default function footyPad(desk, table) {
  const { names, rules, storage } = desk;
  const game = footyForecast(table, rules);
  const labels = Object.fromEntries(Object.values(table.dice).flatMap((die) => die.faces.map((face) => [face.name, face.label])));
  const colours = (die) => `--fill: ${table.dice[die].fill}; --ink: ${table.dice[die].ink}`;
  let serverRolls = Boolean(storage.read("server-rolls"));
  // "reroll" or "nominate", while its face is awaited.
  let spending = null;

  function spend(what) {
    spending = spending === what ? null : what;
    desk.redraw();
  }

  function describe({ event, before, after }) {
    if (event.type === "score") return `${names[event.side]}: ${capital(event.kind)}`;
    if (event.type === "ruling") return `Ruling: ${event.side ? `${names[event.side]} ${table.where[event.zone]}` : "centre contest"}`;
    const side = (event.type === "reroll" ? before.rerollable : before)?.possession ?? event.side;
    const verb = { reroll: " rerolls", nominate: " nominates" }[event.type] ?? "";
    const converted = event.type === "roll" && event.face === before.nominated && !after.possession;
    return `${names[side] ?? "Roll"}${verb}: ${labels[event.face]}${converted ? ", a goal" : ""}${event.rolled ? " (server’s roll)" : ""}`;
  }

  /** What a face would do, in a word or two. */
  function consequence(state, event) {
    const side = state.possession ?? event.side;
    const next = game.apply(state, event);
    const gain = next.score[side].points - state.score[side].points;
    if (gain) return counted(gain, "point");
    if (next.possession !== side) return `${names[OPPONENT[side]]}’s ball`;
    if (next.stars > state.stars) return "★ Star";
    if (!state.possession) return `${names[side]}’s ball`;
    if (next.due === state.due) return "Roll again";
    return `${table.dice[next.due].label} die`;
  }

  function faces(state, type) {
    const events = (state.possession ? [undefined] : SIDES).flatMap((side) =>
      table.dice[state.due].faces
        .filter((face) => face.sides)
        .flatMap(({ name: face, sides }) => [{ type, face, side }, face === state.nominated && sides > 1 && { type, face, twin: true }])
        .filter(Boolean),
    );
    const face = (event, index) => {
      const marked = event.face === state.nominated;
      const label = `${labels[event.face]}${marked ? (event.twin ? " (other side)" : " ★") : ""}`;
      return button([event.side && h("i", { class: event.side }, names[event.side]), label], () => desk.record(event), {
        kind: "face",
        key: String(index + 1),
        hint: consequence(state, { ...event, type: "roll" }),
        "data-face": [event.side, event.face, event.twin && "twin"].filter(Boolean).join(" "),
      });
    };
    return h("div", { class: `faces${state.possession ? "" : " by-side"}`, style: colours(state.due) }, events.map(face));
  }

  function nominations() {
    const face = (name, index) =>
      button(labels[name], () => desk.record({ type: "nominate", face: name }), {
        kind: "face",
        key: String(index + 1),
        hint: "Counts as a goal",
        "data-face": name,
      });
    return h("div", { class: "faces", style: colours("forward") }, table.nominable.map(face));
  }

  function serverDie(state) {
    const { throwing, trouble } = desk.outbox;
    const last = desk.steps.at(-1);
    const hint = trouble ? "The server is out of reach. Use real dice from More." : last.event.face && describe(last);
    const roll = button(throwing ? "Rolling…" : "Roll", () => desk.throwDice("roll"), { kind: "face whole", key: "1", hint });
    return h("div", { class: "faces", style: colours(state.due) }, roll);
  }

  function situation(state) {
    const side = state.possession;
    const injuries = SIDES.filter((hurt) => state.injured[hurt].length).map((hurt) => `${names[hurt]}: ${state.injured[hurt].join(", ")}`);
    const stars = state.stars > 5 ? `★ × ${state.stars}` : "★".repeat(state.stars);
    return h(
      "div",
      { class: "situation" },
      h("p", { class: "due" }, side ? [h("b", { class: `text-${side}` }, names[side]), ` ${table.where[state.zone]}`] : "Centre contest"),
      h("span", { class: "stars", role: "img", "aria-label": `Stars: ${state.stars}` }, stars),
      injuries.length > 0 && h("p", { class: "injuries" }, `✚ Injured. ${injuries.join("; ")}`),
    );
  }

  function everyRoll(now) {
    const state = spending === "reroll" ? now.rerollable : now;
    const rolling = serverRolls && !desk.correction;
    const reroll = rolling ? () => desk.throwDice("reroll") : () => spend("reroll");
    const die = table.dice[state.due];
    const asked = { reroll: `Reroll the ${die.label} die`, nominate: "Nominate which face?" }[spending];
    return [
      ground(state),
      situation(state),
      h(
        "div",
        { class: "die-row" },
        h("p", { class: "die-name", style: colours(state.due) }, asked ?? `${die.label} die`),
        spending && button("Cancel", () => spend(null), { key: "X" }),
        !spending && now.rerollable && button("★ Reroll", reroll, { kind: "gold", key: "R" }),
        !spending && game.canNominate(now) && button("★★★ Nominate", () => spend("nominate"), { kind: "gold", key: "G" }),
      ),
      spending === "nominate" ? nominations() : rolling ? serverDie(state) : faces(state, spending ?? "roll"),
    ];
  }

  function scoresOnly() {
    const score = (side, kind, index) =>
      button([h("i", {}, names[side]), capital(kind)], () => desk.record({ type: "score", side, kind }), {
        kind: `face ${side}`,
        key: String(index + 1),
        "data-face": `${side} ${kind}`,
      });
    const buttons = SIDES.flatMap((side) => ["goal", "behind"].map((kind) => [side, kind]));
    return [
      h("p", { class: "due" }, "Tap each goal and behind."),
      h("div", { class: "faces by-side scores" }, buttons.map(([side, kind], index) => score(side, kind, index))),
    ];
  }

  function askRuling(state) {
    const zones = Object.keys(table.where).map((zone) => [zone, zone === "centre" ? "Centre contest" : capital(zone)]);
    const fields = [
      pick("side", "Who has the ball?", sideChoices(names), state.possession ?? "home"),
      pick("zone", "Where, as they see it?", zones, state.zone),
      textField("reason", "Why? (optional)"),
    ];
    ask("Ruling", fields, "Carry on from there", ({ side, ...given }) =>
      desk.record({ type: "ruling", ...given, side: given.zone === "centre" ? undefined : side }),
    );
  }

  function switchDice() {
    serverRolls = !serverRolls;
    storage.write("server-rolls", serverRolls || null);
    desk.redraw();
  }

  function unusualFaces(state) {
    const unusual = state.possession ? table.dice[state.due].faces.filter((face) => !face.sides) : [];
    const offer = () => openSheet("Another face", choices(unusual.map(({ name, label }) => [label, () => desk.record({ type: "roll", face: name })])));
    return unusual.length > 0 && ["Another face", offer, { hint: unusual.map(({ label }) => label).join(", ") }];
  }

  const full = rules.detail === "full";
  const diceChoice = () =>
    serverRolls ? ["Use real dice", switchDice, { hint: "The server is rolling them" }] : ["No dice at hand?", switchDice, { hint: "Let the server roll them" }];

  return {
    game,
    describe,
    draw: full ? everyRoll : scoresOnly,
    reset: () => (spending = null),
    scoreDetail: ({ goals, behinds }) => Number.isInteger(goals) && `${goals}.${behinds}`,
    beforeTheMatch: () => full && button(...diceChoice()),
    atTheBreak: full && rules.advanced ? "Stars and injuries are cleared. Play starts again from the centre." : "",
    menu: (state) =>
      full ? [isRunning(state) && ["Ruling", () => askRuling(state), { hint: "Say where the ball is", key: "R" }], diceChoice(), unusualFaces(state)] : [],
  };
}
