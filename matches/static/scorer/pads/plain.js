// The pad of a game that has none of its own: a button for everything in the state's `legal`.
// It cannot look ahead, so it offers what the server last said was legal.
import { button, h } from "../dom.js";
import { ask, textField } from "../sheets.js";
import { capital, spoken } from "../words.js";

const ON_THE_DESK = ["period_start", "period_end", "result", "forfeit", "abandon", "note", "undo", "amend"];

const combinations = ({ event, choose = {} }) =>
  Object.entries(choose).reduce(
    (events, [name, values]) => events.flatMap((partial) => values.map((value) => ({ ...partial, [name]: value }))),
    [event],
  );

// A number or a point is typed as JSON, and anything else is text.
function typed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export default function plainPad(desk) {
  const nil = Object.fromEntries(Object.keys(desk.match.opening.state.score.home).map((unit) => [unit, 0]));
  const ownOptions = (state) => (state.legal ?? []).filter(({ event }) => !ON_THE_DESK.includes(event.type));

  function describe({ event: { type, id, t, ...fields } }) {
    return [capital(spoken(type)), ...Object.values(fields).map((value) => desk.names[value] ?? spoken(value))].join(" · ");
  }

  function record(event, needs) {
    if (!needs.length) return desk.record(event);
    const fields = needs.map((name) => textField(name, capital(spoken(name)), { required: true }));
    ask(describe({ event }), fields, "Record", (given) =>
      desk.record({ ...event, ...Object.fromEntries(needs.map((name) => [name, typed(given[name])])) }),
    );
  }

  const buttons = (state) =>
    h(
      "div",
      { class: "choices plain" },
      ownOptions(state).flatMap((option) =>
        combinations(option).map((event) => button(describe({ event }), () => record(event, option.needs ?? []))),
      ),
    );

  return {
    game: { nil, points: (score) => Object.values(score)[0], started: { due: "play" }, stopped: {}, apply: (state) => state },
    describe,
    reset() {},
    menu: () => [],
    beforeTheMatch: () => buttons(desk.outbox.state),
    draw(state) {
      const known = state.legal ? state : desk.outbox.state;
      return [h("p", { class: "due" }, known.prompt), buttons(known)];
    },
  };
}
